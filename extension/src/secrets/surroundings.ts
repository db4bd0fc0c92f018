// The words near a block of text, as the detector gets them.

import { remembering } from "./memo";
import { hintsAtSecret } from "./topics";

const MAX_LINES = 24;
const MAX_LINE = 400;
/** Room for a label, a "Value" and a "Copy". */
const LABEL_LINES = 3;

/** Words near a block. A bare string is text that comes before it. */
export interface Near {
  text: string;
  /**
   * "own": what its element or its column is called. "label": the cell or term beside it.
   * "above": a heading or the title.
   */
  place: "own" | "label" | "before" | "above" | "after";
}

/** Gives the words near a block, nearest first. */
export type Sources = () => Array<Near | string> | IteratorObject<Near | string>;

export type Reach = "label" | "all";

const lineHints = remembering(hintsAtSecret);

/** A block's surroundings, asked for at most once and read only as far as needed. */
export class Surroundings {
  readonly #ask: Sources;
  readonly #read: Near[] = [];
  #unread: Iterator<Near | string> | undefined;

  readonly #block: string;
  #blockHints: boolean | undefined;

  constructor(block: string, ask: Sources) {
    this.#block = block;
    this.#ask = ask;
  }

  /** Whether the block's own words could make anything a secret. */
  get blockHints(): boolean {
    this.#blockHints ??= this.#block.length <= MAX_LINE ? lineHints(this.#block) : hintsAtSecret(this.#block);
    return this.#blockHints;
  }

  /** Whether those or the words around could: the ones that may be its label, or all. */
  hints(reach: Reach | undefined): boolean {
    if (this.blockHints) return true;
    if (!reach) return false;
    let left = reach === "all" ? MAX_LINES : LABEL_LINES;
    for (let i = 0; left > 0; i++) {
      const line = this.#line(i);
      if (!line) return false;
      if (lineHints(line.text)) return true;
      if (line.place !== "own") left--;
    }
    return false;
  }

  #line(index: number): Near | undefined {
    while (index >= this.#read.length) if (!this.#readMore()) return undefined;
    return index < MAX_LINES ? this.#read[index] : undefined;
  }

  *lines(): Generator<Near, undefined> {
    for (let i = 0, line = this.#line(0); line; line = this.#line(++i)) yield line;
  }

  /** The lines before the block, nearest first. */
  get textBefore(): string {
    return [...this.lines()]
      .flatMap(({ text, place }) => (place === "after" || place === "own" ? [] : text))
      .join("\n");
  }

  #readMore(): boolean {
    this.#unread ??= this.#ask()[Symbol.iterator]();
    const next = this.#unread.next();
    if (next.done) return false;
    const { text, place }: Near = typeof next.value === "string" ? { text: next.value, place: "before" } : next.value;
    for (const line of text.includes("\n") ? text.split("\n", MAX_LINES) : [text]) {
      if (line.trim()) this.#read.push({ text: line.slice(0, MAX_LINE), place });
    }
    return true;
  }
}
