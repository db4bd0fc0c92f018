import type { AuditEntry } from "../../protocol.gen";
import { badge, type Tone } from "../kit/dom";

export function outcomeBadge(outcome: string, kind?: AuditEntry["kind"]): HTMLElement {
  return badge(outcome, toneOf(outcome, kind));
}

function toneOf(outcome: string, kind?: AuditEntry["kind"]): Tone {
  if (outcome === "ok") {
    return "good";
  }
  if (outcome === "held" || outcome === "sent" || kind === "hold") {
    return "warn";
  }
  // There the outcome is the user's answer, which is no failure.
  return kind === "approval" || kind === "policy" ? "plain" : "bad";
}
