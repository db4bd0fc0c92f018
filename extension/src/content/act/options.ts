// Choosing among options, in a native select or in a list that the page draws itself.

import { Failure } from "../../shared/failure";
import { collapse, quote } from "../../shared/text";
import { isWithin, queryAll, referenced } from "../dom";
import { moveFocus } from "../emulate/focus";
import { elementOf } from "../nodes";
import { optionLabel } from "../read/control";
import { nameOf } from "../read/name";
import { Outliner, partOf } from "../read/outline";
import { Sight } from "../sight/sight";
import { isBoxVisible } from "../sight/visibility";
import { requireEnabled } from "./aim";
import { announceValue } from "./fields";
import { scrollerOf, scrollWithin } from "./scroll";
import { finishTransitions } from "./settle";

const OPTIONS = "[role=option], [role^=menuitem], [role=treeitem]";
const OPTIONS_NAMED = 30;

interface Option<E extends Element> {
  element: E;
  label: string;
  value: string | null;
}

/** The best kind of match decides: the label, the value, either in any letter case, then a part of one label. */
function choose<E extends Element>(options: Array<Option<E>>, wanted: string): E {
  const folded = collapse(wanted).toLowerCase();
  const exact =
    options.find(({ label }) => label === collapse(wanted)) ??
    options.find(({ value }) => value === wanted) ??
    options.find(({ label }) => label.toLowerCase() === folded);
  const partial = options.filter(({ label }) => folded && label.toLowerCase().includes(folded));
  const chosen = exact ?? (partial.length === 1 ? partial[0] : undefined);
  if (chosen) return chosen.element;
  const named = (partial.length > 0 ? partial : options).slice(0, OPTIONS_NAMED).map(({ label }) => quote(label));
  if (partial.length > 1)
    throw new Failure("ambiguous", `several options match: ${named.join(", ")}. Name one in full.`);
  throw new Failure(
    "no_option",
    named.length > 0 ? `there is no such option. There are: ${named.join(", ")}.` : "the list shows no options.",
  );
}

function nativeOptions(node: number, values: string[]): HTMLOptionElement[] {
  const select = elementOf(node) as HTMLSelectElement;
  requireEnabled(select);
  if (values.length !== 1 && !select.multiple)
    throw new Failure("bad_arguments", "that dropdown takes exactly one value.");
  const options = [...select.options].map((element) => ({
    element,
    label: optionLabel(element),
    value: element.value,
  }));
  const chosen = values.map((value) => choose(options, value));
  chosen.forEach(requireEnabled);
  return chosen;
}

export function labelsOfOptions(node: number, values: string[]): string[] {
  return nativeOptions(node, values).map(optionLabel);
}

export function selectOptions(node: number, values: string[]): void {
  const select = elementOf(node) as HTMLSelectElement;
  const chosen = nativeOptions(node, values);
  moveFocus(select);
  for (const option of select.options) option.selected = chosen.includes(option);
  announceValue(select);
}

/** Where the option is not drawn yet, as in a virtual list, the list moves on before the next try. */
export function findOption(opener: number, value: string): { node: number; selected: boolean } {
  finishTransitions();
  const sight = new Sight();
  const control = elementOf(opener);
  const lists = [control, ...referenced(control, "aria-controls"), ...referenced(control, "aria-owns")];
  const visible = queryAll(OPTIONS).filter((element) => isBoxVisible(sight.of(element)));
  const own = visible.filter((element) => lists.some((list) => isWithin(element, list)));
  // Without a declared list, only a floating one can be this control's.
  const floating = (element: Element): boolean => !element.closest("[role=tree], [role=menubar]");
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
    value: element.getAttribute("data-value"),
  }));
  try {
    const chosen = choose(options, value);
    return {
      node: partOf(sight, chosen).node ?? 0,
      selected: chosen.matches("[aria-selected=true], [aria-checked=true]"),
    };
  } catch (failure) {
    const scroller = options[0] && scrollerOf(options[0].element, false);
    if (scroller && scroller !== document.scrollingElement) scrollWithin(scroller, "down");
    throw failure;
  }
}
