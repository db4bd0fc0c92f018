// The one way in. Every message from the daemon is validated and checked here, and every reply is filtered.

import {
  ARGS_SHAPES,
  type Commands,
  MAX_MESSAGE_BYTES,
  REQUEST_SHAPE,
  type Reply,
  type Request,
} from "../../protocol.gen";
import { asFailure, Failure } from "../../shared/failure";
import { addCheckpoint, listCheckpoints } from "../checkpoints";
import { handlers } from "../commands/handlers";
import { status } from "../commands/status";
import { addActivity } from "../journal";
import { type Receiver, settleQuery } from "../link";
import { delay } from "../signal";
import { seeOff } from "../tabs/lifecycle";
import { agentFor } from "../tabs/registry";
import { Call } from "./call";
import { type Effect, effectOf } from "./effects";
import { filtered, learnCookies } from "./last-filter";
import { pauseChanged, paused, pausedFailure, setPaused } from "./pause";
import { policy, policyChanged, policyProblem } from "./policy";
import { answerByToken, withdrawAll } from "./questions";
import { admitToRun } from "./runs";
import { validate } from "./validate";

type Send = (message: Reply) => void;
export type LinkCommand =
  "cancel" | "leave" | "pause" | "answer" | "status" | "complain" | "respond" | "addCheckpoint" | "listCheckpoints";

const running = new Map<Call, Effect>();

function abortCalls(cause: Failure, which: (call: Call) => boolean = () => true): void {
  for (const call of running.keys()) if (which(call)) call.abort(cause);
}

const cancelled = (): Failure => new Failure("cancelled", "the call was cancelled.");

const linkHandlers: { [Name in LinkCommand]: (args: Commands[Name]["args"], request: Request) => unknown } = {
  cancel: ({ request }) => abortCalls(cancelled(), (call) => call.id === request),
  leave: (_, { agent }) => {
    abortCalls(cancelled(), (call) => call.agent.key === agent.key);
    seeOff(agent.key);
  },
  pause: () => setPaused(true, "daemon"),
  answer: ({ token, approved }, { agent }) => answerByToken(agent.key, token, approved),
  status,
  addCheckpoint,
  listCheckpoints,
  complain: ({ message }) => console.warn(message),
  respond: settleQuery,
};

function parse(text: unknown): unknown {
  if (typeof text !== "string" || text.length > MAX_MESSAGE_BYTES) {
    throw new Failure("bad_request", `a message must be text of up to ${MAX_MESSAGE_BYTES >> 20} MB.`);
  }
  try {
    return JSON.parse(text);
  } catch {
    throw new Failure("bad_request", "the message is not JSON.");
  }
}

function commandOf(request: Request): keyof Commands {
  validate(request, REQUEST_SHAPE, "the request");
  if (!Object.hasOwn(ARGS_SHAPES, request.command)) {
    throw new Failure(
      "unknown_command",
      "the extension does not know that command. Update the extension, or restart a launched browser.",
    );
  }
  const command = request.command as keyof Commands;
  validate(request.args, ARGS_SHAPES[command], command);
  return command;
}

function missingSwitch({ needs }: Effect): Failure | undefined {
  if (!needs || policy[needs]) return undefined;
  return new Failure(
    "switch_off",
    `this needs the switch "${needs}", which the user would have to turn on in the dashboard.`,
  );
}

async function admit(call: Call, effect: Effect): Promise<void> {
  const refusal = paused ? pausedFailure() : missingSwitch(effect);
  if (refusal) throw refusal;
  if (effect.kind !== "change") return;
  const start = Math.max(Date.now(), call.agent.lastChange + policy.paceMs);
  call.agent.lastChange = start;
  if (start > Date.now()) await call.wait(delay(start - Date.now()));
}

async function perform(call: Call, command: keyof Commands, args: unknown): Promise<Pick<Reply, "result" | "error">> {
  const effect = effectOf(command, args);
  const handler = handlers[command as keyof typeof handlers] as (call: Call, args: unknown) => Promise<unknown>;
  let outcome: Pick<Reply, "result" | "error">;
  running.set(call, effect);
  try {
    await admit(call, effect);
    if (call.agent.run) await admitToRun(call, call.agent.run, command, args);
    outcome = { result: await call.wait(handler(call, args)) };
  } catch (error) {
    const { code, message, blocks } = asFailure(error);
    const shown = blocks && { tab: call.tab?.number ?? 0, document: "", url: "", title: "", blocks };
    outcome = { error: { code, message, shown } };
  }
  running.delete(call);
  call.endTurn();
  const frames = paused ? [] : [...(call.tab?.frames.values() ?? [])].filter((frame) => frame.wasRead);
  await Promise.all(frames.map((frame) => learnCookies(frame.url, call.tab?.cookieStore)));
  addActivity({
    agent: call.agent.name,
    what: effect.label,
    site: call.site ?? "",
    outcome: outcome.error?.code ?? "ok",
  });
  return filtered(outcome);
}

async function handle(text: unknown, send: Send): Promise<void> {
  let id = 0;
  try {
    const request = parse(text) as Request;
    id = Number.isSafeInteger(request?.id) ? request.id : 0;
    const command = commandOf(request);
    if (command in linkHandlers) {
      const result = await linkHandlers[command as LinkCommand](request.args as never, request);
      // A message without an id wants no reply.
      if (id) send({ id, result: result ?? {} });
      return;
    }
    const call = new Call(id, agentFor(request.agent), request.agent.canElicit ?? false, request.tab, (hold) =>
      send(filtered(hold)),
    );
    const outcome = await perform(call, command, request.args);
    send({ id, ...outcome, site: call.site, tab: call.tab?.number });
  } catch (error) {
    const { code, message } = asFailure(error);
    send({ id, error: { code, message } });
  }
}

pauseChanged.listen(() => {
  if (!paused) return;
  abortCalls(pausedFailure());
  withdrawAll(pausedFailure());
});

policyChanged.listen(() => {
  for (const [call, effect] of running) {
    const refusal = missingSwitch(effect);
    if (refusal) call.abort(refusal);
  }
});

export const gate: Receiver = {
  problem: () => policyProblem,
  message: (text, send) => void handle(text, send),
  // Nobody is left to hear the result, and an approval must not outlive its caller.
  closed: () => abortCalls(cancelled()),
};
