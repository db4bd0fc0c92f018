// The last filter: removes values that are known to be secret from any text, however they are encoded.

import { BACKSLASH, decode, ENTITY, PERCENT, toSource } from "./escapes";
import { type Needle, NeedleIndex } from "./needles";
import { merge, replace, type Span } from "./spans";

const MAX_VALUES = 500;
/** A shorter value turns up in ordinary text by chance, and masking it there would tell what it is. */
const MIN_LONG = 8;
/** Fewer base64 characters match by chance. */
const MIN_BASE64 = 4;
/** Escapes may be stacked, as with a URL inside JSON. */
const MAX_LAYERS = 2;

export class KnownSecrets {
  /** Oldest first. */
  readonly #needles = new Map<string, Needle[]>();
  /** Built on demand, with and without the short values. */
  readonly #indexes = new Map<boolean, NeedleIndex>();

  get size(): number {
    return this.#needles.size;
  }

  /** Remembers a value, forgetting the one least recently added if there are too many. */
  add(value: string): void {
    if (value.trim() === "") return;
    const known = this.#needles.get(value);
    this.#needles.delete(value);
    this.#needles.set(value, known ?? spellings(value));
    if (known) return;
    const [oldest = ""] = this.#needles.keys();
    if (this.#needles.size > MAX_VALUES) this.#needles.delete(oldest);
    this.#indexes.clear();
  }

  /** Replaces each known value by `[redacted]`; those under 8 characters only with `includeShort`. */
  mask(text: string, includeShort = false): string {
    return replace(text, this.#find(text, includeShort));
  }

  /** Where known values of 8 characters or more stand, sorted and disjoint. */
  spansIn(text: string): Span[] {
    return this.#find(text, false);
  }

  #find(text: string, includeShort: boolean): Span[] {
    if (this.size === 0 || (!includeShort && text.length < MIN_LONG)) return [];
    let index = this.#indexes.get(includeShort);
    if (!index) {
      const entries = [...this.#needles].filter(([value]) => includeShort || value.length >= MIN_LONG);
      index = new NeedleIndex(entries.flatMap(([, needles]) => needles));
      this.#indexes.set(includeShort, index);
    }
    return search(text, index, MAX_LAYERS);
  }
}

/** Encoders differ in what they escape, so the text is decoded rather than the value encoded. */
function search(text: string, index: NeedleIndex, layers: number): Span[] {
  let spans = index.find(text);
  if (layers > 0 && /[%\\&]/.test(text)) {
    for (const escaping of [PERCENT, BACKSLASH, ENTITY]) {
      const decoded = decode(text, escaping);
      if (decoded !== text) spans = spans.concat(toSource(search(decoded, index, layers - 1), text, escaping));
    }
  }
  return spans.length > 1 ? merge(spans) : spans;
}

function spellings(value: string): Needle[] {
  const utf8 = Array.from(new TextEncoder().encode(value), (byte) => String.fromCharCode(byte)).join("");
  // `btoa` in a page encodes Latin-1, not UTF-8.
  const byteStrings = new Set(/[\u0100-\uffff]/.test(value) ? [utf8] : [utf8, value]);
  // Fields and servers change what stands between the lines of a key.
  const lines = value.includes("\n") ? value.split("\n").map((line) => line.trim()) : [];
  const texts = [value, ...lines.filter((line) => line.length >= MIN_LONG)];
  const needles = [
    ...texts.flatMap((text) => [{ text }, { text: text.replaceAll(" ", "+") }]),
    ...[...byteStrings].flatMap(inBase64),
  ];
  return [...new Map(needles.map((needle) => [needle.text, needle])).values()];
}

/** The characters that the bytes alone determine, at each of the three alignments and in both alphabets. */
function inBase64(bytes: string): Needle[] {
  return [0, 1, 2].flatMap((offset) => {
    const bits = (offset + bytes.length) * 8;
    const text = btoa("\0".repeat(offset) + bytes).slice(Math.ceil((offset * 8) / 6), Math.floor(bits / 6));
    if (text.length < MIN_BASE64) return [];
    const urlSafe = text.replaceAll("+", "-").replaceAll("/", "_");
    return [text, urlSafe].map((text) => ({ text, sharesStart: offset > 0, sharesEnd: bits % 6 !== 0 }));
  });
}
