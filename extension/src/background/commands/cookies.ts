import type { CookieArgs, Listing } from "../../protocol.gen";
import { Failure, messageOf } from "../../shared/failure";
import { isBlocked, requireSite } from "../gate/access";
import type { Call } from "../gate/call";
import { hostOf, isLoopback, siteOf } from "../gate/sites";
import { parseAddress } from "./navigate";
import { approveUse, requireName, shownName } from "./stored-data";
import { findTab, reading } from "./visit";

type Cookie = chrome.cookies.Cookie;

const SAME_SITE = { strict: "strict", lax: "lax", none: "no_restriction" } as const;

function siteOfDomain(domain: string, { protocol, port }: URL): URL {
  return new URL(`${protocol}//${domain.replace(/^\./, "")}:${port}`);
}

function isSentTo(host: string, { domain, hostOnly }: Cookie): boolean {
  const bare = domain.replace(/^\./, "");
  return host === bare || (!hostOnly && host.endsWith(`.${bare}`));
}

/** Every cookie that the host gets, on any path, but none of a blocked parent domain or partition. */
export async function cookiesOf(url: URL, storeId: string | undefined): Promise<Cookie[]> {
  const all = await chrome.cookies.getAll({ storeId, partitionKey: {} });
  return all.filter((cookie) => {
    if (!isSentTo(hostOf(url), cookie)) return false;
    const partition = URL.parse(cookie.partitionKey?.topLevelSite ?? "");
    return !isBlocked(siteOfDomain(cookie.domain, url)) && !(partition && isBlocked(partition));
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

function describe(cookie: Cookie): string {
  const { name, domain, path, httpOnly, secure, sameSite, expirationDate, partitionKey, storeId, value } = cookie;
  const attributes = [
    `domain=${domain} path=${shownName(path)} sameSite=${sameSite}`,
    httpOnly && "httpOnly",
    secure && "secure",
    expirationDate ? `expires=${new Date(expirationDate * 1000).toISOString()}` : "session",
    partitionKey?.topLevelSite && `partition=${partitionKey.topLevelSite}`,
    storeId.includes("container") && `store=${storeId}`,
  ];
  return `${shownName(name)} (${value.length} characters) ${attributes.filter(Boolean).join(" ")}`;
}

function inStore({ store }: CookieArgs): string {
  return store ? ` in ${store}` : "";
}

async function set(call: Call, url: URL, storeId: string | undefined, args: CookieArgs): Promise<Listing> {
  const { value = "", domain, path = "/", httpOnly, secure, sameSite, expires, partition } = args;
  const name = requireName(args.name, "set");
  // A cookie for a parent domain reaches that site too.
  if (domain) await requireSite(call, siteOfDomain(domain, url), "act");
  const reach = domain ? ` for all of ${siteOfDomain(domain, url).hostname}` : "";
  await approveUse(call, siteOf(url), `Set the cookie ${shownName(name)}${reach}${inStore(args)}`, "change");
  const partitionKey = partition ? { topLevelSite: parseAddress(partition).origin } : undefined;
  const details = {
    url: url.origin,
    name,
    value,
    domain,
    path,
    httpOnly,
    storeId,
    partitionKey,
    expirationDate: expires || undefined,
  };
  const cookie = await chrome.cookies
    .set({ ...details, secure: secure || Boolean(partition), sameSite: sameSite && SAME_SITE[sameSite] })
    .catch((error) => {
      throw new Failure(
        "bad_arguments",
        `the browser refused that cookie (${messageOf(error).replaceAll(value || "\0", "…")}). Check its name, domain and attributes.`,
      );
    });
  return { note: "The cookie is set.", lines: cookie ? [describe(cookie)] : [] };
}

export async function cookies(call: Call, args: CookieArgs): Promise<Listing> {
  const url = args.url ? parseAddress(args.url) : await reading(call, async (visit) => (await visit.top()).frame.url);
  await requireSite(call, url, "act");
  if (args.store && !/^firefox-(?:default|container-\d+)$/.test(args.store)) {
    throw new Failure("bad_arguments", "a store is a Firefox container, such as firefox-container-1.");
  }
  const storeId = args.store ?? findTab(call)?.cookieStore;
  const site = siteOf(url);
  if (args.action === "set") return set(call, url, storeId, args);
  if (args.action === "list") {
    await approveUse(call, site, `List the site's cookies${inStore(args)}`, "list");
    const lines = (await cookiesOf(url, storeId)).map(describe);
    return lines.length > 0 ? { lines } : { note: "The site has no cookies." };
  }
  const name = requireName(args.name, args.action);
  const isGet = args.action === "get";
  await approveUse(
    call,
    site,
    `${isGet ? "Read" : "Remove"} the cookie ${shownName(name)}${inStore(args)}`,
    isGet ? "reveal" : "change",
  );
  const namesakes = (await cookiesOf(url, storeId)).filter((cookie) => cookie.name === name);
  const named = namesakes.filter(
    (cookie) =>
      (!args.path || cookie.path === args.path) &&
      (!args.domain || cookie.domain === args.domain) &&
      (!args.partition || cookie.partitionKey?.topLevelSite === parseAddress(args.partition).origin),
  );
  const [only] = named;
  if (!only) throw new Failure("not_found", "the site has no such cookie. The action list shows those that it has.");
  if (!isGet) {
    await Promise.all(named.map(removeCookie));
    // A browser removes by address and name, which can take a cookie of a shorter path or a wider domain along.
    const kept = namesakes.filter((cookie) => !named.includes(cookie));
    await Promise.all(kept.map((cookie) => restoreCookie(cookie, storeId)));
    return { note: "Removed:", lines: named.map(describe) };
  }
  if (named.length > 1)
    throw new Failure("ambiguous", "several cookies have that name. Pass its path, domain or partition too.");
  return { lines: [describe(only)], revealed: only.value };
}
