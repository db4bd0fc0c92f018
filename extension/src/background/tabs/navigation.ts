// Where a tab is going and where it has been, as the browser's events tell it.

import { Failure } from "../../shared/failure";
import { ABORTED } from "../platform/types";
import { now } from "../signal";

export interface LoadError {
  url: string;
  error: string;
}

export interface Progress {
  /** New top-level documents. */
  commits: number;
  /** Ends of top-level navigations, however they ended. */
  arrivals: number;
  historyMoves: number;
}

export class Navigation {
  #progress: Progress = { commits: 0, arrivals: 0, historyMoves: 0 };
  /** Since when each frame has been waiting for a new document. */
  readonly #loading = new Map<number, number>();
  #url = "";
  #askedUrl?: string;
  #requestedUrl = "";
  #lastRequest?: { url: string; method: string };
  #method?: string;
  #error?: LoadError;
  #lastFailure?: LoadError;
  #underWay = new AbortController();

  /** It is replaced, never changed, so that a caller can keep it and compare. */
  get progress(): Readonly<Progress> {
    return this.#progress;
  }

  get url(): string {
    return this.#url;
  }

  /** The method that brought the page. That is unknown in a tab just lent. */
  get method(): string | undefined {
    return this.#method;
  }

  get isLoading(): boolean {
    return this.#loading.has(0);
  }

  /** The address that a command last led the tab to. */
  get askedUrl(): string | undefined {
    return this.#askedUrl;
  }

  /** Why the browser may show a page of its own. It outlasts a download, and may come after a page's first bytes. */
  get lastFailure(): LoadError | undefined {
    return this.#lastFailure;
  }

  get wasCancelled(): boolean {
    return this.#error?.error === ABORTED;
  }

  /** A load that was cancelled, as for a download, did no harm. */
  get failure(): LoadError | undefined {
    return this.wasCancelled ? undefined : this.#error;
  }

  /** Ends with the top-level navigation that is under way. */
  get signal(): AbortSignal {
    return this.#underWay.signal;
  }

  isLoadingFrameSince(time: number): boolean {
    return [...this.#loading].some(([id, since]) => id !== 0 && since >= time);
  }

  abandon(why = new Failure("navigated", "the tab went elsewhere.")): void {
    this.#underWay.abort(why);
    this.#underWay = new AbortController();
  }

  onAsk(url: string | undefined): void {
    this.#askedUrl = url;
  }

  onBegin(frameId: number, url: string): void {
    this.#loading.set(frameId, now());
    if (frameId === 0) this.#requestedUrl = url;
  }

  onRequest(request: { url: string; method: string }): void {
    this.#lastRequest = request;
  }

  onArrival(frameId: number): void {
    this.#loading.delete(frameId);
    if (frameId === 0) this.#count("arrivals");
  }

  onHistoryMove(frameId: number): void {
    if (frameId === 0) this.#count("historyMoves");
  }

  onCommit(frameId: number, url: string): void {
    this.onArrival(frameId);
    if (frameId !== 0) return;
    this.#count("commits");
    this.#url = url;
    this.#noteMethod(url);
    this.#loading.clear();
    this.#error = undefined;
    this.#lastFailure = undefined;
  }

  onError(frameId: number, error: LoadError): void {
    if (frameId === 0 && error.error !== ABORTED) this.#lastFailure = error;
    // A page that is left while it loads reports an error that is not this navigation's.
    const isLeftBehind = frameId === 0 && error.url === this.#url && error.url !== this.#requestedUrl;
    if (!this.#loading.has(frameId) || isLeftBehind) return;
    this.onArrival(frameId);
    if (frameId !== 0) return;
    this.#error = error;
    if (this.failure) this.#noteMethod(error.url);
    this.abandon();
  }

  /** Firefox reports no end of a navigation that has become a download. */
  onDownload(url: string): void {
    if ([this.#requestedUrl, this.#lastRequest?.url].includes(url))
      this.onError(0, { url: this.#requestedUrl, error: ABORTED });
  }

  #count(what: keyof Progress): void {
    this.#progress = { ...this.#progress, [what]: this.#progress[what] + 1 };
  }

  #noteMethod(url: string): void {
    const isRequested = this.#lastRequest?.url.split("#")[0] === url.split("#")[0];
    if (url.startsWith("file:")) this.#method = "GET";
    else this.#method = isRequested ? this.#lastRequest?.method : undefined;
  }
}

/** As Chromium calls it. */
export const NO_PASSWORD = "net::ERR_INVALID_AUTH_CREDENTIALS";
export const ASKS_FOR_PASSWORD =
  "The server asks for a name and password in the browser's own prompt, which only the user may answer. Call browser_ask_user, and have them reload the page.";

function adviceOn(error: string): string {
  if (error === NO_PASSWORD) return ASKS_FOR_PASSWORD;
  if (!/ERR_CERT|ERR_SSL/.test(error)) return "Check the address, or load it again with browser_reload.";
  return "The browser does not trust the site's certificate or encryption. Only the user may pass its warning: call browser_ask_user, or go elsewhere.";
}

export function loadFailure(error: string): Failure {
  return new Failure("load_failed", `the page did not load (${error}). ${adviceOn(error)}`);
}
