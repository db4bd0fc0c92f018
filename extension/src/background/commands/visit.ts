// One command's use of one tab. A page is reached only through here, and only after its site has been checked.

import { platform } from "#platform";
import type { Outcome } from "../../protocol.gen";
import { Failure } from "../../shared/failure";
import type { FrameCalls } from "../../shared/frame-calls";
import { accessTo, grants, mayRead, type Need, requireSite } from "../gate/access";
import type { Call } from "../gate/call";
import { siteOf } from "../gate/sites";
import { delay } from "../signal";
import type { Frame } from "../tabs/frame";
import { connected } from "../tabs/frames";
import type { HeldTab } from "../tabs/held-tab";
import { openTab, prepare } from "../tabs/lifecycle";
import { tabsOf } from "../tabs/registry";

/** A page that has not answered by now is frozen or in an endless loop. */
const ANSWER_MS = 5000;
/** Reading a very large page takes longer than that. */
const READING_MS = 20_000;
const LONG_CALLS = new Set<keyof FrameCalls>([
  "outline",
  "masks",
  "match",
  "prepareScript",
  "surveySecrets",
  "markup",
  "report",
]);
const USER_QUIET_MS = 1500;

/** Unwinds a command when its page opens a dialog, which blocks everything in that page. */
class DialogOpened extends Error {}

/** A frame whose site has been checked for this command. */
export class Remote {
  constructor(
    private readonly visit: Visit,
    readonly frame: Frame,
  ) {}

  get site(): string {
    return siteOf(this.frame.url);
  }

  call<Name extends keyof FrameCalls>(
    name: Name,
    ...args: Parameters<FrameCalls[Name]>
  ): Promise<ReturnType<FrameCalls[Name]>> {
    this.visit.check();
    this.frame.wasRead = true;
    const answered = (): Promise<ReturnType<FrameCalls[Name]>> => this.frame.send(name, ...args);
    if (!LONG_CALLS.has(name)) return this.visit.wait(answered());
    // Any page that is alive answers the first at once, even if the second then keeps it busy.
    const alive = this.visit.wait(this.frame.send("ping"));
    return Promise.all([alive, this.visit.wait(answered(), READING_MS)]).then(([, result]) => result);
  }
}

export class Visit {
  /** As of the last reading. */
  isLoading = false;

  constructor(
    readonly call: Call,
    readonly tab: HeldTab,
  ) {}

  /** Throws if the command must not go on. */
  check(): void {
    this.call.signal.throwIfAborted();
    if (this.tab.gone) throw this.tab.gone;
    if (this.tab.handedOver)
      throw new Failure("handed_over", "the user has that tab until they say that they are done.");
    if (this.tab.dialog) throw new DialogOpened();
  }

  /** Waits for the page, but not past a dialog, the tab's end, a pause or the limit. */
  async wait<T>(promise: Promise<T>, ms = ANSWER_MS): Promise<T> {
    let isDone = false;
    const done = promise.finally(() => {
      isDone = true;
      this.tab.changed.fire();
    });
    done.catch(() => {});
    if (!(await this.until(() => isDone, ms))) {
      throw new Failure(
        "tab_unresponsive",
        "the page does not answer: it is frozen or its script never ends. Try again, navigate elsewhere or close the tab.",
      );
    }
    return done;
  }

  /** Resolves with whether the condition came to hold in time. */
  async until(holds: () => unknown, ms: number): Promise<boolean> {
    const { tab } = this;
    const held = await this.call.wait(tab.changed.until(() => holds() || tab.gone || tab.dialog, ms));
    this.check();
    return held;
  }

  /** Asks the user where the frame's site is not listed. */
  async enter(frame: Frame, need: Need): Promise<Remote> {
    await requireSite(this.call, frame.url, need);
    return new Remote(this, frame);
  }

  /** Never asks: a frame that may not be read is left out. */
  peek(frame: Frame | undefined): Remote | undefined {
    return frame && grants(accessTo(this.call.agent, frame.url), "read") ? new Remote(this, frame) : undefined;
  }

  async frame(frameId: number, need: Need): Promise<Remote> {
    const frame = await this.wait(connected(this.tab, frameId));
    if (frame) return this.enter(frame, need);
    if (frameId !== 0)
      throw new Failure("unreadable", "that frame cannot be read: it has not loaded, or takes no scripts.");
    throw await this.whyNoPage(need);
  }

  top(need: Need = "read"): Promise<Remote> {
    return this.frame(0, need);
  }

  private async whyNoPage(need: Need): Promise<Failure> {
    const { url = "", discarded } = await chrome.tabs.get(this.tab.id);
    if ((!url || url === "about:blank") && this.tab.commits === 0)
      return new Failure("no_page", "that tab is empty. Use browser_navigate.");
    if (url && url !== "about:blank") await requireSite(this.call, new URL(url), need);
    if (discarded)
      return new Failure("tab_unresponsive", "the browser has unloaded that tab. Navigate to load it again.");
    if (this.tab.failedLoad) return loadFailure(this.tab.failedLoad.error);
    return new Failure(
      "tab_unresponsive",
      "the page cannot be read: it has crashed, is frozen, or is no web page, such as a PDF. Navigate, or close the tab.",
    );
  }

  /** An agent's writes wait while the user is typing or clicking in the tab. */
  async awaitUser(): Promise<void> {
    const quietIn = (): number => this.tab.lastUserInput + USER_QUIET_MS - Date.now();
    while (quietIn() > 0) await this.call.hold("the user is working in that tab.", delay(quietIn()));
  }
}

export function loadFailure(error: string): Failure {
  return new Failure("load_failed", `the page did not load (${error}). Check the address, or try again.`);
}

export function findTab(call: Call): HeldTab | undefined {
  const { agent, tabNumber } = call;
  const tab = tabsOf(agent).find(({ number }) => number === (tabNumber ?? agent.currentTab));
  if (!tab && tabNumber !== undefined)
    throw new Failure("no_tab", `you have no tab ${tabNumber}. browser_tabs lists yours.`);
  return tab;
}

export function requireTab(call: Call): HeldTab {
  const tab = findTab(call);
  if (tab) return tab;
  const next = tabsOf(call.agent).length > 0 ? "Select another with browser_tabs." : "browser_navigate opens one.";
  throw new Failure(
    "no_tab",
    `${call.agent.currentTab === undefined ? "you have no tab" : "your current tab is gone"}. ${next}`,
  );
}

export function findOrOpenTab(call: Call): Promise<HeldTab> {
  return call.agent.opening.run(async () => findTab(call) ?? openTab(call.agent));
}

export async function begin(call: Call, tab: HeldTab): Promise<Visit> {
  call.tab = tab;
  await call.takeTurn(tab.queue);
  tab.lastUsed = Date.now();
  if (tab.gone) throw tab.gone;
  await call.wait(prepare(tab));
  platform.wake(tab.id);
  return new Visit(call, tab);
}

function dialogOutcome(tab: HeldTab): Outcome {
  const { kind = "alert", message = "", url } = tab.dialog ?? {};
  const shown = mayRead(tab.agent, url) ? message : "(from a site that you may not read)";
  return {
    dialog: { kind, message: kind === "beforeunload" ? "Leave this page? Changes may not be saved." : shown },
    notes: tab.takeNotes(),
  };
}

/** Runs a command whose result is the tab's state. A dialog that it causes is that result. */
export async function visiting(
  call: Call,
  tab: HeldTab,
  run: (visit: Visit) => Promise<Outcome>,
  { answersDialog = false } = {},
): Promise<Outcome> {
  const visit = await begin(call, tab);
  if (!answersDialog) requireNoDialog(tab);
  try {
    return await run(visit);
  } catch (error) {
    if (error instanceof DialogOpened) return dialogOutcome(tab);
    throw error;
  } finally {
    tab.lastUsed = Date.now();
  }
}

function requireNoDialog(tab: HeldTab): void {
  if (!tab.dialog || tab.handedOver) return;
  const { dialog } = dialogOutcome(tab);
  const blocks = [{ parts: [{ text: dialog?.message }] }];
  throw new Failure(
    "dialog_open",
    `a dialog (${dialog?.kind}) blocks the page, so nothing was done. Answer it with browser_handle_dialog.`,
    blocks,
  );
}

/** Runs a command that reads and has a result of its own. */
export async function reading<T>(call: Call, run: (visit: Visit) => Promise<T>): Promise<T> {
  const visit = await begin(call, requireTab(call));
  try {
    visit.check();
    return await run(visit);
  } catch (error) {
    if (error instanceof DialogOpened) requireNoDialog(visit.tab);
    throw error;
  }
}
