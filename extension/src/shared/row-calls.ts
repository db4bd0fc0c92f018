// What the background asks of a document to read its rows. Each call names its extraction by an id.

import type { Likeness, Pager, Rows, Target } from "../protocol.gen";

export interface FoundRows extends Pick<Rows, "continues" | "others"> {
  like: Likeness;
  /** Higher for what is more likely the page's data. */
  score: number;
}

export interface Piece extends Pick<Rows, "columns" | "rows" | "hasGap" | "total" | "footer" | "unseenCells"> {
  /**
   * What may come. "drawn": more rows can be read at once. "midway": these rows need another scroll.
   * "room": the page keeps room for more. "stirred": it has changed since the scroll. "endless": the rows reach
   * the end of what scrolls. "unlikely": only trying would tell. "none": nothing scrolls.
   */
  outlook: "drawn" | "midway" | "room" | "stirred" | "endless" | "unlikely" | "none";
}

export interface RowCalls {
  /** Until then, a table may lack its end and its pager. */
  isParsed(): boolean;
  findRows(id: string, target: Target | undefined, like: Likeness | undefined): FoundRows | undefined;
  /** With `insist`, it no longer waits for rows that are blank or missing. */
  takeRows(id: string, insist: boolean): Piece;
  /** Scrolls to the last row that was taken, or with `toTheEnd` as far as it goes. */
  scrollRows(id: string, toTheEnd: boolean): void;
  findPager(id: string, target: Target | undefined, like: string | undefined): Pager;
}
