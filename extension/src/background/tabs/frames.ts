// Gets the content script into the frames of agent tabs, and takes the ports that it opens.

import { platform } from "#platform";
import { ignore } from "../../shared/failure";
import { FRAME_PORT, type FrameEvent } from "../../shared/frame-calls";
import { randomId } from "../../shared/text";
import { learnSecrets } from "../gate/last-filter";
import { paused } from "../gate/pause";
import { delay } from "../signal";
import { Frame } from "./frame";
import type { HeldTab } from "./held-tab";
import { heldTab, tabsChanged } from "./registry";

const CONNECT_MS = 4000;
/** One bad frame must not hold up the page. */
const INTRODUCTION_MS = 1000;

async function inject(tab: HeldTab, frameId: number): Promise<void> {
  const injection = { target: { tabId: tab.id, frameIds: [frameId] }, injectImmediately: true };
  // The hooks are usually there already, from before the page's first script.
  const hooks = chrome.scripting.executeScript({ ...injection, files: ["hooks.js"], world: "MAIN" }).catch(ignore);
  await Promise.all([hooks, chrome.scripting.executeScript({ ...injection, files: ["content.js"] })]);
}

function current(tab: HeldTab, frameId: number): Frame | undefined {
  const frame = tab.frames.get(frameId);
  return frame?.suspect ? undefined : frame;
}

/** Undefined when the frame takes no script, like an error page, or does not answer in time. */
export async function connected(tab: HeldTab, frameId: number, ms = CONNECT_MS): Promise<Frame | undefined> {
  if (current(tab, frameId)) return current(tab, frameId);
  let refused = false;
  (tab.injections.get(frameId) ?? inject(tab, frameId)).catch(() => {
    refused = true;
    tab.changed.fire();
  });
  await tab.changed.until(() => refused || tab.gone || current(tab, frameId), ms);
  return current(tab, frameId);
}

/** A new document gets the script at once, so that its console and its password fields are seen early. */
export function onNewDocument(tab: HeldTab, frameId: number): void {
  for (const frame of tab.frames.values()) if (frameId === 0 || frame.id === frameId) frame.suspect = true;
  if (paused) return;
  const injection = inject(tab, frameId);
  tab.injections.set(frameId, injection);
  injection.catch(ignore).finally(() => tab.injections.get(frameId) === injection && tab.injections.delete(frameId));
}

/** Lets a document learn which of its elements holds which child frame. Nothing is read from the children. */
export async function introduceChildren(tab: HeldTab, parent: Frame): Promise<void> {
  const all = (await chrome.webNavigation.getAllFrames({ tabId: tab.id })) ?? [];
  const strangers = all.filter(
    ({ frameId, parentFrameId }) => parentFrameId === parent.id && current(tab, frameId)?.parentId === undefined,
  );
  const introductions = strangers.map(async ({ frameId }) => {
    const child = await connected(tab, frameId, INTRODUCTION_MS);
    if (!child) return;
    const nonce = randomId();
    const heard = parent.send("awaitChild", nonce, frameId);
    heard.catch(ignore);
    // A round trip, so that the parent listens before the child speaks.
    await parent.send("ping");
    await child.send("introduce", nonce);
    await heard;
    child.parentId = parent.id;
  });
  await Promise.race([Promise.allSettled(introductions), delay(INTRODUCTION_MS)]);
}

/** A document without an address of its own, such as about:blank, belongs to the origin that made it. */
function addressOf({ origin, url }: chrome.runtime.MessageSender): URL {
  const own = URL.parse(url ?? "");
  if (own && /^(?:https?|file):$/.test(own.protocol)) return own;
  return URL.parse(origin ?? "") ?? new URL("about:opaque");
}

function onEvent(tab: HeldTab, frame: Frame, event: FrameEvent): void {
  switch (event.event) {
    case "here":
      frame.suspect = false;
      break;
    case "userInput":
      tab.lastUserInput = Date.now();
      break;
    case "popupBlocked":
      tab.note("The page tried to open a popup, which the browser blocked. The user can allow popups for this site.");
      break;
    case "fileChooser":
      tab.chooserFrame = frame.id;
      tab.note("The page asks for files. Give them with browser_file_upload.");
      break;
    case "secrets":
      learnSecrets(frame.url.origin, event.values);
      return;
    case "download":
      tab.expectsDownload = true;
      break;
    case "dialog":
      if (event.ticket) {
        const dialog = { ...event.dialog, url: frame.url.href };
        platform.holdDialog({ tabId: tab.id, ticket: event.ticket, dialog, pageGone: frame.gone });
        return;
      }
      tab.dialog = { ...event.dialog, url: frame.url.href, answer: (accept) => frame.send("answerLeave", accept) };
      break;
    case "console":
      tab.log(tab.console, { level: event.level, text: event.text, url: frame.url.href, page: tab.commits });
      return;
  }
  tab.changed.fire();
}

export function acceptFrame(port: chrome.runtime.Port): void {
  const { sender } = port;
  const tab = heldTab(sender?.tab?.id);
  const document = port.name.slice(FRAME_PORT.length);
  const isShown = !sender?.documentLifecycle || sender.documentLifecycle === "active";
  if (!tab || sender?.frameId === undefined || paused || !isShown || !/^\w+$/.test(document)) {
    port.disconnect();
    return;
  }
  const id = sender.frameId;
  const frame: Frame = new Frame(
    id,
    document,
    addressOf(sender),
    port,
    (event) => onEvent(tab, frame, event),
    () => tab.frames.get(id) === frame && tab.update(() => tab.frames.delete(id)),
  );
  const before = tab.frames.get(id);
  tab.frames.set(id, frame);
  before?.close();
  tabsChanged.fire();
  tab.changed.fire();
}
