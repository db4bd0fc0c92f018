// What replacing a field's whole text would destroy without the agent knowing.

import { SECRET_START } from "../../protocol.gen";
import type { Field } from "../../shared/frame-calls";
import { isTextInput } from "../dom";
import { rawValueOf } from "../sight/secret-fields";
import type { Seen } from "../sight/sight";
import { modelText } from "./model";
import { LONGEST_VALUE, valueOfField } from "./value";

/** What the agent itself last put into a field, it knows whole. */
const typed = new WeakMap<Element, string>();

function stateOf(field: Element): string {
  return isTextInput(field) ? field.value : (modelText(field) ?? field.innerHTML);
}

export function noteTyped(field: Element): void {
  typed.set(field, stateOf(field));
}

export function isAsTyped(field: Element): boolean {
  return typed.get(field) === stateOf(field);
}

export function lossIn(seen: Seen): Field["loss"] {
  const { element, tag } = seen;
  const isShortLine = tag === "input" && rawValueOf(element).length <= LONGEST_VALUE;
  if (isShortLine || isAsTyped(element)) return undefined;
  const { text, isPartial, isFormatted } = valueOfField(seen);
  const raw = (modelText(element) ?? rawValueOf(element)).trim();
  if (isFormatted && (raw || text?.includes("!["))) return "formatted";
  // A secret that is all of its field is meant to be replaced. One within a document is not.
  const isDocument = tag !== "input" && (text === undefined ? raw.includes("\n") : /\s/.test(raw));
  const hasSecret = text === undefined || text.includes(SECRET_START);
  return isPartial || (text?.length ?? 0) > LONGEST_VALUE || (hasSecret && isDocument) ? "unseen" : undefined;
}
