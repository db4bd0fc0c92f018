// Reads the rows of a table or list, a piece at a time, and turns its pages.

import type { Commands, Outcome, Pager, Rows, RowsArgs } from "../../protocol.gen";
import { Failure, ignore } from "../../shared/failure";
import type { FoundRows, Piece } from "../../shared/row-calls";
import type { Permit, Reader, Visit } from "../gate/permit";
import { now } from "../signal";
import { locate } from "./locate";
import { click } from "./pointer";

/** How long rows may take to come after a scroll has come to rest. */
const PATIENCE_MS: Partial<Record<Piece["outlook"], number>> = { room: 2000, stirred: 3000, endless: 1200 };
/** A request that takes longer is taken for one that stays open. */
const LONGEST_REQUEST_MS = 15_000;
const RECHECK_MS = 100;

function isBusy(visit: Visit, since = 0): boolean {
  const earliest = Math.max(since, now() - LONGEST_REQUEST_MS);
  return (
    visit.isLoading ||
    visit
      .requests()
      .some(({ type, started, durationMs }) => /fetch|xhr/.test(type) && durationMs === undefined && started > earliest)
  );
}

async function whenParsed(visit: Visit, reader: Reader): Promise<void> {
  if (!(await visit.comesToHold(() => reader.call("isParsed"), LONGEST_REQUEST_MS)))
    throw new Failure("timeout", "the page has not come to its end, so its rows are not all there. Try again.");
}

async function find(visit: Visit, { id, target, like }: RowsArgs): Promise<[Reader, FoundRows] | []> {
  const isRef = target?.node !== undefined;
  const readers = isRef ? [(await locate(visit, target)).reader] : await visit.readAll();
  const found = await Promise.all(
    readers.map(async (reader, i): Promise<Array<[Reader, FoundRows]>> => {
      const finding = whenParsed(visit, reader).then(() => reader.call("findRows", id, target, like));
      const rows = await (i === 0 ? finding : finding.catch(ignore));
      return rows ? [[reader, rows]] : [];
    }),
  );
  const [best] = found.flat().sort(([, a], [, b]) => b.score - a.score);
  // A target that matches nothing is explained as it is everywhere.
  if (!best && target && !like) await locate(visit, target);
  return best ?? [];
}

class Scroller {
  readonly notes: string[] = [];

  constructor(
    private readonly visit: Visit,
    private readonly reader: Reader,
    private readonly args: RowsArgs,
  ) {}

  /** Undefined once no more rows come. */
  async further(): Promise<Piece | undefined> {
    for (const toTheEnd of [false, true]) {
      const since = now();
      let piece: Piece;
      do piece = await this.scroll(toTheEnd);
      while (piece.outlook === "midway");
      piece = await this.awaitRows(piece, since, toTheEnd);
      if (piece.outlook === "midway") return this.further();
      if (piece.rows.length === 0 && piece.outlook === "room") piece = await this.take(true);
      if (piece.rows.length > 0) return piece;
    }
    return undefined;
  }

  take(insist = false): Promise<Piece> {
    return this.reader.call("takeRows", this.args.id, insist);
  }

  private async scroll(toTheEnd: boolean): Promise<Piece> {
    const { visit, reader, args } = this;
    const { notes = [] } = await visit.watching(
      async (stage) => {
        await stage.expectShift(reader, true);
        await reader.call("scrollRows", args.id, toTheEnd);
      },
      async () => undefined,
    );
    this.notes.push(...notes);
    return this.take();
  }

  private async awaitRows(first: Piece, since: number, isLastTry: boolean): Promise<Piece> {
    let piece = first;
    const patience = ({ outlook }: Piece): number => {
      // A list that has pages is hardly endless too, and going on past the room for rows would skip them.
      if (outlook !== "room" && (!isLastTry || this.args.next || this.args.nextLike)) return 0;
      return PATIENCE_MS[outlook] ?? 0;
    };
    for (let quietSince = now(); piece.rows.length === 0 && piece.outlook !== "midway"; piece = await this.take()) {
      if (isBusy(this.visit, since) && now() - since < LONGEST_REQUEST_MS) quietSince = now() + RECHECK_MS;
      if (now() - quietSince >= patience(piece)) break;
      await this.reader.awaitChange(RECHECK_MS);
    }
    return piece;
  }
}

async function findPager(visit: Visit, reader: Reader, { id, next, nextLike }: RowsArgs): Promise<Pager> {
  const readers = next?.node === undefined ? [reader] : [(await locate(visit, next)).reader];
  if (next?.node === undefined && reader.frameId !== 0) readers.push(await visit.read());
  for (const each of readers) {
    const pager = await each.call("findPager", id, next, nextLike);
    if (pager.control) return { ...pager, control: { ...pager.control, document: each.document } };
  }
  return {};
}

async function nextPiece(visit: Visit, reader: Reader, args: RowsArgs): Promise<Omit<Rows, "tab">> {
  const scroller = new Scroller(visit, reader, args);
  const mayGoOn = ({ outlook }: Piece): boolean =>
    outlook !== "none" && !(args.isStatic && ["stirred", "endless", "unlikely"].includes(outlook));
  const drawn = await scroller.take();
  const needsScroll = drawn.rows.length === 0 && mayGoOn(drawn);
  const scrolled = needsScroll ? await scroller.further() : undefined;
  const { outlook: _, ...piece } = scrolled ?? drawn;
  const hasMore = piece.rows.length > 0 && mayGoOn(scrolled ?? drawn);
  const pager = !hasMore && (args.next || args.nextLike) ? await findPager(visit, reader, args) : undefined;
  const wasScrolled = scrolled !== undefined && drawn.outlook !== "midway";
  return { ...piece, document: reader.document, hasMore, pager, wasScrolled, notes: scroller.notes };
}

export function readRows(permit: Permit, args: Commands["readRows"]["args"]): Promise<Rows> {
  return permit.read(async (visit) => {
    if (args.awaitChangeMs || !args.like) visit.animate();
    if (args.awaitChangeMs) await (await visit.read()).awaitChange(Math.min(args.awaitChangeMs, 1000));
    const [reader, found] = args.document ? [await visit.readDocument(args.document)] : await find(visit, args);
    if (args.document && !reader) throw new Failure("navigated", "the page was left while its rows were being read.");
    const state = { tab: visit.number, isBusy: isBusy(visit), status: visit.pageStatus };
    if (!reader) return { ...state, columns: [], rows: [] };
    const { like, continues, others = [] } = found ?? {};
    return { ...state, like, continues, others: reader.stamped(others), ...(await nextPiece(visit, reader, args)) };
  });
}

export function turnPage(permit: Permit, { target }: Commands["turnPage"]["args"]): Promise<Outcome> {
  return permit.visit((visit) =>
    visit.watching(
      (stage) => click({ visit, stage, entered: [] }, { do: "click", target }),
      async () => undefined,
    ),
  );
}
