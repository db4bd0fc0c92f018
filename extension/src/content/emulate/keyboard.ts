// The events of a keyboard and what a browser does on them, for a tab without trusted input.

import { type Chord, editCommandOf } from "../../shared/keys";
import { nextTask } from "../../shared/tasks";
import { announceValue } from "../act/fields";
import { scrollerOf, scrollWithin } from "../act/scroll";
import { focusedElement, isEditable, isTextInput, queryAll } from "../dom";
import { controlsOf, matches } from "../native";
import { traits } from "../platform";
import { commitValue, moveFocus } from "./focus";
import { FOCUSABLE } from "./pointer";

const ARROWS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
const SCROLLS = {
  ArrowUp: "up",
  ArrowDown: "down",
  PageUp: "up",
  PageDown: "down",
  " ": "down",
  Home: "top",
  End: "bottom",
} as const;
const LINE_PIXELS = 40;

/** An editor that cancels beforeinput makes the edit itself. */
function edit(command: string, inputType: string, data?: string): void {
  const init = { bubbles: true, cancelable: true, composed: true, inputType, data };
  if (!traits.editsWithBeforeInput && focusedElement()?.dispatchEvent(new InputEvent("beforeinput", init)) === false)
    return;
  document.execCommand(command, false, data);
}

export function insertText(text: string): void {
  edit("insertText", "insertText", text);
}

function tab(from: Element, backwards: boolean): void {
  const modal = document.querySelector(":modal") ?? undefined;
  const stops = (queryAll(FOCUSABLE, modal) as HTMLElement[])
    .filter(
      (at) =>
        at === from ||
        ((at.tabIndex >= 0 || (at.isContentEditable && !at.hasAttribute("tabindex"))) &&
          !matches(at, ":disabled, [inert] *") &&
          at.checkVisibility({ visibilityProperty: true })),
    )
    .sort((a, b) => (a.tabIndex > 0 ? a.tabIndex : 1e6) - (b.tabIndex > 0 ? b.tabIndex : 1e6));
  const at = stops.indexOf(from as HTMLElement);
  const next = stops.at(backwards ? Math.max(at, 0) - 1 : (at + 1) % stops.length);
  moveFocus(next);
  if (next instanceof HTMLInputElement && isTextInput(next)) next.select();
}

function enter(target: Element, { shiftKey, ctrlKey, metaKey }: Chord): void {
  if (matches(target, "a[href], button, summary, [type=submit], [type=button], [type=reset], [type=image]"))
    (target as HTMLElement).click();
  else if (target instanceof HTMLInputElement) {
    commitValue(target);
    const fields = [...(target.form ? controlsOf(target.form) : [])];
    const submitter = fields.find((field) => /^(?:submit|image)$/.test((field as HTMLInputElement).type));
    if (submitter) (submitter as HTMLElement).click();
    else if (fields.filter((field) => field instanceof HTMLInputElement && isTextInput(field)).length === 1)
      target.form?.requestSubmit();
  } else if (isEditable(target) && !ctrlKey && !metaKey) {
    const command = shiftKey || isTextInput(target) ? "insertLineBreak" : "insertParagraph";
    edit(command, command);
  }
}

function moveCaret(field: HTMLInputElement | HTMLTextAreaElement, { key, shiftKey }: Chord): void {
  const { value, selectionStart: start, selectionEnd: end, selectionDirection } = field;
  if (start === null || end === null) return;
  const [anchor, caret] = selectionDirection === "backward" ? [end, start] : [start, end];
  const lineStart = (at: number): number => (at > 0 ? value.lastIndexOf("\n", at - 1) + 1 : 0);
  const lineEnd = (at: number): number => (value.includes("\n", at) ? value.indexOf("\n", at) : value.length);
  const column = caret - lineStart(caret);
  const collapses = start !== end && !shiftKey;
  const places: Record<string, number> = {
    ArrowLeft: collapses ? start : caret - 1,
    ArrowRight: collapses ? end : caret + 1,
    Home: lineStart(caret),
    End: lineEnd(caret),
    ArrowUp: lineStart(caret) === 0 ? 0 : Math.min(lineStart(lineStart(caret) - 1) + column, lineStart(caret) - 1),
    ArrowDown: Math.min(lineEnd(caret) + 1 + column, lineEnd(lineEnd(caret) + 1)),
  };
  const to = Math.max(0, Math.min(places[key] ?? caret, value.length));
  const from = shiftKey ? anchor : to;
  field.setSelectionRange(Math.min(from, to), Math.max(from, to), to < from ? "backward" : "forward");
}

function navigate(target: Element, chord: Chord): void {
  const { key, shiftKey } = chord;
  const step = ARROWS[key] ?? 0;
  const isVertical = key === "ArrowUp" || key === "ArrowDown";
  if (target instanceof HTMLSelectElement && step) {
    target.selectedIndex = Math.max(0, Math.min(target.selectedIndex + step, target.length - 1));
    announceValue(target);
  } else if (
    target instanceof HTMLInputElement &&
    step &&
    (target.type === "range" || (target.type === "number" && isVertical))
  ) {
    target.stepUp(isVertical ? -step : step);
    announceValue(target);
  } else if (target instanceof HTMLInputElement && step && target.type === "radio") {
    const group = queryAll("[type=radio]:enabled").filter((radio) => (radio as HTMLInputElement).name === target.name);
    const next = group.at((group.indexOf(target) + step) % group.length) as HTMLElement;
    moveFocus(next);
    next.click();
  } else if (isTextInput(target)) moveCaret(target, chord);
  else if (isEditable(target)) {
    const unit = step ? (isVertical ? "line" : "character") : "lineboundary";
    getSelection()?.modify(shiftKey ? "extend" : "move", step > 0 || key === "End" ? "forward" : "backward", unit);
  } else if (key in SCROLLS) {
    const scroller = scrollerOf(target === document.body ? undefined : target, false);
    if (scroller) scrollWithin(scroller, SCROLLS[key as keyof typeof SCROLLS], step ? LINE_PIXELS : undefined);
  }
}

function closeTopLayer(): void {
  const layer = document.querySelector(":popover-open") ?? document.querySelector("dialog:modal");
  if (layer instanceof HTMLDialogElement && layer.open) layer.requestClose();
  else (layer as HTMLElement | null)?.hidePopover();
}

function doDefault(target: Element, chord: Chord): void {
  const command = editCommandOf(chord);
  if (command) document.execCommand(command);
  else if (chord.key === "Tab") tab(target, chord.shiftKey);
  else if (chord.key === "Enter") enter(target, chord);
  else if (chord.key === "Escape") closeTopLayer();
  else if (isEditable(target) && chord.key === "Backspace") edit("delete", "deleteContentBackward");
  else if (isEditable(target) && chord.key === "Delete") edit("forwardDelete", "deleteContentForward");
  else if (isEditable(target) && chord.text) insertText(chord.text);
  else if (chord.key in ARROWS || chord.key in SCROLLS) navigate(target, chord);
}

export async function pressKey(chord: Chord): Promise<void> {
  const target = (): Element => focusedElement() ?? document.documentElement;
  const { text, ...key } = chord;
  const send = (type: string, more?: KeyboardEventInit): boolean =>
    target().dispatchEvent(
      new KeyboardEvent(type, {
        ...key,
        which: key.keyCode,
        bubbles: true,
        cancelable: true,
        composed: true,
        view: window,
        ...more,
      }),
    );
  const charCode = text.codePointAt(0) ?? 0;
  const allowed = send("keydown") && (!text || send("keypress", { charCode, keyCode: charCode }));
  const pressed = target();
  const isActivation =
    chord.key === " " &&
    matches(pressed, "button, summary, [type=checkbox], [type=radio], [type=submit], [type=button]");
  if (allowed && !isActivation) doDefault(pressed, chord);
  // A hand lets go of Enter only once its form is on its way.
  if (chord.key === "Enter") await nextTask().then(nextTask);
  if (send("keyup") && allowed && isActivation) (pressed as HTMLElement).click();
}
