// Two quick tests that let most text pass without any finder, and without a look at what surrounds it.

import { CARD_DIGITS, LONG_WORD, type Outline } from "./outline";
import type { Reach } from "./surroundings";

/** How far into a block a value may stand that only other blocks name, unless it is long. */
export const OPENING = 100;

/** How a code or a password of letters alone shows: in capitals, in quotes, as an answer or as a phrase. */
const WITHOUT_DIGITS = /[A-Z]{3}|[“„‘«「`\n]|-\w{3,12}-| (?:is|ist|lautet|est|es|é) \w{6}/;
const PLAIN_WORDS = /^[A-Z][a-z]+(?: [A-Z]?[a-z]+)?$/;
const DATE_OR_AMOUNT = /^(?:\d{4}-\d\d-\d\d|[$€£]?[\d,]+\.\d\d(?: [A-Z]{3})?)$/;
const VALUES = [
  // A word of letters and digits
  /(?<![\w-])(?=[\w-]{8})[\w-]{0,20}?(?:[A-Za-z]\d|\d[A-Za-z])/,
  // A word with a symbol inside
  /[A-Za-z][!@#$%^&*+]\w|\d[!@#$^&*]/,
  // A long number
  /\d{4}[ -]?\d{4}|\d{3} ?\d{3}$/,
  // A line that starts with a code or a word with a digit, or is one word
  /^[ \t]*\W{0,9}(?:[A-Z\d][A-Z\d -]{4}|(?=\S{4})[!-/:-~]{0,20}\d|[!-~]{2,99}[^\s:][ \t]*$)/,
];
const VALUE = new RegExp(VALUES.map(({ source }) => source).join("|"), "m");
const SHORT_VALUE = /^(?:[a-z]{1,7}|\d{1,4})$/;
/** A passphrase, or a seed phrase or a part of one. */
const PHRASE = /^[\s\d.)]{0,9}[a-z][\sa-z\d.)]*$|^(?:[^\sA-Z]{1,16}\s+){11}/;

/** Whether any words, in the block or around it, could make a part of it a secret. */
export function mayHoldValue(text: string, outline: Outline): boolean {
  const { digits, hasMixedWord, mayHoldSyntax, words, longestWord, fours, hasBothCases } = outline;
  if (digits > 0 && DATE_OR_AMOUNT.test(text)) return false;
  if (hasMixedWord || mayHoldSyntax || digits >= 3 || longestWord >= LONG_WORD || fours >= 4) return true;
  if (words <= 2 && PLAIN_WORDS.test(text)) return false;
  if (WITHOUT_DIGITS.test(text)) return true;
  return words === 1 ? longestWord >= 6 : !hasBothCases && PHRASE.test(text);
}

/** Other blocks can only name a value that stands out: all those around it, or for a short one only its label. */
export function reachOf(text: string, { hasLongValue, fours, longestNumber }: Outline): Reach | undefined {
  if (hasLongValue || fours >= 6 || longestNumber >= CARD_DIGITS) return "all";
  if (SHORT_VALUE.test(text)) return "label";
  return VALUE.test(text.slice(0, OPENING)) || PHRASE.test(text) ? "all" : undefined;
}
