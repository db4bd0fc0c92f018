// Recovery codes, authenticator set-up keys and seed phrases: short groups that only their heading gives away.

import { Context } from "./context";
import { isPublic, kindOf } from "./names";
import { isDigest, looksRandom } from "./random";
import { OPENING } from "./sieve";
import { matches, type Span, spanAt } from "./spans";
import type { Surroundings } from "./surroundings";
import { isOtherValue, isSlug } from "./values";

/** `1a2b3-4c5d6`, `1234 5678`, `abcd efgh 2345`, `a1b2c3d4e5`. */
const CODE =
  /(?<![\w@/#.+-])(?:[A-Za-z\d]{3,8}(?:-[A-Za-z\d]{3,8}){1,7}|(?<!\d{3} )(?:\d{4,5}(?: \d{4,5}){1,15}|[a-z\d]{4}(?: [a-z\d]{4}){1,2}$)|(?=[A-Za-z]{0,23}\d|[A-Za-z]{8,24}$)[A-Za-z\d]{8,24})(?![\w@/-]|\.\w)/gm;
const IN_GROUPS = /^(?=.*\d)(?=.*[a-z])[a-z\d]{4,6}(?:-[a-z\d]{4,6}){1,2}$/;
const YEARS_OR_PHONE = /^(?:(?:19|20)\d\d-(?:19|20)\d\d|(?:\d{3}-)?\d{3}-\d{4}|\d{5}-\d{4}|20[1-3]\d[01]\d[0-3]\d)$/;

/** 16 characters or more, in one piece or in groups of four. */
const SETUP_KEY =
  /(?<![\w-])(?!\w{4}\s\w{9})(?:[A-Z\d]{4}(?:[\s-]?[A-Z\d]{4}){3,15}(?: ?[A-Z2-7]{2})?|[a-z\d]{4}(?:[\s-]?[a-z\d]{4}){3,15}|[A-Za-z\d]{4}(?:[ -][A-Za-z\d]{4}){5,15})(?![\w-])/g;

const NUMBER = String.raw`\d\d?[.)]? ?`;
const SEED_WORD = String.raw`(?:[\p{Ll}\p{M}]{3,12}|\p{Lo}{1,8})`;
const ITEM = `(?:${NUMBER})?${SEED_WORD}`;
/** 12 to 24 words, perhaps numbered, that end the block; or a block that is one cell or row of a grid of them. */
const SEED_WORDS = new RegExp(
  [
    String.raw`(?<=^\s{0,8}|(?:[:：]| is)\s{1,8}"?)(?:${ITEM},?\s{1,4}){11,23}${ITEM}(?=[".]{0,2}\s{0,8}$)`,
    `^${NUMBER}[a-z]{3,8}(?: ${ITEM}){0,5}$`,
    "^[a-z]{3,8}(?: [a-z]{3,8}){2,5}$",
  ].join("|"),
  "gu",
);
const ENDS_IN_WORD = /(?:\p{Ll}{3}|\p{Lo})[\p{L}\p{M}]*[".]{0,2}\s*$/u;
const MAX_SEED = 500;

export function findSetupKeys(text: string, surroundings: Surroundings): Span[] {
  const spans: Span[] = [];
  for (const { 0: value, index } of matches(text, SETUP_KEY)) {
    if (!/[g-z]/i.test(value)) continue;
    const isRandom = looksRandom(value.replace(/[\s-]/g, ""));
    // One key in a thousand reads like words, and is told by its shape alone.
    if (!isRandom && !/\d|(?:\w{4}[ -]){6}/.test(value)) continue;
    const context = new Context(text, index, value, surroundings);
    if (isLabelledPublic(context)) continue;
    const { meaning } = context.naming ?? {};
    const isNamed = isRandom && !isDigest(value) && (kindOf(meaning) || meaning === "some key");
    if (isNamed || context.says("authenticator") || context.says("scanning")) spans.push(spanAt(index, value, "key"));
  }
  return spans;
}

export function findRecoveryCodes(text: string, surroundings: Surroundings): Span[] {
  const spans: Span[] = [];
  // A block that does not speak of them has them at its start, or after a few words of advice.
  if (text.length > OPENING && !surroundings.blockHints && text.slice(0, OPENING).search(CODE) < 0) return spans;
  const codes = matches(text, CODE).filter(({ 0: value }) => isCodeShaped(value, text));
  for (const { 0: value, index } of codes) {
    // The heading of a list may be further away than a context reaches, so each code vouches for the next.
    const previous = spans.at(-1);
    const continuesList = previous && index - previous.end < 12 && !/[A-Za-z]/.test(text.slice(previous.end, index));
    if (!continuesList) {
      const context = new Context(text, index, value, surroundings);
      const isList =
        context.isAlone &&
        (codes.length >= 3 || (IN_GROUPS.test(value) && !isSlug(value))) &&
        context.says("authenticator");
      if (
        isLabelledPublic(context) ||
        (/^[A-Z]/.test(value) && isOtherValue(value)) ||
        !(isList || context.says("recovery"))
      )
        continue;
    }
    spans.push(spanAt(index, value, "code"));
  }
  return spans;
}

export function findSeedPhrases(text: string, surroundings: Surroundings): Span[] {
  if (!ENDS_IN_WORD.test(text.slice(-14))) return [];
  const start = Math.max(0, text.length - MAX_SEED);
  return matches(text.slice(start), SEED_WORDS)
    .filter(({ 0: value }) => !/\b(?:the|and|your|for|are)\b/.test(value))
    .filter(({ 0: value, index }) => {
      const context = new Context(text, start + index, value, surroundings);
      return context.says("seed") || (value.split(/\s+/).length >= 12 && context.says("wallet"));
    })
    .map(({ 0: value, index }) => spanAt(start + index, value, "key"));
}

function isLabelledPublic({ naming }: Context): boolean {
  return naming?.tie === "direct" && isPublic(naming.meaning);
}

function isCodeShaped(value: string, text: string): boolean {
  if (value.length < 8 || YEARS_OR_PHONE.test(value)) return false;
  const isAlone = text.length <= value.length + 6;
  // Now and then a generated code has no digit, or has its digits all at one end.
  if (!/\d/.test(value)) return /^[a-f-]+$/.test(value) || looksRandom(value.replaceAll(" ", ""));
  return isAlone || !/^(?:[A-Za-z][g-z][a-z]{2,}[ -]?\d{1,4}|\d{1,4}[ -]?[a-z][g-z][a-z]{2,})$/.test(value);
}
