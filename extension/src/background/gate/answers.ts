// How the user is asked about a tab's requests, and what their latest answers still mean, apart from the grants that they made.

import type { Outgoing } from "../platform/types";
import { now, Queue } from "../signal";
import type { Command } from "../tabs/command";
import { conductIn } from "../tabs/conduct";
import { type HeldTab, perTab } from "../tabs/held-tab";
import { reasonFor } from "../wording/common";
import type { Asker } from "./authorize";
import type { Gravity } from "./decide";

/** How long an approval waits for the requests that follow from it, once its call has returned. */
const FOLLOW_UP_MS = 2000;

export class Answers {
  /** Changes that need the user are asked about one at a time. */
  readonly queue = new Queue();
  /** Approved requests that their page had given up, by their whole content. Each may come once more. */
  readonly owed = new Set<string>();
  /** The targets of changes that were denied since the last input. */
  readonly justDenied = new Set<string>();
  #cover?: { call: Command | undefined; gravity: Gravity; until: number };

  constructor(private readonly tab: HeldTab) {}

  /** The gravest that the user has approved for what that call set going. */
  coverOf(call: Command | undefined): Gravity | undefined {
    const cover = this.#cover;
    if (!cover || cover.call !== call) return undefined;
    return now() < cover.until || (call && conductIn(this.tab).attendants.has(call)) ? cover.gravity : undefined;
  }

  onApproval(gravity: Gravity, call: Command | undefined): void {
    this.#cover = { call, gravity, until: now() + FOLLOW_UP_MS };
  }

  onInput(typed = ""): void {
    this.justDenied.clear();
    // The user was shown the last entry, and not this one.
    if (typed.length > 1) this.#cover = undefined;
  }
}

export const answersIn = perTab((tab) => new Answers(tab));

/** Between calls there is no client to ask, so the browser does. */
export function askerOf(tab: HeldTab, request: Outgoing): Asker {
  const { attendant, flags } = conductIn(tab);
  const endings = [tab.ended, attendant?.signal, request.kind === "page" ? tab.navigation.signal : undefined];
  return {
    agent: tab.agent,
    flags: { ...flags, isBetweenCalls: !attendant },
    interest: AbortSignal.any(endings.filter((signal) => signal !== undefined)),
    awaitAnswer: (pending) => tab.holds.hold({ ...pending, reason: reasonFor(pending) }, pending.answer),
  };
}
