// A redacted field reads the same whatever it holds, so its changes are counted instead.

const revisions = new WeakMap<EventTarget, { value?: string; count: number }>();

export function revisionOf(field: Element, value: string): number {
  const last = revisions.get(field);
  const count = (last?.count ?? 0) + (last?.value === value ? 0 : 1);
  revisions.set(field, { value, count });
  return count;
}

/** Any entry counts, or an agent could test a guess by typing it over the secret. */
export function noteEntry(event: Event): void {
  const last = revisions.get(event.composedPath()[0] as EventTarget);
  if (last) last.value = undefined;
}
