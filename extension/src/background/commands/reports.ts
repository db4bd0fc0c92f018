// Readings of a page in other forms than a snapshot, across the frames that may be read.

import type { Commands, Markup, Outcome, Page } from "../../protocol.gen";
import { scrubUrl } from "../../secrets/url";
import { ignore } from "../../shared/failure";
import type { Handle } from "../../shared/frame-calls";
import type { Permit, Reader, Visit } from "../gate/permit";
import { pdfPage } from "./documents";
import { locate } from "./locate";

async function emptyPage(visit: Visit): Promise<Page> {
  const top = await visit.read();
  const [title, address] = await Promise.all([top.call("title"), visit.addressOf(top)]);
  return {
    tab: visit.number,
    document: top.document,
    url: scrubUrl(address),
    title,
    blocks: [],
    invisible: 0,
  };
}

async function markupOf(reader: Reader, page: Page, root?: Handle): Promise<string> {
  await reader.meetChildren();
  const { pieces, invisible, truncated } = await reader.call("markup", root);
  page.invisible = (page.invisible ?? 0) + invisible;
  page.truncated ||= truncated;
  const filled = pieces.map(async (piece) => {
    if (typeof piece === "string") return piece;
    const child = await reader.peekChild(piece.frameId);
    const markup = child && "call" in child ? await markupOf(child, page).catch(ignore) : undefined;
    return markup ?? "(a frame that you may not read)";
  });
  return (await Promise.all(filled)).join("");
}

export function readMarkup(permit: Permit, { target }: Commands["readMarkup"]["args"]): Promise<Markup> {
  return permit.read(async (visit) => {
    const pdf = await pdfPage(visit);
    if (pdf) return { page: pdf, html: "" };
    const page = await emptyPage(visit);
    const located = target && (await locate(visit, target));
    return { page, html: await markupOf(located?.reader ?? (await visit.read()), page, located?.handle) };
  });
}

export function report(permit: Permit, { target, ...args }: Commands["report"]["args"]): Promise<Outcome> {
  return permit.read(async (visit) => {
    const page = await emptyPage(visit);
    const located = target && (await locate(visit, target));
    const spansFrames = args.kind === "query" || args.kind === "forms";
    const readers = spansFrames ? await visit.readAll() : [located?.reader ?? (await visit.read())];
    const parts = readers.map(async (reader) => reader.stamped(await reader.call("report", args, located?.handle)));
    return { page: { ...page, blocks: (await Promise.all(parts)).flat() } };
  });
}
