import { siteOf } from "../../shared/sites";
import type { Answer } from "../../shared/ui";
import { type Risk, worstOf } from "../../words/risky";
import { learnCookies } from "../known-secrets";
import { exposureOf } from "../privacy/exposure";
import { Command } from "../tabs/command";
import type { Frame } from "../tabs/frame";
import { type Carried, carriedBy, type Outlook, textsOfAddress } from "../wording/carries";
import { reasonFor } from "../wording/common";
import { type Asker, approve, authorize, may, type Proposal, standingOf } from "./authorize";
import { passCarry } from "./carries";
import { guardsPrivateText, isNamedExactly, mayAsk, type RunScope, runOf } from "./decide";
import { rules } from "./policy";
import { note, noteReading, sourcesOf } from "./private-notes";
import type { Pending } from "./questions";

/** One command on its way through the gate. Its handler never sees it. */
export class Call extends Command implements Asker {
  /** Where it ran, for the audit log. */
  site?: string;
  /** The documents that it read. The last filter must know their cookies, and the agent's note their sites. */
  readonly read = new Map<URL, Frame | undefined>();
  /** Of a command with several steps: all that they compose, and how the last one sends it. */
  outlook?: () => Promise<Outlook>;
  /** The user's answer about a carry also covers what the rest of the command sends to that site. */
  carried?: { site: string; gravity?: Risk; wasAsked: boolean };
  /** Under the policy "always", one approval covers the plain steps of a command. */
  #hasApproval = false;

  get run(): RunScope | undefined {
    return runOf(standingOf(this));
  }

  /** Whether a change of this agent may be held or refused, so that each input must be read from the page. */
  get guardsChanges(): boolean {
    return Boolean(this.flags.draft) || mayAsk(rules(), standingOf(this));
  }

  get guardsPrivateText(): boolean {
    return guardsPrivateText(rules(), standingOf(this));
  }

  /** Asks the user where the site is not listed. */
  async require(to: "read" | "act", url: URL): Promise<void> {
    this.site = /^(?:https?|file):$/.test(url.protocol) ? siteOf(url) : url.protocol;
    await authorize(this, { to, url });
  }

  /** Never asks. It is for what a result holds or leaves out in silence, such as a log's lines. */
  reads(address: URL | string | undefined): boolean {
    const mayRead = may(this.agent, "read", address);
    const url = mayRead ? new URL(address ?? "") : undefined;
    if (url && !this.read.keys().some(({ origin }) => origin === url.origin)) this.read.set(url, undefined);
    return mayRead;
  }

  /** For an address that the agent gives. */
  async requireAddress(url: URL): Promise<void> {
    const exposure = exposureOf(this.agent);
    const isHarmless = sourcesOf(this.agent).length === 0 || isNamedExactly(rules(), standingOf(this), url);
    this.site = siteOf(url);
    if (!isHarmless && url.host && !(await exposure.knows(url)))
      await passCarry(this, { to: "read", url }, () => ({ what: "Go to an address", texts: textsOfAddress(url) }));
    await this.require("read", url);
    if (isHarmless && this.guardsPrivateText) exposure.onUse(url);
    else if (!isHarmless) exposure.addresses.add(url.href, true);
  }

  /** Returns whether the user was asked. */
  async carry(url: URL, proposal: Proposal): Promise<boolean> {
    const { what, composed: texts, facts, concern } = proposal;
    if (!texts || this.carried?.site === siteOf(url)) return false;
    let outlook: Outlook = {};
    const describe = async (): Promise<Carried> => {
      outlook = (await this.outlook?.()) ?? {};
      return carriedBy({ what, texts, facts, warning: concern?.why }, outlook);
    };
    const wasAsked = await passCarry(this, { to: "act", url, action: { key: "", concern } }, describe, proposal);
    this.carried = { site: siteOf(url), gravity: worstOf(concern?.gravity, outlook.gravity), wasAsked };
    return wasAsked;
  }

  /** Returns whether the user was asked. */
  async approve(url: URL, proposal: Proposal): Promise<boolean> {
    await this.require("act", url);
    const wasCarried = await this.carry(url, proposal);
    if (!wasCarried && !proposal.concern && this.#hasApproval) return false;
    const waited = wasCarried || (await approve(this, url, proposal));
    this.#hasApproval ||= waited;
    return waited;
  }

  /** Comes before its reply. */
  async noteWhatWasRead(result: unknown): Promise<void> {
    const { agent, tab, read, guardsPrivateText } = this;
    const notes = [...read.keys()].map(async (url) => {
      const cookies = await learnCookies(url, tab?.cookieStore);
      return guardsPrivateText && (await noteReading(agent, url, tab, cookies)) ? siteOf(url) : [];
    });
    const [sites] = await Promise.all([Promise.all(notes), note(agent)]);
    if (sites.flat().length > 0) exposureOf(agent).excerpts.add(sites.flat(), result);
    const frames = [...read.values()].filter((frame) => frame !== undefined);
    if (tab && guardsPrivateText) exposureOf(agent).collectLinks(tab, frames);
  }

  awaitAnswer(pending: Pending): Promise<Answer | undefined> {
    return this.hold({ ...pending, reason: reasonFor(pending) }, pending.answer);
  }
}
