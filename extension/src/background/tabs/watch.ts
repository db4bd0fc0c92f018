// Waits for what a command started, within bounds.

import { platform } from "#platform";
import type { NavigateArgs, Outcome } from "../../protocol.gen";
import { Failure, ignore } from "../../shared/failure";
import type { Settled } from "../../shared/frame-calls";
import type { RequestRecord } from "../platform/types";
import { delay, now } from "../signal";
import { describeDownload, noteOn } from "./downloads";
import type { Frame } from "./frame";
import type { LoadError, Progress } from "./navigation";
import type { Turn } from "./turn";

/** Leaves time to read the page within three seconds. */
const SETTLE_MS = 2500;
/** A server that has not begun to answer has given us nothing to return. */
const RESPONSE_MS = 10_000;
/** How long the browser may take to report what the page has announced. */
export const ANNOUNCED_MS = 1000;
const MOST_ROUNDS = 30;

/** The time between an action's start and its result. */
export class Watch {
  #scrolled = false;
  readonly #frames = new Set<Frame>();
  readonly #since = now();
  readonly #start: Progress;
  #deadline = 0;
  #goal?: NavigateArgs;

  constructor(private readonly turn: Turn) {
    const { tab } = turn;
    this.#start = tab.navigation.progress;
    const refusal = tab.holds.takeRefusal();
    if (refusal) tab.note(`Earlier, a request of the page was stopped (${refusal.code}).`);
  }

  /** Why the navigation that was watched led nowhere. */
  get loadError(): LoadError | undefined {
    const { navigation, isEmpty } = this.turn.tab;
    // A page whose bytes make no sense arrives first, and is then replaced by the browser's own.
    const wasReplaced = navigation.progress.commits !== this.#start.commits && isEmpty;
    return this.#failure ?? (wasReplaced ? navigation.lastFailure : undefined);
  }

  get #failure(): LoadError | undefined {
    const { failure, progress } = this.turn.tab.navigation;
    return progress.arrivals === this.#start.arrivals ? undefined : failure;
  }

  /** Comes before any input to that frame. The top frame is watched too, as frames talk to it. */
  include(acted: Frame, guards = false): void {
    for (const frame of [acted, this.turn.tab.frames.get(0)]) {
      if (!frame || this.#frames.has(frame)) continue;
      this.#frames.add(frame);
      frame.send("begin", guards).catch(ignore);
    }
  }

  /** What a scroll sets off is delivered with the next frame. */
  onScroll(): void {
    this.#scrolled = true;
    platform.animate?.(this.turn.tab.id);
  }

  /** Also after a failure, so that the page gets its own dialogs back. */
  async stop(): Promise<Settled[]> {
    const frames = [...this.#frames];
    this.#frames.clear();
    return Promise.all(frames.map((frame) => frame.send("end").catch((): Settled => ({}))));
  }

  /** Returns what the page is still doing, if anything. */
  async settle(): Promise<string | undefined> {
    const { navigation } = this.turn.tab;
    const { call } = this.turn;
    const limit = call.now() + RESPONSE_MS + SETTLE_MS;
    this.#deadline = call.now() + SETTLE_MS;
    for (let rounds = 0, { commits } = this.#start; rounds < MOST_ROUNDS; rounds++) {
      if (!(await this.#awaitDocument())) return "the server has not answered yet";
      if (navigation.progress.commits !== commits) {
        if (call.now() < limit) this.#deadline = call.now() + SETTLE_MS;
        this.#frames.clear();
      }
      commits = navigation.progress.commits;
      if (this.#failure) return undefined;
      if (!(await this.#round()) || (this.#left() === 0 && !navigation.isLoading)) break;
    }
    const isLate = this.#left() === 0;
    const busy = (await this.turn.wait(this.stop())).find((settled) => settled.busy)?.busy;
    return busy ?? (isLate ? "it keeps changing" : undefined);
  }

  /** Throws what really went wrong, which is nothing if a popup only closed itself when it was done. */
  async explain(error: unknown, gotLastInput: boolean): Promise<Outcome> {
    const { tab } = this.turn;
    // Whatever else went wrong, such as a box that stayed unticked, followed from a refusal.
    if (tab.gone) await tab.changed.until(() => !tab.holds.isBusy, ANNOUNCED_MS);
    if (tab.holds.refusal) throw tab.holds.takeRefusal();
    // Its page goes a moment before its tab.
    const isLost = error instanceof Failure && ["tab_closed", "tab_unresponsive"].includes(error.code);
    const mayHaveClosed = isLost && (gotLastInput || tab.marks.isClosing) && !tab.lent;
    if (mayHaveClosed && (await tab.changed.until(() => tab.gone, ANNOUNCED_MS)) && !tab.wasReleased)
      return { notes: [`Tab ${tab.number} has closed.`] };
    throw error;
  }

  expectArrival(goal: NavigateArgs): void {
    this.#goal = goal;
  }

  /** A page can stop a navigation or block the browser, and a server can answer with nothing to show. */
  async requireArrival(): Promise<void> {
    const { id, navigation } = this.turn.tab;
    const { commits, historyMoves } = navigation.progress;
    const { url = "", move } = this.#goal ?? {};
    if (!this.#goal || commits !== this.#start.commits) return;
    if (navigation.isLoading)
      throw new Failure(
        "timeout",
        "the server has not answered yet, and the tab goes on loading. Use browser_wait_for.",
      );
    if (move ? historyMoves !== this.#start.historyMoves : url.includes("#") && (await chrome.tabs.get(id)).url === url)
      return;
    throw new Failure(
      "load_failed",
      "the tab stayed where it was: the server sent nothing to show, or the page stopped the navigation. A new tab is free of that page.",
    );
  }

  /** Returns whether there was any. */
  async reportDownloads(): Promise<boolean> {
    const { turn } = this;
    const { downloads, navigation } = turn.tab;
    const { arrivals, commits } = navigation.progress;
    const wasCancelled =
      arrivals !== this.#start.arrivals && commits === this.#start.commits && navigation.wasCancelled;
    if (downloads.isExpected || wasCancelled) await turn.until(() => downloads.hasUnreported, ANNOUNCED_MS);
    const ids = downloads.takeUnreported();
    for (const id of ids) {
      if ((await describeDownload(id))?.state === "in progress")
        await turn.until(() => downloads.hasEnded(id), SETTLE_MS);
      const download = await describeDownload(id);
      if (download) turn.tab.note(noteOn(download));
    }
    return ids.length > 0;
  }

  /** A popup's first page is part of what the action did, and so is a question about its site. */
  async awaitPopups(): Promise<void> {
    const { call, tab } = this.turn;
    for (const popup of tab.takePopups()) {
      const { navigation, holds } = popup;
      const hasPage = (): boolean => navigation.progress.commits > 0;
      const isDecided = (): unknown => hasPage() || holds.wait || holds.refusal || popup.gone;
      await call.wait(popup.changed.until(isDecided, ANNOUNCED_MS));
      while (holds.wait) {
        await this.turn.attend(popup);
        await call.wait(popup.changed.until(isDecided, ANNOUNCED_MS));
      }
      const { refusal } = holds;
      const loaded = async (): Promise<unknown> => (await popup.frames.connected(0))?.send("settle", false);
      if (refusal) tab.note(`Tab ${popup.number} stays empty (${refusal.code}): ${refusal.message}`);
      else if (hasPage()) await call.wait(Promise.race([loaded().catch(ignore), delay(ANNOUNCED_MS)]));
      else if (tab.downloads.hasUnreported) await this.reportDownloads();
    }
  }

  #left(): number {
    return Math.max(this.#deadline - this.turn.call.now(), 0);
  }

  #isFetchingCode = ({ started, durationMs, type }: RequestRecord): boolean =>
    started >= this.#since && durationMs === undefined && /script|stylesheet/i.test(type);

  /** Returns whether the top frame has stopped waiting for a server or the user. */
  async #awaitDocument(): Promise<boolean> {
    const { turn } = this;
    const { navigation, holds } = turn.tab;
    const isOver = await turn.until(() => !navigation.isLoading || holds.refusal, RESPONSE_MS);
    if (holds.refusal) throw holds.takeRefusal();
    return isOver;
  }

  /** One wait for the watched documents. Returns whether something began meanwhile that needs another. */
  async #round(): Promise<boolean> {
    const { turn } = this;
    const { tab } = turn;
    const { navigation } = tab;
    const { arrivals } = navigation.progress;
    const ids = [...new Set([0, ...[...this.#frames].map(({ id }) => id)])];
    const frames = await turn.wait(Promise.all(ids.map((id) => tab.frames.connected(id, id === 0 ? undefined : 300))));
    let results: Settled[] | undefined;
    const waits = frames.flatMap((frame) => {
      if (!frame) return [];
      this.#frames.add(frame);
      return frame.send("settle", this.#scrolled).catch((): Settled => ({ leaving: true }));
    });
    void Promise.all(waits).then((all) => {
      results = all;
      tab.changed.fire();
    });
    const hasMoved = (): boolean => navigation.isLoading || navigation.progress.arrivals !== arrivals;
    const isLoadingFrame = (): boolean => navigation.isLoadingFrameSince(this.#since);
    await turn.until(() => results || hasMoved() || tab.holds.refusal, this.#left());
    this.#scrolled = false;
    if (results?.some(({ leaving }) => leaving)) {
      const isReplaced = (): boolean => frames.some((frame) => frame && tab.frames.get(frame.id) !== frame);
      if (await turn.until(() => hasMoved() || isReplaced() || isLoadingFrame(), ANNOUNCED_MS)) {
        await turn.until(() => !isLoadingFrame(), this.#left());
        return true;
      }
    }
    if (hasMoved()) return true;
    const isFetching = (): boolean =>
      tab.requests.some(this.#isFetchingCode) || isLoadingFrame() || tab.holds.isBusy || tab.sent.areUnderWay;
    return isFetching() && (await turn.until(() => !isFetching(), this.#left()));
  }
}
