// Lays the cells of a table or grid out in columns.

import type { Column } from "../../protocol.gen";
import { attributeOf } from "../native";
import type { Seen, Sight } from "../sight/sight";
import { type Cell, cellOf, labelOf } from "./cell";
import { type Cells, type DrawnRow, isBlank, isPlaced, type Source, since } from "./source";
import { cellsOf, isFooter, joinPieces, looksLikeHeader, partsOfTable, rowElementsOf } from "./table-parts";

const MOST_COLUMNS = 1000;
const MOST_HEADER_ROWS = 8;

function spanOf(cell: Seen, name: "rowspan" | "colspan"): number {
  const span = Number.parseInt(cell.attribute(name) ?? cell.attribute(`aria-${name}`) ?? "1", 10);
  // Zero rows means all that are left of its group.
  return span === 0 && name === "rowspan" ? Infinity : Math.max(span || 1, 1);
}

/** Gives each cell its columns. One that spans several columns or rows stands in each. */
class Layout<T> {
  private readonly hanging = new Map<number, { value: T; rows: number }>();
  private group?: Node | null;

  place(sight: Sight, { elements }: DrawnRow, read: (cell: Seen) => T): Map<number, T> {
    if (elements[0].parentNode !== this.group) this.hanging.clear();
    this.group = elements[0].parentNode;
    const placed = new Map<number, T>();
    for (const [column, above] of this.hanging) {
      placed.set(column, above.value);
      if (--above.rows === 0) this.hanging.delete(column);
    }
    let column = 0;
    for (const cell of elements.flatMap((element) => cellsOf(sight.of(element)))) {
      while (placed.has(column)) column++;
      const index = Number(cell.attribute("aria-colindex"));
      if (Number.isInteger(index) && index > 0) column = index - 1;
      const [value, rows] = [read(cell), spanOf(cell, "rowspan") - 1];
      for (const end = Math.min(column + spanOf(cell, "colspan"), MOST_COLUMNS); column < end; column++) {
        placed.set(column, value);
        if (rows > 0) this.hanging.set(column, { value, rows });
      }
    }
    return placed;
  }
}

export class Table implements Source {
  private readonly parts: Element[];
  private readonly body = new Layout<Cell>();
  private readonly names = new Map<number, string>();
  private header: DrawnRow[] = [];
  private width = 0;

  constructor(readonly root: Element) {
    this.parts = partsOfTable(root);
  }

  /** The first rows of each part, as long as they look like it. */
  private headerElements(elements: Element[]): Element[] {
    const first = elements.findIndex((row, i) => i >= MOST_HEADER_ROWS * 3 || !looksLikeHeader(row));
    return first < 0 ? elements : elements.slice(0, first);
  }

  drawn(from?: Element): DrawnRow[] {
    const parts = this.parts.map(rowElementsOf);
    const header = parts.flatMap((rows) => this.headerElements(rows));
    this.header = joinPieces(header);
    const all = parts.flat();
    const rows = from && parts.length === 1 && !isPlaced(from) ? since(all, from) : all;
    const body = joinPieces(rows.filter((row) => !header.includes(row) && !isFooter(row)));
    if (this.onlySaysEmpty(body) && !from) return [];
    // A blank row without a number only keeps room for others.
    return body.filter((row) => row.index !== undefined || !isBlank(row) || row.elements[0].childElementCount > 1);
  }

  /** One cell across the table, such as "Loading" or "No results". */
  private onlySaysEmpty([row, ...others]: DrawnRow[]): boolean {
    const cell = row?.elements[0].firstElementChild;
    return others.length === 0 && !cell?.nextElementSibling && Number(cell?.getAttribute("colspan")) > 1;
  }

  readHeader(sight: Sight): void {
    const layout = new Layout<{ label: string }>();
    const rows = this.header.map((row) => layout.place(sight, row, (cell) => ({ label: labelOf(cell) })));
    // A row of one cell is the table's title.
    const isTitle = (row: (typeof rows)[number]): boolean => row.size > 1 && new Set(row.values()).size === 1;
    const naming = rows.every(isTitle) ? [] : rows.filter((row) => !isTitle(row));
    for (const column of new Set(naming.flatMap((row) => [...row.keys()]))) {
      const labels = new Set(naming.map((row) => row.get(column)?.label).filter(Boolean));
      const name = [...labels].join(" ");
      if (name.length > (this.names.get(column)?.length ?? 0)) this.names.set(column, name);
      this.width = Math.max(this.width, column + 1);
    }
  }

  read(sight: Sight, row: DrawnRow): Cells | undefined {
    const cells = this.body.place(sight, row, cellOf);
    this.width = Math.max(this.width - 1, ...cells.keys()) + 1;
    const isNamed = ([column, { text }]: [number, Cell]): boolean => (this.names.get(column) ?? "").endsWith(text);
    const repeatsHeader = this.names.size > 0 && cells.entries().every(isNamed) && looksLikeHeader(row.elements[0]);
    return repeatsHeader ? undefined : cells;
  }

  columns(): Array<[number, Column]> {
    // By its place, since a header may count the rows of its page.
    return Array.from({ length: this.width }, (_, at) => [at, { name: this.names.get(at) ?? "", key: String(at) }]);
  }

  hidesColumns({ elements }: DrawnRow): boolean {
    const drawn = elements.reduce((sum, piece) => sum + piece.querySelectorAll("[aria-colindex]").length, 0);
    const declared = Number(attributeOf(this.root, "aria-colcount"));
    return drawn > 0 && !(declared > 0 && drawn >= declared);
  }

  total(): number | undefined {
    const declared = Number(attributeOf(this.root, "aria-rowcount"));
    return Number.isSafeInteger(declared) && declared > 0 ? Math.max(declared - this.header.length, 0) : undefined;
  }

  footer(sight: Sight): string | undefined {
    const footer = this.root instanceof HTMLTableElement ? this.root.tFoot : null;
    return footer ? labelOf(sight.of(footer)) : undefined;
  }
}
