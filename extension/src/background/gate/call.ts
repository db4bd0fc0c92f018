import type { Reply } from "../../protocol.gen";
import type { Failure } from "../../shared/failure";
import type { Answer } from "../../shared/ui";
import type { Queue } from "../signal";
import type { Agent } from "../tabs/agent";
import type { HeldTab } from "../tabs/held-tab";
import { ask, type Channel, DENY, type Draft, denial, type Pending } from "./questions";

/** One command on its way through the gate. */
export class Call {
  /** Where it ran, for the audit log. */
  site?: string;
  tab?: HeldTab;
  /** Under the policy "always", one approval covers the plain steps of a command. */
  approved = false;
  private readonly controller = new AbortController();
  private turn?: { queue: Queue; release: () => void };

  constructor(
    readonly id: number,
    readonly agent: Agent,
    readonly canElicit: boolean,
    readonly tabNumber: number | undefined,
    private readonly reply: (message: Reply) => void,
  ) {}

  get signal(): AbortSignal {
    return this.controller.signal;
  }

  abort(cause: Failure): void {
    this.controller.abort(cause);
  }

  /** Every wait goes through here, so that a pause or a cancellation ends it at once. */
  wait<T>(promise: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      const onAbort = (): void => reject(this.signal.reason);
      if (this.signal.aborted) onAbort();
      this.signal.addEventListener("abort", onAbort);
      promise.then(resolve, reject).finally(() => this.signal.removeEventListener("abort", onAbort));
    });
  }

  async takeTurn(queue: Queue): Promise<void> {
    this.endTurn();
    const { ready, release } = queue.enter();
    this.turn = { queue, release };
    await this.wait(ready);
  }

  endTurn(): void {
    this.turn?.release();
    this.turn = undefined;
  }

  /** The tab serves other commands meanwhile, so whatever was seen before must be checked again. */
  async hold<T>(
    reason: string,
    until: Promise<T>,
    how: Pick<Pending, "channel" | "token"> = { channel: "browser" },
  ): Promise<T> {
    const queue = this.turn?.queue;
    this.endTurn();
    this.reply({ id: this.id, hold: { reason, channel: how.channel, token: how.token } });
    try {
      return await this.wait(until);
    } finally {
      this.reply({ id: this.id, hold: { reason: "" } });
      if (queue && !this.signal.aborted) await this.takeTurn(queue);
    }
  }

  /** Throws `denied` if the user says no. */
  async ask(
    draft: Omit<Draft, "agent">,
    channel: Channel = "browser",
    onAsked?: (pending: Pending) => void,
  ): Promise<Answer> {
    const pending = ask({ ...draft, agent: this.agent.name }, this.agent.key, this.signal, channel);
    onAsked?.(pending);
    const answer = await this.hold(reasonFor(pending), pending.answer, pending);
    if (answer.choice === DENY.id) throw denial(answer);
    return answer;
  }
}

export function reasonFor({ question, channel }: Pending): string {
  const { agent, site, title, facts } = question;
  if (channel === "browser") return `this waits for the user, who was asked in the browser: ${title}`;
  return [
    `${agent} on ${site}: ${title}`,
    ...facts.map(({ label, value }) => `${label}: ${JSON.stringify(value.slice(0, 300))}.`),
  ].join(" ");
}
