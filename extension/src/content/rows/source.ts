// What a table and a list have in common, for the code that scrolls through either.

import type { Column } from "../../protocol.gen";
import { childElementsOf, type Rect, rectOf } from "../native";
import type { Sight } from "../sight/sight";
import type { Cell } from "./cell";

const DRAWS_ITSELF = "slot, input, select, textarea, a, img, :not(:defined)";

/** A row as it is drawn now. Pinned columns make it several elements. */
export interface DrawnRow {
  elements: [Element, ...Element[]];
  rect: Rect;
  /** The page's own number for it. */
  index?: number;
}

/** A row's cells, by the number or name that its source has for each column. */
export type Cells = Map<number | string, Cell>;

export interface Source {
  readonly root: Element;
  /** The drawn rows in their order. `from` spares the work on those before that element. */
  drawn(from?: Element): DrawnRow[];
  /** Must get the rows in their order. Undefined for one that holds no data, such as a repeated header. */
  read(sight: Sight, row: DrawnRow): Cells | undefined;
  /** Comes before the rows of each reading. */
  readHeader(sight: Sight): void;
  /** All columns so far, in their order. */
  columns(): Array<[id: number | string, Column]>;
  /** Whether the page draws only the columns that are in view. */
  hidesColumns(row: DrawnRow): boolean;
  total(): number | undefined;
  footer(sight: Sight): string | undefined;
}

/** An element with `display: contents` has no box but its children's. */
export function boxOf(element: Element): Rect {
  const rect = rectOf(element);
  const first = rect.width === 0 && childElementsOf(element)[0];
  return first ? rectOf(first) : rect;
}

export function isDrawn({ width, height }: Rect): boolean {
  return width > 1 && height > 1;
}

/** A page that places each row itself may keep them in any order. */
export function isPlaced(element: Element): boolean {
  const { position, transform } = getComputedStyle(element);
  return position === "absolute" || transform !== "none";
}

export function since(elements: Element[], from: Element | undefined): Element[] {
  return from ? elements.slice(Math.max(elements.lastIndexOf(from), 0)) : elements;
}

/** Unredacted, to tell rows apart within this script. */
export function textOf({ elements }: DrawnRow): string {
  return elements.map((element) => element.textContent).join("\n");
}

export function isBlank(row: DrawnRow): boolean {
  return (
    !/\S/.test(textOf(row)) && !row.elements.some((piece) => piece.shadowRoot || piece.querySelector(DRAWS_ITSELF))
  );
}
