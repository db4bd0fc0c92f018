// Readings of a page in other forms than a snapshot, across the frames that may be read.

import type { Commands, Markup, Outcome, Page } from "../../protocol.gen";
import { scrubUrl } from "../../secrets/url";
import { ignore } from "../../shared/failure";
import type { Handle } from "../../shared/frame-calls";
import type { Call } from "../gate/call";
import { introduceChildren } from "../tabs/frames";
import { locate, readableFrames } from "./locate";
import { type Remote, reading, type Visit } from "./visit";

async function emptyPage(visit: Visit): Promise<Page> {
  const top = await visit.top();
  const [title, { url = "" }] = await Promise.all([top.call("title"), chrome.tabs.get(visit.tab.id)]);
  // The tab may have moved on since its frame was checked.
  const address = URL.parse(url)?.origin === top.frame.url.origin ? url : top.frame.url.href;
  return {
    tab: visit.tab.number,
    document: top.frame.document,
    url: scrubUrl(address),
    title,
    blocks: [],
    invisible: 0,
  };
}

async function markupOf(visit: Visit, remote: Remote, page: Page, root?: Handle): Promise<string> {
  await visit.wait(introduceChildren(visit.tab, remote.frame));
  const { pieces, invisible, truncated } = await remote.call("markup", root);
  page.invisible = (page.invisible ?? 0) + invisible;
  page.truncated ||= truncated;
  const filled = pieces.map(async (piece) => {
    if (typeof piece === "string") return piece;
    const child = visit.peek(visit.tab.frames.get(piece.frameId ?? -1));
    return (child && (await markupOf(visit, child, page).catch(ignore))) ?? "(a frame that you may not read)";
  });
  return (await Promise.all(filled)).join("");
}

export function readMarkup(call: Call, { target }: Commands["readMarkup"]["args"]): Promise<Markup> {
  return reading(call, async (visit) => {
    const page = await emptyPage(visit);
    const located = target && (await locate(visit, target, "read"));
    return { page, html: await markupOf(visit, located?.remote ?? (await visit.top()), page, located?.handle) };
  });
}

export function report(call: Call, { target, ...args }: Commands["report"]["args"]): Promise<Outcome> {
  return reading(call, async (visit) => {
    const page = await emptyPage(visit);
    const located = target && (await locate(visit, target, "read"));
    const spansFrames = args.kind === "query" || args.kind === "forms";
    const remotes = spansFrames ? await readableFrames(visit) : [located?.remote ?? (await visit.top())];
    const parts = remotes.map(async (remote) =>
      remote.frame.stamped(await remote.call("report", args, located?.handle)),
    );
    return { page: { ...page, blocks: (await Promise.all(parts)).flat() } };
  });
}
