// Everything that waits for the user, and the only two ways to answer: the extension's own pages, or a token
// that the user's policy had us hand out.

import { Failure } from "../../shared/failure";
import { randomId } from "../../shared/text";
import type { Answer, Question } from "../../shared/ui";
import { record } from "../journal";
import { agentsWords } from "../proposals";
import { stateChanged } from "../signal";
import type { Agent } from "../tabs/agent";
import type { Draft } from "../wording/common";
import type { Channel } from "./decide";

const LIFETIME_MS = 10 * 60_000;
/** An agent that has been taken over must not bury the user. */
const MOST_WAITING = 40;

export interface Asking {
  agent: Agent;
  /** The asker's interest ends with it. The question goes once nobody is interested. */
  signal: AbortSignal;
  channel?: Channel;
  /** An agent's questions on one topic are one question. */
  topic?: string;
  /** Whether the rules and grants now give the answer by themselves. */
  isMoot?: () => boolean;
  /** Runs once, before any asker hears of the answer. */
  apply?: (answer: Answer) => Promise<void>;
  picture?: () => Promise<string>;
  /** For the audit log, in place of the title. */
  logged?: string;
}

export interface Pending {
  question: Question;
  channel: Channel;
  token?: string;
  /** Undefined if the question became moot. */
  answer: Promise<Answer | undefined>;
}

interface Entry extends Pending {
  asking: Asking;
  askers: number;
  settle(outcome: Answer | Failure | undefined): void;
}

const waiting = new Map<string, Entry>();

export function questionsForUser(): Question[] {
  return [...waiting.values()].filter(({ channel }) => channel === "browser").map(({ question }) => question);
}

function open(draft: Draft, asking: Asking): Entry {
  if (waiting.size >= MOST_WAITING)
    throw new Failure("busy", "too many requests wait for the user already. Resume or drop earlier ones.");
  const { agent, channel = "browser", apply, picture } = asking;
  const question: Question = {
    ...draft,
    ...{ agent: agent.mark, task: agent.task, agentWords: draft.agentWords && agentsWords(draft.agentWords) },
    ...{ id: randomId(), expires: Date.now() + LIFETIME_MS },
  };
  const { promise, resolve, reject } = Promise.withResolvers<Answer | undefined>();
  const logged = { agent: agent.name, site: draft.site, detail: asking.logged ?? draft.title, channel };
  const expire = (): void => settle(new Failure("expired", "the user did not answer in time, so nothing was done."));
  const timer = setTimeout(expire, LIFETIME_MS);

  function settle(outcome: Answer | Failure | undefined): void {
    if (!waiting.delete(question.id)) return;
    clearTimeout(timer);
    const isFailure = outcome instanceof Failure;
    record({ ...logged, kind: "approval", outcome: isFailure ? outcome.code : (outcome?.choice ?? "withdrawn") });
    stateChanged.fire();
    if (isFailure) reject(outcome);
    else resolve(outcome && apply ? apply(outcome).then(() => outcome) : outcome);
  }

  const token = channel === "browser" ? undefined : randomId(16);
  const entry = { question, channel, token, answer: promise, asking, askers: 0, settle };
  waiting.set(question.id, entry);
  record({ ...logged, kind: "hold", outcome: "held" });
  stateChanged.fire();
  if (channel === "browser") void addPicture(question, picture);
  return entry;
}

/** A question is of use without its picture, so it neither waits for that nor fails with it. */
async function addPicture(question: Question, take: Asking["picture"]): Promise<void> {
  question.picture = await take?.().catch(() => undefined);
  stateChanged.fire();
}

export function ask(draft: Draft, asking: Asking): Pending {
  const { agent, topic, signal } = asking;
  signal.throwIfAborted();
  const isSame = (other: Entry): boolean => other.asking.agent === agent && other.asking.topic === topic;
  const entry = (topic !== undefined && [...waiting.values()].find(isSame)) || open(draft, asking);
  const leave = (): unknown => --entry.askers === 0 && entry.settle(signal.reason);
  const stopListening = (): void => signal.removeEventListener("abort", leave);
  entry.askers++;
  signal.addEventListener("abort", leave);
  entry.answer.then(stopListening, stopListening);
  return entry;
}

/** Settles once the user has answered what that agent would change on that site, if they are being asked. */
export function changesAskedOn(agent: Agent, site: string): Promise<unknown> | undefined {
  const isAbout = ({ asking, question }: Entry): boolean =>
    asking.agent === agent && question.site === site && question.kind === "change";
  const asked = [...waiting.values()].filter(isAbout);
  return asked.length > 0 ? Promise.allSettled(asked.map(({ answer }) => answer)) : undefined;
}

export function answerFromUser(answer: Answer): void {
  const entry = waiting.get(answer.question);
  if (entry?.channel !== "browser") throw new Error("That request is no longer waiting.");
  if (!entry.question.choices.some(({ id }) => id === answer.choice))
    throw new Error("That is not one of the choices.");
  entry.settle(answer);
}

export function answerByToken(agentKey: string, token: string, approved: boolean): void {
  const entry = [...waiting.values()].find((other) => other.token === token && other.asking.agent.key === agentKey);
  if (!entry)
    throw new Failure("denied", "no request of yours waits under that token. Only the user can approve the others.");
  entry.settle({ question: entry.question.id, choice: approved ? "once" : "deny" });
}

export function withdrawMoot(): void {
  for (const entry of [...waiting.values()]) if (entry.asking.isMoot?.()) entry.settle(undefined);
}

/** A hand-over gives an agent nothing, and the user may be in the middle of it. */
export function withdrawAll(cause: Failure): void {
  for (const entry of [...waiting.values()]) if (entry.question.kind !== "handoff") entry.settle(cause);
}
