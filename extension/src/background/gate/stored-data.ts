// The rights to what the browser has stored. Each method has its use approved, and gives no more than that use.

import { platform } from "#platform";
import type { StorageArgs } from "../../protocol.gen";
import { quoteName } from "../../secrets/quote-name";
import { Failure } from "../../shared/failure";
import { isWeb } from "../../shared/sites";
import { quote } from "../../shared/text";
import { type Cookie, type CookieFacts, cookiesOf, removeOnly, siteOfDomain, withoutValue } from "../data/cookies";
import * as logins from "../data/logins";
import { allBookmarks, pagesSince, type Remembered, requireHistoryAccess, visitsTo } from "../data/records";
import type { Facts } from "../proposals";
import type { Agent } from "../tabs/agent";
import type { Turn } from "../tabs/turn";
import { checkedLabel } from "../vault/records";
import { textsOfEntry } from "../wording/carries";
import { may } from "./authorize";
import type { Call } from "./call";
import { DATA_USES } from "./concerns";
import { rules } from "./policy";
import { note, noteSite } from "./private-notes";
import { Reader } from "./reader";

const DAY_MS = 24 * 60 * 60_000;

type Area = StorageArgs["area"];
function composedOf(written: string | undefined): Facts | undefined {
  return written === undefined ? undefined : textsOfEntry(written);
}

export class CookieJar {
  readonly #call: Call;
  readonly #url: URL;
  readonly #storeId: string | undefined;
  readonly #where: string;

  constructor(call: Call, url: URL, store: string | undefined) {
    this.#call = call;
    this.#url = url;
    this.#storeId = store ?? call.findTab()?.cookieStore;
    this.#where = store ? ` in ${store}` : "";
  }

  async list(): Promise<CookieFacts[]> {
    return (await this.#approved("list", "List the site's cookies")).map(withoutValue);
  }

  async reveal(name: string, pick: (cookie: CookieFacts) => boolean): Promise<Array<CookieFacts & { value: string }>> {
    const all = await this.#approved("reveal", `Read the cookie ${quoteName(name)}`);
    const named = all.filter((cookie) => cookie.name === name);
    await noteSite(this.#call.agent, this.#url);
    return named.map((cookie) => ({ ...withoutValue(cookie), value: cookie.value })).filter(pick);
  }

  async remove(name: string, pick: (cookie: CookieFacts) => boolean): Promise<CookieFacts[]> {
    const all = await this.#approved("change", `Remove the cookie ${quoteName(name)}`);
    const namesakes = all.filter((cookie) => cookie.name === name);
    const picked = namesakes.filter((cookie) => pick(withoutValue(cookie)));
    await removeOnly(picked, namesakes, this.#storeId);
    return picked.map(withoutValue);
  }

  async set(details: Omit<chrome.cookies.SetDetails, "url" | "storeId">): Promise<CookieFacts | undefined> {
    // A cookie for a parent domain reaches that site too.
    const parent = details.domain ? siteOfDomain(details.domain, this.#url) : undefined;
    if (parent) await this.#call.require("act", parent);
    const reach = parent ? ` for all of ${parent.hostname}` : "";
    await this.#approved(
      "change",
      `Set the cookie ${quoteName(details.name ?? "")}${reach}`,
      `${details.name}=${details.value}`,
    );
    const cookie = await chrome.cookies.set({ ...details, url: this.#url.origin, storeId: this.#storeId });
    return cookie ? withoutValue(cookie) : undefined;
  }

  async #approved(use: keyof typeof DATA_USES, what: string, written?: string): Promise<Cookie[]> {
    const call = this.#call;
    await call.approve(this.#url, { what: what + this.#where, concern: DATA_USES[use], composed: composedOf(written) });
    return cookiesOf(this.#url, this.#storeId, (site) => may(call.agent, "know of", site));
  }
}

/** The storage and saved sign-ins of a tab's site, and the clipboard. */
export class SiteData {
  readonly #call: Call;
  readonly #top: Reader;
  readonly #place: logins.SignedIn;

  constructor(turn: Turn<Call>, top: Reader) {
    const { cookieStore: storeId, agent } = turn.tab;
    const frame = Reader.frameOf(top);
    this.#call = turn.call;
    this.#top = top;
    this.#place = {
      site: top.site,
      storeId,
      cookies: () => cookiesOf(top.url, storeId, (site) => may(agent, "know of", site)),
      read: (...args) => turn.send(frame, "readStorage", ...args),
      write: (...args) => turn.send(frame, "writeStorage", ...args),
    };
  }

  async listStorage(area: Area): Promise<Array<{ name: string; length: number }>> {
    await this.#approve("list", `List the site's ${area} storage`);
    return (await this.#place.read(area)).map(([name, { length }]) => ({ name, length }));
  }

  async revealItem(area: Area, name: string): Promise<string> {
    await this.#approve("reveal", `Read ${quoteName(name)} in ${area} storage`);
    await noteSite(this.#call.agent, this.#top.url);
    return this.#requireItem(area, name);
  }

  /** A null value removes the item. */
  async writeItem(area: Area, name: string, value: string | null): Promise<void> {
    await this.#approve(
      "change",
      `${value === null ? "Remove" : "Set"} ${quoteName(name)} in ${area} storage`,
      value === null ? undefined : `${name}=${value}`,
    );
    if (value === null) await this.#requireItem(area, name);
    await this.#place.write(area, [[name, value]]);
  }

  async readClipboard(): Promise<string> {
    await this.#approve("reveal", "Read your clipboard");
    await this.#top.call("surveySecrets");
    await note(this.#call.agent, { site: "your clipboard", domain: "clipboard" });
    return platform.readClipboard();
  }

  async writeClipboard(text: string): Promise<void> {
    await this.#approve("change", "Replace your clipboard");
    await platform.writeClipboard(text);
  }

  async listLogins(): ReturnType<typeof logins.listLogins> {
    await this.#approve("list", "List the site's saved sign-ins");
    return (await logins.listLogins(this.#place.site)).map(({ name, saved }) => ({ name, saved }));
  }

  async changeLogins(action: "save" | "restore" | "delete", given: string): Promise<void> {
    const name = checkedLabel(given);
    const { what, check, run } = logins.CHANGES[action];
    await check(this.#place.site, name);
    await this.#approve("change", `${what} ${quote(name)}`);
    await run(this.#place, name);
  }

  async #approve(use: keyof typeof DATA_USES, what: string, written?: string): Promise<void> {
    await this.#call.approve(this.#top.url, { what, concern: DATA_USES[use], composed: composedOf(written) });
    this.#call.reads(this.#top.url);
  }

  async #requireItem(area: Area, name: string): Promise<string> {
    const [, value] = (await this.#place.read(area)).find(([other]) => other === name) ?? [];
    if (value === undefined) throw new Failure("not_found", "the site has stored nothing under that name.");
    return value;
  }
}

/** History and bookmarks, within the policy's days and without blocked sites. */
export class UserRecords {
  readonly mostDays = rules().policy.historyDays;
  readonly #agent: Agent;

  private constructor(agent: Agent) {
    this.#agent = agent;
  }

  static async open(agent: Agent): Promise<UserRecords> {
    await requireHistoryAccess();
    await note(agent, { site: "your history and bookmarks", domain: "history" });
    return new UserRecords(agent);
  }

  async history(days: number): Promise<IteratorObject<Remembered>> {
    return this.#shown(await pagesSince(this.#since(days)), days);
  }

  async visitsTo(url: string, days: number): Promise<IteratorObject<Remembered>> {
    return this.#shown(await visitsTo(url), days);
  }

  async bookmarks(days: number): Promise<IteratorObject<Remembered>> {
    return this.#shown(await allBookmarks(), days);
  }

  #since(days: number): number {
    return Date.now() - Math.min(days, this.mostDays) * DAY_MS;
  }

  #shown(all: Iterable<Remembered>, days: number): IteratorObject<Remembered> {
    const since = this.#since(days);
    return Iterator.from(all).filter(({ url: address, time }) => {
      const url = URL.parse(address);
      return time >= since && url !== null && isWeb(url) && may(this.#agent, "know of", url);
    });
  }
}
