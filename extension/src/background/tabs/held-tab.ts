import { newestOf, parseJson } from "../../requests/content";
import type { Failure } from "../../shared/failure";
import type { ConsoleLevel } from "../../shared/hook-messages";
import { EMPTY_PAGE } from "../../shared/sites";
import type { OpenDialog, RequestRecord } from "../platform/types";
import type { Composing } from "../privacy/trail";
import { delay, now, Queue, Signal } from "../signal";
import type { Agent } from "./agent";
import { Downloads } from "./downloads";
import { Frames } from "./frames";
import { Holds } from "./holds";
import { Navigation } from "./navigation";
import { Pdfs } from "./pdfs";
import { SentChanges } from "./sent-changes";

const MOST_LOGGED = 1000;
const MOST_NOTES = 10;
const MOST_LOADS = 6;
const BODY_MS = 500;
const MOST_HOSTS = 100;

export interface ConsoleMessage {
  level: ConsoleLevel;
  text: string;
  /** The address of the document that logged it. */
  url: string;
  /** Which of the tab's pages that was. */
  page: number;
}

/** What an agent's work has left in the document. A new one is untouched. */
export interface PageMarks {
  /** An agent has acted in it, so leaving it may lose something. */
  touched: boolean;
  /** It sends by a way that the gate cannot read or hold, such as a socket of its own format. */
  sendsUnseen?: boolean;
  /** The user denied a change, which the page may still have and try again. */
  holdsDenied?: boolean;
  /** The agent composed something for it after reading private text. */
  composing?: Composing;
  /** It is about to be closed. */
  isClosing?: boolean;
  /** The last reading found a sign-in, a second factor or a challenge. */
  showsHandoff: boolean;
  /** The frame whose file picker an action would have opened. */
  chooserFrame?: number;
  /** Of the last picture of the viewport, whose pixels are what coordinates count. */
  pictureScale?: number;
}

/** A tab that an agent holds, and what is going on in it. It decides nothing, and only its own methods change it. */
export class HeldTab {
  readonly queue = new Queue();
  readonly changed = new Signal();
  readonly navigation = new Navigation();
  readonly holds = new Holds(this.changed);
  readonly sent = new SentChanges(this.changed);
  readonly frames = new Frames(this);
  readonly downloads = new Downloads(this.changed);
  readonly pdfs = new Pdfs();
  readonly #hosts = new Set<string>();
  #id: number;
  #marks: PageMarks;
  #console: ConsoleMessage[] = [];
  #requests: RequestRecord[] = [];
  #notes: string[] = [];
  #popups: HeldTab[] = [];
  #dialog?: OpenDialog;
  readonly #end = new AbortController();
  #wasReleased = false;
  #handedOver = false;
  #lastUserInput = -Infinity;
  #lastUsed = now();

  constructor(
    id: number,
    readonly agent: Agent,
    readonly number: number,
    readonly lent: boolean,
    readonly cookieStore: string | undefined,
    /** The worker has restarted, and what was done in the tab before is not known. */
    readonly isRestored = false,
  ) {
    this.#id = id;
    this.#marks = { touched: lent || isRestored, showsHandoff: false };
  }

  get id(): number {
    return this.#id;
  }

  /** Where its latest documents came from. Their workers, popups and last words outlive them. */
  get hosts(): string[] {
    return [...this.#hosts];
  }

  /** It has had no page yet, was led to the empty one, or shows only the browser's page about an error. */
  get isEmpty(): boolean {
    const { url, progress, lastFailure } = this.navigation;
    return url === EMPTY_PAGE || (!this.frames.get(0) && (progress.commits === 0 || lastFailure !== undefined));
  }

  get marks(): Readonly<PageMarks> {
    return this.#marks;
  }

  get console(): readonly ConsoleMessage[] {
    return this.#console;
  }

  get requests(): readonly RequestRecord[] {
    return this.#requests;
  }

  get dialog(): OpenDialog | undefined {
    return this.#dialog;
  }

  /** Why no command can use the tab any more. */
  get gone(): Failure | undefined {
    return this.#end.signal.reason;
  }

  get ended(): AbortSignal {
    return this.#end.signal;
  }

  get handedOver(): boolean {
    return this.#handedOver;
  }

  /** Infinite if the user has never typed or clicked here. */
  get msSinceUserInput(): number {
    return now() - this.#lastUserInput;
  }

  get msIdle(): number {
    return now() - this.#lastUsed;
  }

  /** Whether its page waits for that very request, which a worker is then only passing on. */
  isAwaiting({ method, url }: { method: string; url: string }): boolean {
    return this.#requests.some((own) => own.durationMs === undefined && own.method === method && own.url === url);
  }

  /** The JSON that the page last got from an address, or put there. */
  async loadedFrom({ origin, pathname }: URL): Promise<unknown> {
    const isThere = ({ url, status = 0 }: RequestRecord): boolean =>
      url.split("?")[0] === origin + pathname && status >= 200 && status < 400;
    const latest = this.#requests
      .filter((request) => request.type !== "document" && isThere(request))
      .slice(-MOST_LOADS);
    const texts = latest.map((one) =>
      one.method === "GET"
        ? Promise.race([one.responseBody().then((body) => body?.text()), delay(BODY_MS)])
        : one.requestBody,
    );
    return newestOf((await Promise.all(texts)).map((text) => parseJson(text ?? "")));
  }

  mark(changes: Partial<PageMarks>): void {
    this.#marks = { ...this.#marks, ...changes };
    this.changed.fire();
  }

  /** Goes out with the tab's next result. */
  note(text: string): void {
    if (!this.#notes.includes(text) && this.#notes.length < MOST_NOTES) this.#notes.push(text);
  }

  dropNote(text: string): void {
    this.#notes = this.#notes.filter((note) => note !== text);
  }

  takeNotes(): string[] {
    return [...this.sent.take(), ...this.#notes.splice(0), ...this.agent.takeNews()];
  }

  /** Those that were opened since the last result. */
  takePopups(): HeldTab[] {
    return this.#popups.splice(0);
  }

  setDialog(dialog: OpenDialog | undefined): void {
    this.#dialog = dialog;
    this.changed.fire();
  }

  setHandedOver(handedOver: boolean): void {
    this.#handedOver = handedOver;
    this.#lastUserInput = -Infinity;
  }

  /** Returns whether the host is new. */
  onHost(host: string): boolean {
    const isNew = !this.#hosts.delete(host);
    this.#hosts.add(host);
    for (const oldest of this.#hosts) if (this.#hosts.size > MOST_HOSTS) this.#hosts.delete(oldest);
    return isNew;
  }

  onUse(): void {
    this.#lastUsed = now();
  }

  onUserInput(): void {
    this.#lastUserInput = now();
  }

  onPopup(popup: HeldTab): void {
    this.#popups.push(popup);
    this.changed.fire();
  }

  onConsole(message: Omit<ConsoleMessage, "page">): void {
    this.#log(this.#console, { ...message, page: this.navigation.progress.commits });
  }

  onRequest(request: RequestRecord): void {
    if (request.isTopLevel) this.navigation.onRequest(request);
    this.#log(this.#requests, request);
  }

  onCommit(frameId: number, url: string): void {
    this.navigation.onCommit(frameId, url);
    if (frameId !== 0) return;
    const composing = this.#marks.composing === "address" ? "address" : undefined;
    this.#marks = { ...this.#marks, composing, touched: false, sendsUnseen: false, chooserFrame: undefined };
    const start = this.#requests.findLastIndex((request) => request.isTopLevel && !request.redirected);
    this.#requests = this.#requests.slice(Math.max(start, 0));
  }

  /** Chromium gives a tab a new id when it unloads it. */
  onReplaced(id: number): void {
    this.#id = id;
  }

  /** It is still open, and the user's. */
  get wasReleased(): boolean {
    return this.#wasReleased;
  }

  onEnd(why: Failure, isReleased: boolean): void {
    this.#wasReleased = isReleased;
    this.#end.abort(why);
    this.navigation.abandon(why);
    this.changed.fire();
    this.frames.closeAll();
  }

  /** What happens while the user has the tab is theirs alone. */
  #log<T>(list: T[], entry: T): void {
    if (this.#handedOver) return;
    list.push(entry);
    if (list.length > MOST_LOGGED) list.shift();
  }
}

/** For what others keep about a tab. It is made when it is first asked for, and ends with the tab. */
export function perTab<T>(make: (tab: HeldTab) => T): (tab: HeldTab) => T {
  const kept = new WeakMap<HeldTab, T>();
  return (tab) => {
    if (!kept.has(tab)) kept.set(tab, make(tab));
    return kept.get(tab) as T;
  };
}
