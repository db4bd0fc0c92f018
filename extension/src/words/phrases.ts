// How word lists are matched: text and lists are folded the same way, and a list compiles to one pattern.

/**
 * Phrases separated by commas, spelled as people write them. A space also matches no space, and a `*` at
 * either end lets the phrase be part of a longer word. Chinese, Japanese and Korean phrases always may be.
 */
export type Phrases = string;

/** The same notion in every supported language. `zh` holds simplified and traditional spellings. */
export type Lexicon = Record<"en" | "de" | "fr" | "es" | "pt" | "ja" | "ko" | "zh", Phrases>;

const NON_ASCII = /[^\t-~]/;
const ACCENTS_AND_INVISIBLES = /[\u0300-\u036f]|\p{Default_Ignorable_Code_Point}/gu;

/** Drops accents, full-width forms and zero-width characters. Case and punctuation stay. */
export function plain(text: string): string {
  if (!NON_ASCII.test(text)) return text;
  // Composing again restores Hangul syllables and voiced kana.
  return text.normalize("NFKD").replace(ACCENTS_AND_INVISIBLES, "").normalize("NFC").replaceAll("ß", "ss");
}

/** Plain, lower-case words with single spaces between them. */
export function fold(text: string): string {
  return plain(text)
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
}

/** Like `fold`, but also parts the words of an identifier such as `userAPIKey2`. */
export function foldName(name: string): string {
  return fold(plain(name).replace(/[a-z](?=[A-Z])|[A-Z](?=[A-Z][a-z]{2})|[A-Za-z](?=\d)/g, "$& "));
}

type Lists = Array<Phrases | Partial<Lexicon>>;

/** The source of a pattern that matches any of the phrases in folded text, the longest first. */
export function anyOf(...lists: Lists): string {
  const phrases = lists
    .flatMap((list) => (typeof list === "string" ? list : Object.values(list)))
    .flatMap((list) => list.split(","))
    .map((phrase) => phrase.trim())
    .filter((phrase) => phrase !== "")
    .sort((a, b) => b.length - a.length);
  return `(?:${[...new Set(phrases.map(sourceOf))].join("|")})`;
}

function sourceOf(phrase: string): string {
  const words = fold(phrase);
  const opening = /^[a-z0-9]/.test(words) && !phrase.startsWith("*") ? "\\b" : "";
  const closing = /[a-z0-9]$/.test(words) && !phrase.endsWith("*") ? "\\b" : "";
  return opening + words.replaceAll(" ", " ?") + closing;
}

type Test = Pick<RegExp, "test">;

/** A pattern that is built at its first use. Every page and frame loads the lists, and most never need them. */
export function matching(source: () => string): Test {
  let pattern: RegExp | undefined;
  return {
    test(text) {
      pattern ??= new RegExp(source());
      return pattern.test(text);
    },
  };
}

/** Matches folded text that contains one of the phrases. */
export function containing(...lists: Lists): Test {
  return matching(() => anyOf(...lists));
}

/** Matches each of the phrases in folded text, to replace or list them. */
export function eachOf(...lists: Lists): RegExp {
  return new RegExp(anyOf(...lists), "g");
}

/** Matches folded text that is one of the phrases and nothing else. */
export function exactly(...lists: Lists): Test {
  return matching(() => `^${anyOf(...lists)}$`);
}
