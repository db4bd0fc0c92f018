// What one agent has seen and written, as far as private text is concerned. The gate judges by it.

import { ignore } from "../../shared/failure";
import { isWeb } from "../../shared/sites";
import { hashOf } from "../../shared/text";
import { delay, Signal } from "../signal";
import type { Agent } from "../tabs/agent";
import type { Frame } from "../tabs/frame";
import type { HeldTab } from "../tabs/held-tab";
import { allAgents, tabsOf } from "../tabs/registry";
import { domainOf } from "./domains";
import { Addresses, type Composing, type Lead, mayHold, type Written, withText } from "./trail";

const KEY = "exposure ";
const MOST_USED = 500;
/** A link that a frozen page has not told by then counts as none. */
const COLLECTING_MS = 1000;
const MOST_EXCERPTED = 2_000_000;
const LONGEST_EXCERPT = 300_000;
const WORD = /[\p{L}\p{N}][\p{L}\p{N}@._-]{2,}[\p{L}\p{N}]/gu;
const MOST_MARKED = 200;
const OUR_FIELDS = new Set(["role", "kind", "document", "states", "url", "data"]);

/** What outlives a restart of the worker. It may hold typed text, and so is never written to a disk. */
interface Kept {
  written: Array<[domain: string, Written]>;
  used: string[];
}

export const writingChanged = new Signal();

function* stringsIn(value: unknown): Generator<string> {
  if (typeof value === "string") yield value;
  else if (typeof value === "object" && value !== null)
    for (const [name, inner] of Object.entries(value)) if (!OUR_FIELDS.has(name)) yield* stringsIn(inner);
}

class Exposure {
  readonly addresses = new Addresses();
  readonly #written = new Map<string, Written>();
  readonly #key: string;
  #used: string[] = [];
  #excerpts: string[] = [];
  #lastResult?: unknown;
  #collecting: Promise<unknown> = Promise.resolve();

  constructor(agent: Agent) {
    this.#key = KEY + hashOf(agent.key);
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
    this.#written.clear();
    this.#excerpts = [];
    this.#lastResult = undefined;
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
  }

  /** Takes the links of documents that were read, without keeping the call waiting. */
  collectLinks(tab: HeldTab, frames: Iterable<Frame>): void {
    const { composing } = tab.marks;
    const collect = async (frame: Frame): Promise<void> => {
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

  /** Whether a request to another site may hold what the agent wrote. Without `from`, any site may have made it. */
  async hadHandIn(tab: HeldTab, from: URL | null, lead: Omit<Lead, "composing">): Promise<boolean> {
    const [to, own] = await Promise.all([domainOf(lead.url), from && isWeb(from) && domainOf(from)]);
    // A popup has no document of its own yet.
    const tabs = tab.navigation.progress.commits === 0 && !tab.marks.composing ? tabsOf(tab.agent) : [tab];
    const isSuspect = ([domain, written]: [string, Written]): boolean =>
      domain !== to &&
      (!own || domain === own) &&
      tabs.some(
        ({ marks: { composing } }) =>
          (composing === "address" && lead.kind === "page") || mayHold(written, { ...lead, composing }),
      );
    return this.#written.entries().some(isSuspect) && (lead.body !== undefined || !(await this.knows(lead.url)));
  }

  /** Only the newest result is kept as it is, so that an agent that carries nothing pays for no copy of it. */
  onPrivateResult(result: unknown): void {
    const before = this.#lastResult;
    this.#lastResult = result;
    if (before) setTimeout(() => this.#excerpt(before));
  }

  /** The words of a text that were among what the agent read of private sites lately. */
  wordsSeenIn(text: string): string[] {
    this.#excerpt(this.#lastResult);
    this.#lastResult = undefined;
    const words = [...new Set(text.match(WORD))].slice(0, MOST_MARKED);
    return words.filter((word) => this.#excerpts.some((excerpt) => excerpt.includes(word.toLowerCase())));
  }

  #excerpt(result: unknown): void {
    const excerpt = [...new Set(stringsIn(result))].join("\n").slice(0, LONGEST_EXCERPT).toLowerCase();
    let room = MOST_EXCERPTED;
    const fits = ({ length }: string): boolean => {
      room -= length;
      return room >= 0;
    };
    this.#excerpts = [...new Set([excerpt, ...this.#excerpts])].filter(fits);
  }

  #keep(): void {
    void chrome.storage.session.set({ [this.#key]: { written: [...this.#written], used: this.#used } satisfies Kept });
  }
}

const exposures = new WeakMap<Agent, Exposure>();

export function exposureOf(agent: Agent): Exposure {
  if (!exposures.has(agent)) exposures.set(agent, new Exposure(agent));
  return exposures.get(agent) as Exposure;
}

/** The agents must have been loaded. */
export async function loadExposures(): Promise<void> {
  const stored = await chrome.storage.session.get();
  for (const agent of allAgents()) exposureOf(agent).restore(stored);
}
