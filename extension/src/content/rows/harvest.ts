// Takes each row of a table or list once, however the page draws, recycles or adds rows while it scrolls.
// The last row that was taken always stays in view, and what follows it is new. So equal rows are kept.

import type { Row } from "../../protocol.gen";
import type { Piece } from "../../shared/row-calls";
import { ancestry } from "../dom";
import { type Rect, rectOf } from "../native";
import { Sight } from "../sight/sight";
import { unseenCellsIn } from "./cell";
import { clips, isPage, moveTo, scrollerOf, startOf } from "./scrollers";
import { boxOf, type Cells, type DrawnRow, isBlank, isPlaced, type Source, textOf } from "./source";
import { Sweep } from "./sweep";

/** Of one piece, which keeps the page responsive and the message small. */
const MOST_ROWS = 1000;
const MIDWAY: Piece = { columns: [], rows: [], outlook: "midway" };
const STIRS = { subtree: true, childList: true, characterData: true, attributeFilter: ["hidden", "aria-busy"] };

/** The last row that was taken. Its text never leaves this script. */
interface Anchor {
  row: DrawnRow;
  text: string;
  /** From the start of what scrolls. */
  top: number;
  wasScrolledTo?: boolean;
}

function isApart(earlier: Pick<Rect, "top" | "height">, later: Rect): boolean {
  const step = later.top - earlier.top;
  return step < -1 || step > earlier.height + 2 * later.height;
}

export class Harvest {
  private anchor?: Anchor;
  private vertical?: Element;
  private sideways?: Element;
  private sweep?: Sweep;
  private hasBegun = false;
  private wasStirred = false;
  private readonly observer = new MutationObserver(() => {
    this.wasStirred = true;
    this.observer.disconnect();
  });

  constructor(public source: Source) {}

  /** Whether the last row that was taken is still there, with others after it. */
  get hasGrown(): boolean {
    const element = this.anchor?.row.elements[0];
    const rows = element?.isConnected ? this.source.drawn(element) : [];
    const at = rows.findIndex((row) => row.elements[0] === element && textOf(row) === this.anchor?.text);
    return at >= 0 && at < rows.length - 1;
  }

  take(insist: boolean): Piece {
    const { anchor } = this;
    const { rows: fresh, followOn } = anchor ? this.rowsAfter(anchor) : { rows: this.source.drawn(), followOn: true };
    const last = fresh.at(-1);
    if (last && (!this.hasBegun || this.vertical?.isConnected === false)) this.findScrollers(last);
    if (last && !this.hasBegun && (this.vertical?.scrollTop || this.sideways?.scrollLeft)) return MIDWAY;
    // A sweep is worth its time only for a full view of rows.
    if (last && this.sweep && anchor && !anchor.wasScrolledTo) return MIDWAY;
    this.hasBegun ||= last !== undefined;
    const ready = followOn ? this.countReady(fresh) : 0;
    const isForced = ready === 0 && (insist || this.sweep?.isUnderWay);
    const rows = fresh.slice(0, Math.min(isForced ? fresh.length : ready, MOST_ROWS));
    const sight = new Sight();
    const taken = this.read(sight, rows);
    if (!taken) return MIDWAY;
    const newest = rows[taken.length - 1];
    if (newest) this.anchor = { row: newest, text: textOf(newest), top: newest.rect.top - startOf(this.vertical) };
    return {
      ...this.pieceOf(sight, taken),
      hasGap: isForced && !rows.every(isBlank),
      outlook: taken.length === MOST_ROWS ? "drawn" : taken.length < fresh.length ? "room" : this.outlook(),
    };
  }

  scroll(toTheEnd: boolean): void {
    const { vertical, sideways, sweep, anchor } = this;
    this.observer.observe(document, STIRS);
    if (!this.hasBegun) {
      this.hasBegun = true;
      moveTo(vertical, { top: 0 });
      moveTo(sideways, { left: 0 });
    } else if (sweep?.isUnderWay) moveTo(sideways, { left: sweep.nextLeft });
    else if (anchor) {
      // A header that sticks takes room at the top, in which a grid draws no rows.
      const headroom = Math.min((vertical?.clientHeight ?? 0) / 8, anchor.row.rect.height * 2);
      const isTaller = anchor.row.rect.height > (vertical?.clientHeight ?? 0) / 2;
      const top = isTaller ? anchor.top + anchor.row.rect.height - 2 * headroom : anchor.top - headroom;
      moveTo(vertical, { top: toTheEnd && anchor.wasScrolledTo ? vertical?.scrollHeight : top });
      anchor.wasScrolledTo = true;
    }
  }

  end(): void {
    this.observer.disconnect();
  }

  private findScrollers(row: DrawnRow): void {
    this.vertical = scrollerOf(row, false);
    this.sideways = scrollerOf(row, true);
    const sweeps = row.index !== undefined && this.source.hidesColumns(row);
    this.sweep = this.sideways && sweeps ? new Sweep(this.sideways) : undefined;
  }

  /** Unless they follow on, rows may be missing before them. */
  private rowsAfter(anchor: Anchor): { rows: DrawnRow[]; followOn: boolean } {
    const { index, elements, rect } = anchor.row;
    const [element] = elements;
    const was = { top: anchor.top + startOf(this.vertical), height: rect.height };
    const distance = ({ top }: Rect): number => Math.abs(top - was.top);
    const isUnmoved = element.isConnected && distance(boxOf(element)) < 2;
    const isIntact = isUnmoved && elements.length === 1 && textOf(anchor.row) === anchor.text;
    const drawn = this.source.drawn(isIntact ? element : undefined);
    const isNear = ([first]: DrawnRow[]): boolean => !first || !isApart(was, first.rect);
    if (index !== undefined && drawn[0]?.index !== undefined) {
      const rows = drawn.filter((row) => (row.index ?? 0) > index);
      return { rows, followOn: rows[0]?.index === index + 1 || isNear(rows) };
    }
    // Estimated heights move rows a little, and live text changes them.
    const nearest = (): DrawnRow | undefined =>
      drawn
        .filter((row) => textOf(row) === anchor.text)
        .sort((a, b) => distance(a.rect) - distance(b.rect) || b.rect.left - a.rect.left)[0];
    const found = (isUnmoved && drawn.find((row) => row.elements[0] === element)) || nearest();
    if (!found) {
      const rows = drawn.filter((row) => row.rect.top > was.top + was.height / 2);
      return { rows, followOn: isNear(rows) };
    }
    const rows = drawn.slice(drawn.indexOf(found) + 1);
    return { rows, followOn: !rows[0] || !isPlaced(rows[0].elements[0]) || !isApart(found.rect, rows[0].rect) };
  }

  /** How many come before one that is missing, still blank or out of sight. A grid also draws its focused row, however far off. */
  private countReady(rows: DrawnRow[]): number {
    const { vertical } = this;
    const mayBreak = rows[0] !== undefined && isPlaced(rows[0].elements[0]);
    const edge = vertical && clips(vertical) ? rectOf(vertical).bottom + 1 : Infinity;
    const unready = rows.findIndex((row, i) => {
      const earlier = rows[i - 1];
      if (row.rect.bottom > edge || (row.index !== undefined && vertical && isBlank(row))) return true;
      const mayBeApart = row.index === undefined ? mayBreak : row.index !== (earlier?.index ?? 0) + 1;
      return earlier && mayBeApart && isApart(earlier.rect, row.rect);
    });
    return unready < 0 ? rows.length : unready;
  }

  /** Undefined while a sweep has not seen all columns. */
  private read(sight: Sight, rows: DrawnRow[]): Array<Cells | undefined> | undefined {
    const { source, sweep } = this;
    source.readHeader(sight);
    if (!sweep || (rows.length === 0 && !sweep.isUnderWay)) return rows.map((row) => source.read(sight, row));
    return sweep.add(rows.map((row) => [row.index, source.read(sight, row)]));
  }

  private pieceOf(sight: Sight, taken: Array<Cells | undefined>): Omit<Piece, "outlook"> {
    const columns = this.source.columns();
    const asRow = (cells: Cells): Row => ({
      cells: columns.map(([id]) => cells.get(id)?.text ?? ""),
      links: columns.map(([id]) => cells.get(id)?.links ?? ""),
    });
    return {
      columns: columns.map(([, column]) => column),
      rows: taken.flatMap((cells) => (cells?.values().some(({ text, links }) => text || links) ? [asRow(cells)] : [])),
      unseenCells: unseenCellsIn(sight),
      total: this.source.total(),
      footer: this.source.footer(sight),
    };
  }

  private outlook(): Piece["outlook"] {
    const { vertical: scroller, anchor } = this;
    if (!scroller || !anchor) return "none";
    const { elements, rect } = anchor.row;
    const bottom = anchor.top + rect.height;
    const holder = elements[0].parentElement;
    const isOwn = !isPage(scroller) && [...ancestry(holder).take(4)].includes(scroller);
    const end = isOwn || !holder ? scroller.scrollHeight : rectOf(holder).bottom - startOf(scroller);
    if (end - bottom > 3 * rect.height) return "room";
    if (scroller.scrollHeight - bottom > scroller.clientHeight) return "unlikely";
    return this.wasStirred ? "stirred" : "endless";
  }
}
