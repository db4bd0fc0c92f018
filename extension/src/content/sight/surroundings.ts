// The words near a run of text, which tell a token from a commit hash of the same shape.

import { isFiller } from "../../secrets/naming";
import type { Near } from "../../secrets/surroundings";
import { speaksOf } from "../../secrets/topics";
import { collapse } from "../../shared/text";
import { parentOf, referenced } from "../dom";
import { attributeOf, dataOf, isElement, nextSiblingOf, nodeTypeOf, previousSiblingOf, tagOf } from "../native";
import { oncePerSight } from "./lookups";
import { Seen, SeenText, type Sight } from "./sight";

const { TEXT_NODE } = Node;
export const NEAR_BLOCKS = 4;
const LINES_PER_BLOCK = 3;
const LONGEST_LINE = 300;
const MOST_STEPS = 150;
const NODES_PER_LINE = 20;
const MOST_COLUMNS = 60;
const CELL_ROLES = ["cell", "gridcell"];
const TABLE_ROLES = ["table", "grid", "treegrid"];
const COMMIT_LINK = /\/(?:commits?|tree|blob|compare)\//;
const HEADING = /^(?:h[1-6]|legend|caption)$/;
const WITHOUT_WORDS = /^(?:svg|button|select)$/;
const LABEL = /^(?:td|th|dt|label|input)$/;
/** No heading stands among these, so the search need not go through a long list of them. */
const ITEM = /^(?:tr|td|li)$/;

/** In a form of names and values, one field holds the name of the next. Any other field ends the label before it. */
function lineOfField({ value, type }: HTMLInputElement | HTMLTextAreaElement): string {
  return type !== "password" && /^[\w. -]{1,80}$/.test(value) ? value : "field";
}

/** The first or the last few lines of an element, from that end on, without reading all of a large one. */
export function linesOf(root: Seen, end: "first" | "last", count: number): string[] {
  const { sight } = root;
  const lines: string[] = [];
  let line = "";
  let owner: Seen | undefined;
  const endLine = (): void => {
    const text = collapse(line);
    if (text) lines.push(end === "first" ? text.slice(0, LONGEST_LINE) : text.slice(-LONGEST_LINE));
    line = "";
  };
  const add = (text: string): void => {
    line = end === "first" ? `${line} ${text.slice(0, 2 * LONGEST_LINE)}` : `${text.slice(-2 * LONGEST_LINE)} ${line}`;
  };
  const most = count * NODES_PER_LINE;
  const stack: Array<Seen | SeenText> = [root];
  for (let nodes = 0, item = stack.pop(); item && nodes < most && lines.length < count; nodes++, item = stack.pop()) {
    if (item instanceof SeenText) {
      if (item.parent.runOwner !== owner) endLine();
      owner = item.parent.runOwner;
      add(item.raw);
    } else if (item.rendered && item.isTextInput) {
      endLine();
      lines.push(lineOfField(item.element as HTMLInputElement));
    } else if (item.tag === "br") {
      endLine();
    } else if (item.rendered && item.tag === "img") {
      // A card's face may have only its issuer's logo. Any other picture would part a label from its value.
      if (speaksOf(item.attribute("alt")?.slice(0, 80) ?? "", "payment card")) add("card");
    } else if (item.rendered && !WITHOUT_WORDS.test(item.tag)) {
      const children = sight.childrenOf(item);
      stack.push(...(end === "first" ? children.slice(0, most).reverse() : children.slice(-most)));
    }
  }
  endLine();
  return lines.slice(0, count);
}

const headOf = oncePerSight((seen: Seen) => linesOf(seen, "first", LINES_PER_BLOCK).join(" "));
const tailOf = oncePerSight((seen: Seen) => linesOf(seen, "last", LINES_PER_BLOCK));

function around(seen: Seen, tag: string, roles: string[] = []): Seen | undefined {
  let at: Seen | undefined = seen;
  while (at && at.tag !== tag && !roles.includes(at.attribute("role") ?? "")) at = at.parent;
  return at;
}

/** A table that lays a page out has no row of heads. */
const headersOf = oncePerSight(({ sight, element }: Seen): string[] => {
  if (!(element instanceof HTMLTableElement)) {
    const heads = element.querySelector("[role=columnheader]")?.parentElement?.children ?? [];
    return Array.from(heads, (head) => headOf(sight, sight.of(head)));
  }
  const cells = [...(element.rows[0]?.cells ?? [])];
  const hasHeads = cells.every((cell) => cell.localName === "th") || element.tHead !== null;
  if (!hasHeads && (cells.length < 3 || element.rows.length < 2)) return [];
  return cells.map((cell) => headOf(sight, sight.of(cell)));
});

const firstRowOf = oncePerSight(({ element }: Seen) =>
  element instanceof HTMLTableElement ? element.rows[0] : undefined,
);
const cellsOf = oncePerSight((row: Seen) => row.sight.childrenOf(row).filter((child) => child instanceof Seen));

interface Cell {
  cell: Seen;
  table: Seen;
  header: string;
  /** The row's cells up to this one. */
  before: Seen[];
}

/** The cell that a block is in, if its column has a head. */
export function cellUnderHead(block: Seen): Cell | undefined {
  const { sight } = block;
  const cell = around(block, "td", CELL_ROLES);
  const table = cell && around(cell, "table", TABLE_ROLES);
  const headers = table ? headersOf(sight, table) : [];
  if (!cell?.parent || !table || headers.length === 0 || cell.parent.element === firstRowOf(sight, table))
    return undefined;
  const cells = cellsOf(sight, cell.parent).slice(0, MOST_COLUMNS);
  const column = cells.indexOf(cell);
  const header = headers[column];
  return header ? { cell, table, header, before: cells.slice(0, column) } : undefined;
}

function ownNames(seen: Seen): string[] {
  const { sight, element } = seen;
  const isCommit = COMMIT_LINK.test(around(seen, "a")?.attribute("href") ?? "");
  const labels = seen.attribute("aria-labelledby") ? referenced(element, "aria-labelledby") : [];
  return [
    isCommit && "commit",
    seen.attribute("aria-label"),
    seen.attribute("id"),
    ...labels.map((label) => headOf(sight, sight.of(label))),
  ].filter((name) => typeof name === "string");
}

function isHeading(node: Node | null): boolean {
  return isElement(node) && (HEADING.test(tagOf(node)) || attributeOf(node, "role") === "heading");
}

function hasTag(node: Node | null, tags: RegExp): boolean {
  return isElement(node) && tags.test(tagOf(node));
}

function textIn(node: Node | null): string {
  return node && nodeTypeOf(node) === TEXT_NODE ? dataOf(node as Text) : "";
}

interface Way {
  heading?: Element;
  steps: number;
}

/** The way back from each node that a search has passed, since the lines of a long list all take the same. */
const waysBack = oncePerSight((_: Document) => new Map<Node, Way>());

function headingBefore(sight: Sight, start: Node): Element | undefined {
  const ways = waysBack(sight, document);
  const passed: Node[] = [];
  let way = ways.get(start);
  // No limit here: a search that gave up would hide a heading from the nodes nearer to it.
  for (let at: Node | undefined = start; at && !way; ) {
    passed.push(at);
    const previous: Node | null = hasTag(at, ITEM) ? null : previousSiblingOf(at);
    at = previous ?? parentOf(at);
    way = isHeading(previous) ? { heading: previous as Element, steps: 0 } : at && ways.get(at);
  }
  const { heading, steps } = way ?? { steps: 0 };
  for (const [i, node] of passed.entries()) ways.set(node, { heading, steps: steps + passed.length - i });
  return steps + passed.length <= MOST_STEPS ? heading : undefined;
}

function* blocksBefore(sight: Sight, block: Node, within?: Node): Generator<Near, undefined> {
  let blocks = 0;
  let at: Node | undefined = block;
  for (let steps = 0; at && at !== within && blocks < NEAR_BLOCKS && steps < MOST_STEPS; steps++) {
    const previous: Node | null = previousSiblingOf(at);
    if (isHeading(previous)) {
      yield { text: headOf(sight, sight.of(previous as Element)), place: "above" };
      return;
    }
    at = previous ?? parentOf(at);
    const text = isElement(previous)
      ? tailOf(sight, sight.of(previous)).join("\n")
      : collapse(textIn(previous).slice(-LONGEST_LINE));
    if (!text) continue;
    blocks++;
    yield { text, place: blocks === 1 && hasTag(previous, LABEL) ? "label" : "before" };
  }
  const heading = at && !within ? headingBefore(sight, at) : undefined;
  if (heading) yield { text: headOf(sight, sight.of(heading)), place: "above" };
}

function blockAfter(sight: Sight, block: Node): string {
  let at: Node | undefined = block;
  for (let steps = 0; at && steps < 20; steps++) {
    const next: Node | null = nextSiblingOf(at);
    at = next ?? parentOf(at);
    if (isHeading(next)) break;
    const text = isElement(next) ? headOf(sight, sight.of(next)) : textIn(next).trim();
    if (text) return text;
  }
  return "";
}

const aboveTable = oncePerSight(({ sight, element }: Seen) =>
  Array.from(blocksBefore(sight, element), ({ text }): Near => ({ text, place: "above" })),
);

/** The other rows of such a table hold other things, and are not read. */
function* aroundCell({ cell, table, header, before }: Cell, start: Node): Generator<Near, undefined> {
  const { sight } = cell;
  const [first] = before;
  yield { text: header, place: first ? "own" : "label" };
  if (first && isFiller(header)) yield { text: headOf(sight, first), place: "own" };
  yield* blocksBefore(sight, start, cell.element);
  for (const other of new Set([...before.slice(-1), ...before.slice(0, 1)]))
    yield { text: tailOf(sight, other).join("\n"), place: "label" };
  yield* aboveTable(sight, table);
}

const titleOf = oncePerSight((page: Document) => page.title);

/** Nearest first: what the elements call themselves, the column, the blocks around, the heading and the title. */
export function* surroundingsOf(
  sight: Sight,
  block: Element,
  texts: SeenText[] = [],
  name = "",
): Generator<Near, undefined> {
  if (name) yield { text: name, place: "own" };
  const own = sight.of(block);
  for (const seen of new Set([...texts.slice(0, 8).map((text) => text.parent), own])) {
    for (const text of ownNames(seen)) yield { text, place: "own" };
  }
  const start = texts[0]?.node ?? block;
  const cell = cellUnderHead(own);
  if (cell) {
    yield* aroundCell(cell, start);
  } else {
    yield* blocksBefore(sight, start);
    yield { text: blockAfter(sight, texts.at(-1)?.node ?? block), place: "after" };
  }
  yield { text: titleOf(sight, document), place: "above" };
}
