// Reads a tab's page, with the frames that may be read in their places.

import type { Block, Commands, Outcome, Page } from "../../protocol.gen";
import { ignore } from "../../shared/failure";
import type { Outline, OutlineOptions } from "../../shared/frame-calls";
import { accessTo } from "../gate/access";
import type { Call } from "../gate/call";
import { siteOf } from "../gate/sites";
import { delay } from "../signal";
import { isNavigated } from "../tabs/frame";
import { connected, introduceChildren } from "../tabs/frames";
import { childOf, locate } from "./locate";
import { type Remote, requireTab, type Visit, visiting } from "./visit";

const FRAME_MS = 2500;
const DEEPEST_FRAME = 8;
const LONGEST_CHANGE_WAIT_MS = 5000;

async function outlineOf(visit: Visit, remote: Remote, options: OutlineOptions): Promise<Outline> {
  const outline = await remote.call("outline", options);
  const strangers = outline.frames.filter(({ frameId }) => frameId === undefined);
  if (strangers.length === 0) return outline;
  await visit.wait(introduceChildren(visit.tab, remote.frame));
  for (const slot of strangers) {
    const node = outline.blocks[slot.index]?.parts[0]?.node ?? 0;
    slot.frameId = (await remote.call("childFrame", { node }).catch(ignore))?.frameId;
  }
  return outline;
}

/** Returns the frame's content, or marks its placeholder with why there is none. */
async function fill(
  visit: Visit,
  holder: Block,
  frameId: number | undefined,
  options: OutlineOptions,
  depth: number,
): Promise<Outline | undefined> {
  const part = holder.parts[0] ?? {};
  const frame = frameId === undefined || depth > DEEPEST_FRAME ? undefined : await connected(visit.tab, frameId, 500);
  const remote = visit.peek(frame);
  if (frame && !remote && frame.url.hostname) {
    part.url = siteOf(frame.url);
    const mayAsk = ["unlisted", "pass"].includes(accessTo(visit.call.agent, frame.url));
    part.states = [mayAsk ? "not allowed; snapshot this ref to ask" : "blocked"];
    return undefined;
  }
  const reading = remote && withFrames(visit, remote, { ...options, root: undefined }, depth + 1).catch(ignore);
  const outline = reading && (await Promise.race([reading, delay(FRAME_MS)]));
  if (!remote || !outline) part.states = ["unreadable"];
  for (const block of outline ? outline.blocks : []) {
    block.document ??= remote?.frame.document;
    block.inView &&= holder.inView;
    block.main ||= holder.main;
  }
  return outline || undefined;
}

async function withFrames(visit: Visit, remote: Remote, options: OutlineOptions, depth = 0): Promise<Outline> {
  const outline = await outlineOf(visit, remote, options);
  if (outline.frames.length === 0) return outline;
  const children = new Map<number, Outline | undefined>();
  await Promise.all(
    outline.frames.map(async ({ index, frameId }) =>
      children.set(index, await fill(visit, outline.blocks[index] as Block, frameId, options, depth)),
    ),
  );
  for (const child of children.values()) {
    outline.invisible = (outline.invisible ?? 0) + (child?.invisible ?? 0);
    outline.truncated ||= child?.truncated;
    outline.handoff ??= child?.handoff;
  }
  outline.blocks = outline.blocks.flatMap((block, index) => [block, ...(children.get(index)?.blocks ?? [])]);
  return outline;
}

async function toPage(visit: Visit, remote: Remote, options: OutlineOptions): Promise<Page> {
  const { frames: _, loading, ...outline } = await withFrames(visit, remote, options);
  visit.isLoading = loading || visit.tab.loading.has(0);
  visit.tab.showsHandoff = outline.handoff !== undefined;
  // A run's planner gets nothing of a page that is the user's to pass.
  if (outline.handoff && visit.call.agent.run) Object.assign(outline, { url: remote.site, title: "", blocks: [] });
  if (remote.frame.id !== 0) for (const block of outline.blocks) block.document ??= remote.frame.document;
  return { ...outline, tab: visit.tab.number, document: visit.tab.frames.get(0)?.document ?? "" };
}

export async function readPage(visit: Visit, options: OutlineOptions = {}): Promise<Page> {
  for (let attempts = 1; ; attempts++) {
    try {
      return await toPage(visit, await visit.top(), options);
    } catch (error) {
      if (!isNavigated(error) || attempts === 4) throw error;
    }
  }
}

export function observe(
  call: Call,
  { target, awaitChangeMs, ...options }: Commands["observe"]["args"],
): Promise<Outcome> {
  const tab = requireTab(call);
  return visiting(call, tab, async (visit) => {
    if (awaitChangeMs) {
      const changed = (await visit.top()).frame.send("awaitChange").catch(ignore);
      await visit.wait(
        Promise.race([changed, delay(Math.min(awaitChangeMs, LONGEST_CHANGE_WAIT_MS))]),
        LONGEST_CHANGE_WAIT_MS * 2,
      );
    }
    if (!target) {
      const page = await readPage(visit, options);
      return { page, notes: tab.takeNotes(), busy: visit.isLoading ? "it is still loading" : undefined };
    }
    const { remote, handle } = await locate(visit, target, "read");
    // Naming a frame's placeholder is how an agent asks for its site.
    if (await remote.call("childFrame", handle)) {
      await childOf(visit, remote, async () => (await remote.call("childFrame", handle))?.frameId, "read");
    }
    return { page: await toPage(visit, remote, { ...options, root: handle }), notes: tab.takeNotes() };
  });
}
