import { platform } from "#platform";
import type { Commands, NavigateArgs, Outcome } from "../../protocol.gen";
import { Failure, ignore } from "../../shared/failure";
import { requireSite } from "../gate/access";
import { approve } from "../gate/approvals";
import type { Call } from "../gate/call";
import { isLoopback } from "../gate/sites";
import { noHistory } from "../platform/tabs-api";
import { delay } from "../signal";
import type { HeldTab } from "../tabs/held-tab";
import { watching } from "./settle";
import { findOrOpenTab, requireTab, type Visit, visiting } from "./visit";

const LONGEST_URL = 64_000;
const START_MS = 2000;
/** A page that does not answer this soon is frozen, and must not keep the agent from leaving it. */
const LEAVE_MS = 1000;

export function parseAddress(text: string): URL {
  const trimmed = text.trim();
  const hasScheme = /^[a-z][a-z\d+.-]*:(?!\d+(?:[/?#]|$))/i.test(trimmed.replace(/[\t\r\n]/g, ""));
  const url =
    trimmed.length > LONGEST_URL || trimmed.startsWith("/")
      ? null
      : URL.parse(hasScheme ? trimmed : `https://${trimmed}`);
  if (!url)
    throw new Failure("bad_arguments", "that is no web address. Pass a whole one, such as https://example.com/page.");
  if (!hasScheme && isLoopback(url)) return new URL(`http://${trimmed}`);
  return url;
}

/** Lets the page object to being left, and if it does, leaves the decision to handle_dialog. */
export async function objectsToLeaving(tab: HeldTab, leave: () => Promise<unknown>): Promise<boolean> {
  const top = tab.frames.get(0);
  if (!top) return false;
  const agree = (): Promise<unknown> => Promise.race([top.send("answerLeave", true).catch(ignore), delay(LEAVE_MS)]);
  if (!tab.touched || (await Promise.race([top.send("mayLeave").catch(ignore), delay(LEAVE_MS)])) !== false) {
    // Once the agent has not touched a page, the browser itself would not ask either.
    if (tab.touched) await agree();
    return false;
  }
  const answer = async (accept: boolean): Promise<void> => {
    if (accept) await agree().then(leave);
  };
  tab.dialog = { kind: "beforeunload", message: "", url: top.url.href, answer };
  return true;
}

export function asksToStay(tabs: number[]): Failure {
  return new Failure(
    "dialog_open",
    `tab ${tabs.join(", ")} asks whether to leave, as changes may not be saved (beforeunload). Answer with browser_handle_dialog.`,
  );
}

/** Resolves once the browser has begun the navigation, or has made it within the document. */
async function start(visit: Visit, args: NavigateArgs): Promise<void> {
  const { tab } = visit;
  const { arrivals, historyMoves } = tab;
  tab.endNavigation();
  await platform.go(tab.id, args);
  const hasBegun = (): unknown =>
    tab.loading.has(0) || tab.arrivals !== arrivals || (args.move && tab.historyMoves !== historyMoves);
  if (!(await visit.until(hasBegun, START_MS)) && args.move) throw noHistory(args.move);
}

export async function allowedAddress(call: Call, text: string): Promise<string> {
  const url = parseAddress(text);
  await requireSite(call, url, "read");
  if (url.protocol === "file:" && !(await chrome.extension.isAllowedFileSchemeAccess())) {
    throw new Failure(
      "switch_off",
      "the browser does not let the extension open files. The user would have to allow that in its extension settings.",
    );
  }
  return url.href;
}

export function go(call: Call, tab: HeldTab, args: NavigateArgs): Promise<Outcome> {
  return visiting(call, tab, async (visit) => {
    visit.check();
    await visit.awaitUser();
    if (args.move === "reload" && tab.loadedBy !== "GET") {
      const concern = { why: `It ${tab.loadedBy ? "sends" : "may send"} a form again.`, rememberable: false };
      await approve(call, { site: (await visit.top("act")).site, what: "Reload the page", facts: [], concern });
    }
    if (await objectsToLeaving(tab, () => start(visit, args))) throw asksToStay([tab.number]);
    const outcome = await watching(visit, () => start(visit, args));
    const status = tab.requests.findLast(({ isTopLevel }) => isTopLevel)?.status ?? 0;
    if (status >= 400 && outcome.page) outcome.notes?.push(`The server answered with status ${status}.`);
    return outcome;
  });
}

export async function navigate(call: Call, { url, move }: Commands["navigate"]["args"]): Promise<Outcome> {
  if (move) return go(call, requireTab(call), { move });
  const address = await allowedAddress(call, url ?? "");
  return go(call, await findOrOpenTab(call), { url: address });
}

export function resize(call: Call, size: Commands["resize"]["args"]): Promise<Outcome> {
  return visiting(call, requireTab(call), (visit) =>
    watching(visit, async (watch) => {
      const top = await visit.top();
      watch.include(top);
      watch.scrolled = true;
      const measure = (): Promise<{ width: number; height: number }> => top.call("viewport");
      await visit.wait(platform.resize(visit.tab.id, size, measure));
      const { width, height } = await measure();
      visit.tab.note(`The viewport is ${width} by ${height}.`);
    }),
  );
}

export function emulateMedia(call: Call, media: Commands["emulateMedia"]["args"]): Promise<Outcome> {
  return visiting(call, requireTab(call), (visit) =>
    watching(visit, async (watch) => {
      watch.include(await visit.top());
      watch.scrolled = true;
      await visit.wait(platform.emulateMedia(visit.tab.id, media));
      visit.tab.note("The page now sees that media.");
    }),
  );
}
