// Finds the phrases of many lists in one pass. A pattern with as many alternatives would be a hundred times slower.

import { type Lexicon, type Phrases, plain } from "../words/phrases";

export interface Term<Meaning> {
  meaning: Meaning;
  start: number;
  end: number;
}

interface Entry<Meaning> {
  meaning: Meaning;
  words: string;
  endsWord: boolean;
}

type Lists<Meaning extends string> = Record<Meaning, Array<Phrases | Partial<Lexicon>>>;

/** Entries by their first characters. */
type Index<Meaning> = Array<Entry<Meaning>[] | undefined>;

const SPACE = 32;
const JOINERS = Array.from("-_.'’/\n", (joiner) => joiner.charCodeAt(0));
const KEYS = 4096;

function codeAt(text: string, index: number): number {
  return index < text.length ? text.charCodeAt(index) : 0;
}

const isLower = (code: number): boolean => code >= 97 && code <= 122;
const isUpper = (code: number): boolean => code >= 65 && code <= 90;
const isDigit = (code: number): boolean => code >= 48 && code <= 57;
const lowered = (code: number): number => (isUpper(code) ? code + 32 : code);

/** Whether a character continues a word. The words of `userAPIKey2` are "user", "API", "Key" and "2". */
function continuesWord(previous: number, code: number, next: number): boolean {
  if (isLower(code)) return isLower(previous) || isUpper(previous) || isDigit(previous);
  if (isUpper(code)) return (isUpper(previous) || isDigit(previous)) && !isLower(next);
  return isDigit(code) && isDigit(previous);
}

/** Where the phrase ends if it stands at `start`, or 0. In the text, its spaces may be missing or be hyphens and the like. */
function endOf({ words, endsWord }: Entry<unknown>, text: string, start: number): number {
  let end = start;
  for (let i = 0; i < words.length; i++) {
    const code = words.charCodeAt(i);
    const found = lowered(codeAt(text, end));
    if (code === found || (code === SPACE && JOINERS.includes(found))) end++;
    else if (code !== SPACE) return 0;
  }
  return endsWord && continuesWord(codeAt(text, end - 1), codeAt(text, end), codeAt(text, end + 1)) ? 0 : end;
}

/** Most phrases are filed under two characters, and those whose second may be missing under one. */
function keyOf(first: number, second = -1): number {
  return (lowered(first) * 31 + lowered(second) + 1) & (KEYS - 1);
}

function file<Meaning>(index: Index<Meaning>, entry: Entry<Meaning>): void {
  const { words } = entry;
  const key = keyOf(words.charCodeAt(0), words.length > 1 && words[1] !== " " ? words.charCodeAt(1) : undefined);
  index[key] ??= [];
  index[key].push(entry);
}

function longestAt<Meaning>(entries: Entry<Meaning>[], text: string, start: number): Term<Meaning> | undefined {
  let longest: Term<Meaning> | undefined;
  for (const entry of entries) {
    const end = endOf(entry, text, start);
    if (end > (longest?.end ?? start)) longest = { meaning: entry.meaning, start, end };
  }
  return longest;
}

export class Glossary<Meaning extends string> {
  #all: Index<Meaning> = [];
  /** The few that may start within a word, which is where most characters of a text are. */
  #withinWords: Index<Meaning> = [];

  /** Every page and frame loads the lists, and most never need them. */
  #unread: Lists<Meaning> | undefined;

  /** A phrase that is in several lists has the first one's meaning. */
  constructor(lists: Lists<Meaning>) {
    this.#unread = lists;
  }

  #read(lists: Lists<Meaning>): void {
    this.#unread = undefined;
    this.#all = new Array(KEYS).fill(undefined);
    this.#withinWords = new Array(KEYS).fill(undefined);
    for (const meaning in lists) {
      const phrases = lists[meaning].flatMap((list) => (typeof list === "string" ? list : Object.values(list)));
      const folded = plain(phrases.join(",")).toLowerCase().replace(/[-']/g, " ");
      for (const phrase of folded.split(/,\s*/)) this.#add(phrase, meaning);
    }
  }

  #add(phrase: string, meaning: Meaning): void {
    const startsWord = phrase[0] !== "*";
    const endsWord = phrase[phrase.length - 1] !== "*";
    const entry = { meaning, words: phrase.slice(startsWord ? 0 : 1, endsWord ? undefined : -1), endsWord };
    file(this.#all, entry);
    if (!startsWord) file(this.#withinWords, entry);
  }

  /** The first phrases, in order, of a text without accents. Of those that start together the longest counts. */
  termsIn(text: string, most = Infinity): Term<Meaning>[] {
    if (this.#unread) this.#read(this.#unread);
    const terms: Term<Meaning>[] = [];
    const all = this.#all;
    const withinWords = this.#withinWords;
    let previous = 0;
    let first = codeAt(text, 0);
    for (let start = 0, free = 0; start < text.length; start++) {
      const second = codeAt(text, start + 1);
      const isWithin = continuesWord(previous, first, second);
      const byTwo = (isWithin ? withinWords : all)[keyOf(first, second)];
      const byOne = isWithin ? undefined : all[keyOf(first)];
      previous = first;
      first = second;
      if (start < free || (byTwo ?? byOne) === undefined) continue;
      const term = (byTwo && longestAt(byTwo, text, start)) ?? (byOne && longestAt(byOne, text, start));
      if (!term) continue;
      if (terms.push(term) >= most) break;
      free = term.end;
    }
    return terms;
  }
}
