// The text of a block as the detector reads it: one string, with the places where its elements meet.

import { markFolds } from "../../secrets/folds";
import type { Stretch } from "../../secrets/spans";
import { css } from "../platform";
import { type Seen, SeenText, type Sight } from "./sight";
import { stateOf } from "./visibility";

const SETS_APART = new Set(["code", "kbd", "samp", "tt", "b", "strong"]);
/** Where two elements meet within a word, which may be one value or a label and its value. */
const SEAM = /^[\p{L}\p{N}!?#%*][\p{L}\p{N}]$/u;

export type Piece = SeenText | " " | "\n";

/** Text that no block interrupts. */
export interface Run {
  pieces: Piece[];
  /** As the page has it. */
  raw: string;
  /** As it is read: of the same length, and with marks for the white space that does not show. */
  text: string;
  seams: number[];
  setApart: Stretch[];
}

function foldsSpace({ raw, parent }: SeenText): boolean {
  return raw.includes("\n") && parent.tag !== "code" && css.whiteSpaceCollapse(parent.style) === "collapse";
}

/** The pieces of each run that the blocks within the owner leave. */
export function piecesOf(sight: Sight, owner: Seen): Piece[][] {
  let pieces: Piece[] = [];
  const runs = [pieces];
  const add = (text: SeenText): void => {
    text.redacted = stateOf(sight, text) === "visible" ? text.raw : "";
    if (text.redacted) pieces.push(text.inView === undefined && foldsSpace(text) ? " " : text);
  };
  // Most blocks are one text, which needs no walk.
  const children = sight.childrenOf(owner);
  if (children.length === 1 && children[0] instanceof SeenText) {
    add(children[0]);
    return runs;
  }
  sight.walk(
    owner,
    (seen) => {
      if (seen === owner) return true;
      if (seen.isBlock && pieces.length > 0) {
        pieces = [];
        runs.push(pieces);
      } else if (seen.tag === "br") pieces.push("\n");
      // "Copy" is no part of the key before it.
      else if (seen.tag === "button") pieces.push(" ");
      return !seen.isBlock;
    },
    add,
  );
  return runs;
}

export function rawOf(piece: Piece): string {
  return typeof piece === "string" ? piece : piece.raw;
}

function isSetApart({ parent, raw }: SeenText): boolean {
  if (parent.children?.length !== 1 || raw.trim() === "") return false;
  return SETS_APART.has(parent.tag) || (raw.length >= 16 && parent.tag === "span" && !raw.includes(" "));
}

export function runOf(pieces: Piece[]): Run {
  const run: Run = { pieces, raw: "", text: "", seams: [], setApart: [] };
  let last = "";
  for (const piece of pieces) {
    const raw = rawOf(piece);
    const offset = run.raw.length;
    if (last && SEAM.test(last + raw.charAt(0))) run.seams.push(offset);
    if (typeof piece !== "string" && isSetApart(piece)) {
      run.setApart.push({ start: offset + raw.search(/\S|$/), end: offset + raw.trimEnd().length });
    }
    run.raw += raw;
    run.text += typeof piece !== "string" && foldsSpace(piece) ? markFolds(raw) : raw;
    last = raw.slice(-1);
  }
  return run;
}
