import { withLabels } from "../../requests/showing";
import { Failure } from "../../shared/failure";
import type { Answer } from "../../shared/ui";
import type { Risk } from "../../words/risky";
import { DENY, KIND, ONCE, READS, TASK } from "../choices";
import type { Deed } from "../tabs/conduct";
import { type Draft, WARNINGS, wordOf } from "./common";

/** `line` names the request, and `fields` are what it would send. */
export function changeQuestion(
  site: string,
  line: string,
  fields: Draft["facts"],
  deed: Deed | undefined,
  gravity: Risk | undefined,
  offers: Record<"task" | "kind" | "reads", boolean>,
): Draft {
  const lasting = [offers.task && TASK, offers.kind && KIND, offers.reads && READS];
  return {
    kind: "change",
    site,
    title: deed ? `${deed.what}?` : `Let the page send ${line}?`,
    warning: gravity && WARNINGS[gravity],
    facts: [{ label: "Sends", value: line }, ...withLabels(fields, deed?.form ?? []), ...(deed?.facts ?? [])],
    choices: [ONCE, ...lasting.filter((choice) => choice !== false), DENY],
  };
}

export function changeDenial(line: string, answer: Answer | undefined): Failure {
  const cause = `the user said no to ${line}, so it was not sent.${wordOf(answer)}`;
  return new Failure("denied", `${cause} Do not try it another way.`);
}
