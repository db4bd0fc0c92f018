// Everything that waits for the user, and the only two ways to answer: the extension's own pages, or a token
// that the user's policy had us hand out.

import type { Hold } from "../../protocol.gen";
import { Failure } from "../../shared/failure";
import { randomId } from "../../shared/text";
import type { Answer, Question } from "../../shared/ui";
import { record } from "../journal";
import { stateChanged } from "../signal";

const LIFETIME_MS = 10 * 60_000;
/** An agent that has been taken over must not bury the user. */
const MOST_WAITING = 40;

export type Channel = NonNullable<Hold["channel"]>;
export type Draft = Omit<Question, "id" | "expires">;

export interface Pending {
  question: Question;
  channel: Channel;
  token?: string;
  answer: Promise<Answer>;
}

interface Entry extends Pending {
  agentKey: string;
  settle(outcome: Answer | Failure): void;
}

const waiting = new Map<string, Entry>();

export function questionsForUser(): Question[] {
  return [...waiting.values()].filter(({ channel }) => channel === "browser").map(({ question }) => question);
}

export function ask(draft: Draft, agentKey: string, signal: AbortSignal, channel: Channel = "browser"): Pending {
  signal.throwIfAborted();
  if (waiting.size >= MOST_WAITING)
    throw new Failure("busy", "too many requests wait for the user already. Resume or drop earlier ones.");
  const question = { ...draft, id: randomId(), expires: Date.now() + LIFETIME_MS };
  const { promise, resolve, reject } = Promise.withResolvers<Answer>();
  const entry = { agent: draft.agent, site: draft.site, detail: draft.title, channel };
  const onAbort = (): void => settle(signal.reason);
  const timer = setTimeout(
    () => settle(new Failure("expired", "the user did not answer in time, so nothing was done.")),
    LIFETIME_MS,
  );

  function settle(outcome: Answer | Failure): void {
    if (!waiting.delete(question.id)) return;
    clearTimeout(timer);
    signal.removeEventListener("abort", onAbort);
    record({ ...entry, kind: "approval", outcome: outcome instanceof Failure ? outcome.code : outcome.choice });
    stateChanged.fire();
    if (outcome instanceof Failure) reject(outcome);
    else resolve(outcome);
  }

  const pending = { question, channel, token: channel === "browser" ? undefined : randomId(16), answer: promise };
  waiting.set(question.id, { ...pending, agentKey, settle });
  signal.addEventListener("abort", onAbort);
  record({ ...entry, kind: "hold", outcome: "held" });
  stateChanged.fire();
  return pending;
}

export function answerFromUser(answer: Answer): void {
  const entry = waiting.get(answer.question);
  if (entry?.channel !== "browser") throw new Error("That request is no longer waiting.");
  if (!entry.question.choices.some(({ id }) => id === answer.choice))
    throw new Error("That is not one of the choices.");
  entry.settle(answer);
}

export function answerByToken(agentKey: string, token: string, approved: boolean): void {
  const entry = [...waiting.values()].find((other) => other.token === token && other.agentKey === agentKey);
  if (!entry)
    throw new Failure("denied", "no request of yours waits under that token. Only the user can approve the others.");
  entry.settle({ question: entry.question.id, choice: approved ? "once" : "deny" });
}

export function withdrawAll(cause: Failure): void {
  for (const entry of [...waiting.values()]) entry.settle(cause);
}

export const DENY = { id: "deny", label: "Deny", tone: "refuse" } as const;

export function denial({ word }: Answer): Failure {
  const said = word?.trim() ? ` They said: ${JSON.stringify(word.trim().slice(0, 500))}.` : "";
  return new Failure("denied", `the user said no, so nothing was done.${said} Do not try it another way.`);
}
