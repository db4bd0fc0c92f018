// Reads the words around a candidate: first those of its own block, then the surroundings, nearest first.

import { anyOf, containing, eachOf, foldName } from "../words/phrases";
import * as context from "./context-words";
import * as names from "./name-words";
import { secretKindOfName } from "./names";

const BEFORE = 160;
const AFTER = 80;
const MAX_LINES = 24;
const MAX_LINE = 400;
/** A line of more words is a sentence, in which "order" or "name" does not label anything. */
const MAX_LABEL_WORDS = 5;

const SECRET_NAMES = [names.TOKEN, names.PASSWORD, names.KEY, context.KEY_MENTIONS];
const MENTION = containing(...SECRET_NAMES);
const TOKEN = containing(names.TOKEN, "tokens");
const PASSWORD = containing(names.PASSWORD);
const OTHER_KEY = eachOf(context.OTHER_KEYS, names.LOOKALIKES);
const PUBLIC_LABEL = new RegExp(`${anyOf(context.OTHER_KEYS, context.DIGESTS, context.IDENTIFIERS)}(?: is| \\d+)?$`);
const PUBLIC_KEY = containing(context.OTHER_KEYS);
const DIGEST = containing(context.DIGESTS);
const REVEAL = containing(context.REVEALS);
const LABEL_PART = eachOf(...SECRET_NAMES, names.CODE, names.CARD, context.LABEL_WORDS);

/** Gives the words near a block, nearest first. */
export type Sources = () => string[] | IteratorObject<string>;

/** A block's surroundings, asked for at most once and read only as far as needed. */
export class Surroundings {
  readonly #ask: Sources;
  readonly #read: string[] = [];
  #unread: Iterator<string> | undefined;
  #lines: string[] | undefined;
  #nearest: string | undefined;

  constructor(ask: Sources) {
    this.#ask = ask;
  }

  *#sources(): Generator<string, undefined> {
    yield* this.#read;
    this.#unread ??= this.#ask()[Symbol.iterator]();
    for (let next = this.#unread.next(); !next.done; next = this.#unread.next()) {
      if (!next.value) continue;
      this.#read.push(next.value);
      yield next.value;
    }
  }

  get text(): string {
    return [...this.#sources()].join("\n");
  }

  /** The first of the lines, which is all that most candidates need. */
  get nearest(): string {
    this.#nearest ??= this.#folded().next().value ?? "";
    return this.#nearest;
  }

  *#folded(): Generator<string, undefined> {
    let left = MAX_LINES;
    for (const source of this.#sources()) {
      for (const line of source.split("\n", left)) {
        const folded = foldName(line.slice(0, MAX_LINE));
        if (folded) yield folded;
        if (--left === 0) return;
      }
    }
  }

  /** Folded lines, nearest first. */
  get lines(): string[] {
    this.#lines ??= [...this.#folded()];
    return this.#lines;
  }
}

/** The words around one candidate. */
export class Context {
  readonly #before: string;
  readonly #after: string;
  readonly #surroundings: Surroundings;

  constructor(text: string, start: number, value: string, surroundings: Surroundings) {
    const end = start + value.length;
    this.#before = foldName(text.slice(Math.max(0, start - BEFORE), start));
    this.#after = foldName(text.slice(end, end + AFTER));
    this.#surroundings = surroundings;
  }

  get #lines(): string[] {
    return [this.#before, this.#after, ...this.#surroundings.lines].filter((line) => line !== "");
  }

  /** Whether any nearby words match. */
  says(pattern: RegExp): boolean {
    return this.#lines.some((line) => pattern.test(line));
  }

  /** Whether the nearest words call the candidate an id, an order number, a checksum or the like. */
  get isLabelledPublic(): boolean {
    if (this.#before !== "") return PUBLIC_LABEL.test(this.#before.slice(-40)) && !endsInSecretName(this.#before);
    return isPublicLabel(this.#surroundings.nearest);
  }

  /** The kind, if the nearest words are a secret's name and nothing else, or say that one is being revealed. */
  get directKind(): string | undefined {
    if (this.isLabelledPublic) return undefined;
    const nearest = this.#before || this.#surroundings.nearest;
    if (REVEAL.test(nearest) || REVEAL.test(this.#after)) return mentionedKind(nearest) ?? "token";
    if (nearest.replace(LABEL_PART, "").trim() !== "") return undefined;
    return secretKindOfName(nearest) ?? mentionedKind(nearest);
  }

  /** The kind that the nearest words with an opinion mention. */
  get mentionedKind(): string | undefined {
    if (this.isLabelledPublic) return undefined;
    for (const line of this.#lines) {
      const kind = mentionedKind(line);
      if (kind && !isPublicLabel(line)) return kind;
      if (REVEAL.test(line)) return "token";
      if (PUBLIC_KEY.test(line) && line.split(" ").length <= MAX_LABEL_WORDS) return undefined;
    }
    return undefined;
  }

  get mentionsDigest(): boolean {
    return this.says(DIGEST);
  }
}

function isPublicLabel(line: string): boolean {
  return line.split(" ").length <= MAX_LABEL_WORDS && PUBLIC_LABEL.test(line) && !endsInSecretName(line);
}

/** "Session ID" ends like an identifier and is a secret. */
function endsInSecretName(line: string): boolean {
  return line.endsWith(" id") && secretKindOfName(line.split(" ").slice(-2).join(" ")) !== undefined;
}

function mentionedKind(line: string): string | undefined {
  if (!MENTION.test(line)) return undefined;
  const words = line.replace(OTHER_KEY, "|");
  if (TOKEN.test(words)) return "token";
  if (PASSWORD.test(words)) return "password";
  return MENTION.test(words) ? "key" : undefined;
}
