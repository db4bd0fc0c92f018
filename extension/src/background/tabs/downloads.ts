// The downloads that an agent's tab began.

import type { Download } from "../../protocol.gen";
import { redactText } from "../../secrets/redact";
import { scrubUrl } from "../../secrets/url";
import { quote, shorten } from "../../shared/text";
import type { Signal } from "../signal";
import type { Agent } from "./agent";

/** A data: address holds the whole file, and browsers keep only its start. */
const ANNOUNCED_LENGTH = 500;

interface Announced {
  url: string;
  page: string;
}

export class Downloads {
  readonly #ids: number[] = [];
  readonly #ended = new Set<number>();
  #reported = 0;
  #announced?: Announced;
  #popupUrl?: string;

  constructor(private readonly changed: Signal) {}

  /** The page has announced one that the browser has not reported yet. */
  get isExpected(): boolean {
    return this.#announced !== undefined;
  }

  /** The address of the page that announced this very download. A page cannot claim one of the user's. */
  announcerOf(url: string): string | undefined {
    return this.#announced?.url === url.slice(0, ANNOUNCED_LENGTH) ? this.#announced.page : undefined;
  }

  get hasUnreported(): boolean {
    return this.#ids.length > this.#reported;
  }

  hasEnded(id: number): boolean {
    return this.#ended.has(id);
  }

  takeUnreported(): number[] {
    const unreported = this.#ids.slice(this.#reported);
    this.#reported = this.#ids.length;
    this.#announced = undefined;
    return unreported;
  }

  /** A popup that becomes a download may close before its request is seen. */
  onPopup(url: string): void {
    this.#popupUrl = url;
  }

  isOfPopup(url: string): boolean {
    return url === this.#popupUrl;
  }

  onAnnounced(url: string, page: string): void {
    this.#announced = { url: url.slice(0, ANNOUNCED_LENGTH), page };
  }

  onBegin(id: number): void {
    this.#announced = undefined;
    this.#ids.push(id);
    this.changed.fire();
  }

  onEnd(id: number): void {
    if (!this.#ids.includes(id)) return;
    this.#ended.add(id);
    this.changed.fire();
  }
}

export async function describeDownload(id: number): Promise<Download | undefined> {
  const [item] = await chrome.downloads.search({ id });
  if (!item) return undefined;
  const state = item.state === "interrupted" ? `failed (${item.error})` : item.state.replace("_", " ");
  const url = /^https?:/.test(item.url) ? shorten(scrubUrl(item.url), 300) : "";
  return { path: redactText(item.filename), url, bytes: Math.max(item.fileSize, item.bytesReceived), state };
}

export async function downloadsOf(agent: Agent): Promise<Download[]> {
  const all = await Promise.all([...agent.downloads.keys()].map(describeDownload));
  return all.filter((download) => download !== undefined);
}

export function noteOn({ state, path, bytes }: Download): string {
  const advice = state.startsWith("failed") ? "" : " Pass its name to browser_read as file.";
  return `Download ${state}: ${quote(path, 400)}, ${bytes} bytes.${advice}`;
}
