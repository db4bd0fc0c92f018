// Rows of small boxes, such as a card number in four or a code in six, whose texts must be read as one.

import { oncePerSight } from "./lookups";
import { type Seen, SeenText } from "./sight";
import { cellUnderHead } from "./surroundings";
import { stateOf } from "./visibility";

/** A few characters of a code or a key, or one word of a seed phrase. */
const CHUNK = /^\s*(?:[A-Z\d]{1,6}|[a-z\d]{1,5}|(?:\d\d?[.)]?\s*)?\p{Ll}{3,9}|[-–])\s*$/u;
const MOST_NODES = 8;
const MOST_WRAPPERS = 2;

export interface Box {
  element: Element;
  text: string;
  pieces: SeenText[];
}

function boxOf(seen: Seen): Box | undefined {
  const { sight, element } = seen;
  const pieces: SeenText[] = [];
  let nodes = 0;
  sight.walk(
    seen,
    (inner) => ++nodes <= MOST_NODES && sight.childrenOf(inner).length <= MOST_NODES,
    (text) => {
      if (/\S/.test(text.raw) && stateOf(sight, text) === "visible") pieces.push(text);
    },
  );
  const text = pieces.map(({ raw }) => raw.trim()).join(" ");
  return text === "" || CHUNK.test(text) ? { element, text, pieces } : undefined;
}

const rowsWithin = oncePerSight((parent: Seen) => {
  const rows = new Map<Seen, Box[]>();
  let row: Box[] = [];
  for (const child of parent.sight.childrenOf(parent)) {
    if (child instanceof SeenText) {
      if (/[^\s–-]/.test(child.raw)) row = [];
      continue;
    }
    const box = child.isBlock ? boxOf(child) : undefined;
    if (!box) row = [];
    else if (/\w/.test(box.text)) {
      row.push(box);
      rows.set(child, row);
    }
  }
  return rows;
});

/** The row of boxes that a block with this text is one of. */
export function boxesAround(block: Seen, text: string): Box[] | undefined {
  if (text.trim().length > 20 || !CHUNK.test(text)) return undefined;
  // Columns with heads of their own hold different things.
  if (cellUnderHead(block)) return undefined;
  for (let box = block, up = 0; box.parent && up <= MOST_WRAPPERS; box = box.parent, up++) {
    const row = rowsWithin(block.sight, box.parent).get(box);
    // A number and a word are one item of a longer list.
    const isItem = row?.length === 2 && /^\d\d? [a-z]+$/.test(row.map((each) => each.text).join(" "));
    if (row && row.length > 1 && !isItem) return row;
    if (box.parent.element.childElementCount > 2) break;
  }
  return undefined;
}
