// A page's source is indented and wrapped, and the browser shows each such stretch as one space. So is it read here.

import { decode, type Escaping, toSource } from "./escapes";
import type { Finder } from "./seams";

/** Holds the place of white space that does not show. */
const FOLD = "\f";
const FOLDS: Escaping = { pattern: /\f+/g, decode: () => "" };

/** Keeps the text's length. */
export function markFolds(text: string): string {
  return text.replace(/[ \t\n]{2,}|\n/g, (space) => `${FOLD.repeat(space.length - 1)} `);
}

/** The finder, for text with such marks. */
export function skippingFolds(find: Finder): Finder {
  return (text, setApart) => {
    if (!text.includes(FOLD)) return find(text, setApart);
    let position = 0;
    let shown = 0;
    const locate = (offset: number): number => {
      for (; position < offset; position++) if (text[position] !== FOLD) shown++;
      return shown;
    };
    const moved = setApart.map(({ start, end }) => ({ start: locate(start), end: locate(end) }));
    return toSource(find(decode(text, FOLDS), moved), text, FOLDS);
  };
}
