// Finds a target's frame and node, and maps points from a frame to the tab's viewport.

import type { Box, Point, Target } from "../../protocol.gen";
import { Failure, ignore } from "../../shared/failure";
import type { FramePlace, Handle } from "../../shared/frame-calls";
import type { Need } from "../gate/access";
import { delay } from "../signal";
import type { Frame } from "../tabs/frame";
import { connected, introduceChildren } from "../tabs/frames";
import type { Remote, Visit } from "./visit";

const CANDIDATES_SHOWN = 8;
/** How long a target may take to appear, be enabled, or come out from under something. */
const PATIENCE_MS = 1000;
const RETRY_MS = 40;
const PASSING = new Set(["not_found", "covered", "disabled", "not_visible", "no_option", "moving"]);

export interface Located {
  remote: Remote;
  handle: Handle;
}

/** Tries again while the obstacle is of a kind that passes, and then names it. */
export async function patiently<T>(visit: Visit, attempt: () => Promise<T>, ms = PATIENCE_MS): Promise<T> {
  const deadline = Date.now() + ms;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof Failure) || !PASSING.has(error.code) || Date.now() > deadline) throw error;
      await visit.call.wait(delay(RETRY_MS));
    }
  }
}

/** Resolves with whether the page came to be so in time. */
export async function comesToHold(visit: Visit, holds: () => Promise<boolean>, ms = PATIENCE_MS): Promise<boolean> {
  for (const deadline = Date.now() + ms; !(await holds()); await visit.call.wait(delay(RETRY_MS))) {
    if (Date.now() > deadline) return false;
  }
  return true;
}

/** The top frame and all below it that may be read. A frame inside one that may not be read stays out too. */
export async function readableFrames(visit: Visit): Promise<Remote[]> {
  const [top, all] = await Promise.all([visit.top(), chrome.webNavigation.getAllFrames({ tabId: visit.tab.id })]);
  const remotes = [top];
  for (const parent of remotes) {
    const ids = (all ?? [])
      .filter(({ parentFrameId }) => parentFrameId === parent.frame.id)
      .map(({ frameId }) => frameId);
    const children = await visit.wait(Promise.all(ids.map((id) => connected(visit.tab, id, 500))));
    remotes.push(...children.flatMap((child) => visit.peek(child) ?? []));
  }
  return remotes;
}

async function search(visit: Visit, target: Target): Promise<{ frame: Frame; node: number }> {
  const remotes = await readableFrames(visit);
  const results = await Promise.all(
    remotes.map(async (remote) => {
      const found = remote.call("match", target, CANDIDATES_SHOWN);
      const { count, blocks } = (remote.frame.id === 0 ? await found : await found.catch(ignore)) ?? {
        count: 0,
        blocks: [],
      };
      return { frame: remote.frame, count, blocks: remote.frame.stamped(blocks) };
    }),
  );
  const count = results.reduce((sum, result) => sum + result.count, 0);
  const only = results.find((result) => result.count > 0);
  const shown = results.flatMap(({ blocks }) => blocks);
  if (!only && shown.length > 0)
    throw new Failure("not_found", "nothing on the page has that role and name. These have the name:", shown);
  if (!only)
    throw new Failure(
      "not_found",
      "nothing on the page matches that target. Use browser_find or a snapshot to get a ref.",
    );
  if (count > 1) {
    const matches = results.flatMap(({ count, blocks }) => (count > 0 ? blocks : []));
    throw new Failure("ambiguous", `${count} elements match that target, so nothing was done. Use one's ref:`, matches);
  }
  return { frame: only.frame, node: only.blocks[0]?.parts[0]?.node ?? 0 };
}

export async function locate(visit: Visit, target: Target, need: Need): Promise<Located> {
  if (target.node === undefined) {
    const { frame, node } = await patiently(visit, () => search(visit, target));
    return { remote: await visit.enter(frame, need), handle: { node } };
  }
  const owner = (): Frame | undefined =>
    [...visit.tab.frames.values()].find(({ document, suspect }) => document === target.document && !suspect);
  // The page around a frame must be readable too. After a pause or a restart, this also reconnects.
  await (owner() ? visit.top() : readableFrames(visit));
  const frame = owner();
  if (!frame)
    throw new Failure("stale_ref", "that ref is from a page that is gone. Take a snapshot and use a ref from it.");
  return { remote: await visit.enter(frame, need), handle: { node: target.node, name: target.name } };
}

async function parentOf(visit: Visit, frame: Frame): Promise<Remote> {
  const parentId =
    frame.parentId ?? (await chrome.webNavigation.getFrame({ tabId: visit.tab.id, frameId: frame.id }))?.parentFrameId;
  const parent = await visit.frame(parentId ?? 0, "read");
  if (frame.parentId === undefined) await visit.wait(introduceChildren(visit.tab, parent.frame));
  return parent;
}

export function placed(box: Box, place: FramePlace): Box {
  const { scaleX, scaleY } = place;
  return {
    x: place.x + box.x * scaleX,
    y: place.y + box.y * scaleY,
    width: box.width * scaleX,
    height: box.height * scaleY,
  };
}

/** With `reveal`, each frame on the way is scrolled so that the box's corner shows, and must not be covered there. */
export async function inViewport(visit: Visit, frame: Frame, box: Box, reveal: boolean): Promise<Box> {
  if (frame.id === 0) return box;
  const parent = await parentOf(visit, frame);
  const place = await parent.call("placeOfChild", frame.id, reveal ? box : undefined);
  return inViewport(visit, parent.frame, placed(box, place), reveal);
}

/** The frame behind a frame element, asking the user if its site is not listed. */
export async function childOf(
  visit: Visit,
  parent: Remote,
  find: () => Promise<number | undefined>,
  need: Need,
): Promise<Remote> {
  await visit.wait(introduceChildren(visit.tab, parent.frame));
  const frameId = await find();
  if (frameId === undefined)
    throw new Failure("unreadable", "that frame cannot be read: it has not loaded, or takes no scripts.");
  return visit.frame(frameId, need);
}

/** What is under a point of the viewport, through any frames, and the point as that frame sees it. */
export async function locateAt(visit: Visit, at: Point, need: Need): Promise<Located & { point: Point }> {
  let remote = await visit.top();
  let point = { x: at.x / visit.tab.pictureScale, y: at.y / visit.tab.pictureScale };
  for (;;) {
    const parent = remote;
    const { node, isFrame } = await parent.call("elementAt", point);
    if (!isFrame) return { remote: await visit.enter(parent.frame, need), handle: { node }, point };
    remote = await childOf(visit, parent, async () => (await parent.call("elementAt", point)).frameId, "read");
    const place = await parent.call("placeOfChild", remote.frame.id);
    point = { x: (point.x - place.x) / place.scaleX, y: (point.y - place.y) / place.scaleY };
  }
}
