// Which fields hold a secret. Of those the agent learns only whether they are filled.

import { findSecrets } from "../../secrets/detect";
import { secretKindOfName } from "../../secrets/names";
import { isTextInput, referenced, scopeOf } from "../dom";
import { noteSecret } from "../identity";
import { matches } from "../native";
import { labelsOf, oncePerSight } from "./lookups";
import { isMasked } from "./secret-text";
import type { Seen, Sight } from "./sight";
import { surroundingsOf } from "./surroundings";

const AUTOCOMPLETE_KINDS: Array<[RegExp, string]> = [
  [/password/, "password"],
  [/one-time-code/, "code"],
  [/cc-(?:number|csc)/, "card"],
];
const NAMING_ATTRIBUTES = ["name", "id", "aria-label", "placeholder", "data-placeholder", "title", "label"];
const LEAST_CODE_BOXES = 4;
const PART_OF_VALUE = /^[A-Z\d]{1,5}$/;

/** Once secret, always secret: a "show" button or a keystroke must not change that. */
const remembered = new WeakMap<Element, string>();

export function rememberSecretField(element: Element, kind: string): void {
  remembered.set(element, kind);
}

const withSecretInside = new WeakMap<Element, string>();

/** Such a field is secret as a whole once it changes: one keystroke within a key would hide it from the detector. */
export function noteSecretWithin(field: Element): void {
  withSecretInside.set(field, rawValueOf(field));
}

export function hadSecretWithin(field: Element): boolean {
  return withSecretInside.has(field);
}

function wasEditedAroundSecret(field: Element): boolean {
  return hadSecretWithin(field) && withSecretInside.get(field) !== rawValueOf(field);
}

/** Notices a password field that is made a text field before anyone has looked at it. */
export const revealWatcher = new MutationObserver((records) => {
  for (const { target, oldValue } of records) {
    if (oldValue?.toLowerCase() === "password") remembered.set(target as Element, "password");
  }
});

export function takesOneCharacter(element: Element): boolean {
  if (!(element instanceof HTMLInputElement)) return false;
  return element.maxLength === 1 || /^(?:\\d|\[0-9\])(?:\{1\})?$/.test(element.pattern) || element.max === "9";
}

const boxesWithin = oncePerSight((row: Element) => [...row.querySelectorAll("input")].filter(takesOneCharacter));
const codeIn = oncePerSight((boxes: HTMLInputElement[]) => boxes.map((box) => box.value).join(""));

/** The row of one-character boxes that the element is one of. */
export function codeBoxesAround(sight: Sight, element: Element): HTMLInputElement[] | undefined {
  if (!takesOneCharacter(element)) return undefined;
  for (let row = element.parentElement, up = 0; row && up < 3; row = row.parentElement, up++) {
    const boxes = boxesWithin(sight, row);
    if (boxes.length >= LEAST_CODE_BOXES) return boxes;
  }
  return undefined;
}

export function codeAround(sight: Sight, element: Element): string | undefined {
  const boxes = codeBoxesAround(sight, element);
  return boxes && codeIn(sight, boxes);
}

const kindOfRow = oncePerSight((row: Seen): string | undefined => {
  const fields = [...row.element.querySelectorAll("input")];
  const values = fields.map((field) => field.value);
  if (values.length < LEAST_CODE_BOXES || !values.every((value) => PART_OF_VALUE.test(value))) return undefined;
  return findSecrets(values.join(" "), () => surroundingsOf(row.sight, fields[0] ?? row.element))[0]?.kind;
});

/** A card number or a code may be spread over fields that say nothing of themselves. */
function kindAsPart({ sight, element, parent }: Seen): string | undefined {
  if (!parent || !PART_OF_VALUE.test(rawValueOf(element))) return undefined;
  const row = parent.element.childElementCount === 1 ? parent.parent : parent;
  return row && kindOfRow(sight, row);
}

const hasOneField = oncePerSight((scope: ShadowRoot) => scope.querySelectorAll("input, textarea").length === 1);

export function kindByAttributes(element: Element): string | undefined {
  if (element.getAttribute("type")?.toLowerCase() === "password") return "password";
  const autocomplete = element.getAttribute("autocomplete")?.toLowerCase() ?? "";
  const declared = AUTOCOMPLETE_KINDS.find(([pattern]) => pattern.test(autocomplete));
  return declared?.[1] ?? firstKind(NAMING_ATTRIBUTES.map((name) => element.getAttribute(name)));
}

function firstKind(names: Array<string | null>): string | undefined {
  for (const name of names) {
    const kind = name && secretKindOfName(name.slice(0, 200));
    if (kind) return kind;
  }
  return undefined;
}

/** A label that is only text beside the field, as many forms have. */
function looseLabel(element: Element): string | null {
  for (let at: Element | null = element, up = 0; at && up < 3; at = at.parentElement, up++) {
    for (let before = at.previousSibling; before; before = before.previousSibling) {
      if (
        before instanceof Element &&
        (matches(before, "input, select, textarea") || before.querySelector("input, select, textarea"))
      )
        return null;
      const text = before instanceof Comment ? "" : before.textContent?.trim();
      if (text) return text.length < 40 ? text : null;
    }
  }
  return null;
}

function classify(seen: Seen): string | undefined {
  const { sight, element, style } = seen;
  const labels = [...labelsOf(sight, element), ...referenced(element, "aria-labelledby")].map(
    (label) => label.textContent,
  );
  const isLabelled = labels.length > 0 || element.hasAttribute("aria-label");
  const kind = kindByAttributes(element) ?? firstKind(isLabelled ? labels : [looseLabel(element)]);
  if (kind) return kind;
  if (isMasked(style)) return "password";
  if (wasEditedAroundSecret(element)) return "key";
  if (matches(element, ":autofill")) return "autofill";
  if (codeAround(sight, element) !== undefined) return "code";
  const asPart = kindAsPart(seen);
  if (asPart) return asPart;
  const scope = scopeOf(element);
  // A component with several fields, such as a whole sign-in form, says nothing about each.
  const isOnlyField = scope instanceof ShadowRoot && hasOneField(sight, scope);
  if (!isOnlyField) return undefined;
  return (
    kindByAttributes(scope.host) ??
    firstKind([scope.host.localName, ...labelsOf(sight, scope.host).map((label) => label.textContent)])
  );
}

export function rawValueOf(element: Element): string {
  if (isTextInput(element) || element instanceof HTMLInputElement) return element.value;
  return element instanceof HTMLElement ? element.innerText.trim() : "";
}

/** Also tells the last filter of the value. An autofilled name or address stays readable elsewhere on the page. */
export function secretKindOfField(seen: Seen): string | undefined {
  const { element } = seen;
  const kind = remembered.get(element) ?? classify(seen);
  if (!kind) return undefined;
  remembered.set(element, kind);
  if (kind !== "autofill") noteSecret(codeAround(seen.sight, element) ?? rawValueOf(element));
  return kind;
}
