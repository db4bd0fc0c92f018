// The files that an agent can name: the PDFs in its tabs, and the downloads that they began.

import { redactText } from "../../secrets/redact";
import { scrubUrl } from "../../secrets/url";
import { Failure, ignore } from "../../shared/failure";
import { randomId } from "../../shared/text";
import { headerOf, isShownPdf } from "../platform/pdfs";
import type { ArrivingPdf } from "../platform/types";
import type { Agent } from "./agent";
import type { HeldTab } from "./held-tab";
import { type KeptPdf, noteOnPdf } from "./pdfs";
import { tabsOf } from "./registry";

interface FinishedDownload extends Omit<KeptPdf, "content"> {
  path: string;
  bytes: number;
  ended: number;
}

export type AgentFile = KeptPdf | FinishedDownload;

function withoutFragment(address: string): string {
  return address.split("#")[0] ?? "";
}

function lastPart(path: string): string {
  return path.split(/[\\/]/).at(-1) ?? "";
}

function nameOf({ address, headers }: ArrivingPdf): string {
  const given = /filename\*?=(?:utf-8'[^']*')?"?([^";]+)/i.exec(headerOf(headers, "content-disposition"))?.[1];
  const encoded = given ?? lastPart(URL.parse(scrubUrl(address))?.pathname ?? "");
  const name = lastPart(new URLSearchParams(`name=${encoded.replace(/[+&]/g, encodeURIComponent)}`).get("name") ?? "");
  return /\.pdf$/i.test(name) ? name : `${name || "document"}.pdf`;
}

function keep(tab: HeldTab, isTopLevel: boolean, given: Omit<KeptPdf, "id">): void {
  const pdf = { ...given, id: `pdf-${randomId(3)}` };
  if (isTopLevel) tab.pdfs.onArriving(pdf);
  else if (!tab.handedOver) {
    tab.pdfs.onWithin(pdf);
    tab.note(noteOnPdf(pdf));
  }
  // Its bytes may come a moment after the tab that shows it.
  for (const each of tabsOf(tab.agent))
    if (isBlobOf(pdf, each.navigation.url) && !each.pdfs.shown) showPdf(each, each.navigation.url);
}

function isBlobOf(pdf: KeptPdf, address: string): boolean {
  return address.startsWith("blob:") && pdf.address === withoutFragment(address);
}

export function keepPdf(tab: HeldTab, arriving: ArrivingPdf): void {
  const { isTopLevel, content } = arriving;
  const address = withoutFragment(arriving.address);
  keep(tab, isTopLevel, { address, name: nameOf(arriving), source: new URL(address), content });
}

export function keepBlob(tab: HeldTab, maker: URL, { url, base64 }: { url: string; base64: string | undefined }): void {
  const content = Promise.resolve(base64 === undefined ? undefined : new Blob([Uint8Array.fromBase64(base64)]));
  keep(tab, false, { address: url, name: "document.pdf", source: maker, content });
}

function pdfsOf(agent: Agent): KeptPdf[] {
  return tabsOf(agent).flatMap((tab) => (tab.handedOver ? [] : tab.pdfs.all));
}

/** Comes with each new page of a tab. */
export function showPdf(tab: HeldTab, address: string): void {
  const blob = pdfsOf(tab.agent).find((pdf) => isBlobOf(pdf, address));
  for (const note of tab.pdfs.notes) tab.dropNote(note);
  tab.pdfs.onPage(withoutFragment(address), blob);
}

/** What a service worker answers with cannot be copied, so a reload must then go round it. */
export function mayShowUncopiedPdf({ pdfs, frames, requests }: HeldTab): boolean {
  const { status = 0, responseHeaders = [] } = requests.findLast(({ isTopLevel }) => isTopLevel) ?? {};
  return !pdfs.shown && (!frames.current(0) || isShownPdf(status, responseHeaders));
}

function finished(item: chrome.downloads.DownloadItem, page: string): FinishedDownload {
  if (item.state === "in_progress") throw new Failure("busy", "that download has not finished. Wait, and try again.");
  if (item.state !== "complete")
    throw new Failure("load_failed", `that download failed (${item.error}). Start it again.`);
  const address = item.finalUrl || item.url;
  // A file that a page made itself is that page's.
  const source =
    URL.parse(address.startsWith("data:") ? page : address.replace(/^blob:/, "")) ?? new URL("about:opaque");
  return {
    ...{ id: `download-${item.id}`, name: lastPart(item.filename), address, source, path: item.filename },
    ...{ bytes: Math.max(item.fileSize, item.bytesReceived), ended: Date.parse(item.endTime ?? "") || Date.now() },
  };
}

/** An agent may have been shown a name with a secret removed from it. */
function answersTo(wanted: string, id: string, path: string, address: string): boolean {
  const names = [id, path, lastPart(path), address];
  return [...names, ...names.map((name) => redactText(name))].includes(wanted);
}

/** Only among the agent's own, so that no other file of the user's has a name here. */
export async function findFile(agent: Agent, name: string): Promise<AgentFile> {
  const wanted = name.startsWith("blob:") ? withoutFragment(name) : name;
  for (const [id, page] of [...agent.downloads].reverse()) {
    const [item] = (await chrome.downloads.search({ id }).catch(ignore)) ?? [];
    if (item && answersTo(wanted, `download-${id}`, item.filename, item.url)) return finished(item, page);
  }
  const pdf = pdfsOf(agent).findLast((each) => answersTo(wanted, each.id, each.name, each.address));
  if (pdf) return pdf;
  throw new Failure(
    "not_found",
    "your tabs have downloaded no such file, and hold no such PDF. Pass the name that a result gave, or navigate to the file's address.",
  );
}
