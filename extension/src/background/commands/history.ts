// History and bookmarks, within the policy's days and without blocked sites. Searches see only redacted
// addresses, so that they cannot test a token.

import type { HistoryArgs, Listing } from "../../protocol.gen";
import { redactText } from "../../secrets/redact";
import { scrubUrl } from "../../secrets/url";
import { Failure } from "../../shared/failure";
import { shorten, withoutUnseen } from "../../shared/text";
import { isBlocked } from "../gate/access";
import type { Call } from "../gate/call";
import { mask } from "../gate/last-filter";
import { policy } from "../gate/policy";
import { isWeb } from "../gate/sites";

const DAY_MS = 24 * 60 * 60_000;
const DEFAULT_LIMIT = 30;
const MOST_RESULTS = 500;
const MOST_SEARCHED = 100_000;

export function hasHistoryAccess(): Promise<boolean> {
  return chrome.permissions.contains({ permissions: ["history", "bookmarks"] });
}

function daysOf({ days }: HistoryArgs): number {
  return Math.min(days && days > 0 ? days : Infinity, policy.historyDays);
}

async function earliestTime(args: HistoryArgs): Promise<number> {
  if (!(await hasHistoryAccess())) {
    throw new Failure(
      "switch_off",
      'the browser\'s permission for history is not granted. The user would have to turn on the switch "history" in the dashboard.',
    );
  }
  return Date.now() - daysOf(args) * DAY_MS;
}

function isShown(address: string | undefined): address is string {
  const url = URL.parse(address ?? "");
  return url !== null && isWeb(url) && !isBlocked(url);
}

const stamp = (time = 0): string => `${new Date(time).toISOString().slice(0, 19)}Z`;
const shownUrl = (url: string): string => shorten(mask(scrubUrl(url)), 500);

function lineOf(url: string, title: string | undefined): string {
  // Without a title, a browser stores the address in its place.
  const own = !title || url.includes(title) ? "" : title;
  return `${shownUrl(url)} ${JSON.stringify(shorten(mask(redactText(withoutUnseen(own))), 200))}`;
}

function listing(lines: Iterable<string>, args: HistoryArgs): Listing {
  const { text = "", limit } = args;
  const words = text.toLowerCase().split(/\s+/);
  const matching = Iterator.from(lines).filter((line) => words.every((word) => line.toLowerCase().includes(word)));
  const found = matching.take(Math.min(limit && limit > 0 ? limit : DEFAULT_LIMIT, MOST_RESULTS)).toArray();
  return {
    note:
      found.length > 0
        ? undefined
        : `Nothing matches within the last ${daysOf(args)} days. The user allows ${policy.historyDays}.`,
    lines: found,
  };
}

export async function history(_: Call, args: HistoryArgs): Promise<Listing> {
  const startTime = await earliestTime(args);
  const items = await chrome.history.search({ text: "", startTime, maxResults: MOST_SEARCHED });
  const shown = items.filter(({ url, lastVisitTime = 0 }) => isShown(url) && lastVisitTime >= startTime).values();
  if (!args.url)
    return listing(
      shown.map(({ url = "", title, lastVisitTime }) => `${stamp(lastVisitTime)} ${lineOf(url, title)}`),
      args,
    );
  const wanted = [args.url.trim(), URL.parse(args.url)?.href];
  const visits = await Promise.all(
    shown
      .filter(({ url = "" }) => wanted.includes(shownUrl(url)))
      .map(({ url = "" }) => chrome.history.getVisits({ url })),
  );
  const times = visits
    .flat()
    .map(({ visitTime = 0 }) => visitTime)
    .filter((time) => time >= startTime);
  return listing(
    times.sort((a, b) => b - a).map((time) => stamp(time)),
    { ...args, text: "" },
  );
}

function* bookmarksIn(nodes: chrome.bookmarks.BookmarkTreeNode[], folders: string[], since: number): Generator<string> {
  for (const { url, title, children, dateAdded = 0, dateLastUsed = 0 } of nodes) {
    if (children) yield* bookmarksIn(children, title ? [...folders, title] : folders, since);
    else if (isShown(url) && Math.max(dateAdded, dateLastUsed) >= since)
      yield `${lineOf(url, title)} in ${JSON.stringify(redactText(withoutUnseen(folders.join("/"))))}`;
  }
}

export async function bookmarks(_: Call, args: HistoryArgs): Promise<Listing> {
  const since = await earliestTime(args);
  return listing(bookmarksIn(await chrome.bookmarks.getTree(), [], since), args);
}
