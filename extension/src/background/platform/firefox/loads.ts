// Firefox reports a top-level load from each process that has a part in it. So it calls a load aborted that has
// only moved to another process, and reports its own page about an error as an arrival, a while after the error.
// This tells each load's end once, and only when nothing more of that load can follow.

import { ABORTED, type FollowedTab, type Loads, type RequestRecord } from "../types";

/** For an error that gets no page, and for an abort that no request confirms. */
const SEQUEL_MS = 2000;
const INSECURE = "net::ERR_CERT_OR_SSL";
const REFUSED = "the browser refuses that address or port";

/** Firefox gives only the number of an nsresult. These are Chromium's names for the common ones. */
const NAMES = new Map([
  [0x80004004, ABORTED],
  [0x804b0002, ABORTED],
  [0x804b000d, "net::ERR_CONNECTION_REFUSED"],
  [0x804b000e, "net::ERR_TIMED_OUT"],
  [0x804b0010, "net::ERR_INTERNET_DISCONNECTED"],
  [0x804b0014, "net::ERR_CONNECTION_RESET"],
  [0x804b001b, "net::ERR_CONTENT_DECODING_FAILED"],
  [0x804b001e, "net::ERR_NAME_NOT_RESOLVED"],
  [0x804b001f, "net::ERR_TOO_MANY_REDIRECTS"],
  [0x80520012, "net::ERR_FILE_NOT_FOUND"],
]);
/** The upper half of all errors of TLS or of a certificate. */
const SECURITY_MODULE = 0x805a;

function nameOf(error: string): string {
  const code = Number(/^Error code (\d+)$/.exec(error)?.[1]);
  return code >>> 16 === SECURITY_MODULE ? INSECURE : (NAMES.get(code) ?? error);
}

/** A request's error is a name, except that one of TLS is a sentence in the user's language. */
function nameOfRequests(error: string): string {
  return error.startsWith("NS_") ? error : INSECURE;
}

function isUnanswered(request: RequestRecord | undefined): boolean {
  return request !== undefined && request.status === undefined && request.durationMs === undefined;
}

interface Ending {
  url: string;
  error: string;
}

export class FirefoxLoads implements Loads {
  /** An address that was asked for, until its load begins. */
  #asked?: string;
  /** What was reported, and is not yet known to be the last word. */
  #ending?: Ending;
  /** The request that was the newest at the last commit. A page from the back-forward cache has none of its own. */
  #committed?: RequestRecord;

  constructor(
    private readonly tab: FollowedTab,
    private readonly told: Loads,
  ) {}

  onAsk(url: string | undefined): void {
    this.#tellEnding();
    this.#asked = url;
    this.told.onAsk(url);
  }

  onBegin(url: string): void {
    this.#asked = undefined;
    this.#ending = undefined;
    this.told.onBegin(url);
  }

  onError(url: string, code: string): void {
    const ending = { url, error: nameOf(code) };
    if (ending.error === ABORTED && this.#ending) return;
    this.#ending = ending;
    void this.#awaitSequel(ending);
  }

  onCommit(url: string): void {
    const reported = this.#ending?.url === url && this.#ending.error !== ABORTED ? this.#ending.error : undefined;
    const error = reported ?? (this.#asked === url ? REFUSED : undefined);
    const isRequested = this.#request !== this.#committed && this.#request?.url.split("#")[0] === url.split("#")[0];
    this.#committed = this.#request;
    this.#asked = undefined;
    this.#ending = undefined;
    if (error) this.#tellErrorPage(url, error);
    else if (isRequested && this.#request?.status === undefined) void this.#judgeByRequest(url);
    else this.told.onCommit(url);
  }

  get #request(): RequestRecord | undefined {
    return this.tab.requests.findLast(({ isTopLevel }) => isTopLevel);
  }

  /** A page that no server has sent may be one about an error that was not reported, or not yet. */
  async #judgeByRequest(url: string): Promise<void> {
    const request = this.#request;
    await this.tab.changed.until(() => !isUnanswered(request), SEQUEL_MS);
    const error = request?.status === undefined ? request?.error : undefined;
    if (error && !/ABORT/.test(error)) this.#tellErrorPage(url, this.#ending?.error ?? nameOfRequests(error));
    else this.told.onCommit(url);
    this.tab.changed.fire();
  }

  /** A load may fail before it has begun, or after its first bytes have arrived. */
  #tellErrorPage(url: string, error: string): void {
    this.#ending = undefined;
    this.told.onBegin(url);
    this.told.onError(url, error);
  }

  /** The request knows better than a process whether a load was aborted. */
  async #awaitSequel(ending: Ending): Promise<void> {
    const isSettled = (): boolean =>
      this.#ending !== ending || (ending.error === ABORTED && /ABORT/.test(this.#request?.error ?? ""));
    do await this.tab.changed.until(isSettled, SEQUEL_MS);
    while (!isSettled() && !this.tab.gone && isUnanswered(this.#request));
    if (this.#ending === ending) this.#tellEnding();
  }

  #tellEnding(): void {
    const ending = this.#ending;
    this.#ending = undefined;
    if (ending) this.told.onError(ending.url, ending.error);
    this.tab.changed.fire();
  }
}
