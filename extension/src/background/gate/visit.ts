// One command's use of one tab, as its handler sees it. A page is reached only through the readers and actors
// that it gives out, and a log only through the filters here.

import { platform } from "#platform";
import type { Commands, MediaArgs, NavigateArgs, Outcome, Step } from "../../protocol.gen";
import { Failure, unlessNavigated } from "../../shared/failure";
import type { Handle, Intent } from "../../shared/frame-calls";
import { EMPTY_PAGE, siteOf } from "../../shared/sites";
import { shorten } from "../../shared/text";
import { learnCookies } from "../known-secrets";
import type { RequestRecord, Size } from "../platform/types";
import { exposureOf } from "../privacy/exposure";
import { textOf } from "../privacy/trail";
import { gravityOfQuestion } from "../senses";
import { attend, conductIn, leaveWaitingCalls } from "../tabs/conduct";
import type { AgentFile } from "../tabs/files";
import type { ConsoleMessage, HeldTab } from "../tabs/held-tab";
import { go } from "../tabs/lifecycle";
import { loadFailure } from "../tabs/navigation";
import { shotOf } from "../tabs/pictures";
import { TabView } from "../tabs/tab-view";
import type { Turn } from "../tabs/turn";
import { Watch } from "../tabs/watch";
import { outlookOf } from "../wording/carries";
import { Actor, aimAt, type Spot } from "./actor";
import { may } from "./authorize";
import type { Call } from "./call";
import { concernOf, concernOfReload } from "./concerns";
import { enforce } from "./enforcement";
import { InputPath } from "./input-path";
import { capture } from "./pictures";
import { sourcesOf } from "./private-notes";
import { Reader, readFile } from "./reader";
import { SiteData } from "./stored-data";
import { captureSecret, labelsFor } from "./vault-use";

/** Without a response where that comes from a site that the agent may not read. */
export type LoggedRequest = Omit<RequestRecord, "responseHeaders" | "responseBody"> & {
  response?: { headers: RequestRecord["responseHeaders"]; body: RequestRecord["responseBody"] };
};

export class Visit extends TabView {
  readonly #turn: Turn<Call>;
  readonly #tab: HeldTab;

  constructor(turn: Turn<Call>) {
    super(turn);
    this.#turn = turn;
    this.#tab = turn.tab;
  }

  /** Returns whether the page must be kept from the agent: a run gets nothing of one that is the user's to pass. */
  markHandoff(showsHandoff: boolean): boolean {
    this.#tab.mark({ showsHandoff });
    return showsHandoff && this.#turn.call.run !== undefined;
  }

  /** The top frame, unless another is named. */
  read(frameId = 0): Promise<Reader> {
    return Reader.open(this.#turn, frameId);
  }

  async pdf(): Promise<AgentFile | undefined> {
    const { shown } = this.#tab.pdfs;
    this.#turn.check();
    return shown && readFile(this.#turn.call, shown);
  }

  async readAll(): Promise<Reader[]> {
    return (await this.read()).withDescendants();
  }

  /** The frame that a ref is from. The page around it must be readable too. */
  async readDocument(document: string | undefined): Promise<Reader | undefined> {
    const owner = () => this.#tab.frames.ofDocument(document);
    // After a pause or a restart, this also reconnects.
    await (owner() ? this.read() : this.readAll());
    const frame = owner();
    return frame && this.read(frame.id);
  }

  /** The tab may have moved on since its frame was checked, but only a move within that origin is told. */
  async addressOf(top: Reader): Promise<string> {
    const { url = "" } = await chrome.tabs.get(this.#tab.id);
    return URL.parse(url)?.origin === top.url.origin ? url : top.url.href;
  }

  console(ofAllPages: boolean): ConsoleMessage[] {
    const { console, navigation } = this.#tab;
    return console.filter(
      ({ url, page }) => (ofAllPages || page === navigation.progress.commits) && this.#turn.call.reads(url),
    );
  }

  requests(): LoggedRequest[] {
    const { requests, agent } = this.#tab;
    const { call } = this.#turn;
    return requests
      .filter(({ documentUrl, url, type }) => call.reads(type === "document" ? url : documentUrl))
      .map(({ responseHeaders: headers, responseBody, ...request }) => {
        const response = {
          headers,
          body: async () => (call.reads(request.url) ? this.#turn.wait(responseBody()) : undefined),
        };
        // A page can have the browser fetch, with the user's cookies, what the page itself may not see.
        return may(agent, "read", request.url) ? { ...request, response } : request;
      });
  }

  async capture(...args: Parameters<typeof shotOf>): Promise<{ data: string; scale: number }> {
    const shot = shotOf(...args);
    return { data: await capture(this.#turn, shot), scale: shot.scale };
  }

  /** Must come before a page's text is masked by hand, and not only by the last filter. */
  async learnCookies(reader: Reader): Promise<void> {
    await learnCookies(reader.url, this.#tab.cookieStore);
  }

  async data(): Promise<SiteData> {
    const top = await this.read();
    await this.#turn.call.require("act", top.url);
    return new SiteData(this.#turn, top);
  }

  async vaultLabels(): Promise<{ site: string; labels: string[] }> {
    const { site } = await this.read();
    return { site, labels: labelsFor(site) };
  }

  captureSecret(reader: Reader, handle: Handle, args: Commands["captureSecret"]["args"]): Promise<string> {
    return captureSecret(this.#turn, reader, handle, args);
  }

  /** Runs an action, waits for what it started, and returns the tab's state with the page that `read` gives. */
  async watching(action: (stage: Stage) => Promise<unknown>, read: () => Promise<Outcome["page"]>): Promise<Outcome> {
    const path = new InputPath(this.#turn, new Watch(this.#turn));
    attend(this.#turn, true);
    try {
      await action(new Stage(path));
      return await this.#outcome(path.watch, read);
    } catch (error) {
      return await path.watch.explain(error, path.takeUse());
    } finally {
      attend(this.#turn, false);
      void path.watch.stop();
    }
  }

  async #outcome(watch: Watch, read: () => Promise<Outcome["page"]>): Promise<Outcome> {
    const tab = this.#tab;
    const busy = await watch.settle();
    if (tab.holds.refusal) throw tab.holds.takeRefusal();
    const { loadError } = watch;
    if (loadError && !may(tab.agent, "know of", loadError.url))
      throw new Failure(
        "site_blocked",
        `the page led to ${siteOf(new URL(loadError.url))}, which is blocked. Go back.`,
      );
    if (loadError) throw loadFailure(loadError.error);
    if (!(await watch.reportDownloads())) await watch.requireArrival();
    const top = tab.frames.current(0);
    const saying = (text: string): Outcome => ({ busy, notes: [...tab.takeNotes(), text] });
    if (tab.isEmpty) return saying("The tab is empty.");
    if (top && !may(tab.agent, "read", top.url))
      return saying(`The tab is at ${siteOf(top.url)}, which you may not read. A snapshot asks the user for it.`);
    const page = await read();
    attend(this.#turn, false);
    if (tab.holds.refusal) throw tab.holds.takeRefusal();
    await watch.awaitPopups();
    return { page, busy, notes: tab.takeNotes() };
  }
}

/** What a handler can set going while its visit watches for the effect. */
export class Stage {
  readonly #path: InputPath;

  constructor(path: InputPath) {
    this.#path = path;
  }

  async act(reader: Reader): Promise<Actor> {
    await this.#path.turn.call.require("act", reader.url);
    return new Actor(this.#path, reader);
  }

  /** Tells the gate all of a command's steps. `lastControl` reads the control with which they end. */
  announce(steps: Step[], lastControl: () => Promise<Intent | undefined>): void {
    this.#path.turn.call.outlook = async () => outlookOf(steps, await lastControl());
  }

  /** A tab that closes is a success only once a command's last step has given its input. */
  beginStep(): void {
    this.#path.takeUse();
  }

  async hover(reader: Reader, spot: Spot): Promise<void> {
    await this.expectShift(reader);
    const { point } = await aimAt(this.#path, reader, spot, false, false);
    await this.#path.pointerOver(reader).move(point);
  }

  /** Comes before anything that moves the view of a frame without input, such as a scroll. */
  async expectShift(reader: Reader, scrolls = false): Promise<void> {
    const { turn, watch } = this.#path;
    await turn.awaitUser();
    watch.include(Reader.frameOf(reader));
    if (scrolls) watch.onScroll();
  }

  async resize(top: Reader, size: Size): Promise<void> {
    const { turn } = this.#path;
    await this.expectShift(top, true);
    await turn.wait(platform.resize(turn.tab.id, size, () => top.call("viewport")));
  }

  async emulateMedia(top: Reader, media: MediaArgs): Promise<void> {
    const { turn } = this.#path;
    await this.expectShift(top, true);
    await turn.wait(platform.emulateMedia(turn.tab.id, media));
  }

  async navigate(where: NavigateArgs): Promise<void> {
    const { turn } = this.#path;
    const { call, tab } = turn;
    turn.check();
    await turn.awaitUser();
    const url = where.move || where.url === EMPTY_PAGE ? undefined : new URL(where.url ?? "");
    if (url) await call.requireAddress(url);
    if (tab.marks.composing === "address") tab.mark({ composing: undefined });
    const exposure = exposureOf(call.agent);
    if (url && sourcesOf(call.agent).length > 0 && exposure.addresses.isComposed(url))
      await exposure.onWriting(tab, url, textOf(url), "address");
    if (where.move === "reload" && tab.navigation.method !== "GET") {
      const top = await Reader.open(turn, 0);
      const proposal = { what: "Reload the page", concern: concernOfReload(tab.navigation.method) };
      const look = async () => ({ mark: tab.navigation.progress.commits });
      await this.#path.pass(top.url, look, () => proposal);
    }
    leaveWaitingCalls(tab, call);
    conductIn(tab).onNavigate(call);
    await call.wait(enforce());
    this.#path.watch.expectArrival(where);
    await go(turn, where);
  }

  async answerDialog(accept: boolean, text: string): Promise<void> {
    const { turn } = this.#path;
    const { tab } = turn;
    const { dialog } = tab;
    if (!dialog || tab.handedOver) throw new Failure("no_dialog", "no dialog is open in that tab.");
    // Dismissing, and closing an alert, are always possible: otherwise any frame could block the tab for good.
    if (accept && (dialog.kind === "confirm" || dialog.kind === "prompt")) {
      const url = new URL(dialog.url);
      const facts = [
        { label: "The page asks", value: dialog.message },
        ...(text ? [{ label: "Answer", value: shorten(text, 500) }] : []),
      ];
      const sense = { gravity: gravityOfQuestion(dialog.message), confirms: true };
      const concern = concernOf(sense, undefined, this.#path.canHold);
      const proposal = {
        ...sense,
        what: "Accept the page's question",
        facts,
        context: facts,
        concern,
        typed: text || undefined,
      };
      const look = async () => ({ mark: tab.dialog === dialog });
      await this.#path.pass(url, look, () => proposal);
    }
    tab.setDialog(undefined);
    await turn.wait(dialog.answer(accept, text)).catch(unlessNavigated);
  }
}
