import type { Hold, Agent as Identity, Reply } from "../../protocol.gen";
import { Failure } from "../../shared/failure";
import { siteOf } from "../../shared/sites";
import { now, type Queue } from "../signal";
import type { Agent } from "./agent";
import type { HeldTab } from "./held-tab";
import { tabsOf } from "./registry";
import type { Caller } from "./turn";

/** The life of one command: its tab, its turn there, its waits and its end. */
export class Command implements Caller {
  tab?: HeldTab;
  hasGivenInput = false;
  /** It ended while it waited for the user. */
  wasHeldToTheEnd = false;
  #heldMs = 0;
  readonly #controller = new AbortController();
  #turn?: { queue: Queue; release: () => void };

  constructor(
    readonly id: number,
    readonly agent: Agent,
    readonly flags: Pick<Identity, "readOnly" | "draft" | "canElicit">,
    private readonly tabNumber: number | undefined,
    private readonly reply: (message: Reply) => void,
  ) {}

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  get interest(): AbortSignal {
    return this.tab ? AbortSignal.any([this.signal, this.tab.ended]) : this.signal;
  }

  now(): number {
    return now() - this.#heldMs;
  }

  abort(cause: Failure): void {
    this.#controller.abort(cause);
  }

  findTab(): HeldTab | undefined {
    const tab = this.#namedTab();
    if (!tab && this.tabNumber !== undefined)
      throw this.#noTab(`you have no tab ${this.tabNumber}. browser_tabs lists yours.`);
    return tab;
  }

  #namedTab(): HeldTab | undefined {
    return tabsOf(this.agent).find(({ number }) => number === (this.tabNumber ?? this.agent.currentTab));
  }

  /** Where it would have run, had it not been refused before it came to its tab. */
  siteOfTab(): string | undefined {
    const tab = this.#namedTab();
    const top = tab?.handedOver ? undefined : tab?.frames.get(0);
    return top && siteOf(top.url);
  }

  requireTab(): HeldTab {
    const tab = this.findTab();
    if (tab) return tab;
    const what = this.agent.currentTab === undefined ? "you have no tab" : "your current tab is gone";
    const next = tabsOf(this.agent).length > 0 ? "Select another with browser_tabs." : "browser_navigate opens one.";
    throw this.#noTab(`${what}. ${next}`);
  }

  #noTab(message: string): Failure {
    return new Failure("no_tab", [message, ...this.agent.takeNews()].join(" "));
  }

  /** Every wait goes through here, so that a pause or a cancellation ends it at once. */
  wait<T>(promise: Promise<T>, signal = this.signal): Promise<T> {
    return new Promise((resolve, reject) => {
      const onAbort = (): void => reject(signal.reason);
      if (signal.aborted) onAbort();
      signal.addEventListener("abort", onAbort);
      promise.then(resolve, reject).finally(() => signal.removeEventListener("abort", onAbort));
    });
  }

  async takeTurn(queue: Queue): Promise<void> {
    this.endTurn();
    const { ready, release } = queue.enter();
    this.#turn = { queue, release };
    await this.wait(ready);
  }

  endTurn(): void {
    this.#turn?.release();
    this.#turn = undefined;
  }

  /** The tab serves other commands meanwhile, so whatever was seen before must be checked again. */
  async hold<T>({ reason, channel = "browser", token }: Hold, until: Promise<T>): Promise<T> {
    const since = now();
    const queue = this.#turn?.queue;
    this.endTurn();
    this.reply({ id: this.id, hold: { reason, channel, token } });
    this.wasHeldToTheEnd = true;
    try {
      return await this.wait(until, this.interest);
    } finally {
      this.wasHeldToTheEnd = this.interest.aborted;
      this.reply({ id: this.id, hold: { reason: "" } });
      if (queue && !this.signal.aborted) await this.takeTurn(queue);
      this.#heldMs += now() - since;
    }
  }
}
