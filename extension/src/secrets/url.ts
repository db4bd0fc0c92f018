// Credentials in URLs. Works on the text, since parsing and serialising would change the rest of the URL.

import { containing, foldName } from "../words/phrases";
import { decode, PERCENT, toSource } from "./escapes";
import { findFormats } from "./formats";
import { isTokenByShape, kindByName } from "./parameters";
import { findPieces } from "./pieces";
import { isUuid, looksRandom } from "./random";
import { matches, merge, replace, type Span, shift, spanAt } from "./spans";
import { isVariable, trimEnd } from "./values";

/** How many URLs deep a redirect parameter is followed. */
const MAX_NESTING = 3;

const AUTHORITY = /^(\s*(?:[a-z][a-z\d+.:-]{0,30}:)?\/\/)([^/?#]*)/i;
const PARAMETER = /(?<=^|&)([^&=]*)=([^&]*)/g;
const EXAMPLE = /^(?:(?:your|my|db)?[_-]?(?:password|pass)|\*+|x{4,})$/i;
const SEGMENT = /[^/;]+/g;

/** Path segments and hosts after which a random segment is what grants access. */
const GRANTING = containing(`reset, recover, recovery, token, tokens, invite, invites, invitation, invitations,
  verify, verification, confirm, confirmation, activate, activation, magic, magic link, unsubscribe, unlock, hook,
  hooks, webhook, webhooks, webhookb, incoming webhook, secret, password, otp, key, api key, login, sign in, auth`);
/** Segments after which hashes and ids are expected, even in a repository that is named "auth". */
const LOCATING = /^(?:commits?|tree|blob|blame|raw|src|compare|archive|pulls?|issues|releases|documents?|users?|d)$/;
/** How many segments a granting one reaches: Slack's webhook secret is the fourth after the host. */
const REACH = 4;
const MIN_SEGMENT = 12;
const MAY_HOLD_TOKEN = new RegExp(`[^/;]{${MIN_SEGMENT}}|=`);

const CELL = /^[^,]*/;
const HOST_BEFORE_SETTINGS = /^[^/]*\/\/[^/;@]*(?=;[\w ]+=)/;
const URL =
  /(?:\b[a-z][a-z\d+]{1,20}:\/\/|\bwww\.|\barn:(?=\w+:)|(?<![^\s"'(=])\/(?=[\w-]{1,40}[/?])|\b[a-z\d-]{1,40}\.[a-z]{2,6}\/)[^\s"<>`\\]+/gi;

/** The addresses in a text, with the kind "url", and the secrets in them. */
export function findUrls(text: string): Span[] {
  return matches(text, URL).flatMap(({ 0: found, index }) => {
    const [url = ""] = (text.charAt(index - 1) === "," ? CELL : HOST_BEFORE_SETTINGS).exec(found) ?? [found];
    const isRedacted = /\[redacted\]?$/.test(url);
    const address = isRedacted ? url : trimEnd(url, ".,;:!?)]}'");
    return [spanAt(index, address, "url"), ...shift(findInUrl(address), index)];
  });
}

/** Replaces the credentials and token-like values of an absolute or relative URL. All else stays byte for byte. */
export function scrubUrl(url: string): string {
  return replace(url, findInUrl(url));
}

/** Sorted, disjoint spans of the secrets in one URL. */
function findInUrl(url: string, depth = 0): Span[] {
  const [, scheme = "", authority = ""] = AUTHORITY.exec(url) ?? [];
  const pathStart = scheme.length + authority.length;
  const hash = indexOrEnd(url, "#");
  const query = Math.min(indexOrEnd(url, "?"), hash);
  const host = authority.slice(authority.lastIndexOf("@") + 1);
  return merge([
    ...findFormats(url),
    ...shift(findInUserInfo(authority), scheme.length),
    ...shift(findInPath(url.slice(pathStart, query), /^(?:web)?hooks?\./.test(host)), pathStart),
    ...shift(findInQuery(url.slice(query + 1, hash), depth), query + 1),
    ...shift(findInFragment(url.slice(hash + 1), depth), hash + 1),
  ]);
}

function indexOrEnd(text: string, character: string): number {
  const index = text.indexOf(character);
  return index < 0 ? text.length : index;
}

function findInUserInfo(authority: string): Span[] {
  const userInfo = authority.slice(0, Math.max(0, authority.lastIndexOf("@")));
  const user = userInfo.slice(0, indexOrEnd(userInfo, ":"));
  const password = userInfo.slice(user.length + 1);
  const spans: Span[] = [];
  if (isTokenByShape("", user)) spans.push(spanAt(0, user, "token"));
  if (password && kindByName("password", password) && !isVariable(password) && !EXAMPLE.test(password))
    spans.push(spanAt(user.length + 1, password, "password"));
  return spans;
}

function findInPath(path: string, hostGrants: boolean): Span[] {
  const spans: Span[] = [];
  if (!MAY_HOLD_TOKEN.test(path)) return spans;
  let reach = hostGrants ? REACH : 0;
  for (const { 0: segment, index } of matches(path, SEGMENT)) {
    // A matrix parameter, as in `;jsessionid=…`.
    const [, name = "", value = ""] = /^(\w+)=(.*)/.exec(segment) ?? [];
    const kind = name && kindByName(name, value);
    // A UUID names a thing more often than it grants access, so it must come directly after the granting word.
    const isReached = isUuid(segment) ? reach === REACH && grantsByUuid(path, index) : reach > 0;
    if (kind) {
      spans.push(spanAt(index + name.length + 1, value, kind));
    } else if (isReached && segment.length >= MIN_SEGMENT && looksRandom(decode(segment, PERCENT))) {
      spans.push(spanAt(index, segment, "token"));
    }
    if (LOCATING.test(segment)) reach = 0;
    else reach = isGranting(segment) ? REACH : reach - 1;
  }
  return spans;
}

function isGranting(segment: string): boolean {
  if (segment.length > 30) return false;
  const words = foldName(segment);
  return words.split(" ").length <= 3 && GRANTING.test(words);
}

/** `/tokens/UUID` is a collection and an id, as everywhere in REST; `/reset/UUID` is not. */
function grantsByUuid(path: string, index: number): boolean {
  return path.charAt(index - 2) !== "s";
}

/** Spans of the secrets in a query string or a URL-encoded form, in order. */
export function findInQuery(query: string, depth = 0): Span[] {
  return merge([...findPieces(query), ...findInParameters(query, depth)]);
}

function findInParameters(query: string, depth: number): Span[] {
  return matches(query, PARAMETER).flatMap(({ 1: rawName = "", 2: raw = "", index }) => {
    const start = index + rawName.length + 1;
    const name = decode(rawName, PERCENT);
    const value = decode(raw, PERCENT);
    if (isVariable(value)) return [];
    const kind = kindByName(name, value);
    const isNested = /^(?:[\w+.-]{1,30}:\/\/|\/|https?%3A|%2F)|[?&][\w-]{1,40}=/i.test(value);
    // OAuth's `state` is sometimes the address to return to.
    if (kind && !(name === "state" && isNested)) return spanAt(start, raw, kind);
    if (isTokenByShape(name, value)) return spanAt(start, raw, "token");
    return shift(toSource(findInValue(value, isNested, depth), raw, PERCENT), start);
  });
}

function findInValue(value: string, isNested: boolean, depth: number): Span[] {
  if (!isNested) return merge(findFormats(value));
  if (depth >= MAX_NESTING) return [spanAt(0, value, "token")];
  if (/[/?=]/.test(value)) return findInUrl(value, depth + 1);
  return toSource(findInUrl(decode(value, PERCENT), depth + 1), value, PERCENT);
}

/** A fragment is a route, a list of parameters, an anchor, or the key of an end-to-end encrypted link. */
function findInFragment(fragment: string, depth: number): Span[] {
  if (/^[\w.-]{1,40}=/.test(fragment)) return findInQuery(fragment, depth);
  if (/[/?]/.test(fragment)) return depth < MAX_NESTING ? findInUrl(fragment, depth + 1) : [];
  const isAnchor = /^[a-z]{2,20}[-_]/.test(fragment) || /^[\da-f]{40}$/.test(fragment);
  return !isAnchor && isTokenByShape("", fragment) ? [spanAt(0, fragment, "token")] : [];
}
