// What a control says of an action. The gate takes that to make the action's requests graver. Pure.

import { withoutIds } from "../requests/reading";
import type { Intent } from "../shared/frame-calls";
import { type Chord, editCommandOf } from "../shared/keys";
import type { OfferedTool } from "../shared/page-tools";
import { isDismissal } from "../words/dismissals";
import { movesMoney } from "../words/money";
import { foldName } from "../words/phrases";
import { type Risk, riskOfLabel, worstOf } from "../words/risky";

/** What an input says of itself. */
export interface Sense {
  gravity?: Risk;
  /** It only moves about: it follows a link, opens or closes something, or moves the focus. */
  isIdle?: boolean;
  confirms?: boolean;
}

export function gravityOfLabels(labels: string[]): Risk | undefined {
  return worstOf(...labels.map(riskOfLabel));
}

export function gravityOfQuestion(question: string): Risk | undefined {
  return gravityOfLabels(question.split(/[.?!]\s*|\b(?:to|you)\s/i));
}

function gravityOfForm({ form, isButton, editable, name }: Intent): Risk | undefined {
  const sends = editable || (isButton && !isDismissal(name));
  return sends && movesMoney(form?.values.map(({ label }) => label) ?? []) ? "payment" : undefined;
}

export function senseOfClick(intent: Intent): Sense {
  if (intent.editable) return { isIdle: true };
  const { confirmsModal: confirms, context, href, opensSomething, name } = intent;
  const gravity = worstOf(
    gravityOfLabels(intent.labels),
    confirms ? gravityOfQuestion(context) : undefined,
    gravityOfForm(intent),
  );
  return { gravity, confirms, isIdle: !gravity && (Boolean(href) || opensSomething || isDismissal(name)) };
}

export function senseOfKey(chord: Chord, intent: Intent): Sense {
  const { key, ctrlKey, metaKey, altKey, shiftKey } = chord;
  const isShortcut = ctrlKey || metaKey || altKey;
  if (key === "Tab" || key === "Escape" || /^(?:copy|selectAll)$/.test(editCommandOf(chord) ?? ""))
    return { isIdle: true };
  if (key === "Enter" && intent.editable === "message")
    return { gravity: shiftKey && !isShortcut ? undefined : "action" };
  if (intent.editable)
    return { gravity: key === "Enter" ? worstOf(gravityOfLabels(intent.labels), gravityOfForm(intent)) : undefined };
  // Most keys choose an option in a dropdown, and its page may act on that at once.
  if (intent.options) return { gravity: gravityOfLabels(intent.options) };
  if (key === "Enter" || key === " ") return senseOfClick(intent);
  if (key === "Delete" || key === "Backspace") return { gravity: "deletion" };
  return { isIdle: /^(?:Page|Home|End)/.test(key) };
}

/** A button may act on the press alone, and a drop on "Trash" is a deletion. */
export function senseOfDrag(held: Intent | undefined, goal: Intent): Sense {
  return { gravity: gravityOfLabels([...(held?.isButton ? held.labels : []), ...goal.labels]) };
}

/** So that approving a comment on one issue covers the next. */
export function generalised(address: string): string {
  const url = URL.parse(address);
  return url ? url.origin + withoutIds(url.pathname) : "";
}

/** A tool's name and the start of its description are its label. */
export function senseOfTool({ name, description, isConsequential }: OfferedTool): Sense {
  const [opening = ""] = description.split(/[.:;] /);
  return { gravity: worstOf(gravityOfLabels([foldName(name), opening]), isConsequential ? "action" : undefined) };
}
