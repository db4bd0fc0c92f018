// Strings with no telling format, which are secret because of what the words around them say.

import { Context, type Surroundings } from "./context";
import { isSecretValue, trimEnd } from "./pairs";
import { isDigest, isUuid, looksRandom } from "./random";
import { matches, type Span, spanAt } from "./spans";

const MIN_RANDOM = 16;
/** A word of 16 characters or more. `=` may only pad it, so that `name=value` is two words. */
const LONG_WORD = /(?<![\w+/.~-])[\w+/.~-]{16}[\w+/.~-]*={0,2}/g;
/** A label and its value in adjacent inline elements have no space between them. */
const JOINED_LABEL = /^(?:key|token|secret|password)(?=[a-z\d]{16})/i;
/** SSH public keys, Stripe's publishable keys, subresource integrity and DOIs. */
const PUBLIC_VALUE = /^(?:AAAA[BCE]\w[NV][zj]|pk_(?:live|test)_|age1|sha\d{3}-|10\.\d{4,9}\/)/;
const FILE_OR_HOST = /\.(?:js|css|map|json|html?|png|jpe?g|gif|svg|webp|pdf|txt|zip|gz|exe|com|org|net|io)(?:\/|$)/;
const PUBLIC_PREFIX = /(?:(?:sha-?\d{1,3}|md5):|base64,|[@#])$/i;

/** Random-looking words that are called a key, token, secret or password. */
export function findLabelled(text: string, surroundings: Surroundings): Span[] {
  const spans: Span[] = [];
  for (const { 0: word, index: wordStart } of matches(text, LONG_WORD)) {
    const label = JOINED_LABEL.exec(word)?.[0] ?? "";
    const index = wordStart + label.length;
    const value = trimEnd(word.slice(label.length), ".");
    if (value.length < MIN_RANDOM || !looksRandom(value) || isPublic(text, index, value)) continue;
    const kind = kindIn(new Context(text, index, value, surroundings), value);
    if (kind) spans.push(spanAt(index, value, kind));
  }
  return spans;
}

function isPublic(text: string, start: number, value: string): boolean {
  if (PUBLIC_VALUE.test(value) || FILE_OR_HOST.test(value)) return true;
  const isPath = /(?:^|\/)[a-z]{3,20}\/[a-z]{3,20}\/|^\/[a-z]{3,20}\//.test(value.slice(0, 200));
  return isPath || PUBLIC_PREFIX.test(text.slice(Math.max(0, start - 10), start));
}

function kindIn(context: Context, value: string): string | undefined {
  // Commit messages mention tokens all the time, and any table of keys has a column of UUIDs.
  const needsLabel = isUuid(value) || (isDigest(value) && context.mentionsDigest);
  return context.directKind ?? (needsLabel ? undefined : context.mentionedKind);
}

/** Numbers under six digits fill tables, and asking for the surroundings of each would be slow. */
const LONE_VALUE = /^(?:\d{6,8}|\d{3}[ -]\d{3}|(?=.*[A-Za-z])[!-~]{6,64})$/;
const SHORT_HASH = /^[\da-f]{7,12}$/;

/** A block that is one short value, such as a password in a table cell, directly under a secret's name. */
export function findLoneValue(text: string, surroundings: Surroundings): Span[] {
  const value = text.trim();
  if (!LONE_VALUE.test(value)) return [];
  const isNumber = !/[A-Za-z]/.test(value);
  if (!isNumber && !isSecretValue(value, "password", false)) return [];
  if (PUBLIC_VALUE.test(value) || FILE_OR_HOST.test(value) || PUBLIC_PREFIX.test(value.slice(0, 7))) return [];
  const start = text.indexOf(value);
  const context = new Context(text, start, value, surroundings);
  const kind = context.directKind;
  if (!kind || (SHORT_HASH.test(value) && context.mentionsDigest)) return [];
  const fits = kind === "password" || kind === "code" || (!isNumber && looksRandom(value));
  return fits ? [spanAt(start, value, kind)] : [];
}
