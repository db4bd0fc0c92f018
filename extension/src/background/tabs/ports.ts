// Takes the ports that content scripts open, and the events that come over them.

import { platform } from "#platform";
import { SOCKET_METHOD } from "../../requests/content";
import { ignore } from "../../shared/failure";
import { FRAME_PORT, type FrameEvent } from "../../shared/frame-calls";
import type { SocketMessage } from "../../shared/hook-messages";
import { learnSecrets } from "../known-secrets";
import { Endings } from "../platform/endings";
import type { Ending, RequestGuard } from "../platform/types";
import { keepBlob } from "./files";
import { Frame } from "./frame";
import type { HeldTab } from "./held-tab";
import { heldTab, isSuspended, noteHost, tabsChanged } from "./registry";

export const ASKS_FOR_FILES = "The page asks for files. Give them with browser_file_upload.";

const deliveries = new Endings();

/** A document without an address of its own, such as about:blank, belongs to the origin that made it. */
function addressOf({ origin, url }: chrome.runtime.MessageSender): URL {
  const own = URL.parse(url ?? "");
  if (own && /^(?:https?|file):$/.test(own.protocol)) return own;
  return URL.parse(origin ?? "") ?? URL.parse(own?.origin ?? "") ?? new URL("about:opaque");
}

/** Hands a socket's message to the guard like any request, and its verdict back to the page. */
async function relay(guard: RequestGuard, tab: HeldTab, frame: Frame, message: SocketMessage): Promise<void> {
  const { id, url, text, isBinary } = message;
  const ending = (): Promise<Ending> =>
    Promise.race([deliveries.of(`${frame.document} ${id}`), frame.gone.then(() => ({}))]);
  const request = { tabId: tab.id, kind: "data", method: SOCKET_METHOD, from: frame.url.href, isBinary } as const;
  await frame.send("answerMessage", id, await guard.mayGo({ ...request, url, body: () => text, ending }));
}

function onEvent(guard: RequestGuard, tab: HeldTab, frame: Frame, event: FrameEvent): void {
  switch (event.event) {
    case "here":
      frame.suspect = false;
      break;
    case "userInput":
      tab.onUserInput();
      tabsChanged.fire();
      break;
    case "popupBlocked":
      tab.note("The page tried to open a popup, which the browser blocked. The user can allow popups for this site.");
      break;
    case "fileChooser":
      tab.mark({ chooserFrame: frame.id });
      tab.note(ASKS_FOR_FILES);
      break;
    case "secrets":
      learnSecrets(frame.url.origin, event.values);
      return;
    case "message":
      relay(guard, tab, frame, event).catch(ignore);
      return;
    case "delivered":
      deliveries.end(`${frame.document} ${event.id}`, { wasGivenUp: event.isLost });
      return;
    case "queues":
      tab.mark({ sendsUnseen: true });
      break;
    case "download":
      tab.downloads.onAnnounced(event.url, frame.url.href);
      break;
    case "pdf":
      keepBlob(tab, frame.url, event);
      break;
    case "dialog": {
      const dialog = { ...event.dialog, url: frame.url.href };
      if (event.ticket) platform.holdDialog({ tabId: tab.id, ticket: event.ticket, dialog, pageGone: frame.gone });
      else tab.setDialog({ ...dialog, answer: (accept) => frame.send("answerLeave", accept) });
      return;
    }
    case "console":
      tab.onConsole({ level: event.level, text: event.text, url: frame.url.href });
      return;
  }
  tab.changed.fire();
}

export function acceptFrame(port: chrome.runtime.Port, guard: RequestGuard): void {
  const { sender } = port;
  const tab = heldTab(sender?.tab?.id);
  const document = port.name.slice(FRAME_PORT.length);
  const isShown = !sender?.documentLifecycle || sender.documentLifecycle === "active";
  if (!tab || sender?.frameId === undefined || isSuspended() || !isShown || !/^\w+$/.test(document)) {
    port.disconnect();
    return;
  }
  const frame: Frame = new Frame(
    sender.frameId,
    document,
    addressOf(sender),
    sender.origin === "null",
    port,
    (event) => onEvent(guard, tab, frame, event),
    () => tab.frames.remove(frame),
  );
  tab.frames.add(frame, sender.url);
  if (frame.url.hostname) noteHost(tab, frame.url.hostname);
}
