// The browser's cookie store, by site. The gate says who may use it.

import { hostOf, isLoopback } from "../../shared/sites";

export type Cookie = chrome.cookies.Cookie;

export function siteOfDomain(domain: string, { protocol, port }: URL): URL {
  return new URL(`${protocol}//${domain.replace(/^\./, "")}:${port}`);
}

function isSentTo(host: string, { domain, hostOnly }: Cookie): boolean {
  const bare = domain.replace(/^\./, "");
  return host === bare || (!hostOnly && host.endsWith(`.${bare}`));
}

/** Every cookie that the host gets, on any path, but none whose parent domain or partition is not to be known. */
export async function cookiesOf(
  url: URL,
  storeId: string | undefined,
  isKnown: (site: URL) => boolean,
): Promise<Cookie[]> {
  const all = await chrome.cookies.getAll({ storeId, partitionKey: {} });
  return all.filter((cookie) => {
    if (!isSentTo(hostOf(url), cookie)) return false;
    const partition = URL.parse(cookie.partitionKey?.topLevelSite ?? "");
    return isKnown(siteOfDomain(cookie.domain, url)) && (!partition || isKnown(partition));
  });
}

function placeOf({ domain, path, secure, name, storeId, partitionKey }: Cookie): chrome.cookies.CookieDetails {
  // Browsers take secure cookies from a loopback address over http, and their partition is of that scheme too.
  const isPlain =
    !secure || (partitionKey?.topLevelSite?.startsWith("http:") && isLoopback(new URL(partitionKey.topLevelSite)));
  return {
    url: `${isPlain ? "http" : "https"}://${domain.replace(/^\./, "")}${path}`,
    name,
    storeId,
    partitionKey: partitionKey ?? undefined,
  };
}

export async function removeCookie(cookie: Cookie): Promise<void> {
  await chrome.cookies.remove(placeOf(cookie));
}

export async function restoreCookie(cookie: Cookie, storeId: string | undefined): Promise<void> {
  const { value, path, secure, httpOnly, sameSite, expirationDate, hostOnly, domain } = cookie;
  await chrome.cookies.set({
    ...placeOf(cookie),
    storeId,
    value,
    path,
    secure,
    httpOnly,
    sameSite,
    expirationDate,
    domain: hostOnly ? undefined : domain,
  });
}

/** Only the length of its value. */
export type CookieFacts = Omit<Cookie, "value"> & { length: number };

export function withoutValue({ value, ...cookie }: Cookie): CookieFacts {
  return { ...cookie, length: value.length };
}

/** A browser removes by address and name, which can take a cookie of a shorter path or a wider domain along. */
export async function removeOnly(picked: Cookie[], namesakes: Cookie[], storeId: string | undefined): Promise<void> {
  await Promise.all(picked.map(removeCookie));
  const kept = picked.length > 0 ? namesakes.filter((cookie) => !picked.includes(cookie)) : [];
  await Promise.all(kept.map((cookie) => restoreCookie(cookie, storeId)));
}
