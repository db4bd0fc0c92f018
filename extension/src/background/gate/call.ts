import { siteOf } from "../../shared/sites";
import type { Answer } from "../../shared/ui";
import { Command } from "../tabs/command";
import { reasonFor } from "../wording/common";
import { type Asker, approve, authorize, type Proposal, standingOf } from "./authorize";
import { mayAsk, type RunScope, runOf } from "./decide";
import { rules } from "./policy";
import type { Pending } from "./questions";

/** One command on its way through the gate. Its handler never sees it. */
export class Call extends Command implements Asker {
  /** Where it ran, for the audit log. */
  site?: string;
  /** The documents that it read, whose cookies the last filter must know. */
  readonly read = new Set<URL>();
  /** Under the policy "always", one approval covers the plain steps of a command. */
  #hasApproval = false;

  get run(): RunScope | undefined {
    return runOf(standingOf(this));
  }

  /** Whether a change of this agent may be held or refused, so that each input must be read from the page. */
  get guardsChanges(): boolean {
    return Boolean(this.flags.draft) || mayAsk(rules(), standingOf(this));
  }

  /** Asks the user where the site is not listed. */
  async require(to: "read" | "act", url: URL): Promise<void> {
    this.site = /^(?:https?|file):$/.test(url.protocol) ? siteOf(url) : url.protocol;
    await authorize(this, { to, url });
  }

  /** Returns whether the user was asked. */
  async approve(url: URL, proposal: Proposal): Promise<boolean> {
    await this.require("act", url);
    if (!proposal.concern && this.#hasApproval) return false;
    const waited = await approve(this, url, proposal);
    this.#hasApproval ||= waited;
    return waited;
  }

  awaitAnswer(pending: Pending): Promise<Answer | undefined> {
    return this.hold({ ...pending, reason: reasonFor(pending) }, pending.answer);
  }
}
