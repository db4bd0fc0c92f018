// The browser's history and bookmarks.

import { Failure } from "../../shared/failure";

const MOST_SEARCHED = 100_000;

export interface Remembered {
  url: string;
  title: string;
  time: number;
  folders?: string[];
}

export function hasHistoryAccess(): Promise<boolean> {
  return chrome.permissions.contains({ permissions: ["history", "bookmarks"] });
}

function* bookmarksIn(nodes: chrome.bookmarks.BookmarkTreeNode[], folders: string[]): Generator<Remembered> {
  for (const { url = "", title, children, dateAdded = 0, dateLastUsed = 0 } of nodes) {
    if (children) yield* bookmarksIn(children, title ? [...folders, title] : folders);
    else yield { url, title, folders, time: Math.max(dateAdded, dateLastUsed) };
  }
}

export async function allBookmarks(): Promise<Iterable<Remembered>> {
  return bookmarksIn(await chrome.bookmarks.getTree(), []);
}

export async function pagesSince(startTime: number): Promise<Remembered[]> {
  const items = await chrome.history.search({ text: "", startTime, maxResults: MOST_SEARCHED });
  return items.map(({ url = "", title, lastVisitTime: time = 0 }) => ({ url, title: title ?? "", time }));
}

export async function visitsTo(url: string): Promise<Remembered[]> {
  const visits = await chrome.history.getVisits({ url });
  return visits.map(({ visitTime: time = 0 }) => ({ url, title: "", time }));
}

export async function requireHistoryAccess(): Promise<void> {
  if (await hasHistoryAccess()) return;
  throw new Failure(
    "switch_off",
    'the browser\'s permission for history is not granted. The user would have to turn on the switch "history" in the dashboard.',
  );
}
