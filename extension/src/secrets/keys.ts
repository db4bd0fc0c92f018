// Long random strings with no telling format, which are secret because of what the words around them say.

import { Context } from "./context";
import { isPublic, kindOf, type Meaning } from "./names";
import { isDigest, isUuid, looksRandom } from "./random";
import { matches, type Span, spanAt } from "./spans";
import type { Surroundings } from "./surroundings";
import { speaksOf } from "./topics";
import { isOtherValue, isPlaceholder, trimEnd } from "./values";

const MIN_RANDOM = 16;
const LONGER_THAN_IDS = 40;
/** A word of 16 characters or more. `=` may only pad it, so that `name=value` is two words. */
const LONG_WORD = /(?<![\w+/.~-])[\w+/.~-]{16}[\w+/.~-]*={0,2}/g;
/** A label and its value in adjacent inline elements have no space between them. */
const JOINED_LABEL = /^(?:key|token|secret|password)(?=[a-z\d]{16})/i;
const PUBLIC_PREFIX = /(?:(?:sha-?\d{1,3}|md5):|base64,|[@#])$/i;
/** An id that says what it is the id of. */
const TYPED_ID =
  /^(?:acct|cus|sub|req|evt|ch|pi|in|price|prod|org|proj|user|usr|msg|txn|run|job|key)[_-][A-Za-z\d]{12,26}$/;
/** Over a hash, "Add API key" is a commit's message. Over another value it is a dialog's title. */
const CHANGE = /^(?:add|remove|update|rotate|use|move|support|handle)\b.*[^:.]$/i;
const PGP_KEY_ID = /^(?:0x)?(?:[\dA-F]{16}|[\dA-F]{40})$/;
const KEY_NAMES: Meaning[] = ["token", "password", "key", "some key"];

export function findKeys(text: string, surroundings: Surroundings): Span[] {
  const spans: Span[] = [];
  for (const { 0: word, index: wordStart } of matches(text, LONG_WORD)) {
    const label = JOINED_LABEL.exec(word)?.[0] ?? "";
    const index = wordStart + label.length;
    const value = trimEnd(word.slice(label.length), ".");
    if (value.length < MIN_RANDOM || !looksRandom(value) || isOtherValue(value) || isPlaceholder(value)) continue;
    if (PUBLIC_PREFIX.test(text.slice(Math.max(0, index - 10), index))) continue;
    const meaning = meaningIn(new Context(text, index, value, surroundings), value);
    if (meaning) spans.push(spanAt(index, value, kindOf(meaning) ?? "key"));
  }
  return spans;
}

function meaningIn(context: Context, value: string): Meaning | undefined {
  const { meaning, tie } = context.naming ?? {};
  if (meaning === "primary key" && value.length >= LONGER_THAN_IDS && !isDigest(value)) return "key";
  if (isPublic(meaning) && (tie === "direct" || !context.startsLine || (meaning === "public key" && tie === "linked")))
    return undefined;
  if (kindOf(meaning) === "code" && (context.says("digest") || context.sentenceSays("business"))) return undefined;
  if (meaning === "some key" && PGP_KEY_ID.test(value)) return undefined;
  const name = kindOf(meaning) || meaning === "some key" ? meaning : undefined;
  const label = context.label?.text ?? "";
  if (isDigest(value) && context.isAlone && CHANGE.test(label)) return undefined;
  if ((name || meaning === "some password") && tie === "direct") return meaning;
  // Commit messages mention tokens all the time, and any table of keys has a column of ids.
  const isCommit = isDigest(value) && (value.length === 40 || context.says("digest"));
  if (isCommit || isUuid(value) || TYPED_ID.test(value)) {
    if (name && tie === "linked" && !context.says("digest")) return name;
    if (!context.isAlone || context.sentenceSays("digest") || (!name && context.isLabelled)) return undefined;
    if (context.says("reveal")) return name ?? "token";
    const followsAdvice = /[.:。：]$/.test(label) && !context.says("digest") && !context.sentenceSays("identifier");
    return followsAdvice ? context.subject(["token", "key"], () => false) : undefined;
  }
  const subject = name ?? context.subject(KEY_NAMES, (line) => line.length < 40 && speaksOf(line, "public key"));
  return (
    subject ?? (isDigest(value) ? undefined : context.meaningBelow) ?? (context.says("reveal") ? "token" : undefined)
  );
}
