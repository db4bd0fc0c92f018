import { now } from "../signal";

const lastStarts = new WeakMap<object, number>();
const lastChanges = new WeakMap<object, number>();

export function noteChange(agent: object): void {
  lastChanges.set(agent, now());
}

/** A page turn that sends no change is a way of reading, so a turn only keeps its distance from the last change. */
export function msUntilPageTurn(agent: object, paceMs: number): number {
  return Math.max((lastChanges.get(agent) ?? -Infinity) + paceMs - now(), 0);
}

/** Books an agent's next start, on a clock that nobody can set, and returns how long it is until then. */
export function msUntilTurn(agent: object, paceMs: number): number {
  const asked = now();
  const start = Math.max(asked, (lastStarts.get(agent) ?? -Infinity) + paceMs);
  lastStarts.set(agent, start);
  return start - asked;
}
