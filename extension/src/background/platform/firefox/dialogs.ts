// Firefox cannot answer an open dialog. So the hooks replace dialogs, and the page's script waits in a synchronous
// request, as it would in a dialog, until this answers it.

import type { WebRequest } from "webextension-polyfill";
import { DIALOG_URL } from "../../../shared/frame-calls";
import { Signal } from "../../signal";
import type { OpenDialog } from "../../tabs/held-tab";
import type { PlatformHost } from "../types";

/** The request can come before the message that says whose it is. */
const ANNOUNCEMENT_MS = 2000;

const open = new Map<string, { tabId: number; reply: PromiseWithResolvers<string> }>();
const announced = new Signal();

export function holdDialog(
  host: PlatformHost,
  tabId: number,
  ticket: string,
  dialog: Omit<OpenDialog, "answer">,
): void {
  const reply = Promise.withResolvers<string>();
  open.set(ticket, { tabId, reply });
  announced.fire();
  const answer = async (accept: boolean, text: string): Promise<void> =>
    reply.resolve(JSON.stringify({ accept, text }));
  if (!host.onDialog(tabId, { ...dialog, answer })) reply.resolve("");
}

export async function awaitAnswer({
  url,
}: WebRequest.OnBeforeRequestDetailsType): Promise<WebRequest.BlockingResponse> {
  const ticket = url.slice(DIALOG_URL.length);
  await announced.until(() => open.has(ticket), ANNOUNCEMENT_MS);
  const text = (await open.get(ticket)?.reply.promise) ?? "";
  open.delete(ticket);
  return { redirectUrl: `data:application/json,${encodeURIComponent(text)}` };
}

/** Without an answer the page shows the browser's own dialog, for the user. */
export function handDialogToUser(host: PlatformHost, tabId: number): void {
  for (const dialog of open.values()) if (dialog.tabId === tabId) dialog.reply.resolve("");
  host.onDialogClosed(tabId);
}
