// The words around a candidate: first those of its own block, then the surroundings, nearest first.

import { fold } from "../words/phrases";
import { isPublic, kindOf, type Meaning } from "./names";
import { isFiller, type Naming, namingAbove, namingAfter, namingBefore } from "./naming";
import type { Near, Surroundings } from "./surroundings";
import { speaksOf, type Topic } from "./topics";
import { trimEnd } from "./values";

const BEFORE = 240;
const AFTER = 120;
/** A line of more words is a sentence, in which "order" or "name" does not label anything. */
const MAX_LABEL_WORDS = 4;
const COMMIT_MESSAGE = /^(?:fix|feat|chore|bump|refactor|revert|merge)\b.*[^:.]$/i;
/** `/otp/verify` is a value itself, and names nothing. */
const PATH = /^\/\S+$/;
const SENTENCE_END = /\n|(?<=[.!?])\s+(?=\S)|(?<=[。！？])(?=.)/;

function isShort(line: string): boolean {
  return line.length < 40 && line.trim().split(/\s+/).length <= MAX_LABEL_WORDS;
}

/** Whether nothing but a bullet or a "Copy" stands before the position in its line. */
export function startsLine(text: string, start: number): boolean {
  if (start === 0) return true;
  const before = text.slice(Math.max(0, start - BEFORE), start);
  const line = trimEnd(before.slice(before.lastIndexOf("\n") + 1), " \t");
  return line.length < 20 && isFiller(line);
}

export function endsLine(text: string, end: number): boolean {
  const [line = ""] = text.slice(end, end + 30).split("\n", 1);
  return line.length < 30 && isFiller(line);
}

/** The words around one candidate. */
export class Context {
  readonly startsLine: boolean;
  readonly endsLine: boolean;
  readonly isAlone: boolean;
  /** The line, or the words, that gave the value its name or could have. */
  label: Near | undefined;
  readonly naming: Naming | undefined;
  /** The block's sentences up to the value, nearest first. */
  readonly #before: string[];
  readonly #after: string;
  readonly #surroundings: Surroundings;

  constructor(text: string, start: number, value: string, surroundings: Surroundings) {
    const end = start + value.length;
    const before = trimEnd(text.slice(Math.max(0, start - BEFORE), start), " \t");
    this.#before = before.split(SENTENCE_END).reverse();
    this.#after = text.slice(end, end + AFTER);
    this.#surroundings = surroundings;
    const [lineAfter = ""] = this.#after.split("\n", 1);
    this.startsLine = startsLine(text, start);
    this.endsLine = endsLine(text, end);
    this.isAlone = this.startsLine && this.endsLine;
    const isCell = text.charAt(start - 1) === "\t";
    this.naming = this.#name(lineAfter.split(SENTENCE_END, 1)[0] ?? "", isCell ? namingAbove : namingBefore);
  }

  #name(sentenceAfter: string, readBefore: typeof namingBefore): Naming | undefined {
    const [sentence = ""] = this.#before;
    const before = this.startsLine ? undefined : readBefore(sentence);
    if (!this.startsLine) this.label = { text: sentence, place: "before" };
    if (before?.tie === "direct") return before;
    const after = this.isAlone ? undefined : namingAfter(sentenceAfter, this.startsLine);
    if (after?.tie === "linked" && !(before?.tie === "linked" && !isPublic(before.meaning))) return after;
    if (!this.startsLine) return before;
    return (isPublic(after?.meaning) ? undefined : after) ?? this.#nameByLayout();
  }

  #nameByLayout(): Naming | undefined {
    for (const line of this.#lines()) {
      if (line.place === "after" || isFiller(line.text) || PATH.test(line.text)) continue;
      const naming = this.isAlone ? namingAbove(line.text) : namingBefore(line.text);
      if (line.place === "own" && naming?.tie !== "direct") continue;
      // An element's id or a column's head may be vaguer than the label beside the value.
      if (line.place === "own" && naming?.meaning === "some code" && this.#hasLabel()) continue;
      this.label = line;
      return COMMIT_MESSAGE.test(line.text) ? { meaning: "digest", tie: "direct" } : naming;
    }
    return undefined;
  }

  #hasLabel(): boolean {
    return [...this.#lines()].some(({ place, text }) => place === "label" && namingBefore(text) !== undefined);
  }

  *#lines(): Generator<Near, undefined> {
    for (const text of this.#before) if (text.trim()) yield { text, place: "before" };
    yield* this.#surroundings.lines();
  }

  /** Whether the value has a short label, whatever that means. */
  get isLabelled(): boolean {
    const { text = "", place } = this.label ?? {};
    return place === "label" || place === "own" || (isShort(text) && /[:：#]\s*$/.test(text));
  }

  /** Whether any nearby words speak of the topic. */
  says(topic: Topic): boolean {
    return speaksOf(this.#after, topic) || [...this.#lines()].some(({ text }) => speaksOf(text, topic));
  }

  /** Whether the value's own sentence or its label speaks of the topic. */
  sentenceSays(topic: Topic): boolean {
    const [rest = ""] = this.#after.split(SENTENCE_END, 1);
    return speaksOf(this.label?.text ?? "", topic) || speaksOf(rest, topic);
  }

  /** Whether the folded words of its sentence, before and after it, pass these tests. */
  isBetween(before: Pick<RegExp, "test">, after: Pick<RegExp, "test">): boolean {
    return before.test(fold(this.#before[0] ?? "")) && after.test(fold(this.#after));
  }

  /** The secret that a caption under the value calls it, as on a tile. */
  get meaningBelow(): Meaning | undefined {
    const isNameless = this.isAlone && !this.naming && !this.isLabelled;
    const caption = isNameless ? [...this.#lines()].find(({ place }) => place === "after")?.text : undefined;
    const naming = caption && isShort(caption) && !/[:：]\s*$/.test(caption) ? namingAbove(caption) : undefined;
    return naming?.tie === "direct" && kindOf(naming.meaning) ? naming.meaning : undefined;
  }

  /** Whether the value ends its line, under a question about the topic. */
  repliesTo(...topics: Topic[]): boolean {
    const question = [...this.#surroundings.lines()].find(({ place }) => place === "before")?.text ?? "";
    return this.endsLine && /[?？]$/.test(question) && topics.some((topic) => speaksOf(question, topic));
  }

  /** The first of the meanings that the lines before the value speak of, short of a line that ends the search. */
  subject(meanings: Meaning[], ends: (line: string) => boolean): Meaning | undefined {
    for (const { text, place } of this.#lines()) {
      if (place === "after") continue;
      const naming = namingBefore(text);
      const isOtherLabel = naming?.tie === "direct" && isPublic(naming.meaning) && isShort(text);
      const subject = isOtherLabel ? undefined : meanings.find((meaning) => speaksOf(text, meaning));
      if (subject) return subject;
      if (ends(text)) return undefined;
    }
    return undefined;
  }
}
