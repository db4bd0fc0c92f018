// What words call a value: a secret, something that may be one, or something that is none.

import { anyOf, containing, exactly, foldName, matching } from "../words/phrases";
import * as others from "./context-words";
import { Glossary } from "./glossary";
import { PREPOSITIONS } from "./grammar-words";
import { remembering } from "./memo";
import * as words from "./name-words";

/** Only this much of a name is read. */
const MAX_NAME = 200;

export const POSSIBLE_SECRETS = {
  card: [words.CARD],
  code: [words.CODE],
  "shared code": [words.SHARED_CODE],
  recovery: [words.RECOVERY_CODE],
  token: [words.TOKEN],
  password: [words.PASSWORD],
  key: [words.KEY],
  seed: [words.SEED_PHRASE],
  "some code": [others.SOME_CODE],
  "some key": [others.SOME_KEY],
  "some password": [others.SOME_PASSWORD],
};

const LISTS = {
  ...POSSIBLE_SECRETS,
  "public key": [others.PUBLIC_KEYS],
  "primary key": [others.PRIMARY_KEY],
  digest: [others.DIGESTS],
  thing: [others.THINGS, others.BUSINESS],
  identifier: [others.IDENTIFIERS],
  lookalike: [words.LOOKALIKES],
};

export type Meaning = keyof typeof LISTS;

export const NAMES = new Glossary<Meaning>(LISTS);

/** The first that fits gives the kind, so that "card security code" is a card's and "password reset token" a token. */
const KINDS = new Map<Meaning | undefined, string>([
  ["card", "card"],
  ["code", "code"],
  ["shared code", "code"],
  ["recovery", "code"],
  ["token", "token"],
  ["password", "password"],
  ["key", "key"],
  ["seed", "key"],
]);

/** The kind of secret that a name certainly stands for. */
export function kindOf(meaning: Meaning | undefined): string | undefined {
  return KINDS.get(meaning);
}

const PUBLIC = new Set<Meaning | undefined>(["identifier", "thing", "digest", "public key", "primary key"]);

export function isPublic(meaning: Meaning | undefined): boolean {
  return PUBLIC.has(meaning);
}

/** Also parts the words after a digit, as in `apiV3Key`. */
export function foldWords(text: string): string {
  return foldName(text.replace(/\d(?=[A-Z][a-z]{2})/g, "$& "));
}

/** Folded words, with a bar where a remark or another clause starts. */
export function foldClauses(text: string): string {
  return text
    .split(/[(,:*（，、|]| - /)
    .map(foldWords)
    .filter((part) => part !== "")
    .join(" | ");
}

const WHOLE_NAMES = Object.entries(words.WHOLE_NAMES).map(([kind, names]) => ({ kind, pattern: exactly(names) }));
const MODIFIED = matching(() => `${anyOf(words.MODIFIERS)} ?(?:${anyOf(words.ARTICLES)} )?(?:api |access )?$`);
export const PROPERTIES = new Glossary({ property: [words.PROPERTIES], state: [words.STATES] });

const JOINS_NAMES = containing(PREPOSITIONS, "or, and");
/** Ids end in these, whatever their field holds. */
const PART_OF_FORM = /^(?:field|label|id|name|type|file|header)$/;

/** Whether the words after a name make it one of the secret's properties: "token name", "token exchange URL". */
function goesOnToProperty(text: string): boolean {
  return PROPERTIES.termsIn(text).some(({ meaning, start, end }) => {
    const between = text.slice(0, start);
    if (/^ ?(?:key )?$/.test(between)) return true;
    const isLast = meaning === "property" && end === text.length && !PART_OF_FORM.test(text.slice(start));
    return isLast && /^ (?:[a-z]+ ){1,2}$/.test(between) && !JOINS_NAMES.test(between);
  });
}

const kindOfShortName = remembering((name) => {
  // A remark describes the value, and must not pass for a property: "Password (required)".
  const text = foldClauses(name);
  const meanings = NAMES.termsIn(text)
    .filter(({ meaning }) => KINDS.has(meaning))
    .filter(({ start, end }) => !MODIFIED.test(text.slice(0, start)) && !goesOnToProperty(text.slice(end)))
    .map(({ meaning }): Meaning | undefined => meaning);
  const first = [...KINDS.keys()].find((meaning) => meanings.includes(meaning));
  return kindOf(first) ?? WHOLE_NAMES.find(({ pattern }) => pattern.test(text))?.kind;
});

/**
 * The kind of secret that a field's name, id, label or placeholder, a header, a JSON key or a meta name announces:
 * "password", "code", "card", "key" or "token".
 */
export function secretKindOfName(name: string): string | undefined {
  return kindOfShortName(name.length > MAX_NAME ? name.trim().slice(0, MAX_NAME) : name);
}
