// Judges one named value of a query, a form or a JSON object.

import { anyOf, exactly, foldName, matching } from "../words/phrases";
import { secretKindOfName } from "./names";
import { isUuid, looksRandom } from "./random";

/** Names that carry a credential in one place and `open`, `US` or `PROJ-12` in another. */
const AMBIGUOUS = exactly(`code, state, key, k, auth, sig, signature, x amz signature, x goog signature,
  oauth signature, hmac, mac, nonce, ticket, session, sid, session state, relay state, assertion, verifier,
  oauth verifier, oob code, invite, invitation, invite code, activation key, activation code, confirmation code,
  reset key, rl key, login, magic, sso`);

/** Last words of names whose random-looking values identify or locate something. */
const IDENTIFIER = matching(
  () =>
    `${anyOf(`*id, ids, q, query, search, term, keyword, keywords, text, title, name, slug, path, file, filename, ref,
    sha, commit, rev, revision, head, base, from, to, since, until, before, after, cursor, page, page token,
    next token, checksum, digest, etag, version, v, list, doc, document, folder, project, tag, branch, heading,
    sort, filter, utm source, utm medium, utm campaign, utm content, code challenge`)}(?: \\d+)?$`,
);

const NO_VALUE = /^(?:|true|false|null|undefined|\[redacted.*)$/;
const READABLE = /^(?:[A-Za-z]+[-_]?\d{1,5}|[A-Za-z_.-]+|\d{1,5})$/;
const MIN_TOKEN = 20;

/** The kind of secret that a value is, by its name. Under an ambiguous name it must also look the part. */
export function kindByName(name: string, value: string): string | undefined {
  if (value.length < 40 && NO_VALUE.test(value)) return undefined;
  const kind = secretKindOfName(name);
  if (kind) return kind;
  const sample = value.slice(0, 200);
  if (sample.length < 6 || /[\s@]/.test(sample) || !AMBIGUOUS.test(foldName(name.slice(0, 40)))) return undefined;
  return looksRandom(sample) || (/\d/.test(sample) && !READABLE.test(sample)) ? "token" : undefined;
}

/** Whether a value is token-like, under a name that gives no other explanation. */
export function isTokenByShape(name: string, value: string): boolean {
  if (value.length < MIN_TOKEN || /[^\w+/=.~-]/.test(value) || value.startsWith("/") || isUuid(value)) return false;
  return looksRandom(value) && !IDENTIFIER.test(foldName(name.slice(-40)));
}
