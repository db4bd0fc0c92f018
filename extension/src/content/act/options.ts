// Choosing among options, in a native select or in a list that the page draws itself.

import { Failure } from "../../shared/failure";
import type { FrameCalls } from "../../shared/frame-calls";
import { collapse, quote } from "../../shared/text";
import { isWithin, queryAll, referenced } from "../dom";
import { moveFocus } from "../emulate/focus";
import { matches } from "../native";
import { elementOf } from "../nodes";
import { optionLabel } from "../read/control";
import { nameOf } from "../read/name";
import { dropdownOf, noteClicked } from "../read/open-dropdown";
import { Outliner, partOf } from "../read/outline";
import { redactString } from "../sight/secret-text";
import { Sight } from "../sight/sight";
import { isBoxVisible } from "../sight/visibility";
import { requireEnabled } from "./aim";
import { noteChoice } from "./choices";
import { announceValue } from "./fields";
import { scrollerOf, scrollWithin } from "./scroll";
import { finishTransitions } from "./settle";

const OPTIONS = "[role=option], [role^=menuitem], [role=treeitem]";
const OPTIONS_NAMED = 30;

interface Option<E extends Element> {
  element: E;
  /** Empty for an option that a person cannot see. */
  label: string;
  /** What else it may be called: its value, or the text that it shows in place of its name. */
  aliases: Array<string | null>;
}

/** The best kind of match decides: the label, the value, either in any letter case, then a part of one label. */
function choose<E extends Element>(options: Array<Option<E>>, wanted: string, whole = false): E {
  const folded = collapse(wanted).toLowerCase();
  const exact =
    options.find(({ label }) => label && label === collapse(wanted)) ??
    options.find(({ aliases }) => aliases.includes(wanted)) ??
    options.find(({ label }) => label && label.toLowerCase() === folded);
  const partial = options.filter(({ label }) => folded && label.toLowerCase().includes(folded));
  const chosen = exact ?? (partial.length === 1 && !whole ? partial[0] : undefined);
  if (chosen) return chosen.element;
  const named = (partial.length > 0 ? partial : options).filter(({ label }) => label).slice(0, OPTIONS_NAMED);
  if (named.length === 0) throw new Failure("no_option", "the list shows no options.");
  const shown = [{ parts: [{ text: named.map(({ label }) => quote(label)).join(", ") }] }];
  if (partial.length > 1) throw new Failure("ambiguous", "several options match. Name one in full:", shown);
  throw new Failure("no_option", "there is no such option. There are:", shown);
}

/** The node is a select, or the very option to choose in one. */
function selectOf(node: number): HTMLSelectElement {
  return dropdownOf(elementOf(node)) ?? (elementOf(node) as HTMLSelectElement);
}

function nativeOptions(node: number, values: string[]): HTMLOptionElement[] {
  const select = selectOf(node);
  requireEnabled(select);
  if (select !== elementOf(node)) return [elementOf(node) as HTMLOptionElement];
  if (values.length !== 1 && !select.multiple)
    throw new Failure("bad_arguments", "that dropdown takes exactly one value.");
  const isShown = !partOf(new Sight(), select).states?.includes("hidden");
  const options = [...select.options].map((element) => ({
    element,
    label: isShown && !element.hidden ? optionLabel(element) : "",
    aliases: [element.value, optionLabel(element)],
  }));
  const chosen = values.map((value) => choose(options, value));
  chosen.forEach(requireEnabled);
  return chosen;
}

export function labelsOfOptions(node: number, values: string[]): string[] {
  return nativeOptions(node, values).map(optionLabel);
}

export function selectOptions(node: number, values: string[]): boolean {
  const select = selectOf(node);
  const chosen = nativeOptions(node, values);
  noteClicked(undefined);
  moveFocus(select);
  for (const option of select.options) option.selected = chosen.includes(option);
  announceValue(select);
  return (
    !select.isConnected || chosen.every(({ value }) => [...select.selectedOptions].some((now) => now.value === value))
  );
}

export function staysOpen(opener: number, option: number): boolean {
  return elementOf(opener).ariaExpanded === "true" && isBoxVisible(new Sight().of(elementOf(option)));
}

/**
 * Where the option is not drawn yet, as in a virtual list, the list moves on before the next try.
 * `whole` is for text that may stand by itself, and takes no near match.
 */
export function findOption(opener: number, value: string, whole: boolean): ReturnType<FrameCalls["findOption"]> {
  finishTransitions();
  const sight = new Sight();
  const control = elementOf(opener);
  const lists = [control, ...referenced(control, "aria-controls"), ...referenced(control, "aria-owns")];
  const visible = queryAll(OPTIONS).filter((element) => isBoxVisible(sight.of(element)));
  const own = visible.filter((element) => lists.some((list) => isWithin(element, list)));
  // Without a declared list, only a floating one can be this control's.
  const floating = (element: Element): boolean =>
    !element.closest("[role=tree], [role=menubar]") && (!whole || element.role === "option");
  // A list without roles offers whatever can be clicked in it.
  const clickable = (): Element[] =>
    lists
      .flatMap((list) => new Outliner(sight).run(sight.of(list)))
      .flatMap((block) => block.parts)
      .flatMap(({ node, role }) => (node && (role === "link" || role === "clickable") ? elementOf(node) : []))
      .filter((element) => element !== control);
  const declared = own.length > 0 ? own : visible.filter(floating);
  const options = (declared.length > 0 ? declared : [...new Set(clickable())]).map((element) => ({
    element,
    label: nameOf(sight, sight.of(element), true),
    aliases: [element.getAttribute("data-value"), redactString(element, collapse(element.textContent ?? ""))],
  }));
  try {
    const chosen = choose(options, value, whole);
    const selected = matches(chosen, "[aria-selected=true], [aria-checked=true], .checked");
    noteChoice(control, chosen, new Map(options.map(({ element, label }) => [element, label])), selected);
    return {
      node: partOf(sight, chosen).node ?? 0,
      selected,
      toggles: matches(chosen, "[aria-multiselectable=true] *, [role=menuitemcheckbox], .checked"),
    };
  } catch (failure) {
    const scroller = options[0] && scrollerOf(options[0].element, false);
    if (scroller && scroller !== document.scrollingElement) scrollWithin(scroller, "down");
    throw failure;
  }
}
