// Finds the rows and cells of a table or grid, which pages also make of several tables.

import { ancestry, closest, parentOf, queryAll } from "../dom";
import { attributeOf, childElementsOf, closestInScope, matches, type Rect, rectOf } from "../native";
import { Seen } from "../sight/sight";
import { boxOf, type DrawnRow, isDrawn } from "./source";

export const TABLE = "table, [role=table], [role=grid], [role=treegrid]";
const ROW = "tr, [role=row]";
const CELL = "td, th, [role=cell], [role=gridcell], [role=columnheader], [role=rowheader]";
const COLUMN_HEADER = "th:not([scope=row], [role=rowheader]), [role=columnheader]";
const NEAREST_ANCESTORS = 5;
/** In pixels, between the tables that make one. */
const WIDEST_SEAM = 4;
const TALLEST_SEAM = 20;

/** Without those of a table within one of its cells. */
export function rowElementsOf(table: Element): Element[] {
  const light = [...table.querySelectorAll(ROW)];
  const rows = light.length > 0 ? light : queryAll(ROW, table);
  if (!table.querySelector(`:scope :is(${ROW}) :is(${ROW})`)) return rows;
  return rows.filter((row) => {
    const outer = row.parentElement && closestInScope(row.parentElement, ROW);
    return !outer || !table.contains(outer);
  });
}

/** A grid may keep its header and its body in a table each. */
export function wholeTableOf(table: Element): Element {
  const outer = closest(parentOf(table), `${TABLE}, ${ROW}`);
  return outer && !matches(outer, ROW) ? outer : table;
}

export function cellsOf(row: Seen): Seen[] {
  const children = (parent: Seen): Seen[] =>
    row.sight.childrenOf(parent).filter((child): child is Seen => child instanceof Seen && child.rendered);
  const within = (parent: Seen): Seen[] =>
    children(parent).flatMap((child) => (matches(child.element, CELL) ? [child] : within(child)));
  const cells = within(row);
  return cells.length > 0 ? cells : children(row);
}

export function isFooter(row: Element): boolean {
  return row.parentElement?.localName === "tfoot";
}

export function looksLikeHeader(row: Element): boolean {
  if (row.parentElement?.localName === "thead") return true;
  const cells = [...row.querySelectorAll(CELL)];
  const isHeader = (cell: Element): boolean => matches(cell, COLUMN_HEADER);
  return (
    cells.some(isHeader) && cells.every((cell) => isHeader(cell) || !(cell.textContent.trim() || cell.children[0]))
  );
}

function drawnRowsOf(table: Element): Element[] {
  return rowElementsOf(table).filter((row) => isDrawn(boxOf(row)));
}

/** A table that scrolls sideways is wider than what shows of it. */
function edgesOf(table: Element, outermost: Element): Pick<Rect, "left" | "right"> {
  let { left, right } = rectOf(table);
  for (const at of ancestry(table)) {
    if (at === outermost) break;
    if (getComputedStyle(at).overflowX === "visible") continue;
    left = Math.max(left, rectOf(at).left);
    right = Math.min(right, rectOf(at).right);
  }
  return { left, right };
}

function isAttached(other: Element, table: Element, around: Element): boolean {
  const [theirs, ours] = [drawnRowsOf(other), drawnRowsOf(table)];
  const [theirLast, ourLast] = [theirs.at(-1), ours.at(-1)];
  if (!theirLast || !ourLast) return false;
  const [a, b] = [edgesOf(other, around), edgesOf(table, around)];
  const overlap = Math.min(a.right, b.right) - Math.max(a.left, b.left);
  if (Math.abs(overlap) <= WIDEST_SEAM)
    return theirs.length === ours.length && Math.abs(boxOf(theirLast).top - boxOf(ourLast).top) < 2;
  const { top, bottom } = rectOf(other);
  const scrolled = ancestry(table)
    .take(NEAREST_ANCESTORS)
    .reduce((sum, at) => sum + (at.contains(other) ? 0 : at.scrollTop), 0);
  const start = rectOf(table).top + scrolled;
  const isAbove = overlap > 0 && top < start + 1 && start - bottom < TALLEST_SEAM;
  return isAbove && theirs.every(looksLikeHeader) && !ours.some(looksLikeHeader);
}

/** The table, with those beside it that hold its pinned columns and those above that hold its header. */
export function partsOfTable(table: Element): Element[] {
  const parts = [table];
  const around = [...ancestry(table).take(NEAREST_ANCESTORS + 1)].at(-1) ?? table;
  const near = [...around.querySelectorAll("table")].filter(
    (other) => !other.contains(table) && !table.contains(other),
  );
  for (const part of parts)
    parts.push(...near.filter((other) => !parts.includes(other) && isAttached(other, part, around)));
  return parts;
}

/** Joins the pieces of each row, by the page's numbers where those tell rows apart, and else by their height. */
export function joinPieces(elements: Element[]): DrawnRow[] {
  const pieces = elements
    .map((element) => ({ element, rect: boxOf(element), index: Number(attributeOf(element, "aria-rowindex")) }))
    .filter(({ rect }) => isDrawn(rect));
  const byIndex = Map.groupBy(pieces, ({ index }) => index);
  const isOneRow = (same: typeof pieces): boolean =>
    new Set(same.map(({ element }) => element.parentNode)).size === same.length;
  // Rows without a number only keep room, in a grid that numbers the others.
  const hasText = ({ element }: (typeof pieces)[number]): boolean => element.textContent.trim() !== "";
  const isNumbered = byIndex.entries().every(([index, same]) => (index > 0 ? isOneRow(same) : !same.some(hasText)));
  const groups = isNumbered ? byIndex : Map.groupBy(pieces, ({ rect }) => Math.round(rect.top) + 0.5);
  const rows: DrawnRow[] = [];
  for (const [key, same] of [...groups].sort(([a], [b]) => a - b)) {
    if (isNumbered && !(key > 0)) continue;
    // Rows of one parent that stand side by side are cards.
    for (const row of isOneRow(same) ? [same] : same.map((piece) => [piece])) {
      const [first, ...rest] = row.sort((a, b) => a.rect.left - b.rect.left);
      if (!first) continue;
      const elements: DrawnRow["elements"] = [first.element, ...rest.map(({ element }) => element)];
      rows.push({ elements, rect: first.rect, index: isNumbered ? key : undefined });
    }
  }
  return rows;
}

export function widthOf(table: Element): number {
  return Math.max(
    0,
    ...rowElementsOf(table)
      .slice(0, 3)
      .map((row) => childElementsOf(row).length),
  );
}
