// Reads a sentence for the name of a value that ends it or starts it. Secret and ordinary names compete, so that
// "The code for order 4711 is 482913" gives each number its own.

import { anyOf, containing, matching } from "../words/phrases";
import type { Term } from "./glossary";
import { FILLERS, LINKS, OF, POINTING, PREPOSITIONS, PUBLIC, SETTING, TO, YOURS } from "./grammar-words";
import { remembering } from "./memo";
import { ARTICLES } from "./name-words";
import { foldClauses, isPublic, kindOf, type Meaning, NAMES, PROPERTIES } from "./names";
import { BLANK } from "./spans";

export interface Naming {
  meaning: Meaning;
  /**
   * "direct": the name touches the value, as in "PIN: 4821". "linked": other words and then a colon or an "is"
   * stand between them. "loose": they only share a sentence.
   */
  tie: "direct" | "linked" | "loose";
}

type Name = Term<Meaning>;

const SMALL_WORDS = matching(() => `^(?:[ |]|${anyOf(LINKS, FILLERS)})*$`);
const LINK_SIGN = /(?:[:：=→>–—]| -)[\s"'`“„‘«「【([]*$/;
const LISTS = /,[\s"'`]*$/;
const ENDS_IN_LINK = matching(() => `${anyOf(LINKS)}$`);
const STARTS_WITH_LINK = matching(() => `^(?:[ |]*${anyOf(POINTING)} ?)?${anyOf(LINKS)}`);
const ENDS_IN_PREPOSITION = matching(() => `${anyOf(PREPOSITIONS)}$`);
const ENDS_IN_TO = matching(() => ` ${anyOf(TO)}$`);
const SETS = containing(SETTING);
const BEFORE_PROPERTY = /^ ?(?:[a-z]+ ){0,2}$/;
const PARTS_NAMES = containing(PREPOSITIONS, LINKS);
const BELONGS_TO = matching(() => `^ ${anyOf(OF)}(?: \\w+){0,2} $`);
const QUALIFIES = /^ ?(?:(?:de|d|du|do|da|del|の|的) ?)?$/;
const PREPOSITION = containing(PREPOSITIONS);
const DETERMINER = containing(ARTICLES, YOURS, "der, das, die, den, du, del, do, da");
/** What a caption may add to a name and still be that name: "Password (admin)", "PIN of your card". */
const QUALIFIER = matching(() => `^ ?[^ ]{1,12}$|^ \\||^ it |^ ${anyOf(PREPOSITIONS)} `);
const FULL_STOP = /[.!?。！？]\s*$/;
const ABBREVIATION = /\b(?:no|nr|ref|id|tel|núm)\.\s*$/i;
const CAPTION = /^[^.!?。]{1,45}$/;
const IS_YOURS = matching(() => `${anyOf(YOURS)}(?: ?[^ |]{1,20}(?: (?!${anyOf(PREPOSITIONS)})[^ |]{1,20}){0,2})? ?$`);
const NUMBER = /^ ?(?:number|no|nummer|nr|番号|번호|号码|號碼)$/;
const ONLY_FILLERS = matching(() => `^(?: |${anyOf(FILLERS)})*$`);
const IN_VALUE = "[!-9;<>-~]";
/** A word with a digit, which may be the value of a name before it. */
const VALUE = new RegExp(String.raw`${BLANK}+|(?<!${IN_VALUE})(?=${IN_VALUE}{4})[!-/A-~]{0,60}\d${IN_VALUE}*`, "g");
const IN_BRACKETS = /^ ?[(（]([^()（）]{2,24})[)）]/;
const CALLED_PUBLIC = containing(PUBLIC);
const MAX_WORDS_TO_NAME = 5;

function isBlank(gap: string): boolean {
  return gap.length < 40 && SMALL_WORDS.test(gap);
}

/** Whether a line says nothing about a value beside it, as "Value" and "Copy" do not. */
export const isFiller = remembering((line) => line === "" || ONLY_FILLERS.test(foldClauses(line)));

function namesIn(words: string): Name[] {
  const names: Name[] = [];
  for (const name of NAMES.termsIn(words)) {
    const last = names.at(-1);
    // "CVC number" is one name.
    const continues =
      (last?.meaning === "card" || last?.meaning === "code") && NUMBER.test(words.slice(last.end, name.end));
    if (last && continues) last.end = name.end;
    else if (name.meaning !== "lookalike") names.push(name);
  }
  return names;
}

function mayBeSecret({ meaning }: Name): boolean {
  return !isPublic(meaning);
}

/** The folded sentence without its earlier values, and without the names that those have used up. */
function withoutAnswered(sentence: string): string {
  // `S3_SECRET` has a digit and is a name, and "WPA2" is the start of one.
  const isName = (word: string, at: number): boolean =>
    namesIn(foldClauses(sentence.slice(at, at + word.length + 20))).some(
      (name) => mayBeSecret(name) && name.start < foldClauses(word).length,
    );
  const blanked = sentence.replace(VALUE, (word, at) => (isName(word, at) ? word : BLANK));
  const parts = blanked.split(BLANK).map(foldClauses);
  const open = parts.map((part, i) => {
    const last = i < parts.length - 1 ? namesIn(part).at(-1) : undefined;
    const isAnswered =
      last && isBlank(part.slice(last.end)) && (isPublic(last.meaning) || last.meaning.endsWith("code"));
    return isAnswered ? part.slice(0, last.start) : part;
  });
  return open.join(" it ").replace(/ +/g, " ").trim();
}

/** What a name means beside its neighbours: "error code", "the id of the token", "your code". */
function meaningAmong(words: string, names: Name[], index: number): Meaning {
  const { meaning, start, end } = names[index] as Name;
  const [previous, next] = [names[index - 1], names[index + 1]];
  const before = words.slice(previous?.end, start);
  if (meaning === "some code") {
    if (previous && isPublic(previous.meaning) && QUALIFIES.test(before)) {
      if (previous.meaning === "thing" || !IS_YOURS.test(words.slice(0, start))) return "thing";
    }
    if (next?.meaning === "thing" && QUALIFIES.test(words.slice(end, next.start))) return "thing";
    return IS_YOURS.test(words.slice(Math.max(0, start - 50), start)) ? "shared code" : meaning;
  }
  if (meaning === "some key" && previous?.meaning === "public key") return "public key";
  if (meaning === "some key" && CALLED_PUBLIC.test(words.slice(Math.max(0, start - 16), end + 24))) return "public key";
  if (previous && isPublic(previous.meaning) && BELONGS_TO.test(before)) return previous.meaning;
  return isOnlyProperty(words.slice(end)) ? "identifier" : meaning;
}

/** Whether the words after a name make it one of the secret's properties, and end there: "token display name". */
function isOnlyProperty(words: string): boolean {
  return PROPERTIES.termsIn(words).some(({ meaning, start, end }) => {
    const before = words.slice(0, start);
    return (
      meaning === "property" && BEFORE_PROPERTY.test(before) && !PARTS_NAMES.test(before) && isBlank(words.slice(end))
    );
  });
}

/** In "the code for your account is", the account only tells which code is meant. In "for user:" it is the name. */
function onlyDescribes(words: string, names: Name[], index: number): boolean {
  const { start, meaning } = names[index] as Name;
  const head = names.slice(0, index).findLast((name) => kindOf(name.meaning) || name.meaning === "some code");
  if (!head || meaning.endsWith("code") || (head.meaning === "some code" && meaning === "thing")) return false;
  const between = words.slice(head.end, start);
  if (between.includes("|") && !/^ \| \w+ /.test(between)) return false;
  return PREPOSITION.test(between) && (DETERMINER.test(between) || ENDS_IN_LINK.test(words) || !isPublic(meaning));
}

/** `isCaption`: the value stands under the words or beside them, which links it as a colon does. */
function read(sentence: string, isCaption: boolean): Naming | undefined {
  const words = withoutAnswered(sentence);
  const names = namesIn(words);
  if (names.length === 0) return undefined;
  const tail = words.slice(-20);
  const setsTo = ENDS_IN_TO.test(tail) && SETS.test(words);
  const hasLink = setsTo || LINK_SIGN.test(sentence) || ENDS_IN_LINK.test(tail);
  let fallback: Naming | undefined;
  for (let i = names.length - 1; i >= 0; i--) {
    const name = names[i] as Name;
    // One of several secrets is numbered: `PASSWORD_2`.
    const gap = words.slice(name.end).replace(/^ \d\b/, (number) => (isPublic(name.meaning) ? number : ""));
    const meaning = isPublic(name.meaning) ? name.meaning : meaningAmong(words, names, i);
    const isLinked = hasLink || (isCaption && QUALIFIER.test(gap));
    const describes = (hasLink || isCaption) && onlyDescribes(words, names, i);
    if (!describes && isBlank(gap) && !LISTS.test(sentence)) return { meaning, tie: "direct" };
    // "The code you asked for:" ends in a preposition that governs nothing.
    const isAnswered = setsTo || (meaning.endsWith("code") && LINK_SIGN.test(sentence));
    if (!isPublic(name.meaning) && !isAnswered && ENDS_IN_PREPOSITION.test(tail)) return undefined;
    const naming: Naming = { meaning, tie: isLinked ? "linked" : "loose" };
    // "Use this password to sign in" is about the password, and "this code to reset your password" about the code.
    if (!describes && !isPublic(name.meaning) && meaning !== "some password") return naming;
    if (isLinked || !isPublic(meaning)) fallback ??= naming;
  }
  return fallback;
}

/** The name of a value that follows the sentence. */
export const namingBefore = remembering((sentence) => read(sentence, false));

/** The name of a value that has the next line to itself. */
export const namingAbove = remembering((line): Naming | undefined => {
  if (!FULL_STOP.test(line) || ABBREVIATION.test(line)) return read(line, CAPTION.test(line));
  // The last word of a whole sentence labels nothing: "Type it into your device."
  const naming = read(line, false);
  return isPublic(naming?.meaning) ? read(`${line} it`, false) : naming;
});

/** "482913 (login code)". */
function isNameInBrackets(sentence: string): boolean {
  const naming = namingBefore(IN_BRACKETS.exec(sentence)?.[1] ?? "");
  return naming?.tie === "direct" && kindOf(naming.meaning) !== undefined;
}

/** The name of a value that starts the sentence: "482913 is your code". */
export function namingAfter(sentence: string, startsLine: boolean): Naming | undefined {
  const words = foldClauses(sentence);
  const isLinked = STARTS_WITH_LINK.test(words) || isNameInBrackets(sentence);
  if (!isLinked && !startsLine) return undefined;
  const names = namesIn(words);
  // The last of several names in a row is the noun: "your Apple ID code".
  const index = names.findIndex(({ meaning, end }, i) => {
    const next = names[i + 1];
    return !next || next.start > end + 1 || kindOf(meaning) || (meaning === "some code" && next.meaning === "thing");
  });
  const name = names[index];
  if (!name || words.slice(0, name.start).split(" ").length > MAX_WORDS_TO_NAME + 1) return undefined;
  const meaning = isPublic(name.meaning) ? name.meaning : meaningAmong(words, names, index);
  return { meaning, tie: isLinked ? "linked" : "loose" };
}
