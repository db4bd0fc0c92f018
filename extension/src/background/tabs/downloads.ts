// Which downloads an agent's tab began. Browsers do not say, so they are told by their address.

import type { Download } from "../../protocol.gen";
import { redactText } from "../../secrets/redact";
import { scrubUrl } from "../../secrets/url";
import { shorten } from "../../shared/text";
import type { HeldTab } from "./held-tab";
import { allTabs } from "./registry";

const RECENT_MS = 10_000;

function began(tab: HeldTab, { url, finalUrl }: chrome.downloads.DownloadItem): boolean {
  if (tab.handedOver || Date.now() - tab.lastUsed > RECENT_MS) return false;
  return (
    tab.expectsDownload || tab.requests.slice(-20).some((request) => request.url === url || request.url === finalUrl)
  );
}

export function watchDownloads(): void {
  chrome.downloads.onCreated.addListener((item) => {
    const tab = allTabs().find((other) => began(other, item));
    tab?.update(() => {
      tab.expectsDownload = false;
      tab.downloads.push(item.id);
    });
  });
  chrome.downloads.onChanged.addListener(({ id, state }) => {
    const tab = state && allTabs().find((other) => other.downloads.includes(id));
    tab?.update(() => tab.endedDownloads.add(id));
  });
}

export async function describeDownload(id: number): Promise<Download | undefined> {
  const [item] = await chrome.downloads.search({ id });
  if (!item) return undefined;
  const state = item.state === "interrupted" ? `failed (${item.error})` : item.state.replace("_", " ");
  const url = /^https?:/.test(item.url) ? shorten(scrubUrl(item.url), 300) : "";
  return { path: redactText(item.filename), url, bytes: Math.max(item.fileSize, item.bytesReceived), state };
}
