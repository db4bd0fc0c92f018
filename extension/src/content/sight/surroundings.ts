// The words near a run of text, which tell a token from a commit hash of the same shape.

import { collapse } from "../../shared/text";
import { closest, parentOf, referenced } from "../dom";
import { attributeOf, closestInScope } from "../native";
import { oncePerSight } from "./lookups";
import type { Sight } from "./sight";

const NEAR_BLOCKS = 3;
const LONGEST_BLOCK = 200;
const MOST_STEPS = 150;
const HEADING = /^(?:h[1-6]|legend|caption)$/;
const WITHOUT_WORDS = /^(?:script|style|template|noscript|svg)$/;
/** No heading stands among these, so the search need not go through a long list of them. */
const ITEM = /^(?:tr|td|li)$/;

/** The start of an element's text, without reading all of a large one. */
function headOf(node: Node): string {
  const walker = document.createTreeWalker(node, NodeFilter.SHOW_TEXT);
  let text = node instanceof Text ? node.data.slice(-LONGEST_BLOCK) : "";
  for (let steps = 0; steps < 40 && text.length < LONGEST_BLOCK && walker.nextNode(); steps++) {
    text += ` ${collapse((walker.currentNode as Text).data.slice(0, LONGEST_BLOCK * 2))}`;
  }
  return collapse(text).slice(0, LONGEST_BLOCK);
}

const headersOf = oncePerSight((table: HTMLTableElement) => [...(table.rows[0]?.cells ?? [])]);
const headOfHeader = oncePerSight(headOf);

function columnHeader(sight: Sight, element: Element): string {
  const cell = closest(element, "td");
  if (!(cell instanceof HTMLTableCellElement)) return "";
  const table = cell.closest("table");
  const header = table && headersOf(sight, table)[cell.cellIndex];
  return header && header !== cell ? headOfHeader(sight, header) : "";
}

function ownLabels(element: Element): string[] {
  const isCommit = /\/(?:commits?|tree|blob|compare)\//.test(closestInScope(element, "a")?.getAttribute("href") ?? "");
  return [
    isCommit && "commit",
    attributeOf(element, "aria-label"),
    attributeOf(element, "id")
      ?.replace(/([a-z])([A-Z])/g, "$1 $2")
      .replace(/[-_]/g, " "),
    ...referenced(element, "aria-labelledby").map(headOf),
  ].filter((label) => typeof label === "string");
}

/** Nearest first: what the elements call themselves, the column, the blocks before, and the heading. */
export function* surroundingsOf(sight: Sight, block: Element, holders: Element[] = []): Generator<string, undefined> {
  for (const element of new Set([...holders.slice(0, 8), block])) yield* ownLabels(element);
  yield columnHeader(sight, block);
  let blocks = 0;
  let at: Node | undefined = block;
  for (let steps = 0; at && steps < MOST_STEPS; steps++) {
    const isPastItems: boolean = blocks >= NEAR_BLOCKS && ITEM.test((at as Element).localName);
    const previous: Node | null = isPastItems ? null : at.previousSibling;
    at = previous ?? parentOf(at);
    if (!previous || previous instanceof Comment) continue;
    const element = previous instanceof Element ? previous : undefined;
    if (element && (WITHOUT_WORDS.test(element.localName) || element.hasAttribute("hidden"))) continue;
    const isHeading = element && (HEADING.test(element.localName) || element.role === "heading");
    const text = isHeading || blocks < NEAR_BLOCKS ? headOf(previous) : "";
    if (text) blocks++;
    yield text;
    if (isHeading) break;
  }
}
