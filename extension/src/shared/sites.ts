// A site's identity, the entries of the site lists, and whether an address falls under one. Pure: it knows no
// policy and no browser. The Go package origin is its twin, and the two are tested with the same cases.

export interface SiteRule {
  /** Empty for the entry `*`. Without `www.`, which never makes a difference. */
  host: string;
  subdomains: boolean;
  scheme?: string;
  port?: string;
}

/** No site owns it, and it has nothing to read. */
export const EMPTY_PAGE = "about:blank";

const STORES =
  /^(?:chromewebstore\.google\.com|addons\.mozilla\.org|microsoftedge\.microsoft\.com|addons\.opera\.com)$/;
const LOOPBACK = /^(?:127\.[\d.]+|0\.0\.0\.0|\[::1?\]|(?:.+\.)?localhost)$/;
const LONGEST_ADDRESS = 64_000;
const MAPPED_IPV4 = /^\[::ffff:(\w+):(\w+)\]$/;
const PLAIN_SCHEMES: Record<string, string> = { "ws:": "http:", "wss:": "https:" };

/** The URL parser has dealt with letter case, IDN and the spellings of an IPv4 address. */
export function hostOf(url: URL): string {
  const mapped = MAPPED_IPV4.exec(url.hostname);
  if (!mapped) return url.hostname.replace(/\.+$/, "");
  return [mapped[1], mapped[2]].flatMap((half) => [Number(`0x${half}`) >> 8, Number(`0x${half}`) & 255]).join(".");
}

function withoutWww(host: string): string {
  return host.replace(/^www\.(?=.+\.)/, "");
}

function schemeOf(url: URL): string {
  return PLAIN_SCHEMES[url.protocol] ?? url.protocol;
}

function portOf(url: URL): string {
  return url.port || (schemeOf(url) === "https:" ? "443" : "80");
}

export function isWeb(url: URL): boolean {
  return /^https?:$/.test(url.protocol);
}

export function isLoopback(url: URL): boolean {
  return LOOPBACK.test(hostOf(url));
}

/** The name under which the user is asked about an address, and under which the answer is stored. */
export function siteOf(url: URL): string {
  return url.protocol === "file:" ? "file://" : `${schemeOf(url)}//${hostOf(url)}${url.port && `:${url.port}`}`;
}

/** Reads an address as people type it. One with no scheme is https, or http on loopback. */
export function parseAddress(typed: string): URL | undefined {
  const text = typed.trim();
  if (text.length > LONGEST_ADDRESS || text.startsWith("/")) return undefined;
  const hasScheme = /^[a-z][a-z\d+.-]*:(?!\d+(?:[/?#]|$))/i.test(text.replace(/[\t\r\n]/g, ""));
  const url = URL.parse(hasScheme ? text : `https://${text}`) ?? undefined;
  return url && !hasScheme && isLoopback(url) ? new URL(`http://${text}`) : url;
}

export function isStore(url: URL): boolean {
  return STORES.test(hostOf(url)) || (hostOf(url) === "chrome.google.com" && url.pathname.startsWith("/webstore"));
}

/** Returns the entry as it is stored, or undefined when it names no site. */
export function normalizeEntry(pasted: string): string | undefined {
  const text = pasted
    .replace(/^[<"'(]+|[>"')]+$/g, "")
    .replace(/^\*:\/\//, "")
    .replace(/\/\*$/, "");
  if (text === "*") return text;
  const [, scheme = "", wildcard = "", rest = ""] = /^(https?:\/\/)?(\*\.|\.)?(.*)$/is.exec(text) ?? [];
  const url =
    /^[a-z][\w+.-]*:(?:\/\/|[^\d])/i.test(rest) && !rest.includes("@") ? null : URL.parse((scheme || "http://") + rest);
  if (!url || !/^(?:[a-z\d_-]+(?:\.[a-z\d_-]+)*|\[[\da-f:]+\])$/.test(hostOf(url))) return undefined;
  const port = url.port || (scheme ? "" : (/^[^/?#]*:(80)(?:[/?#]|$)/.exec(rest)?.[1] ?? ""));
  return `${scheme.toLowerCase()}${wildcard && "*."}${hostOf(url)}${port && `:${port}`}`;
}

/** For a normalized entry. With `widely`, as for blocking, an origin without a port stands for its whole host. */
export function ruleOf(entry: string, widely = false): SiteRule {
  if (entry === "*") return { host: "", subdomains: true };
  const [, scheme, wildcard, host = "", port] = /^(?:(https?:)\/\/)?(\*\.)?(.+?)(?::(\d+))?$/.exec(entry) ?? [];
  return {
    host: wildcard ? host : withoutWww(host),
    subdomains: Boolean(wildcard),
    scheme: widely ? undefined : scheme,
    port,
  };
}

/** How closely a rule fits an address: 0 for not at all, and more for a more specific rule. */
export function fit({ host, subdomains, scheme, port }: SiteRule, url: URL): number {
  const actual = hostOf(url);
  const hostFits = subdomains ? !host || actual === host || actual.endsWith(`.${host}`) : withoutWww(actual) === host;
  // A site that was allowed over http is also allowed once it upgrades.
  const schemeFits = !scheme || scheme === schemeOf(url) || (scheme === "http:" && !port);
  const portFits = port ? port === portOf(url) : !scheme || !url.port;
  if (!hostFits || !schemeFits || !portFits) return 0;
  return 1 + host.length * 8 + (subdomains ? 0 : 4) + (port ? 2 : 0) + (scheme ? 1 : 0);
}

export function bestFit(rules: SiteRule[], url: URL): number {
  return rules.reduce((best, rule) => Math.max(best, fit(rule, url)), 0);
}
