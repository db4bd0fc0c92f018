// Where two elements meet without a space, the text may be one value in two colours, or a label and its value.

import { looksRandom } from "./random";
import { merge, replace, type Span, type Stretch, shift } from "./spans";

/** Such words are a caption, which a tab parts from its value as it does in a table. */
const ENDS_IN_PHRASE = /[A-Za-z] [a-zà-ÿ]{2,}$/;

export type Finder = (text: string, setApart: Stretch[]) => Span[];

/** How many of the sorted positions lie before `limit`. */
function countBefore(positions: number[], limit: number): number {
  let [low, high] = [0, positions.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((positions[middle] as number) < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function seamsWithin(seams: number[], { start, end }: Stretch): number[] {
  return seams.slice(countBefore(seams, start + 1), countBefore(seams, end));
}

function isWord(text: string): boolean {
  return /^\p{L}\p{Ll}{4,}$/u.test(text) && !looksRandom(text);
}

/** Reads the text both ways. `seams` are sorted offsets. */
export function findAcrossSeams(text: string, seams: number[], setApart: Stretch[], find: Finder): Span[] {
  const joined = find(text, setApart);
  if (seams.length === 0) return joined;

  const gaps = seams.map((seam) => ({ start: seam, end: seam, kind: "gap" }));
  const spaces = seams.map((seam, i) => seam + i);
  const movedApart = setApart.map(({ start, end }) => ({
    start: start + countBefore(seams, start + 1),
    end: end + countBefore(seams, end),
  }));
  const parted = find(
    replace(text, gaps, ({ start }) => (ENDS_IN_PHRASE.test(text.slice(Math.max(0, start - 20), start)) ? "\t" : " ")),
    movedApart,
  ).map(({ start, end, kind }) => ({
    start: start - countBefore(spaces, start),
    end: end - countBefore(spaces, end),
    kind,
  }));

  // Read as one, a value takes in the "Copy" or the "Password" beside it.
  const starts = parted.map(({ start }) => start);
  const longer = joined.filter(({ start, end }) => {
    const within = parted.slice(countBefore(starts, start), countBefore(starts, end));
    const inner = seamsWithin(seams, { start, end });
    if (within.length === 0) {
      return inner.length === 0 || !(isWord(text.slice(start, inner[0])) || isWord(text.slice(inner.at(-1), end)));
    }
    const rest = replace(text.slice(start, end), shift(within, -start), () => " ");
    return /[^\p{L} ]/u.test(rest) || rest.split(" ").some(looksRandom);
  });
  return merge([...longer, ...parted]);
}
