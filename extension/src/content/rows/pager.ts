// Finds the control that turns the page.

import type { Pager, Target } from "../../protocol.gen";
import { Failure } from "../../shared/failure";
import { hashOf, shorten, withoutClocks } from "../../shared/text";
import { ancestry, closest, isWithin, queryAll } from "../dom";
import { attributeOf, tagOf } from "../native";
import { connectedElementOf } from "../nodes";
import { isDisabled } from "../read/control";
import { partOf } from "../read/outline";
import { elementsMatching, showInContext, verified } from "../read/target";
import { Sight } from "../sight/sight";
import { isBoxVisible } from "../sight/visibility";
import { labelOf } from "./cell";

const LONGEST_AROUND = 300;
const MOST_SHOWN = 8;
const DISABLED_CLASS = /(?:^|[\s_-])disabled(?!\S)/i;

/** The same for the control on every page, though a count in its words may differ. */
function likenessOf(sight: Sight, element: Element): string {
  const { text, icon } = partOf(sight, element);
  const picture = element.querySelector("path")?.getAttribute("d") ?? element.firstElementChild?.getAttribute("class");
  return `${tagOf(element)} ${hashOf(text?.replace(/\d+/g, "0") ?? `${icon}${picture}`)}`;
}

function candidatesOf(sight: Sight, target: Target | undefined, like = ""): Element[] {
  if (target?.node !== undefined) return [verified(sight, { node: target.node, name: target.name })];
  if (target) return elementsMatching(sight, target);
  const ofItsTag = queryAll(CSS.escape(like.split(" ")[0] || "a"));
  return ofItsTag.filter((element) => sight.of(element).rendered && likenessOf(sight, element) === like);
}

/** Many pages have a pager above the rows and one below, and some have one for each of their tables. */
function nearestTo(rows: Element | undefined, candidates: Element[]): Element[] {
  for (const around of candidates.length > 1 ? ancestry(rows) : []) {
    const near = candidates.filter((candidate) => isWithin(candidate, around));
    if (near.length > 0) return near;
  }
  return candidates;
}

function looksDisabled(sight: Sight, control: Element): boolean {
  const isMarked = (at: Element): boolean =>
    at.hasAttribute("disabled") || DISABLED_CLASS.test(attributeOf(at, "class") ?? "");
  const button = closest(control, "a, button") ?? control;
  return (
    isDisabled(button) || ancestry(button).take(2).some(isMarked) || sight.of(button).style.pointerEvents === "none"
  );
}

function textAround(sight: Sight, control: Element, rows: Element | undefined): string {
  const isApart = (at: Element): boolean => !isWithin(rows, at) && at.textContent.length < 10 * LONGEST_AROUND;
  const around = [...ancestry(control).take(4)].findLast(isApart) ?? control;
  const current = around.querySelector("[aria-current], .active, .current");
  const text = [current, around].map((element) => (element ? labelOf(sight.of(element)) : "")).join(" ");
  return shorten(withoutClocks(text), LONGEST_AROUND);
}

export function findPager(
  rows: Element | undefined,
  target: Target | undefined,
  like: string | undefined,
  earlier?: Pager,
): Pager {
  const sight = new Sight();
  const shows = (element: Element): boolean => isBoxVisible(sight.of(element));
  // A search of the whole page for each "Load more" would take longer as the list grows.
  const same = connectedElementOf(earlier?.control?.node ?? 0);
  const isStillIt = same && shows(same) && likenessOf(sight, same) === earlier?.like;
  const shown = isStillIt ? [same] : candidatesOf(sight, target, like).filter(shows);
  const near = nearestTo(rows, shown);
  const [control] = near;
  if (!control) return {};
  const meanings = new Set(near.map((each) => `${likenessOf(sight, each)} ${attributeOf(each, "href")}`));
  if (meanings.size > 1 || near.length > 2) {
    const matches = near.slice(0, MOST_SHOWN).flatMap((each) => showInContext(sight, each));
    throw new Failure("ambiguous", `${near.length} elements match next. Use one's ref:`, matches);
  }
  const { node, text } = partOf(sight, control);
  return {
    control: { node, name: text },
    isDisabled: looksDisabled(sight, control),
    like: likenessOf(sight, control),
    around: textAround(sight, control, rows),
  };
}
