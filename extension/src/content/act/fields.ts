// Getting text and values into fields, and reading them back.

import { SECRET_START, type Target } from "../../protocol.gen";
import { Failure } from "../../shared/failure";
import type { Field, Handle, Result } from "../../shared/frame-calls";
import { hashOf } from "../../shared/text";
import { ancestry, focusedElement, isEditable, isTextInput, isWithin, queryAll } from "../dom";
import { isAsTyped, lossIn, noteTyped } from "../edit/loss";
import { modelText } from "../edit/model";
import { fire, moveFocus } from "../emulate/focus";
import { noteSecret } from "../identity";
import { matches } from "../native";
import { elementOf, entryOf, registerPlain } from "../nodes";
import { pasteEvent } from "../platform";
import { editorLines } from "../read/editor-text";
import { Outliner, partOf } from "../read/outline";
import { isEditorRoot, roleOf, shellOf } from "../read/role";
import { match, showInContext, verified } from "../read/target";
import { codeAround, rawValueOf, rememberSecretField, secretKindOfField } from "../sight/secret-fields";
import { shownText } from "../sight/secret-text";
import { Sight } from "../sight/sight";
import { requireEnabled } from "./aim";
import { noteUntouched } from "./choices";
import { revealElement } from "./scroll";

const VALUE_FORMATS: Record<string, string> = {
  date: "2027-03-31",
  time: "14:30",
  "datetime-local": "2027-03-31T14:30",
  month: "2027-03",
  week: "2027-W13",
  color: "#336699",
  range: "a number within its range and on its step",
};

const MASK = /__[^\w\s] ?__|__ __/;

function kindOf(element: Element): Field["kind"] {
  if (isTextInput(element)) return element.readOnly && roleOf(element) === "combobox" ? "popup" : "text";
  if (element instanceof HTMLSelectElement) return "select";
  if (isEditorRoot(element)) return "editor";
  if (element instanceof HTMLInputElement && element.type in VALUE_FORMATS) return "value";
  if (matches(element, "input[type=file]")) return "file";
  const role = roleOf(element);
  if (/checkbox$|radio$|^switch$/.test(role)) return "toggle";
  if (role === "slider") return "slider";
  return role === "combobox" || role === "listbox" || element.hasAttribute("aria-haspopup") ? "popup" : "other";
}

/** A label, a line of an editor, or a wrapper around one field all mean that field. */
function fieldMeant(element: Element): Element {
  const editor = [...ancestry(element)].findLast(isEditorRoot);
  if (editor) return editor;
  if (element instanceof HTMLLabelElement && element.control) return element.control;
  if (kindOf(element) !== "other") return element;
  const inner = queryAll("input:not([type=hidden]), select, textarea, [contenteditable]", element);
  const [only, second] = inner.filter((field) => field.checkVisibility());
  return only && !second ? fieldMeant(only) : element;
}

export function isChecked(element: Element): boolean {
  return matches(element, ":checked, [aria-checked=true]");
}

export function field(handle: Handle): Field {
  const sight = new Sight();
  return fieldAt(sight, verified(sight, handle), handle.node);
}

/** Saves each field of a form a second call, and the check that its element is still the same. */
export function matchField(target: Target, limit: number): Result<"matchField"> {
  const found = match(target, limit);
  const node = found.count === 1 ? found.blocks[0]?.parts[0]?.node : undefined;
  return node ? { ...found, field: fieldAt(new Sight(), elementOf(node), node) } : found;
}

function fieldAt(sight: Sight, aimed: Element, node: number): Field {
  const element = fieldMeant(aimed);
  const kind = kindOf(element);
  const suggests =
    !element.hasAttribute("list") && (roleOf(element) === "combobox" || element.hasAttribute("aria-autocomplete"));
  if (kind === "popup" || (kind === "text" && suggests)) noteUntouched(element);
  return {
    node: element === aimed ? node : (partOf(sight, element).node ?? registerPlain(element)),
    kind,
    loss: kind === "text" || kind === "editor" ? lossIn(sight.of(element)) : undefined,
    hasMask: element instanceof HTMLInputElement && MASK.test(`${element.value} ${element.placeholder}`),
    checked: isChecked(element),
    takesOneCharacter: codeAround(sight, element) !== undefined,
    suggests,
  };
}

export function focusedField(): number | undefined {
  const focused = focusedElement();
  return focused && isEditable(focused) ? registerPlain(focused) : undefined;
}

export function settingOf(node: number): string {
  const element = elementOf(node) as HTMLInputElement;
  return hashOf(element.ariaValueNow ?? element.value ?? "");
}

function requireUsable(element: Element): void {
  requireEnabled(element);
  if (matches(element, "input[readonly], textarea[readonly], [aria-readonly=true]")) {
    throw new Failure("disabled", "that field is read-only, so nothing was done.");
  }
  if (!element.checkVisibility({ visibilityProperty: true })) {
    throw new Failure("not_visible", "that field is hidden, so nothing was done. Open what holds it first.");
  }
}

/** With all of a field selected, typing replaces it. */
export function focusField(node: number, secrets: string[], selection: "all" | "keep"): boolean {
  const element = elementOf(node);
  requireUsable(element);
  if (secrets.length > 0) rememberSecretField(element, "password");
  for (const secret of secrets) noteSecret(secret);
  const { top, bottom } = element.getBoundingClientRect();
  if (bottom < 0 || top > innerHeight) revealElement(element);
  const shell = shellOf(element);
  moveFocus((shell && element.querySelector(shell.input)) || element);
  if (!isWithin(focusedElement(), element)) {
    const sight = new Sight();
    const modal = document.querySelector(":modal, [aria-modal=true]");
    throw new Failure(
      "covered",
      "that field does not take the focus, so nothing was typed.",
      modal ? showInContext(sight, modal) : undefined,
    );
  }
  if (selection === "all" && isTextInput(element)) element.select();
  // In a tab without the system's focus, focusing an editor gives it no caret.
  else if (selection === "all" && !shell) getSelection()?.selectAllChildren(element);
  return rawValueOf(element) !== "";
}

/** Returns whether the page took the text. Editors parse a paste as one edit, with no auto-indent or shortcuts. */
export function paste(text: string): boolean {
  return focusedElement()?.dispatchEvent(pasteEvent(text)) === false;
}

/** For an emptied editor that has no key for leaving a heading or a quote. */
export function resetBlock(node: number): void {
  if (elementOf(node).querySelector("h1, h2, h3, h4, h5, h6, blockquote, pre"))
    document.execCommand("formatBlock", false, "p");
}

export function drawnLines(node: number): number | undefined {
  const editor = elementOf(node);
  return shellOf(editor) && editorLines(editor).length;
}

function linesOf(text: string): string[] {
  return text
    .split(/\r\n|\r|\n/)
    .map((line) => line.replace(/[\s\u200b\ufeff]+/g, " ").trim())
    .filter(Boolean);
}

function editorHolds(editor: Element, text: string): boolean {
  const model = modelText(editor);
  if (model !== undefined) return linesOf(model).join("\n") === linesOf(text).join("\n");
  const shown = linesOf(
    editorLines(editor)
      .map((line) => (line as HTMLElement).innerText)
      .join("\n"),
  ).join("\n");
  const wanted = linesOf(text).join("\n");
  // A code editor draws only the lines near its viewport.
  const drawsPart = shellOf(editor) !== undefined || editor.querySelector(".cm-gap") !== null;
  if (drawsPart && shown && linesOf(text).length > 5) return shown.split("\n").every((line) => wanted.includes(line));
  // An empty editor may draw a placeholder.
  return shown === wanted || (!wanted && editor.querySelector("[class*=placeholder]") !== null);
}

const WITH_CENTS = /^\D*\d{1,3}(?:[.,'\s]?\d{3})*[.,]\d{1,2}\D*$/;

function amountOf(text: string): number {
  const digits = text.replace(/[^\d.,-]/g, "");
  return Number(
    WITH_CENTS.test(text) ? digits.replace(/[.,](?!\d{1,2}\D*$)/g, "").replace(",", ".") : digits.replace(/[.,]/g, ""),
  );
}

/** A mask adds punctuation, a prefix or decimals, and may change letter case. It drops nothing that was typed. */
function isFormatted(value: string, text: string): boolean {
  const bare = (from: string): string => from.replace(/[^\p{L}\p{N}]/gu, "").toLowerCase();
  if (!bare(text)) return text === "" && !/[\p{L}1-9]/u.test(value.replace(/^\+\d+/, ""));
  const number = (from: string): number => Number(from.replace(/[^\d.-]/g, ""));
  if (/^-?\d+\.\d+$|^-\d+$/.test(text)) return number(value) === Number(text);
  // 12,50 is not 1250, though the digits are the same.
  if (!/\p{L}/u.test(text) && (WITH_CENTS.test(text) || WITH_CENTS.test(value)))
    return amountOf(value) === amountOf(text);
  const withoutAdditions = value.replace(/^\+\d{1,3}[ (]/, "").replace(/\.0+$/, "");
  return bare(value) === bare(text) || bare(withoutAdditions) === bare(text);
}

export function holds(node: number, text: string): boolean {
  const element = elementOf(node);
  const isHeld = fieldHolds(element, text);
  if (isHeld) noteTyped(element);
  return isHeld;
}

/** Leaving a field is what makes a page validate it and fire change. */
export function leaveIfHolds(node: number, text: string): boolean {
  const isHeld = holds(node, text);
  if (isHeld) moveFocus(undefined);
  return isHeld;
}

/** A field with suggestions may complete what was typed, and selects what it added. */
function isCompleted({ value, selectionStart, selectionEnd }: HTMLInputElement, text: string): boolean {
  const isRestSelected = text !== "" && selectionStart === text.length && selectionEnd === value.length;
  return isRestSelected && value.toLowerCase().startsWith(text.toLowerCase());
}

function fieldHolds(element: Element, text: string): boolean {
  if (!isTextInput(element)) return editorHolds(element, text);
  // Spares the second look before a submit the page's layout.
  if (element.value === text && isAsTyped(element)) return true;
  const sight = new Sight();
  secretKindOfField(sight.of(element));
  const value = (text.length > 1 ? codeAround(sight, element) : undefined) ?? element.value;
  if (value === text.replace(/\r\n?/g, "\n")) return true;
  return element instanceof HTMLInputElement && (isFormatted(value, text) || isCompleted(element, text));
}

export function announceValue(element: Element): void {
  fire(element, "input");
  fire(element, "change");
}

/** Set from this world, a value bypasses the setter by which React would take it for its own. */
export function setValue(node: number, value: string): boolean {
  const input = elementOf(node) as HTMLInputElement;
  requireUsable(input);
  const wanted = value.trim();
  const trial = input.cloneNode() as HTMLInputElement;
  trial.value = wanted;
  const isSame =
    input.type === "range"
      ? Number(trial.value) === Number(wanted)
      : trial.value.toLowerCase() === wanted.toLowerCase();
  if (!isSame && !(input.type === "datetime-local" && trial.value)) {
    throw new Failure(
      "bad_value",
      `that ${input.type} field does not take this value. It takes ${VALUE_FORMATS[input.type]}.`,
    );
  }
  moveFocus(input);
  input.value = wanted;
  announceValue(input);
  return input.value === trial.value;
}

export function sliderValue(node: number): number {
  const slider = elementOf(node);
  moveFocus(slider);
  return Number(slider.ariaValueNow);
}

/** What a copy would take: visible text only, and never a secret. */
export function selectedText(): string {
  const sight = new Sight();
  const refusal = new Failure("secret_refused", "the selection holds a secret, which an agent may not copy or drag.");
  const focused = focusedElement();
  if (focused && isEditable(focused) && secretKindOfField(sight.of(focused))) throw refusal;
  if (isTextInput(focused)) {
    if (partOf(sight, focused).value !== (rawValueOf(focused) || undefined) && focused.value) throw refusal;
    return focused.value.slice(focused.selectionStart ?? 0, focused.selectionEnd ?? undefined);
  }
  const selection = getSelection();
  let text = "";
  sight.walk(
    sight.root,
    (seen) => {
      if (seen.isBlock && text && !text.endsWith("\n")) text += "\n";
      return true;
    },
    (piece) => {
      if (!selection || selection.isCollapsed || !selection.containsNode(piece.node, true)) return;
      const shown = shownText(sight, piece);
      if (sight.secretRanges.some((range) => range.text === piece)) throw refusal;
      const { startContainer, startOffset, endContainer, endOffset } = selection.getRangeAt(0);
      text += shown.slice(
        startContainer === piece.node ? startOffset : 0,
        endContainer === piece.node ? endOffset : undefined,
      );
    },
  );
  return text.trim();
}

/** A drag carries its element's text, or else the selection, to wherever it ends. */
export function requireNoSecret(node: number): void {
  const sight = new Sight();
  const parts = new Outliner(sight).run(sight.of(elementOf(node)), true).flatMap((block) => block.parts);
  const isSecret = parts.some(
    ({ text = "", value = "", states }) => (text + value).includes(SECRET_START) || states?.includes("redacted"),
  );
  if (isSecret)
    throw new Failure("secret_refused", "that element holds a secret, which an agent may not copy or drag.");
  if (!getSelection()?.isCollapsed) selectedText();
}

export function secretOf(handle: Handle): string {
  const sight = new Sight();
  const element = verified(sight, handle);
  const secret =
    entryOf(handle.node).secret ??
    (isEditable(element) && secretKindOfField(sight.of(element)) ? rawValueOf(element) : "");
  if (secret) return secret;
  throw new Failure(
    "wrong_target",
    "there is no secret behind that ref. Use the ref that follows a [redacted] placeholder.",
  );
}
