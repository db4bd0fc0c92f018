// The stop button. Anyone may press it; only the extension's own pages release it.

import { Failure } from "../../shared/failure";
import { record } from "../journal";
import { Signal, stateChanged } from "../signal";
import { load, save } from "../store";

const KEY = "paused";

export let paused = false;
export const pauseChanged = new Signal();

export function pausedFailure(): Failure {
  return new Failure(
    "paused",
    "the user has paused all agents. Only they can resume, from the extension's toolbar button. Stop and tell them.",
  );
}

export async function loadPause(): Promise<void> {
  paused = (await load<boolean>(KEY)) ?? false;
}

export async function setPaused(now: boolean, by = "user"): Promise<void> {
  if (paused === now) return;
  paused = now;
  pauseChanged.fire();
  stateChanged.fire();
  record({ kind: "policy", agent: by, detail: now ? "paused" : "resumed", outcome: "ok" });
  await save(KEY, now);
}
