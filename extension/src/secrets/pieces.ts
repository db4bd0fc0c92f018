// A form with a box for each character of a code sends it in as many parameters, whose names may say nothing.

import { matches, type Span, spanAt } from "./spans";

const LEAST_PIECES = 4;
/** `d1=4` in a query, or `"d1": "4"` in JSON. */
const PIECE = /(?<=^|[?&{,\s"])([^=&?"{,\s]{1,60})(?:=|": ?"?)([A-Za-z\d])(?="?(?:[&,}#\s]|$))/g;
const LIST_OF_PIECES = /\[(?:\s*"[A-Za-z\d]",){3,11}\s*"[A-Za-z\d]"\s*\]/g;
const PLACE_IN_NAME = /%5[BD]|[\d[\]]/gi;

/** Each character of a row of parameters that are alike but for a number in their names. */
export function findPieces(text: string): Span[] {
  const rows: Span[][] = [];
  let previous = { stem: "", end: -Infinity };
  for (const { 0: whole, 1: name = "", 2: character = "", index } of matches(text, PIECE)) {
    const stem = name.replace(PLACE_IN_NAME, "");
    const end = index + whole.length;
    if (stem !== previous.stem || /\w/.test(text.slice(previous.end, index)) || rows.length === 0) rows.push([]);
    rows.at(-1)?.push(spanAt(end - 1, character, "code"));
    previous = { stem, end };
  }
  const lists = matches(text, LIST_OF_PIECES).map(({ 0: list, index }) => spanAt(index + 1, list.slice(1, -1), "code"));
  return [...rows.filter((row) => row.length >= LEAST_PIECES).flat(), ...lists];
}
