// Judges a value by what it is called.

import { anyOf, eachOf, exactly, foldName } from "../words/phrases";
import * as words from "./name-words";
import { matches } from "./spans";

/** Only this much of a name is read. */
const MAX_NAME = 200;

/** The first that fits gives the kind, so that "card security code" is a card's and "password reset token" a token. */
const KINDS = [
  { kind: "card", pattern: eachOf(words.CARD) },
  { kind: "code", pattern: eachOf(words.CODE, words.RECOVERY_CODE) },
  { kind: "token", pattern: eachOf(words.TOKEN) },
  { kind: "password", pattern: eachOf(words.PASSWORD) },
  { kind: "key", pattern: eachOf(words.KEY, words.SEED_PHRASE) },
];

const WHOLE_NAMES = Object.entries(words.WHOLE_NAMES).map(([kind, names]) => ({ kind, pattern: exactly(names) }));
const LOOKALIKE = eachOf(words.LOOKALIKES);
const MODIFIED = new RegExp(`${anyOf(words.MODIFIERS)} ?(?:${anyOf(words.ARTICLES)} )?(?:api |access )?$`);
const PROPERTY = new RegExp(`^ ?(?:key )?${anyOf(words.PROPERTIES)}`);

/** Bodies and logs repeat a few names thousands of times. */
const remembered = new Map<string, string | undefined>();
const MAX_REMEMBERED = 2000;

/**
 * The kind of secret that a field's name, id, label or placeholder, a header, a JSON key or a meta name announces:
 * "password", "code", "card", "key" or "token".
 */
export function secretKindOfName(name: string): string | undefined {
  if (name.length > MAX_NAME) return kindOf(name.trim().slice(0, MAX_NAME));
  if (!remembered.has(name)) {
    if (remembered.size >= MAX_REMEMBERED) remembered.clear();
    remembered.set(name, kindOf(name));
  }
  return remembered.get(name);
}

function kindOf(name: string): string | undefined {
  // A remark describes the value, and must not pass for a property: "Password (required)".
  const text = name
    .split(/[(,:*（]| - /)
    .map(foldName)
    .filter((part) => part !== "")
    .join(" | ")
    .replace(LOOKALIKE, "|");

  for (const { kind, pattern } of KINDS) {
    for (const { 0: phrase, index } of matches(text, pattern)) {
      if (!MODIFIED.test(text.slice(0, index)) && !PROPERTY.test(text.slice(index + phrase.length))) return kind;
    }
  }
  return WHOLE_NAMES.find(({ pattern }) => pattern.test(text))?.kind;
}
