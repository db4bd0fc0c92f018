// Whether the user is signed in to a site, as far as the browser can tell.

import { fieldsOf } from "../../requests/content";
import { secretKindOfName } from "../../secrets/names";
import { ignore } from "../../shared/failure";
import { hostOf, siteOf } from "../../shared/sites";
import { hashOf } from "../../shared/text";
import type { Cookie } from "../data/cookies";
import type { RequestRecord } from "../platform/types";
import { Queue, stateChanged } from "../signal";
import { load, save } from "../store";
import type { HeldTab } from "../tabs/held-tab";
import { allTabs, heldTab, tabsChanged } from "../tabs/registry";
import { domainOf, isOnPrivateNetwork, isPrivateAddress } from "./domains";

const KEY = "sessions";
const MOST_KEPT = 2000;
const RECENT_REQUESTS = 100;
const SESSION_NAME = /sess|sid|auth|token|log(?:ged|in)|user|account|member|jwt|remember|identity/i;
const NO_SESSION_NAME = /[cx]srf|forgery|consent/i;
const LEAST_UNNAMED_SESSION = 16;
const CREDENTIAL_HEADER = /^(?:authorization|x-(?:[a-z]+-)?(?:auth|access|session)(?:-[a-z]+)?)$/i;
/** What a single sign-on brings to a site in the place of a password. */
const SIGN_ON_FIELD = /^(?:SAMLResponse|id_token)$/;

interface Stored {
  version: 1;
  /** By domain, with the site at which it was found. */
  signedIn: Array<[domain: string, site: string]>;
  anonymous: string[];
}

let signedIn = new Map<string, string>();
/** Digests of the cookies that sites gave to agents' tabs, and which so are no sign-in of the user's. */
let anonymous = new Set<string>();
const events = new Queue();
let saving: ReturnType<typeof setTimeout> | undefined;

function store(): Promise<void> {
  clearTimeout(saving);
  const kept = { signedIn: [...signedIn].slice(-MOST_KEPT), anonymous: [...anonymous].slice(-MOST_KEPT) };
  return save(KEY, { version: 1, ...kept } satisfies Stored).catch(ignore);
}

function digestOf({ domain, name, value }: Cookie): string {
  return hashOf(`${domain} ${name}=${value}`);
}

function mayBeSession({ name, value, httpOnly }: Cookie): boolean {
  if (!value || NO_SESSION_NAME.test(name)) return false;
  return SESSION_NAME.test(name) || (httpOnly && value.length >= LEAST_UNNAMED_SESSION);
}

function isSession(cookie: Cookie): boolean {
  return mayBeSession(cookie) && !anonymous.has(digestOf(cookie));
}

export async function noteSignIn(url: URL): Promise<void> {
  const domain = await domainOf(url);
  if (!url.hostname || signedIn.has(domain)) return;
  signedIn.set(domain, siteOf(url));
  stateChanged.fire();
  await store();
}

export function sitesSignedIn(): string[] {
  return [...signedIn.values()];
}

/** Comes before a document is loaded, as its response may renew a session and so make it look like the agent's. */
export async function lookForSession(url: URL, storeId: string | undefined): Promise<void> {
  if (isOnPrivateNetwork(url) || signedIn.has(await domainOf(url))) return;
  const cookies = await chrome.cookies.getAll({ url: url.href, storeId }).catch(ignore);
  if (await events.run(async () => cookies?.some(isSession))) await noteSignIn(url);
}

/** `content` is what a page sends to `url`. */
export async function lookForPassword(url: URL, page: URL | null, content: unknown): Promise<void> {
  const { searchParams: query } = url;
  const isCredential = ([name, value]: [string, string]): boolean =>
    value !== "" && (SIGN_ON_FIELD.test(name) || secretKindOfName(name) === "password");
  if (![...fieldsOf(content), ...query].some(isCredential) && !(query.has("code") && query.has("state"))) return;
  await Promise.all([noteSignIn(url), page && noteSignIn(page)]);
}

function showsPrivacy({ requestHeaders, isTopLevel, ip = "" }: RequestRecord): boolean {
  return (isTopLevel && isPrivateAddress(ip)) || requestHeaders.some(({ name }) => CREDENTIAL_HEADER.test(name));
}

/** For a document that was read in that tab, with the cookies that its site has now. */
export async function seemsPrivate(url: URL, tab: HeldTab | undefined, cookies: Cookie[]): Promise<boolean> {
  if (!url.hostname) return url.protocol === "file:";
  if (tab?.lent || isOnPrivateNetwork(url) || signedIn.has(await domainOf(url))) return true;
  const isOwn = ({ url: address, documentUrl }: RequestRecord): boolean =>
    [address, documentUrl].some((one) => one.startsWith(`${url.origin}/`));
  const hasSession = cookies.some(isSession) && (await events.run(async () => cookies.some(isSession)));
  if (!hasSession && !tab?.requests.some((request) => showsPrivacy(request) && isOwn(request))) return false;
  await noteSignIn(url);
  return true;
}

function isWithin(address: string | undefined, domain: string): boolean {
  const url = URL.parse(address ?? "");
  return url !== null && `.${hostOf(url)}`.endsWith(`.${domain}`);
}

/** A cookie is an agent's if its tab has just asked that site for something, and the user is not there too. */
async function attribute(cookie: Cookie): Promise<void> {
  const host = cookie.domain.replace(/^\./, "");
  const hasAsked = ({ hosts, requests }: HeldTab): boolean =>
    hosts.some((own) => `.${own}`.endsWith(`.${host}`)) ||
    requests.slice(-RECENT_REQUESTS).some(({ url }) => isWithin(url, host));
  const url = URL.parse(`https://${host}`);
  if (!url || isOnPrivateNetwork(url) || !allTabs().some(hasAsked)) return;
  const [domain, open] = await Promise.all([domainOf(url), chrome.tabs.query({})]);
  const isUsers = ({ id, url, pendingUrl }: chrome.tabs.Tab): boolean =>
    heldTab(id)?.handedOver ?? [url, pendingUrl].some((address) => isWithin(address, domain));
  if (open.some(isUsers)) return noteSignIn(url);
  anonymous.add(digestOf(cookie));
  clearTimeout(saving);
  saving = setTimeout(store, 1000);
}

function onCookie({ cookie, removed }: chrome.cookies.CookieChangeInfo): void {
  if (!removed && isSession(cookie)) events.run(() => attribute(cookie)).catch(ignore);
}

/** Cookies are watched only while an agent holds a tab. */
export async function watchSessions(): Promise<void> {
  const stored = await load<Stored>(KEY);
  const { onChanged } = chrome.cookies;
  signedIn = new Map(stored?.signedIn);
  anonymous = new Set(stored?.anonymous);
  const follow = (): void => {
    if (allTabs().length === 0) onChanged.removeListener(onCookie);
    else if (!onChanged.hasListener(onCookie)) onChanged.addListener(onCookie);
  };
  tabsChanged.listen(follow);
  follow();
}
