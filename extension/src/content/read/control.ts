// A control's value and states.

import type { Part } from "../../protocol.gen";
import { collapse, shorten } from "../../shared/text";
import { closest, isTextInput } from "../dom";
import { LONGEST_VALUE, valueOfField } from "../edit/value";
import { matches } from "../native";
import { rawValueOf } from "../sight/secret-fields";
import { redactString } from "../sight/secret-text";
import type { Seen } from "../sight/sight";
import { revisionOf } from "./revisions";

const MOST_OPTIONS = 1000;
const SPECIAL_INPUTS = new Set(["date", "time", "datetime-local", "month", "week", "color", "file"]);

// biome-ignore format: a table
const ARIA_STATES: Array<[attribute: string, states: Record<string, string>]> = [
  ["aria-checked", { true: "checked", mixed: "mixed" }],
  ["aria-pressed", { true: "pressed", mixed: "mixed" }],
  ["aria-selected", { true: "selected" }],
  ["aria-expanded", { true: "expanded", false: "collapsed" }],
  ["aria-current", { true: "current", page: "current", step: "current" }],
  ["aria-required", { true: "required" }],
  ["aria-readonly", { true: "readonly" }],
  ["aria-invalid", { true: "invalid" }],
];

export function isDisabled(element: Element): boolean {
  return matches(element, ":disabled") || closest(element, "[aria-disabled=true]") !== undefined;
}

export function statesOf(seen: Seen): string[] {
  const { element, tag, attributes } = seen;
  const states: string[] = [];
  // All that tells a chosen item in a list without roles.
  if (
    tag !== "input" &&
    seen.attribute("class")?.includes("checked") &&
    matches(element, ".checked:not([aria-checked])")
  )
    states.push("checked");
  if (tag === "input" && element instanceof HTMLInputElement) {
    if (SPECIAL_INPUTS.has(element.type)) states.push(element.type);
    if (element.indeterminate) states.push("mixed");
    else if (element.checked) states.push("checked");
  }
  if (tag === "input" || tag === "textarea" || tag === "select") {
    if (element.hasAttribute("required")) states.push("required");
    if (element.hasAttribute("readonly")) states.push("readonly");
    if (matches(element, ":user-invalid")) states.push("invalid");
  }
  if (tag === "summary") states.push(element.parentElement?.hasAttribute("open") ? "expanded" : "collapsed");
  if (attributes.some((name) => name.startsWith("aria-"))) {
    for (const [attribute, names] of ARIA_STATES) {
      const value = element.getAttribute(attribute) ?? "";
      if (Object.hasOwn(names, value)) states.push(names[value] as string);
    }
    if (element.ariaDisabled === "true") states.push("disabled");
  }
  if (tag !== "a" && matches(element, ":disabled")) states.push("disabled");
  if (seen.isTextInput && (element as HTMLInputElement).value.length > LONGEST_VALUE) states.push("partial");
  return states.length > 1 ? [...new Set(states)] : states;
}

const ICON_CLASS =
  /(?:^|[\s#])(?:[a-z]*icons?|fa|bi|mdi|lucide)-(?!solid|regular|brands|fw|button|btn|only|(?:lg|sm|xs|xl|spin|stack)\b)((?:x|[a-z]{2,12})(?:-[a-z]{1,12}){0,2})(?!\S)/;

/** The common icon sets name a picture in its class or its symbol. Only a few short words can get through. */
export function iconOf(control: Element): string | undefined {
  const names = [...control.querySelectorAll("svg, use, i, span")]
    .slice(0, 4)
    .map((element) => element.getAttribute("class") ?? element.getAttribute("href"));
  return ICON_CLASS.exec([...names, control.getAttribute("class")].join(" "))?.[1];
}

export function optionLabel(option: HTMLOptionElement): string {
  return shorten(redactString(option, collapse(option.label)), 120);
}

/** `editorText` gives the visible, redacted text of an editable region. */
export function detailsOf(
  seen: Seen,
  editorText?: () => string,
): Pick<Part, "value" | "options" | "states" | "revision"> {
  const { element } = seen;
  if (element instanceof HTMLSelectElement) {
    const options = [...element.options].filter((option) => !option.hidden).slice(0, MOST_OPTIONS);
    return { value: [...element.selectedOptions].map(optionLabel).join("|"), options: options.map(optionLabel) };
  }
  if (element instanceof HTMLInputElement && !isTextInput(element as unknown)) {
    if (element.type === "file") return { value: [...(element.files ?? [])].map((file) => file.name).join(", ") };
    const holdsValue = element.type === "range" || SPECIAL_INPUTS.has(element.type);
    if (!holdsValue) return {};
    return matches(element, ":autofill") ? { states: ["redacted"] } : { value: element.value };
  }
  if (!isTextInput(element) && !editorText) {
    const value = element.ariaValueText ?? element.ariaValueNow ?? (element as HTMLProgressElement).value;
    return value === undefined || value === null || value === ""
      ? {}
      : { value: shorten(redactString(element, String(value)), 80) };
  }
  const { text, isPartial, isFormatted } = valueOfField(seen, editorText);
  if (text === undefined) {
    const secret = rawValueOf(element);
    return secret ? { states: ["redacted"], revision: revisionOf(element, secret) } : {};
  }
  const value = shorten(text, LONGEST_VALUE);
  if (isTextInput(element)) return { value };
  const states = [...(isFormatted && text ? ["formatted"] : []), ...(isPartial || value !== text ? ["partial"] : [])];
  return states.length > 0 ? { value, states } : { value };
}
