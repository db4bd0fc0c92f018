// What one agent has seen and written, as far as private text is concerned. The gate judges by it.

import { ignore } from "../../shared/failure";
import { isWeb } from "../../shared/sites";
import { hashOf } from "../../shared/text";
import { delay, Signal } from "../signal";
import { loadAll, remove, save } from "../store";
import type { Agent } from "../tabs/agent";
import type { Frame } from "../tabs/frame";
import type { HeldTab } from "../tabs/held-tab";
import { allAgents, tabsOf } from "../tabs/registry";
import { domainOf } from "./domains";
import { Excerpts } from "./excerpts";
import { Addresses, type Composing, type Lead, mayHold, plantedIn, type Written, withText } from "./trail";

const KEY = "exposure ";
const MOST_USED = 500;
/** A link that a frozen page has not told by then counts as none. */
const COLLECTING_MS = 1000;
/** So that the page does not compete for a processor with the reply that is on its way. */
const AFTER_REPLY_MS = 3;
/** Storing at once would add a millisecond or two to the call. */
const KEPT_WITHIN_MS = 300;
const LINKING_KEY = "linking/";
const LINKING_KEPT_MS = 30 * 24 * 60 * 60_000;

/** What outlives a restart of the worker. It may hold typed text, and so is never written to a disk. */
interface Kept {
  written: Array<[domain: string, Written]>;
  used: string[];
}

export const writingChanged = new Signal();

/** What outlives the browser too: where the agent wrote something that may have become a link. It holds no text. */
interface Linking {
  version: 1;
  agent: string;
  time: number;
  written: Kept["written"];
}

let linking: Linking[] = [];

class Exposure {
  readonly addresses = new Addresses();
  excerpts = new Excerpts();
  readonly #written = new Map<string, Written>();
  readonly #key: string;
  #used: string[] = [];
  #keeping?: ReturnType<typeof setTimeout>;
  #collecting: Promise<unknown> = Promise.resolve();

  constructor(agent: Agent) {
    this.#key = KEY + hashOf(agent.key);
    for (const [domain, written] of linking.find(({ agent }) => agent === this.#key)?.written ?? [])
      this.#written.set(domain, written);
  }

  /** Whether a page may embed anything from anywhere on the strength of what the agent wrote. */
  get mayMakeLinks(): boolean {
    return this.#written.values().some(({ mayMakeLinks }) => mayMakeLinks);
  }

  get hasWritten(): boolean {
    return this.#written.size > 0;
  }

  restore(stored: Record<string, unknown>): void {
    const { written = [], used = [] } = (stored[this.#key] ?? {}) as Partial<Kept>;
    for (const [domain, text] of written) this.#written.set(domain, text);
    for (const address of used) this.addresses.add(address);
    this.#used = used;
  }

  forget(): void {
    if (this.mayMakeLinks) remove([LINKING_KEY + this.#key]).catch(ignore);
    this.#written.clear();
    this.excerpts = new Excerpts();
    linking = linking.filter(({ agent }) => agent !== this.#key);
    clearTimeout(this.#keeping);
    this.#keeping = undefined;
    void chrome.storage.session.remove(this.#key);
    writingChanged.fire();
  }

  /** For an address that can hold nothing private. */
  onUse({ href }: URL): void {
    this.addresses.add(href);
    if (this.#used.includes(href)) return;
    this.#used = [...this.#used, href].slice(-MOST_USED);
    this.#keep();
  }

  async onWriting(tab: HeldTab, url: URL, text: string, how: Composing): Promise<void> {
    const [domain] = await Promise.all([domainOf(url), this.#collecting]);
    const before = this.#written.get(domain);
    const hosts = before ? [] : tab.requests.flatMap((request) => URL.parse(request.url)?.host ?? []);
    const written = withText(before, text, how, [...new Set(hosts)]);
    this.#written.set(domain, written);
    if (tab.marks.composing !== "script" || how === "address") tab.mark({ composing: how });
    this.#keep();
    if (written.mayMakeLinks !== before?.mayMakeLinks) writingChanged.fire();
    if (written.mayMakeLinks && !before?.mayMakeLinks) await this.#keepLinking();
  }

  #keepLinking(): Promise<void> {
    const sites = [...this.#written].filter(([, { mayMakeLinks }]) => mayMakeLinks);
    const written: Kept["written"] = sites.map(([domain, one]) => [domain, { ...one, pieces: [], keys: "" }]);
    const stored: Linking = { version: 1, agent: this.#key, time: Date.now(), written };
    linking = [stored, ...linking];
    return save(LINKING_KEY + this.#key, stored).catch(ignore);
  }

  /** Takes the links of documents that were read, without keeping the call waiting. */
  collectLinks(tab: HeldTab, frames: Iterable<Frame>): void {
    const { composing } = tab.marks;
    const collect = async (frame: Frame): Promise<void> => {
      await delay(AFTER_REPLY_MS);
      const [links, domain] = await Promise.all([frame.send("takeLinks"), domainOf(frame.url)]);
      const written = this.#written.get(domain);
      const isOwn = (link: string): boolean =>
        !written || !mayHold(written, { url: new URL(link), kind: "page", composing });
      for (const link of links.filter(isOwn)) this.addresses.add(link);
    };
    const collections = [...frames].map((frame) => Promise.race([collect(frame).catch(ignore), frame.gone]));
    this.#collecting = Promise.race([Promise.all([this.#collecting, ...collections]), delay(COLLECTING_MS)]);
  }

  async knows(url: URL): Promise<boolean> {
    if (!this.addresses.has(url)) await this.#collecting;
    return this.addresses.has(url);
  }

  /** The addresses of other sites that a request may bring the agent's text to: its own, or those that it stores. */
  async goalsOf(tab: HeldTab, from: URL | null, lead: Omit<Lead, "composing">): Promise<URL[]> {
    const senders = await this.#sendersOf(tab, from);
    const [to, tabs] = [await domainOf(lead.url), tab.isEmpty && !tab.marks.composing ? tabsOf(tab.agent) : [tab]];
    const isSuspect = ([domain, written]: [string, Written]): boolean =>
      domain !== to &&
      (senders?.includes(domain) ?? true) &&
      tabs.some(
        ({ marks: { composing } }) =>
          (composing === "address" && lead.kind === "page") || mayHold(written, { ...lead, composing }),
      );
    if (this.#written.entries().some(isSuspect) && (lead.body !== undefined || !(await this.knows(lead.url))))
      return [lead.url];
    const written = this.#written.get(to);
    return written && lead.body ? plantedIn(lead.body, written).filter((url) => !this.addresses.has(url)) : [];
  }

  /** Undefined where any site may have made the request, as with a popup's first. */
  async #sendersOf(tab: HeldTab, from: URL | null): Promise<string[] | undefined> {
    if (from && isWeb(from)) return [await domainOf(from)];
    if (!tab.frames.get(0)?.url.host || tab.marks.composing === "address") return undefined;
    return Promise.all(tab.frames.all.map(({ url }) => domainOf(url)));
  }

  #keep(): void {
    const store = (): void => {
      this.#keeping = undefined;
      const kept: Kept = { written: [...this.#written], used: this.#used };
      void chrome.storage.session.set({ [this.#key]: kept });
    };
    this.#keeping ??= setTimeout(store, KEPT_WITHIN_MS);
  }
}

const exposures = new WeakMap<Agent, Exposure>();

export function exposureOf(agent: Agent): Exposure {
  if (!exposures.has(agent)) exposures.set(agent, new Exposure(agent));
  return exposures.get(agent) as Exposure;
}

/** The agents must have been loaded. */
export async function loadExposures(): Promise<void> {
  const [stored, lasting] = await Promise.all([chrome.storage.session.get(), loadAll<Linking>(LINKING_KEY)]);
  const isOld = ({ time }: Linking): boolean => Date.now() - time > LINKING_KEPT_MS;
  linking = lasting.filter((one) => !isOld(one));
  if (lasting.some(isOld)) await remove(lasting.filter(isOld).map(({ agent }) => LINKING_KEY + agent)).catch(ignore);
  for (const agent of allAgents()) exposureOf(agent).restore(stored);
}
