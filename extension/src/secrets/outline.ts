// One pass over a block that tells which finders could possibly match. Most prose ends here.

import type { Reach } from "./surroundings";

export interface Outline {
  /** A word is a run of the characters that keys are made of. */
  words: number;
  longestWord: number;
  /** Whether some long word may have been generated, unlike "Murray-McIntosh". */
  hasLongValue: boolean;
  /** The longest row of words of exactly four characters. */
  fours: number;
  digits: number;
  /** The most digits with only spaces and dashes between them. */
  longestNumber: number;
  /** Whether some word has both letters and digits. */
  hasMixedWord: boolean;
  hasBothCases: boolean;
  /** Whether there is a sign that parts a name from its value. */
  hasSign: boolean;
  /** Whether there is such a sign, a symbol that prose seldom has, or a command's option. */
  mayHoldSyntax: boolean;
}

export const LONG_WORD = 16;

const LOWER = 1;
const UPPER = 2;
const DIGIT = 4;
const JOINER = 8;
const SIGN = 16;
const SYMBOL = 32;
const ENDS_NUMBER = 64;
const WORD = LOWER | UPPER | DIGIT | JOINER;
/** From here on, Unicode repeats ASCII in wide forms. */
const FULL_WIDTH = 0xff00;

const MEMBERS: [flag: number, members: string][] = [
  [LOWER, "abcdefghijklmnopqrstuvwxyz"],
  [UPPER, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"],
  [DIGIT, "0123456789"],
  [JOINER, "_+/.~-"],
  [SIGN, ":=/_\"'"],
  [ENDS_NUMBER, ".,:;/()[]"],
  [SYMBOL, "!@#$%^&*+?~"],
];

const FLAGS = new Uint8Array(128);
for (const [flag, members] of MEMBERS) {
  for (const member of members) FLAGS[member.charCodeAt(0)] = flagsOf(member.charCodeAt(0)) | flag;
}

function flagsOf(code: number): number {
  const narrow = code >= FULL_WIDTH ? code - FULL_WIDTH + 32 : code;
  return narrow < FLAGS.length ? (FLAGS[narrow] as number) : 0;
}

export function outlineOf(text: string): Outline {
  let words = 0;
  let longestWord = 0;
  let fours = 0;
  let row = 0;
  let digits = 0;
  let longestNumber = 0;
  let number = 0;
  let hasMixedWord = false;
  let hasLongValue = false;
  let capitals = 0;
  let inText = 0;
  let inWord = 0;
  let length = 0;
  // One step past the end closes the last word.
  for (let i = 0; i <= text.length; i++) {
    const flags = i < text.length ? flagsOf(text.charCodeAt(i)) : 0;
    inText |= flags;
    if (flags & DIGIT) {
      digits++;
      longestNumber = Math.max(longestNumber, ++number);
    } else if (flags & (LOWER | UPPER | ENDS_NUMBER)) number = 0;
    if (flags & WORD) {
      inWord |= flags;
      length++;
      if (flags & UPPER) capitals++;
    } else if (length > 0) {
      words++;
      longestWord = Math.max(longestWord, length);
      // The last group may carry a full stop.
      row = length === 4 || (length === 5 && inWord & JOINER) ? row + 1 : 0;
      fours = Math.max(fours, row);
      const isMixed = (inWord & DIGIT) !== 0 && (inWord & (LOWER | UPPER)) !== 0;
      hasMixedWord ||= isMixed;
      hasLongValue ||= length >= LONG_WORD && (isMixed || capitals > 3 || !(inWord & JOINER));
      capitals = 0;
      inWord = 0;
      length = 0;
    }
  }
  return {
    words,
    longestWord,
    hasLongValue,
    fours,
    digits,
    longestNumber,
    hasMixedWord,
    hasBothCases: (inText & LOWER) !== 0 && (inText & UPPER) !== 0,
    hasSign: (inText & SIGN) !== 0,
    mayHoldSyntax: (inText & (SIGN | SYMBOL)) !== 0 || text.includes(" -"),
  };
}

export const CARD_DIGITS = 14;
/** How far into a block a value may stand that only other blocks name, unless it is long. */
export const OPENING = 100;

/** How a code or a password of letters alone shows: in capitals, in quotes, as an answer or as a phrase. */
const WITHOUT_DIGITS = /[A-Z]{3}|[“„‘«「`\n]|-\w{3,12}-| (?:is|ist|lautet|est|es|é) \w{6}/;
const PLAIN_WORDS = /^\s*[A-Z][a-z]+(?: [A-Z]?[a-z]+)?\s*$/;
const DATE_OR_AMOUNT = /^\s*(?:\d{4}-\d\d-\d\d|[$€£]?[\d,]+\.\d\d(?: [A-Z]{3})?)\s*$/;
const VALUES = [
  // A word of letters and digits, a word with a symbol inside, or a long number
  /(?<![\w-])(?=[\w-]{8})[\w-]{0,20}?(?:[A-Za-z]\d|\d[A-Za-z])|[A-Za-z][!@#$%^&*+]\w|\d[!@#$^&*]|\d{4}[ -]?\d{4}|\d{3} ?\d{3}$/,
  // A line that starts with a code or a word with a digit, or is one word
  /^\W{0,9}(?:[A-Z\d][A-Z\d -]{4}|(?=\S{4})[!-/:-~]{0,20}\d|[!-~]{2,99}[^\s:]\s{0,9}$)/,
];
const VALUE = new RegExp(VALUES.map(({ source }) => source).join("|"), "m");
const SHORT_VALUE = /^\s*(?:[a-z]{1,7}|\d{1,4})\s*$/;
/** A passphrase, or a seed phrase or a part of one. */
const PHRASE = /^[\s\d.)]{0,9}[a-z][\sa-z\d.)]*$|^\s*(?:[^\sA-Z]{1,16}\s+){11}/;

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
