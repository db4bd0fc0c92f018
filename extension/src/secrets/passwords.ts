// Passwords and short keys in prose and in layout. The weaker the tie to a name, the more a word must look the part.

import { containing } from "../words/phrases";
import { Context, startsLine } from "./context";
import { LINKS, PREPOSITIONS, STATUSES } from "./grammar-words";
import { ARTICLES } from "./name-words";
import { isPublic, kindOf, type Meaning } from "./names";
import { isDigest, isUuid, looksRandom } from "./random";
import { matches, type Span, type Stretch, spanAt } from "./spans";
import type { Surroundings } from "./surroundings";
import {
  hasSymbol,
  isCoined,
  isOtherValue,
  isSlug,
  isStandIn,
  isUnmistakable,
  MIXED,
  STRONG,
  strengthOf,
  trimEnd,
  WORD,
} from "./values";

const PART = String.raw`[!#-&(-+\--;=?-_a-~\u00c0-\u024f]`;
const ANSWERS = "(?:[:：は]| is| ist| lautet| est| es| é)";
const ENDS = String.raw`(?=[.!]?[ \t]{0,40}$|\. )`;
const CANDIDATES = [
  // A line that is one word
  String.raw`(?<=^[ \t]{0,40})[!-~\u00c0-\u024f]{4,200}(?=[ \t]{0,40}$)`,
  // The rest of a line, with the signs that would end a word in a sentence
  String.raw`(?<=: )(?=[!-~]{0,60}\d)(?=[!-~]{1,60}[<>][!-~]{3})[!-~]{8,60}(?=[ \t]{0,40}$)`,
  // A word with a digit, a symbol or two hyphens
  String.raw`(?<!${PART})(?=${PART}{0,60}?(?:[\d@#$%^&*+~]|[!?]\w|-\w{3,12}-))${PART}{5,200}(?!${PART})`,
  // Any word that is given as an answer
  String.raw`(?<=${ANSWERS} ?)(?<!\w)[A-Za-z]{6,40}${ENDS}`,
  // A passphrase
  `(?<=^|${ANSWERS} )[a-z]{3,12}(?: [a-z]{3,12}){3,7}${ENDS}`,
];
/** The opening spares all the other places in a text from looking behind. */
const CANDIDATE = new RegExp(String.raw`(?<!\w)(?=\S{3})(?:${CANDIDATES.join("|")})`, "gm");
const QUOTATION = /(?<![\w.,])(?<=(?<!\w)["'“„‘`]|« ?|「)[!#-&(-_a-~][ !#-&(-_a-~]{3,60}?(?=["'”“’`」]| ?»)/g;
/** `user=ada` and `hash(word)` are syntax, which has a finder of its own. */
const SYNTAX = /^-|^[A-Za-z_.-]{2,}[=:(]/;
const SETTING = /^[A-Z\d]+(?:_[A-Z\d]+)+=|(?:&[a-z_]{2}|^[a-z_]{4})[a-z_]*=[^=]/;
const WORD_OR_PHRASE = /^(?:[!-_a-~\u00c0-\u024f]{4,200}|[a-z][A-Za-z ]{4,100}\d{0,4})$/;
/** Buttons, names and headings, which are the most common of all blocks. */
const PLAIN_WORD = /^\s*\p{Lu}\p{Ll}*(?: \p{L}+)*\s*$/u;
const SETTING_NAME = /^\W*(?:[A-Za-z\d]+(?:[_.][A-Za-z\d]+)+|[A-Z]{5,})\W*$/;
const IDENTIFIER = /^[A-Z]{1,2}-\d{1,4}$|^[A-Z]+\d?(?:_[A-Z]+\d{0,3})+$|^[a-z]+(?:_[a-z]+)+$/;
const ASKS = new RegExp(String.raw`(?:${ANSWERS}| to)\W{0,4}$`);
const SENTENCE_WORD = containing(
  PREPOSITIONS,
  ARTICLES,
  LINKS,
  STATUSES,
  "not, and, with, when, must, ago, nicht, pas",
);
const USER = /(?<![\w.@/-])[\w.@-]{3,40} \/ $/;
const LOGIN_NAMES: Meaning[] = ["password", "some password", "key"];
const IS_PASSWORD = /(?:^|nueva )\W*(?:pass|clave)(?: es)?\W*$/i;
const MAY_BE_PASSWORD = /\b(?:pass|clave)\b|^\W*auth$/i;
/** A cell of a table in plain text. */
const CELL_BORDERS = /(?:[,;\t]|\| ?)_(?:[,;\t\n]| *\||$| {2})/;
const IN_TEMPLATE = /\{\{[^}]*$/;
const SHORT_HASH = /^[\da-f]{7,12}$/;
const ADJECTIVE =
  /(?:[ai]ble|ed|ten|ive|ous|ful|less|ary|[ae]nte?|al|ic|ique|oire|tif|lich|ig|isch|bar|[ai]d[ao]|elt|ert)$/;
const LEAST_UNLABELLED = 6;
const LONG_PLAIN_WORD = 11;

export function findPasswords(text: string, surroundings: Surroundings, setApart: Stretch[]): Span[] {
  const spans: Span[] = [];
  for (const { 0: word, index } of matches(text, CANDIDATE)) {
    const opening = /^[("'[]*/.exec(word)?.[0].length ?? 0;
    const value = trimEnd(word.slice(opening), /[([{]/.test(word.slice(opening)) ? ".,;:\"'" : ".,;:\"')]}");
    if (PLAIN_WORD.test(value) || SETTING.test(value) || (SYNTAX.test(value) && !looksRandom(value))) continue;
    spans.push(...judge(text, index + opening, value, surroundings, false));
  }
  const quotations = matches(text, QUOTATION).map(({ 0: value, index }) => spanAt(index, value, ""));
  // Quotes and markup show that even plain words are a value.
  for (const { start, end } of [...quotations, ...setApart]) {
    const value = text.slice(start, end);
    if (WORD_OR_PHRASE.test(value)) spans.push(...judge(text, start, value, surroundings, true));
  }
  return spans;
}

function judge(text: string, start: number, value: string, surroundings: Surroundings, isSetApart: boolean): Span[] {
  if (!/[A-Za-z]/.test(value) || IDENTIFIER.test(value) || isOtherValue(value)) return [];
  const before = text.slice(Math.max(0, start - 60), start);
  if (isDigest(value) || isUuid(value) || IN_TEMPLATE.test(before)) return [];
  // In "admin / hunter2" the name is that of the pair.
  const user = (before.endsWith(" / ") && USER.exec(before)?.[0]) || "";
  const isCell = CELL_BORDERS.test(`${before.slice(-2)}_${text.slice(start + value.length, start + value.length + 2)}`);
  if (!(surroundings.blockHints || user || isCell || startsLine(text, start) || isUnmistakable(value))) return [];
  if (strengthOf(value) < STRONG && !surroundings.hints("label")) return [];
  const context = new Context(text, start - user.length, user + value, surroundings);
  const kind = user ? kindAfterUser(context, value, user) : kindIn(context, value, isSetApart, isCell);
  return kind && !isStandIn(value, false) ? [spanAt(start, value, kind)] : [];
}

function kindAfterUser(context: Context, value: string, user: string): string | undefined {
  const isLogin = /^(?:admin|root)|@/.test(user) || LOGIN_NAMES.some((meaning) => context.says(meaning));
  return isLogin && (strengthOf(value) === STRONG || (strengthOf(value) === MIXED && !isSlug(value)))
    ? "password"
    : undefined;
}

function kindIn(context: Context, value: string, isSetApart: boolean, isCell: boolean): string | undefined {
  const { meaning, tie } = context.naming ?? {};
  if (isPublic(meaning)) return undefined;
  const strength = strengthOf(value);
  if (strength === STRONG && context.meaningBelow === "password") return "password";
  if (!meaning && !context.isAlone && !isCell) {
    if (!isUnmistakable(value)) return undefined;
    return context.sentenceSays("password") || context.repliesTo("password") ? "password" : undefined;
  }
  if (tie !== "direct" && value.length < LEAST_UNLABELLED) return undefined;
  const kind = kindOf(meaning);
  // What starts a line of other words is no answer to the line before.
  if (context.startsLine && !context.isAlone && tie !== "linked" && strength < STRONG) return undefined;
  const label = context.label?.text ?? "";
  const isSetting = context.isAlone && SETTING_NAME.test(label);

  if (tie === "direct" && isSetting && !value.includes(" ") && (kind || /pass$/i.test(label)))
    return kind ?? "password";
  if (kind === "password" && tie !== "loose") {
    if (strength === WORD) return isPlainPassword(context, value, isSetApart) ? kind : undefined;
    const isUnderSentence = tie === "linked" && context.startsLine && !context.isLabelled;
    return isUnderSentence && strength < STRONG && isSlug(value) ? undefined : kind;
  }
  if (strength === WORD || (SHORT_HASH.test(value) && context.says("digest"))) return undefined;
  if (kind === "code" && /^[A-Z\d _-]+$/.test(value)) return undefined;
  if (kind === "code" && tie !== "loose")
    return meaning !== "shared code" || !context.says("business") ? kind : undefined;
  if (kind && tie === "direct") {
    const isAsked = ASKS.test(label);
    const isTold = kind === "key" && isAsked && !/[:：]\W*$/.test(label) && context.endsLine;
    const isName =
      isSlug(value) && !isTold && (strength < STRONG || !context.isAlone || context.label?.place === "own");
    // In a sentence, keys go by the names that people gave them: 'The token "Jenkins2Prod" expires'.
    const isMentioned = !context.isAlone && !context.endsLine && !isAsked && !hasSymbol(value) && isCoined(value);
    return value.length >= 8 && !isName && !isMentioned ? kind : undefined;
  }
  if (meaning === "some password" && tie === "direct" && IS_PASSWORD.test(label) && !isSlug(value)) return "password";
  if (strength < STRONG || isSlug(value)) return undefined;
  if (kind === "password" || (kind && tie === "linked")) return kind;
  if (meaning === "some password" && tie !== "loose" && MAY_BE_PASSWORD.test(label)) return "password";
  if (meaning === "some key" && tie === "direct" && (isSetting || (context.isAlone && looksRandom(value))))
    return "key";
  if (meaning && meaning !== "some code" && hasSymbol(value)) return kind ?? "password";
  if (!(context.isAlone || isCell) || (context.isLabelled && !hasSymbol(value))) return undefined;
  return kindOf(context.subject(["password"], (line) => !/[\s,;|]/.test(line) && strengthOf(line) === STRONG));
}

/** Letters alone are more often a remark, as in "Password: Not set" and "Your password is incorrect". */
function isPlainPassword({ naming, label, isAlone }: Context, value: string, isSetApart: boolean): boolean {
  if (/^\p{Lu}\p{Ll}*(?: |$)|^[\p{Lu} ]+$|^\S*\d/u.test(value)) return false;
  const isAnswer = isAlone || ASKS.test(label?.text ?? "");
  const isPhrase = value.split(" ").length > 2 && !SENTENCE_WORD.test(value);
  if (value.includes(" ")) return isPhrase && (isAnswer || (isSetApart && naming?.tie === "direct"));
  if (isSetApart) return isAnswer;
  if (ADJECTIVE.test(value)) return false;
  return isAnswer && (value.length >= LONG_PLAIN_WORD || (naming?.tie === "direct" && value.length >= 8));
}
