// Tells the agent and the audit log of a change that was let go or refused.

import { Failure } from "../../shared/failure";
import { addChange, record } from "../journal";
import type { Ending } from "../platform/types";
import { delay } from "../signal";
import { conductIn } from "./conduct";
import type { HeldTab } from "./held-tab";
import { noteChange } from "./pace";
import { describeSent, hasFailed } from "./sent-changes";

const LOGGED_WITHIN_MS = 5000;
const UNSAVED = "The page may show something that is not saved.";

export function reportSent(
  tab: HeldTab,
  site: string,
  line: string,
  ending: Promise<Ending>,
  wasRemembered: boolean,
): void {
  const entry = { agent: tab.agent.name, tab: tab.number, site };
  if (wasRemembered) record({ ...entry, kind: "approval", detail: line, channel: "remembered", outcome: "ok" });
  noteChange(tab.agent);
  tab.sent.add(line, ending);
  const again = `The user approved ${line}, but the page had given it up, so it was not sent. Do the same again: the approval covers that once.`;
  void ending.then(({ wasGivenUp }) => wasGivenUp && tab.note(again));
  void Promise.race([ending, delay(LOGGED_WITHIN_MS)]).then((how) => {
    if (how?.wasGivenUp) return;
    const outcome = how ? (hasFailed(how) ? "failed" : "ok") : "unanswered";
    addChange(tab.agent.id, { ...entry, detail: describeSent(line, how ?? undefined), outcome });
  });
}

/** The refusal fails the command that waits for the page, unless it is an aside to what that command did. */
export function reportRefused(
  tab: HeldTab,
  site: string,
  line: string,
  { code, message }: Failure,
  loadsPage: boolean,
  isAside: boolean,
): void {
  if (code === "navigated") return;
  const said = message.includes(line) ? message : `${line} was not sent: ${message}`;
  const isRetry = code === "denied" && said !== message;
  if (!isRetry) record({ agent: tab.agent.name, tab: tab.number, site, kind: "refusal", detail: line, outcome: code });
  if (loadsPage || (conductIn(tab).attendant && !isAside && !isRetry))
    tab.holds.refuse(new Failure(code, `${said} ${UNSAVED}`));
  // The agent reads this note only once the pause is over.
  else if (code === "paused") tab.note(`${line} was not sent while agents were paused. ${UNSAVED}`);
  else tab.note(`Refused (${code}): ${said} ${UNSAVED}`);
}
