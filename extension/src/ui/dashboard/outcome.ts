import type { AuditEntry, Code } from "../../protocol.gen";
import { badge, type Tone } from "../kit/dom";

const IN_WORDS: Partial<Record<Code | "ok" | "unanswered", string>> = {
  ok: "Done",
  unanswered: "No answer yet",
  outcome_unknown: "May have happened",
  denied: "You denied it",
  expired: "Not answered in time",
  paused: "Refused while paused",
  cancelled: "Cancelled",
  draft: "Refused in a draft",
  private_text: "Refused: private text",
  read_only: "Refused: read-only agent",
  site_blocked: "Refused: blocked site",
  site_not_allowed: "Refused: unlisted site",
  site_read_only: "Refused: read-only site",
  unreachable: "Refused: no web page",
  switch_off: "Refused: turned off",
  handed_over: "Refused: you have the tab",
  run_refused: "Refused: outside the run",
  secret_refused: "Refused: a secret",
};

/** For the audit log, which is searched by these codes. */
export function outcomeBadge(outcome: string, kind?: AuditEntry["kind"]): HTMLElement {
  return badge(outcome, toneOf(outcome, kind));
}

export function outcomeInWords(outcome: string): HTMLElement {
  const element = badge(IN_WORDS[outcome as Code] ?? "Failed", toneOf(outcome));
  element.title = outcome;
  return element;
}

function toneOf(outcome: string, kind?: AuditEntry["kind"]): Tone {
  if (outcome === "ok") {
    return "good";
  }
  if (["held", "sent", "unanswered", "outcome_unknown"].includes(outcome) || kind === "hold") {
    return "warn";
  }
  // There the outcome is the user's answer, which is no failure.
  return kind === "approval" || kind === "policy" ? "plain" : "bad";
}
