// All that differs between browser families in the background. Nothing outside this folder asks which one it is in.

import type { Box, Dialog, MediaArgs, NavigateArgs, Point } from "../../protocol.gen";
import type { Press, Viewport } from "../../shared/frame-calls";
import type { Chord } from "../../shared/keys";
import type { SiteRule } from "../../shared/sites";
import type { Signal } from "../signal";

export type Format = "png" | "jpeg" | "webp";

export interface Size {
  width: number;
  height: number;
}

export interface Shot {
  viewport: Viewport;
  /** Relative to the viewport. */
  region: Box;
  beyondViewport: boolean;
  /** Image pixels for each CSS pixel. */
  scale: number;
  format: Format;
}

/** Points are in the tab's viewport. */
export interface TrustedInput {
  move(point: Point): Promise<unknown>;
  click(point: Point, press: Press): Promise<unknown>;
  drag(route: Point[]): Promise<unknown>;
  key(chord: Chord): Promise<unknown>;
  insertText(text: string): Promise<unknown>;
}

export type Headers = Array<{ name: string; value?: string }>;

/** As the browser saw it. It is redacted when it is read. */
export interface RequestRecord {
  url: string;
  method: string;
  type: string;
  /** The address of the document that made it. */
  documentUrl: string;
  isTopLevel: boolean;
  /** It follows a redirect. */
  redirected: boolean;
  started: number;
  durationMs?: number;
  status?: number;
  /** Of the server that answered. */
  ip?: string;
  error?: string;
  requestHeaders: Headers;
  responseHeaders: Headers;
  requestBody?: string;
  responseBody(): Promise<Blob | undefined>;
}

export interface OpenDialog extends Dialog {
  /** The address of the document that opened it. */
  url: string;
  answer(accept: boolean, text: string): Promise<void>;
}

/** The content script emulates it by waiting in a request for the ticket. */
export interface EmulatedDialog {
  tabId: number;
  ticket: string;
  dialog: Omit<OpenDialog, "answer">;
  pageGone: Promise<void>;
}

/** Among the held hosts, it stands for a page whose requests name no host. */
export const ANY_HOST = "*";

export interface Seal {
  tabId: number;
  /** Without one, it is for every address. */
  url?: string;
  /** Requests are not paused in an "interlude", as during a pause or a restart, nor where the debugger is lost. */
  when: "now" | "unpaused" | "interlude";
}

export interface Enforcement {
  tabIds: number[];
  /** Their pages can still send what they had queued. */
  closedTabIds: number[];
  /** Where the guard judges a page's data requests too, and not only its documents. */
  holdingTabIds: number[];
  /** Where it judges what a page embeds as well, such as its images. */
  embeddingTabIds: number[];
  /** For a browser that cannot always pause a request: which tabs may send nothing that could change a server. */
  seals: Seal[];
  /** Their service workers and popups fall under the rules too. */
  heldHosts: string[];
  blocked: SiteRule[];
  framing: boolean;
  framingTestTab?: number;
}

export const NOTHING_HELD: Enforcement = {
  tabIds: [],
  closedTabIds: [],
  holdingTabIds: [],
  embeddingTabIds: [],
  seals: [],
  heldHosts: [],
  blocked: [],
  framing: false,
};

export interface Ending {
  status?: number;
  error?: string;
  /** Its page had stopped waiting for it, so it never left. */
  wasGivenUp?: boolean;
}

/** A request that has not left the browser. */
export interface Outgoing {
  tabId: number;
  /** "data" is what a script sends, and "resource" what a page embeds. */
  kind: "page" | "frame" | "data" | "resource";
  url: string;
  method: string;
  /** The address or origin of the document that made it, or empty. */
  from: string;
  /** The browser cannot say whether an agent's page made it. */
  isUnclaimed?: boolean;
  isRedirect?: boolean;
  /** Whether no page asked for it, as with an address that was typed. */
  isBrowsersOwn?(): boolean;
  contentType?: string;
  /** Undefined where the browser does not show it. */
  body(): string | undefined;
  isBinary?: boolean;
  /** It left before the guard could be asked, and is only reported. */
  hasGone?: boolean;
  /** Comes before the request waits for the user. */
  onWait?(): void;
  /** To be asked as it is let go. */
  ending(): Promise<Ending>;
}

/** A platform only pauses, continues and fails requests. This decides. */
export interface RequestGuard {
  mayGo(request: Outgoing): Promise<boolean>;
  /** Whether the request could go whichever agent's page had made it. */
  isHarmless(request: Outgoing): boolean;
}

/** A PDF as it arrives in a tab. It is kept then, since asking for it again could repeat a POST or use up a link. */
export interface ArrivingPdf {
  address: string;
  isTopLevel: boolean;
  headers: Headers;
  /** Undefined for one that is too large. */
  content: Promise<Blob | undefined>;
}

/** What a platform tells the rest of the background about agent tabs. */
export interface TabEvents {
  isHeld(tabId: number): boolean;
  onRequest(tabId: number, request: RequestRecord): void;
  onRequestEnded(tabId: number): void;
  onPdf(tabId: number, pdf: ArrivingPdf): void;
  /** Returns false when the dialog is for the user. */
  onDialog(tabId: number, dialog: OpenDialog): boolean;
  /** With `answer`, only if the open dialog is still that one. */
  onDialogClosed(tabId: number, answer?: OpenDialog["answer"]): void;
  /** A server wants a password, for the top page or for a part of it. Returns false when the browser's prompt is for the user, who is at the tab. */
  onPasswordPrompt(tabId: number, pageUrl: string | undefined): boolean;
  onCrash(tabId: number): void;
}

/** The error of a load that was given up, and left the tab where it was. */
export const ABORTED = "net::ERR_ABORTED";

/** The loads of a tab's top frame. Errors have Chromium's names. */
export interface Loads {
  /** A command is about to lead the tab there or, without an address, through its history. */
  onAsk(url: string | undefined): void;
  onBegin(url: string): void;
  onCommit(url: string): void;
  onError(url: string, error: string): void;
}

export interface FollowedTab {
  readonly id: number;
  readonly requests: readonly RequestRecord[];
  readonly changed: Signal;
  readonly gone: unknown;
}

export interface Platform {
  action: Pick<typeof chrome.action, "setBadgeText" | "setBadgeBackgroundColor" | "setTitle">;
  opensWindowsUnfocused: boolean;
  start(events: TabEvents, guard: RequestGuard): void;
  /** Readies a tab for commands. Returns a note for the agent if that worked only in part. */
  attach(tabId: number): Promise<string | undefined>;
  /** Comes before each use of a tab, which may be behind another. */
  wake(tabId: number): void;
  /** Has a tab that is behind another draw frames for a moment. A page's observers are told of a scroll only in one. */
  animate?(tabId: number): void;
  release(tabId: number): Promise<void>;
  enforce(enforcement: Enforcement): Promise<void>;
  /** Returns what takes the browser's own reports of a tab's loads, and passes on to `told` what really happened. */
  followLoads(tab: FollowedTab, told: Loads): Loads;
  holdsRequests(tabId: number): boolean;
  trustedInput(tabId: number): TrustedInput | undefined;
  /** With `afresh`, a reload goes round the cache and the site's service worker. */
  go(tabId: number, where: NavigateArgs, afresh?: boolean): Promise<void>;
  resize(tabId: number, size: Size, measure: () => Promise<Size>): Promise<void>;
  holdDialog(dialog: EmulatedDialog): void;
  /** Turns an emulated dialog into the browser's own. */
  handDialogToUser(tabId: number): void;
  emulateMedia(tabId: number, media: MediaArgs): Promise<void>;
  readClipboard(): Promise<string>;
  writeClipboard(text: string): Promise<void>;
  /** Whether the browser erases the extension's data when it quits. */
  isTemporary(): Promise<boolean>;
  /** From now on, the extension's own POST requests carry no Origin header. */
  omitOwnOrigin(): Promise<void>;
  /** Returns base64. */
  capture(tabId: number, shot: Shot): Promise<string>;
  /** Whether `capture` yields the very size and format that were asked for. */
  capturesExactly(shot: Shot): boolean;
  /** Runs source in the page's own world. `addScript` has the content script do that. */
  runScript(
    tabId: number,
    frame: { id: number; url: URL },
    source: string,
    addScript: () => Promise<void>,
  ): Promise<void>;
}
