// Reads a tab's page, with the frames that may be read in their places.

import type { Block, Commands, Outcome, Page } from "../../protocol.gen";
import { ignore, isNavigated } from "../../shared/failure";
import type { OutlineOptions } from "../../shared/frame-calls";
import { type OutlineWithPrompts as Outline, PROMPT_NOTES } from "../../shared/prompts";
import type { Permit, Reader, Stage, Visit } from "../gate/permit";
import { delay } from "../signal";
import { pdfPage, turnsOutPdf } from "./documents";
import { locate } from "./locate";

const FRAME_MS = 2500;
const DEEPEST_FRAME = 8;
const LONGEST_CHANGE_WAIT_MS = 5000;

async function outlineOf(reader: Reader, options: OutlineOptions): Promise<Outline> {
  const outline = await reader.call("outline", options);
  const strangers = outline.frames.filter(({ frameId }) => frameId === undefined);
  if (strangers.length === 0) return outline;
  await reader.meetChildren();
  for (const slot of strangers) {
    const node = outline.blocks[slot.index]?.parts[0]?.node ?? 0;
    slot.frameId = (await reader.call("childFrame", { node }).catch(ignore))?.frameId;
  }
  return outline;
}

/** Returns the frame's content, or marks its placeholder with why there is none. */
async function fill(
  parent: Reader,
  holder: Block,
  frameId: number | undefined,
  options: OutlineOptions,
  depth: number,
): Promise<Outline | undefined> {
  const part = holder.parts[0] ?? {};
  const reader = depth > DEEPEST_FRAME ? undefined : await parent.peekChild(frameId);
  if (reader && "canBeAskedFor" in reader) {
    part.url = reader.site;
    part.states = [reader.canBeAskedFor ? "not allowed; snapshot this ref to ask" : "blocked"];
    return undefined;
  }
  const reading = reader && withFrames(reader, { ...options, root: undefined }, depth + 1).catch(ignore);
  const outline = reading && (await Promise.race([reading, delay(FRAME_MS)]));
  if (!reader || !outline) part.states = ["unreadable"];
  for (const block of outline ? outline.blocks : []) {
    block.document ??= reader?.document;
    block.inView &&= holder.inView;
    block.main ||= holder.main;
  }
  return outline || undefined;
}

async function withFrames(reader: Reader, options: OutlineOptions, depth = 0): Promise<Outline> {
  const outline = await outlineOf(reader, options);
  if (outline.frames.length === 0) return outline;
  const children = new Map<number, Outline | undefined>();
  await Promise.all(
    outline.frames.map(async ({ index, frameId }) =>
      children.set(index, await fill(reader, outline.blocks[index] as Block, frameId, options, depth)),
    ),
  );
  for (const child of children.values()) {
    outline.invisible = (outline.invisible ?? 0) + (child?.invisible ?? 0);
    outline.truncated ||= child?.truncated;
    outline.handoff ??= child?.handoff;
    outline.tools?.push(...(child?.tools ?? []).filter(({ name }) => !outline.tools?.some((own) => own.name === name)));
    outline.prompts?.push(...(child?.prompts ?? []));
  }
  outline.blocks = outline.blocks.flatMap((block, index) => [block, ...(children.get(index)?.blocks ?? [])]);
  return outline;
}

async function toPage(visit: Visit, reader: Reader, options: OutlineOptions): Promise<Page & { loading?: boolean }> {
  const { frames: _, prompts = [], ...outline } = await withFrames(reader, options);
  for (const prompt of prompts) visit.note(PROMPT_NOTES[prompt]);
  if (visit.markHandoff(outline.handoff !== undefined))
    Object.assign(outline, { url: reader.site, title: "", blocks: [], tools: [] });
  if (reader.frameId === 0) return { ...outline, tab: visit.number, document: reader.document };
  for (const block of outline.blocks) block.document ??= reader.document;
  return { ...outline, tab: visit.number, document: (await visit.read()).document };
}

export async function readPage(visit: Visit, options: OutlineOptions = {}): ReturnType<typeof toPage> {
  for (let attempts = 1; ; attempts++) {
    try {
      return (await pdfPage(visit)) ?? (await toPage(visit, await visit.read(), options));
    } catch (error) {
      if (attempts === 4 || !(isNavigated(error) || (await turnsOutPdf(visit, error)))) throw error;
    }
  }
}

/** Runs an action, waits for what it started, and reads the page. */
export function watching(visit: Visit, action: (stage: Stage) => Promise<unknown>): Promise<Outcome> {
  return visit.watching(action, () => readPage(visit));
}

async function awaitChange(visit: Visit, ms: number): Promise<void> {
  await ((await visit.pdf()) ? delay(ms) : (await visit.read()).awaitChange(ms));
}

export function observe(
  permit: Permit,
  { target, awaitChangeMs, ...options }: Commands["observe"]["args"],
): Promise<Outcome> {
  return permit.visit(async (visit) => {
    if (awaitChangeMs) await awaitChange(visit, Math.min(awaitChangeMs, LONGEST_CHANGE_WAIT_MS));
    if (!target) {
      visit.notePdfs();
      const { loading, ...page } = await readPage(visit, options);
      return { page, notes: visit.takeNotes(), busy: loading || visit.isLoading ? "it is still loading" : undefined };
    }
    const { reader, handle } = await locate(visit, target);
    // Naming a frame's placeholder is how an agent asks for its site.
    if (await reader.call("childFrame", handle))
      await reader.child(async () => (await reader.call("childFrame", handle))?.frameId);
    return { page: await toPage(visit, reader, { ...options, root: handle }), notes: visit.takeNotes() };
  });
}
