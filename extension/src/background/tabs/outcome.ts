// What a failure says of a command's input, so that an agent never repeats what may have happened.

import type { Code, Reply } from "../../protocol.gen";
import { asFailure, Failure } from "../../shared/failure";
import type { Command } from "./command";

/** How far a command had come when it failed. */
export interface Reach {
  hasGivenInput: boolean;
  /** It was ended from outside, as by a pause. */
  wasInterrupted: boolean;
  /** Its page was waiting for the user then, with nothing sent. */
  wasHeldBack: boolean;
}

const LOSES_SIGHT: Code[] = ["tab_closed", "tab_unresponsive", "handed_over", "navigated", "failed"];

export function withReach(failure: Failure, { hasGivenInput, wasInterrupted, wasHeldBack }: Reach): Failure {
  const { code, message, blocks } = failure;
  // A colon leads to what the failure shows.
  const untouched = message.endsWith(":") ? `no input was sent, as ${message}` : `${message} No input was sent.`;
  if (!hasGivenInput) return new Failure(code, untouched, blocks);
  if (!wasInterrupted && !LOSES_SIGHT.includes(code)) return failure;
  if (wasHeldBack) return new Failure(code, `${message} The page got the input, but no change was sent.`, blocks);
  // Only the cause: the advice that follows it is for a command that has done nothing.
  const [cause] = message.split(/(?<=\.) /);
  const advice = "It may have had its effect, so look before you repeat it.";
  return new Failure("outcome_unknown", `the input was sent, and then (${code}) ${cause} ${advice}`, blocks);
}

/** `givesInput` is for a command whose purpose is input, and which says so if it gave none. */
export function failureOf(command: Command, error: unknown, givesInput: boolean): Reply["error"] {
  const { tab, hasGivenInput, signal, wasHeldToTheEnd } = command;
  // What was changed must not be done again. Nobody hears of a cancelled call, so then the next result tells it.
  const sent = asFailure(error).code === "cancelled" ? [] : (tab?.sent.take() ?? []);
  const reach = { hasGivenInput, wasInterrupted: signal.aborted, wasHeldBack: wasHeldToTheEnd && sent.length === 0 };
  const { code, message, blocks } = hasGivenInput || givesInput ? withReach(asFailure(error), reach) : asFailure(error);
  const shown = blocks && { tab: tab?.number ?? 0, document: "", url: "", title: "", blocks };
  return { code, message: [message, ...sent].join("\n"), shown };
}
