// The one way in. Every message from the daemon is validated and checked here, and every reply is filtered.

import { type Commands, REPLY_SHAPE, RESULT_SHAPES, type Reply, type Request } from "../../protocol.gen";
import { asFailure, Failure } from "../../shared/failure";
import { addCheckpoint, listCheckpoints } from "../checkpoints";
import { addActivity } from "../journal";
import { type Receiver, settleQuery } from "../link";
import { forgetPairing } from "../pairing";
import { commandOf, parseRequest } from "../request";
import { delay } from "../signal";
import { status } from "../status";
import { seeOff, suspendTabs } from "../tabs/lifecycle";
import { failureOf } from "../tabs/outcome";
import { msUntilPageTurn, msUntilTurn } from "../tabs/pace";
import { agentFor } from "../tabs/registry";
import { authorize, verdictOn } from "./authorize";
import { Call } from "./call";
import { pausedFailure, runOf } from "./decide";
import { type Effect, effectOf } from "./effects";
import { grantsChanged, scopesOf } from "./grants";
import { permitFor } from "./issue";
import { filtered } from "./last-filter";
import type { Handlers, LinkCommand, Permit } from "./permit";
import { policyProblem, rules, rulesChanged, setPaused } from "./policy";
import { clearNote } from "./private-notes";
import { answerByToken, withdrawAll, withdrawMoot } from "./questions";
import { admitToRun, endRunKey } from "./runs";

type Send = (message: Reply) => void;
type Ending = Pick<Reply, "result" | "error">;

const running = new Map<Call, Effect>();

function abortCalls(cause: Failure, which: (call: Call) => boolean = () => true): void {
  for (const call of running.keys()) if (which(call)) call.abort(cause);
}

const cancelled = (): Failure => new Failure("cancelled", "the call was cancelled.");

const linkHandlers: { [Name in LinkCommand]: (args: Commands[Name]["args"], request: Request) => unknown } = {
  cancel: ({ request }) => abortCalls(cancelled(), (call) => call.id === request),
  leave: (_, { agent }) => {
    abortCalls(cancelled(), (call) => call.agent.key === agent.key);
    void endRunKey(agent.key);
    // A run that has stopped can be resumed.
    const known = agentFor(agent);
    if (!runOf({ scopes: scopesOf(known) })) void clearNote(known);
    seeOff(agent.key);
  },
  pause: () => setPaused(true, "daemon"),
  endPairing: () => forgetPairing("daemon"),
  answer: ({ token, approved }, { agent }) => answerByToken(agent.key, token, approved),
  status,
  addCheckpoint,
  listCheckpoints,
  complain: ({ message }) => console.warn(message),
  respond: settleQuery,
};

async function keepPace(call: Call, command: keyof Handlers): Promise<void> {
  const ms = (command === "turnPage" ? msUntilPageTurn : msUntilTurn)(call.agent, rules().policy.paceMs);
  if (ms > 0) await call.wait(delay(ms));
}

async function perform(handlers: Handlers, call: Call, command: keyof Handlers, args: unknown): Promise<Ending> {
  const effect = effectOf(command, args);
  const handler = handlers[command] as (permit: Permit, args: unknown) => Promise<unknown>;
  let ending: Ending;
  running.set(call, effect);
  try {
    await authorize(call, { to: "run a command", needs: effect.needs });
    if (effect.kind === "change") await keepPace(call, command);
    const { run } = call;
    if (run) await admitToRun(call, run, command, args);
    ending = { result: await call.wait(handler(permitFor(call), args)) };
  } catch (error) {
    ending = { error: failureOf(call, error, command === "act" && effect.kind === "change") };
    call.site ??= call.siteOfTab();
  }
  running.delete(call);
  call.endTurn();
  // Its permit ends here, so that nothing which a handler left running can use it.
  call.abort(cancelled());
  await call.noteWhatWasRead(ending);
  const outcome = ending.error?.code ?? "ok";
  addActivity({ agent: call.agent.name, what: effect.label, site: call.site ?? "", outcome });
  return ending.error ? filtered(ending, REPLY_SHAPE) : { result: filtered(ending.result, RESULT_SHAPES[command]) };
}

async function handle(handlers: Handlers, text: unknown, send: Send): Promise<void> {
  let id = 0;
  try {
    const request = parseRequest(text) as Request;
    id = Number.isSafeInteger(request?.id) ? request.id : 0;
    const command = commandOf(request);
    if (command in linkHandlers) {
      const result = await linkHandlers[command as LinkCommand](request.args as never, request);
      // A message without an id wants no reply.
      if (id) send({ id, result: result ?? {} });
      return;
    }
    const { readOnly, draft, canElicit } = request.agent;
    const flags = { readOnly, draft, canElicit };
    const call = new Call(id, agentFor(request.agent), flags, request.tab, (hold) => send(filtered(hold, REPLY_SHAPE)));
    const ending = await perform(handlers, call, command as keyof Handlers, request.args);
    send({ id, ...ending, site: call.site, tab: call.tab?.number });
  } catch (error) {
    const { code, message } = asFailure(error);
    send({ id, error: { code, message } });
  }
}

/** What runs or waits is decided again whenever the user decides something. */
function followRules(): void {
  for (const [call, { needs }] of running) {
    const verdict = verdictOn(call, { to: "run a command", needs });
    if (verdict.is === "refuse") call.abort(verdict.failure);
  }
  if (rules().paused) withdrawAll(pausedFailure());
  withdrawMoot();
  suspendTabs(rules().paused);
}

export function openDoor(handlers: Handlers): Receiver {
  rulesChanged.listen(followRules);
  grantsChanged.listen(withdrawMoot);
  return {
    problem: policyProblem,
    message: (text, send) => void handle(handlers, text, send),
    // Nobody is left to hear the result, and an approval must not outlive its caller.
    closed: () => abortCalls(cancelled()),
  };
}
