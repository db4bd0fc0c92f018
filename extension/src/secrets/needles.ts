// Finds many strings in one pass over a text.

import type { Span } from "./spans";

/** One spelling of a secret. */
export interface Needle {
  text: string;
  /** In base64, whether the character before or after also holds some of the secret's bits. */
  sharesStart?: boolean;
  sharesEnd?: boolean;
}

/** Shifting a 32-bit hash by four bits a character forgets all but the last eight. */
const WINDOW = 8;
const FILTER_BITS = 18;
const BASE64 = /[\w+/-]/;

function roll(hash: number, character: number): number {
  return (hash << 4) ^ character;
}

function slotOf(hash: number): number {
  return Math.imul(hash, 0x9e3779b1) >>> (32 - FILTER_BITS);
}

export class NeedleIndex {
  readonly #filter = new Uint8Array(1 << FILTER_BITS);
  readonly #bySlot = new Map<number, Needle[]>();
  readonly #short: Needle[] = [];

  constructor(needles: Needle[]) {
    for (const needle of needles) {
      if (needle.text.length < WINDOW) {
        this.#short.push(needle);
        continue;
      }
      let hash = 0;
      for (let i = 0; i < WINDOW; i++) hash = roll(hash, needle.text.charCodeAt(i));
      const slot = slotOf(hash);
      this.#filter[slot] = 1;
      this.#bySlot.set(slot, [...(this.#bySlot.get(slot) ?? []), needle]);
    }
  }

  /** Every occurrence, unsorted and possibly overlapping. */
  find(text: string): Span[] {
    const spans: Span[] = [];
    const filter = this.#filter;
    let hash = 0;
    for (let i = 0; i < text.length; i++) {
      hash = roll(hash, text.charCodeAt(i));
      const start = i + 1 - WINDOW;
      if (filter[slotOf(hash)] === 0 || start < 0) continue;
      for (const needle of this.#bySlot.get(slotOf(hash)) ?? []) {
        if (text.startsWith(needle.text, start)) spans.push(spanOf(needle, text, start));
      }
    }
    for (const needle of this.#short) {
      for (let at = text.indexOf(needle.text); at >= 0; at = text.indexOf(needle.text, at + 1)) {
        spans.push(spanOf(needle, text, at));
      }
    }
    return spans;
  }
}

function spanOf(needle: Needle, text: string, at: number): Span {
  const start = needle.sharesStart && BASE64.test(text.charAt(at - 1)) ? at - 1 : at;
  let end = at + needle.text.length;
  if (needle.sharesEnd && BASE64.test(text.charAt(end))) {
    end += /^.={0,2}/.exec(text.slice(end, end + 3))?.[0].length ?? 0;
  }
  return { start, end, kind: "secret" };
}
