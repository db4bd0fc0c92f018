// Gives the detector the text of a file, with the surroundings that a page's layout would give it.

import { findSecrets, findWithoutContext } from "./detect";
import { secretKindOfName } from "./names";
import { merge, type Span } from "./spans";
import type { Near } from "./surroundings";

type Row = string[];
type Finder = (text: string) => Span[];

const NEAR_ROWS = 4;
const LONGEST_NAME = 40;
/** The end of a line that may be the first part of a key, and a start that is no part of one. */
const LONG_TAIL = /\S{8}$/;
const PLAIN_START = /^\p{L}\p{Ll}{0,20}[.,:;]?(?: |$)/u;

function filled(row: Row = []): number {
  return row.filter((cell) => cell !== "").length;
}

function namesSecrets(row: Row = []): boolean {
  const isName = (cell: string): boolean => cell.length <= LONGEST_NAME && !/\d/.test(cell);
  return row.every(isName) && row.slice(1).some((cell) => secretKindOfName(cell));
}

/** For each row of several cells, the row that names its columns. That may be itself. */
function headsOf(rows: Row[], wraps: boolean): Array<number | undefined> {
  let head = -1;
  return rows.map((row, index) => {
    if (row.length < 2) return undefined;
    // On paper a plain line parts two tables, but it may also be the rest of a long cell.
    const isNewTable = wraps && filled(rows[index - 1]) < 2 && !namesSecrets(rows[head]);
    if (isNewTable || filled(row) > filled(rows[head]) || namesSecrets(row)) head = index;
    return head;
  });
}

function* rowsBefore(rows: Row[], index: number, place: Near["place"]): Generator<Near, undefined> {
  const near = rows.slice(Math.max(index - 2 * NEAR_ROWS, 0), index).filter((row) => filled(row) > 0);
  for (const row of near.slice(-NEAR_ROWS).reverse()) yield { text: row.join(" "), place };
}

function* around(rows: Row[], index: number, column: number, head = index): Generator<Near, undefined> {
  const before = rows[index]?.slice(0, column).filter((cell) => cell !== "") ?? [];
  const isInTable = head >= 0 && head < index;
  if (isInTable) yield { text: rows[head]?.[column] ?? "", place: before.length > 0 ? "own" : "label" };
  for (const text of new Set([...before.slice(-1), ...before.slice(0, 1)])) yield { text, place: "label" };
  yield* rowsBefore(rows, isInTable ? head : index, isInTable ? "above" : "before");
  if (!isInTable) yield { text: rows[index + 1]?.join(" ") ?? "", place: "after" };
}

/** Finds what only shows once the lines are joined, and adds its parts to their cells. */
function addWrapped(rows: Row[], spans: Span[][][], glue: (line: string, next: string) => string, find: Finder): void {
  let text = "";
  const cells = rows.flatMap((row, index) =>
    row.map((cell, column) => {
      const start = text.length;
      text += cell + (column === row.length - 1 ? glue(cell, rows[index + 1]?.[0] ?? "") : "\n");
      return { start, end: start + cell.length, own: spans[index]?.[column] ?? [] };
    }),
  );
  let first = 0;
  for (const { start, end, kind } of find(text)) {
    while ((cells[first]?.end ?? Infinity) <= start) first++;
    for (let i = first, cell = cells[i]; cell && cell.start < end; cell = cells[++i]) {
      cell.own.push({ start: Math.max(start - cell.start, 0), end: Math.min(end, cell.end) - cell.start, kind });
    }
  }
}

function findWrapped(rows: Row[], findKnown: Finder): Span[][][] {
  const spans = rows.map((row) => row.map((): Span[] => []));
  const withinKey = (line: string, next: string): string =>
    LONG_TAIL.test(line.slice(-8)) && !PLAIN_START.test(next) ? "" : "\n";
  // Two numbers on two lines would make a card's by chance.
  addWrapped(rows, spans, withinKey, (text) => findWithoutContext(text, []).filter(({ kind }) => kind !== "card"));
  for (const glue of ["", " "]) addWrapped(rows, spans, () => glue, findKnown);
  return spans;
}

/** The secrets in each cell of each row, row by row. With `wraps`, a value may go on in the next row. */
export function* findInRows(rows: Row[], wraps: boolean, findKnown: Finder): Generator<Span[][], undefined> {
  const heads = headsOf(rows, wraps);
  const wrapped = wraps ? findWrapped(rows, findKnown) : [];
  for (const [index, row] of rows.entries()) {
    yield row.map((cell, column) => {
      const own = findSecrets(cell, () => around(rows, index, column, heads[index]));
      return merge([...own, ...findKnown(cell), ...(wrapped[index]?.[column] ?? [])]);
    });
  }
}
