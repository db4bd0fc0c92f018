// What has been done in a tab, and by whom. A request is judged against it, since timing alone tells nothing.

import { Failure } from "../../shared/failure";
import type { FormValue } from "../../shared/frame-calls";
import { type Risk, worstOf } from "../../words/risky";
import type { Facts } from "../proposals";
import { now, Signal } from "../signal";
import type { Command } from "./command";
import { type HeldTab, perTab } from "./held-tab";
import type { Turn } from "./turn";

const USER_GESTURE_MS = 1500;
const MOST_TYPED = 50;
/** Shorter text turns up within other values by chance. */
const LEAST_TELLING = 4;

/** One input of an agent. */
export interface Deed {
  /** Such as `Click button "Send"`. */
  what: string;
  /** Of a remembered approval for this very action. */
  key?: string;
  facts?: Facts;
  form?: FormValue[];
  gravity?: Risk;
  /** It says yes to a dialog, and so is as grave as what opened that. */
  confirms?: boolean;
  typed?: string;
  control?: { frameId: number; node: number };
}

export const conductChanged = new Signal();

export class Conduct {
  /** The flags of its last call. */
  flags: Command["flags"] = {};
  /** The calls that wait for the page, and so can pass a question on. */
  readonly attendants = new Set<Command>();
  /** The navigation that is under way came from the address bar, a bookmark or the like. */
  isUserNavigating = false;
  readonly #tab: HeldTab;
  #deed?: Deed & { call: Command; page: number; hasSent?: boolean };
  #lastCall?: Command;
  #typed: string[] = [];
  #agentMovedAt: number;

  constructor(tab: HeldTab) {
    this.#tab = tab;
    this.#agentMovedAt = tab.lent && !tab.isRestored ? -Infinity : now();
  }

  /** The agent's last input, while its document is there. */
  get deed(): Deed | undefined {
    return this.#deed?.page === this.#tab.navigation.progress.commits ? this.#deed : undefined;
  }

  /** Whether the call that gave the last input still waits for its effect. */
  get isDeedWatched(): boolean {
    return this.#deed !== undefined && this.attendants.has(this.#deed.call);
  }

  get attendant(): Command | undefined {
    return [...this.attendants].at(-1);
  }

  get msSinceAgentMoved(): number {
    return now() - this.#agentMovedAt;
  }

  /** A timer of the agent's action may still fire after the user has looked in, except in the user's own tab. */
  get isUsers(): boolean {
    const { handedOver, lent, msSinceUserInput } = this.#tab;
    return handedOver || (msSinceUserInput <= this.msSinceAgentMoved && (lent || this.isByHand));
  }

  get isByHand(): boolean {
    return this.#tab.handedOver || this.#tab.msSinceUserInput < Math.min(USER_GESTURE_MS, this.msSinceAgentMoved);
  }

  /** The last call that set anything going. */
  get lastCall(): Command | undefined {
    return this.#lastCall;
  }

  holdsTypedText(values: Iterable<string>): boolean {
    if (this.#typed.length === 0) return false;
    const plain = (text: string): string => text.replace(/\s+/g, " ").trim();
    return Iterator.from(values)
      .map(plain)
      .some((value) =>
        this.#typed.some((text) => value === text || (text.length >= LEAST_TELLING && value.includes(text))),
      );
  }

  onNavigate(call: Command): void {
    this.flags = call.flags;
    this.#agentMovedAt = now();
    this.#lastCall = call;
    conductChanged.fire();
  }

  onInput(call: Command, deed: Deed): void {
    const before = this.#deed;
    const opening = deed.confirms && this.deed && !before?.hasSent ? before : undefined;
    const page = this.#tab.navigation.progress.commits;
    this.#deed = { ...deed, call, page, gravity: worstOf(deed.gravity, opening?.gravity) };
    // Editors send what was typed line by line, or inside their own markup.
    const lines = (deed.typed ?? "")
      .split("\n", MOST_TYPED / 5)
      .map((line) => line.replace(/\s+/g, " ").trim().slice(0, 200));
    this.#typed = [...new Set([...this.#typed, ...lines.filter(Boolean)])].slice(-MOST_TYPED);
    this.onNavigate(call);
  }

  onChange(): void {
    if (this.#deed) this.#deed.hasSent = true;
  }
}

export const conductIn = perTab((tab) => new Conduct(tab));

/** While a command attends its tab, it waits with the page for any request that waits for the user. */
export function attend(turn: Turn<Command>, attends: boolean): void {
  const { attendants } = conductIn(turn.tab);
  turn.attends = attends;
  if (attends) attendants.add(turn.call);
  else attendants.delete(turn.call);
}

/** A request that waits for the user ends with its page, and so does the command that waits for it. */
export function leaveWaitingCalls(tab: HeldTab, leaving: Command): void {
  if (!tab.holds.wait) return;
  const cause = new Failure("navigated", "another call took the tab elsewhere before the user had answered.");
  for (const waiting of conductIn(tab).attendants) if (waiting !== leaving) waiting.abort(cause);
}
