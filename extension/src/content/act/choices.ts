// Whether a dropdown that the page draws itself still holds a choice. It has no value, so what it shows must tell.

import { collapse } from "../../shared/text";
import { ancestry, closest } from "../dom";
import { elementOf } from "../nodes";

const FIELDS = "input:not([type=hidden], [aria-hidden=true]), select, textarea, [role=combobox], [aria-haspopup]";
const LISTS = "[role=option], [role^=menuitem], [role=treeitem]";
const DEEPEST_WRAPPING = 5;

interface Choice {
  option: Element;
  label: string;
  rivals: string[];
  wasSelected: boolean;
  /** What the dropdown showed while it was open, which may be the typed filter. */
  whileOpen: string;
  wasShown?: boolean;
}

const untouched = new WeakMap<Element, string>();
const choices = new WeakMap<Element, Choice>();

/** Many show their choice beside the element that takes the focus. */
function wrapperOf(control: Element): Element {
  const isOther = (field: Element): boolean =>
    !field.contains(control) && !control.contains(field) && field.checkVisibility();
  const around = [...ancestry(control)].slice(0, DEEPEST_WRAPPING);
  const isOwn = (element: Element): boolean =>
    !["form", "body", "html"].includes(element.localName) && ![...element.querySelectorAll(FIELDS)].some(isOther);
  return around.findLast(isOwn) ?? control;
}

function shownBy(control: Element): string {
  const wrapper = wrapperOf(control);
  const inputs = control instanceof HTMLInputElement ? [control] : [...control.querySelectorAll("input")];
  const pieces = inputs.map(({ value }) => value);
  for (const walker = document.createTreeWalker(wrapper, NodeFilter.SHOW_TEXT); walker.nextNode(); ) {
    const { parentElement, textContent } = walker.currentNode;
    if (parentElement?.checkVisibility() && !closest(parentElement, LISTS)) pieces.push(textContent ?? "");
  }
  return wordsOf(pieces.join(" "));
}

/** With a space on each side of each word, so that a search finds whole words only. */
function wordsOf(text: string): string {
  return ` ${collapse(text.toLowerCase().replace(/[\p{P}\p{Z}]/gu, " "))} `;
}

export function noteUntouched(control: Element): void {
  untouched.set(control, shownBy(control));
}

export function noteChoice(
  control: Element,
  option: Element,
  labels: Map<Element, string>,
  wasSelected: boolean,
): void {
  const label = wordsOf(labels.get(option) ?? "");
  const rivals = [...labels.values()].map(wordsOf).filter((other) => other !== label && other.trim());
  choices.set(control, { option, label, rivals, wasSelected, whileOpen: shownBy(control) });
}

export function holdsChoice(node: number): boolean {
  const control = elementOf(node);
  const choice = choices.get(control);
  if (!choice) return true;
  const { option, label, rivals } = choice;
  const [before = "", shown] = [untouched.get(control), shownBy(control)];
  const longer = rivals.filter((rival) => rival.includes(label));
  if (longer.reduce((rest, rival) => rest.replaceAll(rival, " "), shown).includes(label)) {
    choice.wasShown ||= shown !== choice.whileOpen;
    return true;
  }
  if (option.isConnected && (option.ariaSelected === "true" || option.ariaChecked === "true")) return true;
  if (choice.wasShown) return false;
  // It shows a choice in other words, such as a code or a count.
  if (shown === before) return choice.wasSelected;
  return !rivals.some((rival) => shown.includes(rival) && !before.includes(rival));
}
