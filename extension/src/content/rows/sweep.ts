// Gathers whole rows from a grid that draws only the columns in view, by going across it and back in turn.

import type { Cells } from "./source";

/** Less than a view, so that no column is skipped. */
const STEP_SHARE = 0.8;

export class Sweep {
  isUnderWay = false;
  private direction = 1;
  private views = 0;
  private readonly rows = new Map<number | undefined, { cells: Cells; views: number }>();

  constructor(private readonly scroller: Element) {}

  /** Takes what one view shows of each row. At the far side, it returns the first rows that all views have shown. */
  add(view: Array<[index: number | undefined, cells: Cells | undefined]>): Cells[] | undefined {
    const views = ++this.views;
    const seen = view.map(([index, cells]) => {
      const earlier = this.rows.get(index);
      const now = { cells: new Map([...(earlier?.cells ?? []), ...(cells ?? [])]), views: (earlier?.views ?? 0) + 1 };
      this.rows.set(index, now);
      return now;
    });
    const { scrollLeft, scrollWidth, clientWidth } = this.scroller;
    const left = this.direction > 0 ? scrollWidth - clientWidth - Math.abs(scrollLeft) : Math.abs(scrollLeft);
    // A page may hold its scroller back.
    this.isUnderWay = left > 1 && views <= scrollWidth / (clientWidth * STEP_SHARE) + 2;
    if (this.isUnderWay) return undefined;
    this.direction = -this.direction;
    this.views = 0;
    this.rows.clear();
    const partial = seen.findIndex((row) => row.views < views);
    return seen.slice(0, partial < 0 ? undefined : partial).map(({ cells }) => cells);
  }

  get nextLeft(): number {
    const onward = getComputedStyle(this.scroller).direction === "rtl" ? -this.direction : this.direction;
    return this.scroller.scrollLeft + onward * this.scroller.clientWidth * STEP_SHARE;
  }
}
