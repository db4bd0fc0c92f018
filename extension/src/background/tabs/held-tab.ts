import type { Dialog } from "../../protocol.gen";
import { Failure } from "../../shared/failure";
import type { ConsoleLevel } from "../../shared/hook-messages";
import type { SiteQuestion } from "../gate/access";
import type { RequestRecord } from "../platform/types";
import { Queue, Signal } from "../signal";
import type { Agent } from "./agent";
import type { Frame } from "./frame";

const MOST_LOGGED = 1000;
const MOST_NOTES = 10;
const CANCELLED = /ERR_ABORTED|NS_BINDING_ABORTED|NS_ERROR_ABORT|2152398850|2147500036/;

export interface OpenDialog extends Dialog {
  /** The address of the document that opened it. */
  url: string;
  answer(accept: boolean, text: string): Promise<void>;
}

export interface ConsoleMessage {
  level: ConsoleLevel;
  text: string;
  url: string;
  /** The value of the tab's `commits` when it was logged. */
  page: number;
}

/** A tab that an agent holds, and what is going on in it. */
export class HeldTab {
  readonly queue = new Queue();
  readonly changed = new Signal();
  readonly frames = new Map<number, Frame>();
  readonly injections = new Map<number, Promise<void>>();
  /** Since when each frame has been waiting for a new document. */
  readonly loading = new Map<number, number>();
  readonly console: ConsoleMessage[] = [];
  requests: RequestRecord[] = [];
  notes: string[] = [];
  readonly downloads: number[] = [];
  readonly endedDownloads = new Set<number>();
  reportedDownloads = 0;
  /** Opened since the last result. */
  readonly popups: HeldTab[] = [];

  /** Counts new top-level documents, and `arrivals` every end of a top-level navigation. */
  commits = 0;
  arrivals = 0;
  historyMoves = 0;
  committedUrl = "";
  requestedUrl = "";
  /** The last top-level request, and the method that brought the page. That is unknown in a tab just lent. */
  lastLoad?: Pick<RequestRecord, "url" | "method">;
  loadedBy?: string;
  loadError?: { url: string; error: string };
  /** Ends with the top-level navigation that is under way. */
  navigation = new AbortController();
  /** The host of the last top-level request that was let through. */
  destination = "";
  question?: SiteQuestion;
  refusal?: Failure;
  dialog?: OpenDialog;
  /** Why no command can use the tab any more. */
  gone?: Failure;
  handedOver = false;
  /** The last reading found a sign-in, a second factor or a challenge. */
  showsHandoff = false;
  expectsDownload = false;
  /** The frame whose file picker an action would have opened. */
  chooserFrame?: number;
  /** An agent has acted in this document, so leaving it may lose something. */
  touched = false;
  /** Of the last picture of the viewport, whose pixels are what coordinates count. */
  pictureScale = 1;
  lastUserInput = 0;
  lastUsed = Date.now();
  cookieStore?: string;

  constructor(
    public id: number,
    readonly agent: Agent,
    readonly number: number,
    readonly lent: boolean,
  ) {}

  /** A load that was cancelled, as for a download, did no harm. */
  get failedLoad(): HeldTab["loadError"] {
    return CANCELLED.test(this.loadError?.error ?? "") ? undefined : this.loadError;
  }

  update(change: () => void): void {
    change();
    this.changed.fire();
  }

  /** Goes out with the tab's next result. */
  note(text: string): void {
    if (!this.notes.includes(text) && this.notes.length < MOST_NOTES) this.notes.push(text);
  }

  takeNotes(): string[] {
    return this.notes.splice(0);
  }

  isLeftBehind(url: string): boolean {
    return url === this.committedUrl && url !== this.requestedUrl;
  }

  endNavigation(): void {
    this.navigation.abort(new Failure("navigated", "the tab went elsewhere."));
    this.navigation = new AbortController();
  }

  /** What happens while the user has the tab is theirs alone. */
  log<T>(list: T[], entry: T): void {
    if (this.handedOver) return;
    list.push(entry);
    if (list.length > MOST_LOGGED) list.shift();
  }
}
