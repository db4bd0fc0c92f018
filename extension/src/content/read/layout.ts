// How the boxes of a page become lines: headings, items, rows, and what stands side by side.

import type { Block } from "../../protocol.gen";
import { matches } from "../native";
import type { Seen } from "../sight/sight";
import { isBoxVisible, isInViewport } from "../sight/visibility";
import { COLLECTION_ROLES, Collection } from "./collections";
import { type LineStyle, Lines } from "./lines";

/** Taller things that stand side by side are columns, such as a form and its sidebar. */
const TALLEST_LINE = 120;
export const PARTIAL = "partial: scroll for more";
const CELL_ROLES = new Set(["cell", "gridcell", "columnheader", "rowheader"]);
const ITEM_ROLES = new Set(["listitem", "option", "treeitem", "article"]);

export type Exit = () => void;

export class Layout {
  lines = new Lines();
  listLevel = 0;
  private cellStarts?: number[];
  private collection?: Collection;
  private readonly modalLines = new Set<Block>();

  finish(putsModalFirst: boolean): Block[] {
    const { modalLines, lines } = this;
    lines.break();
    if (modalLines.size === 0 || !putsModalFirst) return lines.blocks;
    // Nothing else can be used while a modal is open, so no budget may cut it.
    const { modal = [], rest = [] } = Object.groupBy(lines.blocks, (line) => (modalLines.has(line) ? "modal" : "rest"));
    for (const line of modal) line.inView = true;
    return [...modal, ...rest];
  }

  /** Collects what follows in lines of its own, until the function that it returns gives them. */
  setApart(style: LineStyle, isRow: boolean): () => Lines {
    const { lines: outer, cellStarts } = this;
    const inner = new Lines();
    inner.style = style;
    this.lines = inner;
    this.cellStarts = isRow ? [] : undefined;
    return () => {
      if (isRow) inner.joinRow(this.cellStarts ?? []);
      inner.break();
      this.lines = outer;
      this.cellStarts = cellStarts;
      return inner;
    };
  }

  enterInlineBox(): Exit {
    this.lines.text(" ");
    return () => this.lines.text(" ");
  }

  enterBlock(seen: Seen, role: string): Exit {
    const { lines, cellStarts, collection } = this;
    const start = lines.mark();
    const outer = lines.style;
    const own = this.styleOf(seen, role);
    if (own) lines.style = { ...outer, ...own };
    if (role === "list") this.listLevel++;
    if (CELL_ROLES.has(role)) cellStarts?.push(start);
    if (role === "row") this.cellStarts = [];
    if (COLLECTION_ROLES.has(role)) this.collection = new Collection(seen);
    else if (ITEM_ROLES.has(role)) collection?.addItem(seen);
    return () => {
      if (role === "row") lines.joinRow(this.cellStarts ?? []);
      else if (role === "heading" || (seen.isRow && lines.mark() - start > 1 && seen.rect.height <= TALLEST_LINE))
        lines.joinSince(start);
      lines.break();
      this.cellStarts = cellStarts;
      if (role === "row") this.endRow(seen, start);
      if (this.collection !== collection) this.endCollection(seen, role, start);
      this.collection = collection;
      if (own?.main && isModal(seen, role)) for (const line of lines.blocks.slice(start)) this.modalLines.add(line);
      if (role === "list") this.listLevel--;
      if (own) lines.style = outer.kind === "item" && lines.blocks.length > start ? { main: outer.main } : outer;
    };
  }

  private endRow(row: Seen, start: number): void {
    const { blocks } = this.lines;
    const line = blocks.length > start && blocks.at(-1)?.kind === "row" ? blocks.at(-1) : undefined;
    if (this.collection?.addRow(row, line) === false) blocks.length = start;
  }

  private endCollection(seen: Seen, role: string, start: number): void {
    const state = this.collection?.partialState;
    const { blocks } = this.lines;
    const first = blocks[start];
    if (!state || !first) return;
    const [own] = first.parts;
    if (own?.role === role) own.states = [...(own.states ?? []).filter((other) => other !== PARTIAL), state];
    else {
      const inView = isInViewport(seen.sight, seen.rect);
      blocks.splice(start, 0, { main: first.main, inView, parts: [{ role, states: [state] }] });
    }
  }

  private styleOf({ element, tag }: Seen, role: string): LineStyle | undefined {
    if (role === "heading") return { kind: "heading", level: Number(element.ariaLevel) || Number(tag[1]) || 2 };
    if (role === "listitem") return { kind: "item", level: this.listLevel > 1 ? this.listLevel : undefined };
    if (role === "blockquote") return { kind: "quote" };
    return role === "main" || tag === "article" || role.endsWith("dialog") ? { main: true } : undefined;
  }
}

/** Many pages do not declare it, and put the dialog in the middle of the view. */
function isModal(seen: Seen, role: string): boolean {
  if (!role.endsWith("dialog") || !isBoxVisible(seen)) return false;
  const { left, right, top, bottom } = seen.rect;
  const { width, height } = seen.sight.viewport;
  const isInTheMiddle = left < width / 2 && right > width / 2 && top < height / 2 && bottom > height / 2;
  return matches(seen.element, ":modal, [aria-modal=true]") || (isInTheMiddle && seen.style.position !== "static");
}
