// Finds a target's frame and node.

import type { Block, Point, Step, Target } from "../../protocol.gen";
import { Failure, ignore } from "../../shared/failure";
import type { Field, Handle, Result } from "../../shared/frame-calls";
import type { Reader, Spot, Visit } from "../gate/permit";

const CANDIDATES_SHOWN = 8;

export interface Located {
  reader: Reader;
  handle: Handle;
  /** Only from a search for a field. */
  field?: Field;
}

type Search = "match" | "matchField";

type Matches = Result<"matchField"> & { reader: Reader };

async function matchesIn(reader: Reader, target: Target, how: Search): Promise<Matches> {
  const found = await reader.call(how, target, CANDIDATES_SHOWN);
  return { ...found, reader, blocks: reader.stamped(found.blocks) };
}

async function matchesBelow(top: Reader, target: Target, how: Search): Promise<Matches[]> {
  const [, ...frames] = await top.withDescendants();
  const results = await Promise.all(frames.map((reader) => matchesIn(reader, target, how).catch(ignore)));
  return results.filter((result) => result !== undefined);
}

/** A frame's only match came without its surroundings. */
async function withContext({ reader, count, blocks }: Matches): Promise<Block[]> {
  const node = count === 1 ? blocks[0]?.parts[0]?.node : undefined;
  const lines = node ? reader.stamped(await reader.call("show", { node })) : blocks;
  if (reader.frameId === 0) return lines;
  return [{ parts: [{ role: "frame", text: (await reader.call("title")) || reader.site }] }, ...lines];
}

async function search(visit: Visit, target: Target, how: Search): Promise<Located> {
  const top = await visit.read();
  const results = (await Promise.all([matchesIn(top, target, how), matchesBelow(top, target, how)])).flat();
  const count = results.reduce((sum, result) => sum + result.count, 0);
  const only = results.find((result) => result.count > 0);
  const shown = results.flatMap(({ blocks }) => blocks);
  if (!only) {
    const isCut = results.some(({ truncated }) => truncated);
    const where = isCut
      ? "the page is too large to search whole, and nothing in its first part"
      : "nothing on the page";
    const next =
      shown.length > 0 ? "A name must match whole. These come near:" : "Use browser_find or a snapshot to get a ref.";
    throw new Failure("not_found", `${where} matches that target, so nothing was done. ${next}`, shown);
  }
  if (count > 1) {
    const matches = (await Promise.all(results.filter(({ count }) => count > 0).map(withContext))).flat();
    throw new Failure("ambiguous", `${count} elements match that target, so nothing was done. Use one's ref:`, matches);
  }
  return { reader: only.reader, handle: { node: only.blocks[0]?.parts[0]?.node ?? 0 }, field: only.field };
}

export async function locate(visit: Visit, target: Target, how: Search = "match"): Promise<Located> {
  if (target.node === undefined) return visit.patiently(() => search(visit, target, how));
  const reader = await visit.readDocument(target.document);
  if (!reader)
    throw new Failure("stale_ref", "that ref is from a page that is gone. Take a snapshot and use a ref from it.");
  return { reader, handle: { node: target.node, name: target.name } };
}

/** What is under a point of the viewport, through any frames, and the point as that frame sees it. */
export async function locateAt(visit: Visit, at: Point): Promise<Located & { spot: Point }> {
  let reader = await visit.read();
  let spot = at;
  for (;;) {
    const parent = reader;
    const { node, isFrame } = await parent.call("elementAt", spot);
    if (!isFrame) return { reader, handle: { node }, spot };
    reader = await parent.child(async () => (await parent.call("elementAt", spot)).frameId);
    const place = await parent.call("placeOfChild", reader.frameId);
    spot = { x: (spot.x - place.x) / place.scaleX, y: (spot.y - place.y) / place.scaleY };
  }
}

/** Maps an agent's points to the viewport. They count from a target's middle, or in the last picture's pixels. */
export async function viewportPoints(visit: Visit, target: Target | undefined): Promise<(given: Point) => Point> {
  const { pictureScale = 1 } = visit.marks;
  if (!target) return ({ x, y }) => ({ x: x / pictureScale, y: y / pictureScale });
  const { reader, handle } = await locate(visit, target);
  await visit.patiently(() => reader.call("aim", handle, { enabled: false, describe: false }));
  const box = await reader.inViewport(await reader.call("boxOf", handle), true);
  return ({ x, y }) => ({ x: box.x + box.width / 2 + x, y: box.y + box.height / 2 + y });
}

/** Where the pointer is to go. */
export async function locateSpot(
  visit: Visit,
  { target, at }: Pick<Step, "target" | "at">,
): Promise<Located & { spot: Spot }> {
  if (at) return locateAt(visit, (await viewportPoints(visit, target))(at));
  if (!target) throw new Failure("bad_arguments", "the step needs a target.");
  const located = await locate(visit, target);
  return { ...located, spot: located.handle };
}

export async function focusedFrame(visit: Visit): Promise<Reader> {
  for (let reader = await visit.read(); ; ) {
    const parent = reader;
    if (!(await parent.call("focused", false)).isFrame) return parent;
    reader = await parent.child(async () => (await parent.call("focused", false)).frameId);
  }
}
