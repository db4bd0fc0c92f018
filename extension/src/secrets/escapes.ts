// Undoes escaping while keeping the way back, so that what is found in decoded text can be cut from the original.

import { matches, type Span } from "./spans";

export interface Escaping {
  pattern: RegExp;
  /** What one escape stands for; the escape itself if it is malformed. */
  decode(sequence: string): string;
}

export const PERCENT: Escaping = {
  pattern: /%[0-7][\da-f]|%[cd][\da-f]%[\da-f]{2}|%e[\da-f](?:%[\da-f]{2}){2}|%f[0-4](?:%[\da-f]{2}){3}/gi,
  decode(sequence) {
    try {
      return decodeURIComponent(sequence);
    } catch {
      return sequence;
    }
  },
};

const CONTROLS: Record<string, string> = { b: "\b", f: "\f", n: "\n", r: "\r", t: "\t" };

export const BACKSLASH: Escaping = {
  pattern: /\\(?:u[\da-fA-F]{4}|x[\da-fA-F]{2}|["'\\/bfnrt])/g,
  decode(sequence) {
    if (sequence.length > 2) return String.fromCharCode(Number.parseInt(sequence.slice(2), 16));
    return CONTROLS[sequence.charAt(1)] ?? sequence.charAt(1);
  },
};

const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'", nbsp: "\u00a0" };

export const ENTITY: Escaping = {
  pattern: /&(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|amp|lt|gt|quot|apos|nbsp);/g,
  decode(sequence) {
    const name = sequence.slice(1, -1);
    if (!name.startsWith("#")) return ENTITIES[name] ?? sequence;
    const point = Number(`0${name.slice(1)}`);
    return point <= 0x10ffff ? String.fromCodePoint(point) : sequence;
  },
};

export function decode(text: string, escaping: Escaping): string {
  return text.replace(escaping.pattern, escaping.decode);
}

/** Moves sorted, disjoint spans of `decode(source, escaping)` to where they stand in `source`. */
export function toSource(spans: Span[], source: string, escaping: Escaping): Span[] {
  if (spans.length === 0) return spans;
  const escapes = matches(source, escaping.pattern);
  let passed = 0;
  let growth = 0;
  const locate = (position: number): number => {
    for (let next = escapes[passed]; next && next.index - growth < position; next = escapes[++passed]) {
      growth += next[0].length - escaping.decode(next[0]).length;
    }
    return position + growth;
  };
  return spans.map(({ start, end, kind }) => ({ start: locate(start), end: locate(end), kind }));
}
