// Values that were once found to be secret. They are masked wherever they turn up again.

import { KnownSecrets } from "../secrets/known";
import { looksRandom } from "../secrets/random";
import type { Span } from "../secrets/spans";
import { ignore } from "../shared/failure";

const LEAST_COOKIE_LENGTH = 16;
const MOST_PER_SITE = 200;

const known = new KnownSecrets();
const bySite = new Map<string, Set<string>>();

export function learnSecrets(origin: string, values: string[]): void {
  const own = bySite.get(origin) ?? new Set();
  bySite.set(origin, own);
  for (const value of values) {
    known.add(value);
    own.add(value);
  }
  for (const oldest of own) if (own.size > MOST_PER_SITE) own.delete(oldest);
}

/** A site's pages may be told its own secrets, so that they can paint them over. They never get another's. */
export function secretsOf(origin: string): string[] {
  return [...(bySite.get(origin) ?? [])];
}

/** Returns the cookies that the address itself gets. */
export async function learnCookies(url: URL, storeId: string | undefined): Promise<chrome.cookies.Cookie[]> {
  if (!url.hostname) return [];
  const site = url.hostname.replace(/^www\./, "");
  const filters = [{ url: url.href }, { domain: site }];
  const found = await Promise.all(
    filters.map((filter) => chrome.cookies.getAll({ ...filter, storeId, partitionKey: {} }).catch(ignore)),
  );
  const values = found.flatMap((cookies) => cookies ?? []).map(({ value }) => value);
  learnSecrets(
    url.origin,
    values.filter((value) => value.length >= LEAST_COOKIE_LENGTH && looksRandom(value)),
  );
  return found[0] ?? [];
}

export function mask(text: string, includeShort = false): string {
  return known.mask(text, includeShort);
}

export function findKnown(text: string): Span[] {
  return known.spansIn(text);
}

export function knowsSecrets(): boolean {
  return known.size > 0;
}
