// The one detector of secrets in text. It sees strings only, never the DOM, and works in three steps:
//
// 1. One pass outlines the block. Most text has nothing that could be a value, and ends here.
// 2. Some secrets are evident from their format or their place, such as a prefixed key or a password in an address.
// 3. The others need a name. Only if a word in the block or near it hints at one do the finders of NAMED run.
//    Each picks candidates by their shape, and asks a Context what the words around call them.

import { findAnswers } from "./answers";
import { findCards, findNamedCards } from "./cards";
import { findRecoveryCodes, findSeedPhrases, findSetupKeys } from "./codes";
import { findFormats } from "./formats";
import { findKeys } from "./keys";
import { findLogins } from "./logins";
import { findOneTimeCodes } from "./one-time";
import { CARD_DIGITS, LONG_WORD, type Outline, outlineOf } from "./outline";
import { findPairs } from "./pairs";
import { findPasswords } from "./passwords";
import { findPemBlocks, findPemLines } from "./pem";
import { mayHoldValue, reachOf } from "./sieve";
import { BLANK, merge, replace, type Span, type Stretch, shift } from "./spans";
import { type Sources, Surroundings } from "./surroundings";
import { findUrls } from "./url";

export type { Span };

interface Finder {
  find(text: string, around: Surroundings, setApart: Stretch[]): Span[];
  /** What a text must have for it to find anything. */
  needs?(outline: Outline): boolean;
}

const NAMED: Finder[] = [
  { find: findNamedCards, needs: (text) => text.longestNumber >= CARD_DIGITS },
  { find: findSetupKeys, needs: (text) => text.longestWord >= LONG_WORD || text.fours >= 4 },
  { find: findRecoveryCodes, needs: (text) => text.hasMixedWord || text.longestNumber >= 8 || text.words <= 3 },
  { find: findSeedPhrases, needs: (text) => !text.hasBothCases || (text.hasSign && text.words >= 12) },
  { find: findAnswers, needs: (text) => text.hasSign && text.words <= 40 },
  { find: findKeys, needs: (text) => text.longestWord >= LONG_WORD },
  { find: findOneTimeCodes },
  { find: findPasswords },
];

/**
 * The secrets in one block of text, sorted and disjoint. `surroundings` is called at most once,
 * and only for a block that its text alone does not settle. `setApart` are the stretches that the page
 * shows as code or in bold, which tells where a value starts and ends.
 */
export function findSecrets(block: string, surroundings: Sources, setApart: Stretch[] = []): Span[] {
  const text = block.trim();
  if (text.length === block.length) return findInTrimmed(text, surroundings, setApart);
  const indent = block.length - block.trimStart().length;
  const moved = setApart.map(({ start, end }) => ({ start: start - indent, end: end - indent }));
  return shift(findInTrimmed(text, surroundings, moved), indent);
}

function findInTrimmed(text: string, surroundings: Sources, setApart: Stretch[]): Span[] {
  if (text.length < 3) return [];
  const outline = outlineOf(text);
  if (setApart.length === 0 && !mayHoldValue(text, outline)) return [];

  const around = new Surroundings(text, surroundings);
  let spans = findEvident(text, outline);
  if (outline.hasLongValue || outline.words === 1) spans = spans.concat(findPemLines(text, around));
  if (outline.mayHoldSyntax && around.blockHints) spans = spans.concat(findPairs(text));

  // A certificate's body and a document's id look random too, and have been judged already.
  const rest = spans.length === 0 ? text : blank(text, spans);
  if (around.blockHints || around.hints(reachOf(rest, rest === text ? outline : outlineOf(rest)))) {
    for (const { find, needs } of NAMED) {
      if (needs?.(outline) ?? true) spans = spans.concat(find(rest, around, setApart));
    }
  }
  return secretsAmong(spans, text, setApart);
}

/** The same for a block of which it is known that no word in it or near it hints at a secret. */
export function findWithoutContext(text: string, setApart: Stretch[]): Span[] {
  return secretsAmong(findEvident(text, outlineOf(text)), text, setApart);
}

/** Also gives what is evidently no secret: public PEM blocks, and addresses. */
function findEvident(text: string, { longestWord, longestNumber, hasSign, mayHoldSyntax }: Outline): Span[] {
  let spans = text.includes("----") ? findPemBlocks(text) : [];
  if (longestWord >= LONG_WORD) spans = spans.concat(findFormats(text));
  if (longestNumber >= CARD_DIGITS) spans = spans.concat(findCards(text));
  if (hasSign && (text.includes("/") || text.includes("arn:"))) spans = spans.concat(findUrls(text));
  return mayHoldSyntax ? spans.concat(findLogins(text)) : spans;
}

/** Overwrites spans with a sign that no finder matches, keeping every offset. */
function blank(text: string, spans: Span[]): string {
  // A code may go on in further groups.
  const whole = spans.filter(({ kind }) => kind !== "code");
  return replace(text, merge(whole), ({ start, end }) => BLANK.repeat(end - start));
}

/** Signs at the end of a value are taken for those of its sentence, unless the value has an element to itself. */
function secretsAmong(spans: Span[], text: string, setApart: Stretch[]): Span[] {
  if (spans.length === 0) return spans;
  const whole = { start: text.search(/\S/), end: text.trimEnd().length };
  const ends = new Map([whole, ...setApart].map(({ start, end }) => [start, end]));
  return merge(spans.filter(({ kind }) => kind !== "public" && kind !== "url")).map((span) => {
    const end = ends.get(span.start) ?? 0;
    const isCut = span.kind !== "code" && span.kind !== "card" && /^[.,;:!?=~)\]}]+$/.test(text.slice(span.end, end));
    return isCut ? { ...span, end } : span;
  });
}
