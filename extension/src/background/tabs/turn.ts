// One command's time in one tab: every wait in it ends at a dialog, the tab's end, a pause or a limit.

import type { Hold } from "../../protocol.gen";
import { Failure, ignore } from "../../shared/failure";
import type { Args, FrameCalls, Result } from "../../shared/frame-calls";
import { delay } from "../signal";
import type { Frame } from "./frame";
import type { HeldTab } from "./held-tab";

/** A page that has not answered by now is frozen or in an endless loop. */
const ANSWER_MS = 5000;
/** Reading a very large page takes longer than that. */
const READING_MS = 20_000;
const LONG_CALLS = new Set<keyof FrameCalls>([
  "outline",
  "masks",
  "match",
  "matchField",
  "prepareScript",
  "surveySecrets",
  "markup",
  "report",
]);
/** A page that takes longer over one input is blocked by the request that waits. */
const INPUT_MS = 1500;
const USER_QUIET_MS = 1500;

/** Unwinds a command when its page opens a dialog, which blocks everything in that page. */
export class DialogOpened extends Error {}

/** The command whose turn it is. */
export interface Caller {
  readonly signal: AbortSignal;
  wait<T>(promise: Promise<T>): Promise<T>;
  /** Waits for the user, and tells the agent why. */
  hold<T>(hold: Hold, until: Promise<T>): Promise<T>;
  /** Milliseconds on a clock that stands while the user decides. */
  now(): number;
}

export class Turn<Call extends Caller = Caller> {
  /** While set, the command waits with the page for any request of it that waits for the user. */
  attends = false;
  #attending?: Promise<unknown>;
  #isGivingInput = false;

  constructor(
    readonly call: Call,
    readonly tab: HeldTab,
  ) {}

  /** Throws if the command must not go on. */
  check(): void {
    this.call.signal.throwIfAborted();
    if (this.tab.gone) throw this.tab.gone;
    if (this.tab.handedOver)
      throw new Failure("handed_over", "the user has that tab until they say that they are done.");
    if (this.tab.dialog) throw new DialogOpened();
  }

  async wait<T>(promise: Promise<T>, ms = ANSWER_MS): Promise<T> {
    let isDone = false;
    const done = promise.finally(() => {
      isDone = true;
      this.tab.changed.fire();
    });
    done.catch(ignore);
    if (!(await this.until(() => isDone, ms))) {
      throw new Failure(
        "tab_unresponsive",
        "the page does not answer: it is frozen or its script never ends. Try again, navigate elsewhere or close the tab.",
      );
    }
    return done;
  }

  /** Resolves with whether the condition came to hold in time. */
  async until(holds: () => unknown, ms: number): Promise<boolean> {
    const { tab } = this;
    const isHeldUp = (): boolean => this.attends && tab.holds.wait !== undefined;
    for (;;) {
      const held = await this.call.wait(tab.changed.until(() => holds() || isHeldUp() || tab.gone || tab.dialog, ms));
      if (!isHeldUp()) {
        this.check();
        return held;
      }
      if (this.#isGivingInput && (await this.call.wait(tab.changed.until(holds, INPUT_MS)))) {
        this.check();
        return true;
      }
      await this.attend(tab);
    }
  }

  /** An entry is finished although its beginning has led to a question, so that no field is left with half a value. */
  async givingInput<T>(give: () => Promise<T>): Promise<T> {
    this.#isGivingInput = true;
    try {
      return await give();
    } finally {
      this.#isGivingInput = false;
    }
  }

  /** Waits for the user's answer about a request of that tab. Its guard reports a refusal. */
  async attend({ holds }: HeldTab): Promise<void> {
    const { wait } = holds;
    if (!wait) return;
    this.#attending ??= this.call.hold(wait, wait.over.catch(ignore)).finally(() => {
      this.#attending = undefined;
    });
    await this.#attending;
  }

  async send<Name extends keyof FrameCalls>(frame: Frame, name: Name, ...args: Args<Name>): Promise<Result<Name>> {
    this.check();
    if (!LONG_CALLS.has(name)) return this.wait(frame.send(name, ...args));
    // Any page that is alive answers the first at once, even if the second then keeps it busy.
    const alive = this.wait(frame.send("ping"));
    const [, result] = await Promise.all([alive, this.wait(frame.send(name, ...args), READING_MS)]);
    return result;
  }

  /** An agent's input waits while the user is typing or clicking in the tab. */
  async awaitUser(): Promise<void> {
    const quietIn = (): number => USER_QUIET_MS - this.tab.msSinceUserInput;
    while (quietIn() > 0) await this.call.hold({ reason: "the user is working in that tab." }, delay(quietIn()));
  }
}
