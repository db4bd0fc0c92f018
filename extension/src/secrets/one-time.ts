// One-time codes, PINs and a card's security code: short numbers that only their name or their message gives away.

import { anyOf, exactly, fold, matching } from "../words/phrases";
import { Context, endsLine, startsLine } from "./context";
import { ENTERING } from "./context-words";
import { LINKS, PREPOSITIONS, TO, WITH_ANY_CODE } from "./grammar-words";
import { ARTICLES } from "./name-words";
import { isPublic, type Meaning } from "./names";
import { matches, type Span, spanAt } from "./spans";
import type { Surroundings } from "./surroundings";
import { speaksOf } from "./topics";
import { isStandard } from "./values";

const GAP = String.raw`[ \u00a0\u2009\u202f\u2010-\u2013-]`;
const SHAPES = [
  // 4 8 2 9 1 3, 48 29 13, 482 913, 4829-1375
  String.raw`[A-Z\d](?: {1,2}[A-Z\d]){3,9}`,
  String.raw`\d\d(?:${GAP}\d\d){2,3}`,
  String.raw`\d{3,4}(?:(?:${GAP}| - )\d{3,4}){1,15}`,
  // 482913, G-482913
  String.raw`(?:[A-Z]{1,2}-(?=\d{5}))?\d{3,64}|[０-９]{3,10}`,
  // WDJB-MJHT, F7K2M
  String.raw`[A-Z\d]{3,5}(?:-[A-Z\d]{3,5}){1,3}`,
  String.raw`(?=[A-Z]{0,3}\d)[A-Z\d]{3,4} (?=[A-Z]{0,3}\d)[A-Z\d]{3,4}`,
  String.raw`(?=[A-Z]{0,9}\d|[A-Z]{0,5}[^\WAEIOUY]{4})[A-Z\d]{5,10}`,
];
/** Not a part of a longer number, an amount, a date or an address. */
const CODE = new RegExp(
  String.raw`(?=[A-Z\d０-９])(?<![\w#$€£¥₩+/@%&-]|\d[.,:]|[$€£¥] |\d\) |(?:\+|\b0)[\d ]{1,12} |[•●*xX]{2} ?)(?:${SHAPES.join("|")})(?![\w%/@€円원元年년]|[.,:-]\d|-\w)`,
  "g",
);
const UNIT = /^ ?(?:[€$]|(?:EUR|USD|GBP|BRL|ms|seconds|minutes|times|users|characters|digits|bits?|bytes|tokens)\b)/;
const YEAR_OR_PHONE =
  /^(?:(?:19|20)\d\d(?:\D(?:19|20)\d\d)?|\d{3,4}\D\d{3,4}\D\d{4}|\d{3}-\d{4}|0\d+\D\d+\D\d+|20[1-3]\d[01]\d[0-3]\d)$/;
/** `WELCOME15`. */
const WORD_AND_NUMBER = /^(?=[A-Z]*[AEIOU])[A-Z]{4,}-?\d{1,4}$/;
/** An article, an advisory or a numbered document. */
const REFERENCE = /^KB\d+$|^[A-Z]{2,5}-20\d\d-\d+$/;
const OTHER_CODE = /\d{3} ?\d{3}/;
const CAPTION = /^.{0,30}[^,.!。:：]$/;
const KINDS_OF_CODE = [
  /\b([a-z]{2,20}|[A-Z]{2}) code\b/,
  /\b([A-Z][a-zäöüß]{3,20})code\b/,
  /\b[Cc]ódigo d[eoa]l? ([a-zà-ÿ]{4,20})/,
  /\b[Vv]otre code (?:de |d['’])?([a-zà-ÿ]{4,20})(?= est| :)/,
];
const LEAVES_CODE_VAGUE = exactly(ARTICLES, PREPOSITIONS, LINKS, WITH_ANY_CODE);
const TYPE_THIS = matching(() => `${anyOf(ENTERING)}$`);
const IN_ORDER_TO = matching(() => `^${anyOf(PREPOSITIONS, TO)} `);
const IN_THREES = /^\d{3} \d{3}$/;
const COUNTDOWN = /^\D{0,24}\d\d? ?(?:s|se[ck]\w*|segundos|秒|초)$/;
const PAGES = "1 2 3 4 5 6 7 8 9 ";
/** A shorter number needs a name that touches it. */
const LEAST_TELLING = 6;
const MOST_TELLING = 10;
const LONGEST_KEY = 32;
const CODE_NAMES: Meaning[] = ["code", "shared code", "some code"];

export function findOneTimeCodes(text: string, surroundings: Surroundings): Span[] {
  const spans: Span[] = [];
  for (const { 0: value, index } of matches(text, CODE)) {
    if (UNIT.test(text.slice(index + value.length, index + value.length + 12))) continue;
    const isShort = value.length < 5;
    // The words around a block name only a value at an end of its line, and a short one only if it fills it.
    const ends = (): boolean => endsLine(text, index + value.length);
    const standsOut = (): boolean =>
      startsLine(text, index) ? !isShort || ends() : value.length >= LEAST_TELLING && ends();
    if (!surroundings.blockHints && !standsOut() && !IN_THREES.test(value)) continue;
    if (isShort && !surroundings.hints("label")) continue;
    const context = new Context(text, index, value, surroundings);
    if (isCode(value, context)) spans.push(spanAt(index, value, context.naming?.meaning === "card" ? "card" : "code"));
  }
  return spans;
}

function isCode(value: string, context: Context): boolean {
  const { meaning, tie } = context.naming ?? {};
  if (
    isPublic(meaning) ||
    isStandard(value) ||
    REFERENCE.test(value) ||
    WORD_AND_NUMBER.test(value) ||
    PAGES.includes(`${value} `)
  )
    return false;
  const code = shapeOf(value);
  if (YEAR_OR_PHONE.test(value) && tie !== "direct" && !(tie === "linked" && code.length === 4)) return false;
  // A short number that starts a line of other words is no answer to the line before.
  const startsOther = context.startsLine && !context.isAlone && context.label && !code.isTelling;
  const isAnswer = tie !== "loose" && !startsOther;
  if (isAnswer && fitsName(code, context)) return true;
  if (meaning === "card" || code.length < 4 || code.length > MOST_TELLING) return false;

  if (!meaning && code.isNumber && code.isTelling && context.repliesTo("some code", "code")) return true;
  if (meaning && CODE_NAMES.includes(meaning)) {
    const isIntroduced = context.isAlone && !CAPTION.test(context.label?.text ?? "");
    return (isAnswer || isIntroduced || code.isTelling) && isCodeCalled(meaning, code, context);
  }
  // Nothing calls it a code: "Use 482913 to sign in".
  const isTyped =
    context.sentenceSays("entering") &&
    (context.sentenceSays("signing in") ||
      context.sentenceSays("password") ||
      (context.isAlone && code.isTelling && context.says("signing in") && !context.says("business")));
  if (isTyped && (context.isAlone || (code.isTelling && (code.isNumber || !context.says("business"))))) return true;
  if (isTyped && code.isNumber && context.isBetween(TYPE_THIS, IN_ORDER_TO)) return true;
  // An authenticator's list has an account before each code, and may count down after it.
  const isListed = context.endsLine || context.isBetween(/^/, COUNTDOWN);
  if (IN_THREES.test(value) && isListed && context.says("authenticator")) return true;
  return context.isAlone && isCodeAlone(code, context);
}

interface Shape {
  length: number;
  isNumber: boolean;
  /** Few other things look like it. */
  isTelling: boolean;
  /** `K7Q-2XM`, which is meant to be typed at once. A booking's code has no hyphen. */
  isInHalves: boolean;
}

function shapeOf(value: string): Shape {
  const characters = value.replace(/^[A-Z]{1,2}-|[^\dA-Z０-９]/g, "");
  const { length } = characters;
  const isNumber = !/[A-Z]/.test(characters);
  const isTelling = length >= LEAST_TELLING || (!isNumber && length === 5);
  return { length, isNumber, isTelling, isInHalves: /^\w{3}-\w{3}$/.test(value) && !/^[A-Z]+-\d+$/.test(value) };
}

/** Whether the name is certain, and its secret may look like this. */
function fitsName({ length, isNumber, isTelling }: Shape, context: Context): boolean {
  const { naming, isAlone } = context;
  switch (naming?.meaning) {
    case "code":
      return length <= MOST_TELLING || !context.says("business");
    case "card":
    case "recovery":
      return true;
    case "password":
      // "Passwords reset today" has a count under it.
      return (
        isNumber && (isTelling || (length > 3 && (naming.tie === "direct" || !isAlone || context.says("payment card"))))
      );
    case "some password":
      return isNumber && length === LEAST_TELLING && context.sentenceSays("entering");
    case "token":
    case "key":
      if (!isNumber || length > LONGEST_KEY) return false;
      return length > MOST_TELLING || (length === LEAST_TELLING && context.says("signing in"));
    default:
      return false;
  }
}

/** A value with a line to itself is what the lines above it are about. */
function isCodeAlone(code: Shape, context: Context): boolean {
  if (context.isLabelled && !context.naming) return false;
  const subject = context.subject(
    CODE_NAMES,
    (line) => OTHER_CODE.test(line) || (!code.isTelling && CAPTION.test(line)),
  );
  if (subject) return isCodeCalled(subject, code, context);
  if (!code.isNumber || code.length !== LEAST_TELLING || context.isLabelled) return false;
  return CAPTION.test(context.label?.text ?? "") ? context.sentenceSays("signing in") : context.says("signing in");
}

/** A "freight code" or a "GL code" is that of a freight or a ledger. A sender's name has a capital: "your Larch code". */
function isOfOwnKind(label: string): boolean {
  const word = KINDS_OF_CODE.map((pattern) => pattern.exec(label)?.[1]).find(Boolean);
  return word !== undefined && !LEAVES_CODE_VAGUE.test(fold(word)) && !speaksOf(label, "confirming");
}

/** Shops, bookings and errors have codes too, so a vague name needs a message about signing in. */
function isCodeCalled(meaning: Meaning, { isNumber, isTelling, isInHalves }: Shape, context: Context): boolean {
  if (meaning === "code") return isNumber || !context.says("business") || context.says("signing in");
  if (meaning === "some code" && context.says("failing") && !context.sentenceSays("entering")) return false;
  if (isOfOwnKind(context.label?.text ?? "") && !context.says("signing in")) return false;
  const isLikely = isNumber && (isTelling || meaning === "shared code");
  if (context.sentenceSays("business")) {
    return isLikely && (context.sentenceSays("signing in") || context.says("warning"));
  }
  if (isNumber && (context.sentenceSays("signing in") || context.sentenceSays("password"))) return true;
  if (context.says("business")) return isLikely && context.says("signing in");
  if (context.says("signing in") || (isInHalves && context.says("confirming"))) return true;
  return isLikely && (meaning === "shared code" || context.says("confirming") || context.sentenceSays("entering"));
}
