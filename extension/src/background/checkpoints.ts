// Heads of the audit log's hash chain, kept where a program that can rewrite the log cannot take them back.

import type { Checkpoint, Checkpoints } from "../protocol.gen";
import { Failure } from "../shared/failure";
import { install } from "./install";
import { proof } from "./link";
import { loadAll, remove, save } from "./store";

const DAY_MS = 24 * 60 * 60_000;
const THINNED_TO_MS = 10 * 60_000;

let lastTime = 0;
let lastThinned = 0;

/** Another pairing is another log. */
async function prefix(): Promise<string> {
  return `checkpoint/${(await proof(install()?.secret ?? "-", "checkpoints", 0, "")).slice(0, 16)}/`;
}

/** The oldest of each period stays, so nothing that is sent later can push a checkpoint out. */
async function thin(own: string): Promise<void> {
  const periods = new Set<number>();
  const spare = (await loadAll<Required<Checkpoint>>(own)).filter(({ time }) => {
    const isFirst = periods.size < periods.add(Math.floor(time / THINNED_TO_MS)).size;
    return !isFirst && time < Date.now() - DAY_MS;
  });
  await remove(spare.map(({ time }) => own + time));
}

export async function addCheckpoint({ seq, hash }: Checkpoint): Promise<void> {
  if (!/^[\da-f]{64}$/.test(hash)) throw new Failure("bad_request", "a checkpoint's hash is 64 hex digits.");
  lastTime = Math.max(Date.now(), lastTime + 1);
  const time = lastTime;
  const own = await prefix();
  await save(own + time, { seq, hash, time });
  if (time - lastThinned < DAY_MS) return;
  lastThinned = time;
  await thin(own);
}

export async function listCheckpoints(): Promise<Checkpoints> {
  return { checkpoints: await loadAll<Checkpoint>(await prefix()) };
}
