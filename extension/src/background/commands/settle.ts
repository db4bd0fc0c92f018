// Waits for what a command started, within bounds, and reports the tab as it is then.

import type { Outcome } from "../../protocol.gen";
import { Failure, ignore } from "../../shared/failure";
import type { Settled } from "../../shared/frame-calls";
import { quote } from "../../shared/text";
import { isBlocked, mayRead } from "../gate/access";
import { siteOf } from "../gate/sites";
import type { RequestRecord } from "../platform/types";
import { delay } from "../signal";
import { describeDownload } from "../tabs/downloads";
import type { Frame } from "../tabs/frame";
import { connected } from "../tabs/frames";
import { readPage } from "./observe";
import { loadFailure, type Remote, type Visit } from "./visit";

/** Leaves time to read the page within three seconds. */
const SETTLE_MS = 2500;
/** A server that has not begun to answer has given us nothing to return. */
const RESPONSE_MS = 10_000;
/** How long the browser may take to report what the page has announced. */
const ANNOUNCED_MS = 1000;
const MOST_ROUNDS = 30;

/** The time between an action's start and its result. */
export class Watch {
  scrolled = false;
  hasActed = false;
  /** Where the last step typed, which is where the next key belongs. */
  typedIn?: Frame;
  /** A last look that a step wants once the page has come to rest. */
  afterwards?: () => Promise<void>;
  private readonly frames = new Set<Frame>();
  private readonly since = Date.now();
  private readonly commits: number;
  private readonly arrivals: number;
  private deadline = 0;

  constructor(private readonly visit: Visit) {
    const { tab } = visit;
    this.commits = tab.commits;
    this.arrivals = tab.arrivals;
    if (tab.refusal) tab.note(`Earlier, the page tried to go elsewhere and was stopped (${tab.refusal.code}).`);
    tab.refusal = undefined;
  }

  /** Comes before any input to that frame. The top frame is watched too, as frames talk to it. */
  include(remote: Remote): void {
    for (const frame of [remote.frame, this.visit.tab.frames.get(0)]) {
      if (!frame || this.frames.has(frame)) continue;
      this.frames.add(frame);
      frame.send("begin").catch(ignore);
    }
  }

  /** Also after a failure, so that the page gets its own dialogs back. */
  async stop(): Promise<Settled[]> {
    const frames = [...this.frames];
    this.frames.clear();
    return Promise.all(frames.map((frame) => frame.send("end").catch((): Settled => ({}))));
  }

  private left(): number {
    return Math.max(this.deadline - Date.now(), 0);
  }

  private isFetchingCode = (request: RequestRecord): boolean =>
    request.started >= this.since && request.durationMs === undefined && /script|stylesheet/i.test(request.type);

  private isLoadingFrame = (): boolean =>
    [...this.visit.tab.loading].some(([id, since]) => id !== 0 && since >= this.since);

  /** Returns whether the top frame has stopped waiting for a server or the user. */
  private async awaitDocument(): Promise<boolean> {
    const { visit } = this;
    const { tab } = visit;
    for (;;) {
      if (tab.question) await visit.call.hold(tab.question.reason, tab.question.decided);
      if (!(await visit.until(() => !tab.loading.has(0) || tab.question || tab.refusal, RESPONSE_MS))) return false;
      if (tab.refusal) throw this.takeRefusal();
      if (!tab.question) return true;
    }
  }

  private takeRefusal(): Failure | undefined {
    const { refusal } = this.visit.tab;
    this.visit.tab.refusal = undefined;
    return refusal;
  }

  /** One wait for the watched documents. Returns whether something began meanwhile that needs another. */
  private async round(): Promise<boolean> {
    const { visit } = this;
    const { tab } = visit;
    const { arrivals } = tab;
    const ids = new Set([0, ...[...this.frames].map(({ id }) => id)]);
    const frames = await visit.wait(Promise.all([...ids].map((id) => connected(tab, id, id === 0 ? undefined : 300))));
    let results: Settled[] | undefined;
    const waits = frames.flatMap((frame) => {
      if (!frame) return [];
      this.frames.add(frame);
      return frame.send("settle", this.scrolled).catch((): Settled => ({ leaving: true }));
    });
    void Promise.all(waits).then((all) => tab.update(() => (results = all)));
    const hasMoved = (): boolean => tab.loading.has(0) || tab.arrivals !== arrivals;
    await visit.until(() => results || hasMoved(), this.left());
    this.scrolled = false;
    if (results?.some(({ leaving }) => leaving)) {
      const isReplaced = (): boolean => frames.some((frame) => frame && tab.frames.get(frame.id) !== frame);
      if (await visit.until(() => hasMoved() || isReplaced() || this.isLoadingFrame(), ANNOUNCED_MS)) {
        await visit.until(() => !this.isLoadingFrame(), this.left());
        return true;
      }
    }
    if (hasMoved()) return true;
    const isFetching = (): boolean => tab.requests.some(this.isFetchingCode) || this.isLoadingFrame();
    return isFetching() && (await visit.until(() => !isFetching(), this.left()));
  }

  /** Returns what the page is still doing, if anything. */
  async settle(): Promise<string | undefined> {
    const { visit } = this;
    const { tab } = visit;
    const limit = Date.now() + RESPONSE_MS + SETTLE_MS;
    this.deadline = Date.now() + SETTLE_MS;
    for (let rounds = 0, commits = this.commits; rounds < MOST_ROUNDS; rounds++) {
      if (!(await this.awaitDocument())) return "the server has not answered yet";
      if (tab.commits !== commits && Date.now() < limit) this.deadline = Date.now() + SETTLE_MS;
      if (tab.commits !== commits) this.frames.clear();
      commits = tab.commits;
      if (this.failure()) return undefined;
      if (!(await this.round()) || (this.left() === 0 && !tab.loading.has(0))) break;
    }
    const isLate = this.left() === 0;
    const busy = (await visit.wait(this.stop())).find((settled) => settled.busy)?.busy;
    return busy ?? (isLate ? "it keeps changing" : undefined);
  }

  /** Why the navigation that was watched led nowhere. */
  private failure(): Failure | undefined {
    const { failedLoad: loadError, arrivals } = this.visit.tab;
    if (!loadError || arrivals === this.arrivals) return undefined;
    const url = new URL(loadError.url);
    return isBlocked(url)
      ? new Failure("site_blocked", `the page led to ${siteOf(url)}, which is blocked. Go back.`)
      : loadFailure(loadError.error);
  }

  private async reportDownloads(): Promise<void> {
    const { visit } = this;
    const { tab } = visit;
    const wasCancelled = tab.arrivals !== this.arrivals && tab.commits === this.commits && tab.loadError !== undefined;
    if (tab.expectsDownload || wasCancelled)
      await visit.until(() => tab.downloads.length > tab.reportedDownloads, ANNOUNCED_MS);
    tab.expectsDownload = false;
    for (const id of tab.downloads.slice(tab.reportedDownloads)) {
      tab.reportedDownloads++;
      if ((await describeDownload(id))?.state === "in progress")
        await visit.until(() => tab.endedDownloads.has(id), SETTLE_MS);
      const download = await describeDownload(id);
      if (download) tab.note(`Download ${download.state}: ${quote(download.path, 400)}, ${download.bytes} bytes.`);
    }
  }

  /** A popup's first page is part of what the action did, and so is a question about its site. */
  private async awaitPopups(): Promise<void> {
    for (const popup of this.visit.tab.popups.splice(0)) {
      await this.visit.call.wait(
        popup.changed.until(() => popup.commits > 0 || popup.question || popup.refusal || popup.gone, ANNOUNCED_MS),
      );
      const refusal =
        popup.refusal ??
        (await (popup.question && this.visit.call.hold(popup.question.reason, popup.question.decided))?.catch(
          (error) => error,
        ));
      const loaded = async (): Promise<unknown> => (await connected(popup, 0))?.send("settle", false);
      if (!refusal && popup.commits > 0)
        await this.visit.call.wait(Promise.race([loaded().catch(ignore), delay(ANNOUNCED_MS)]));
      if (refusal instanceof Failure)
        this.visit.tab.note(`Tab ${popup.number} stays empty (${refusal.code}): ${refusal.message}`);
    }
  }

  async outcome(): Promise<Outcome> {
    const { visit } = this;
    const { tab } = visit;
    const busy = await this.settle();
    const failure = this.takeRefusal() ?? this.failure();
    if (failure) throw failure;
    await this.reportDownloads();
    await this.afterwards?.();
    const top = tab.frames.get(0);
    if (!top && tab.commits === 0) return { busy, notes: [...tab.takeNotes(), "The tab is still empty."] };
    if (top && !top.suspect && !mayRead(tab.agent, top.url.href)) {
      return {
        busy,
        notes: [
          ...tab.takeNotes(),
          `The tab is at ${siteOf(top.url)}, which you may not read. A snapshot asks the user for it.`,
        ],
      };
    }
    const page = await readPage(visit);
    await this.awaitPopups();
    return { page, busy, notes: tab.takeNotes() };
  }
}

/** Runs an action, waits for what it started and returns the tab's state. */
export async function watching(visit: Visit, action: (watch: Watch) => Promise<unknown>): Promise<Outcome> {
  const watch = new Watch(visit);
  try {
    await action(watch);
    return await watch.outcome();
  } catch (error) {
    // A popup that closes itself when it is done has not failed. Its page goes a moment before its tab.
    const { tab } = visit;
    const isLost = error === tab.gone || (error instanceof Failure && error.code === "tab_unresponsive");
    if (isLost && watch.hasActed && !tab.lent && (await tab.changed.until(() => tab.gone, ANNOUNCED_MS)))
      return { notes: [`Tab ${tab.number} has closed.`] };
    throw error;
  } finally {
    void watch.stop();
  }
}
