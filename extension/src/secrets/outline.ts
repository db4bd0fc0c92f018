// One pass over a block that tells which finders could possibly match.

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
export const CARD_DIGITS = 14;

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
