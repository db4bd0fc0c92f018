import { MAX_FILE_BYTES } from "../../protocol.gen";
import type { Headers } from "./types";

export function headerOf(headers: Headers, wanted: string): string {
  return headers.find(({ name }) => name.toLowerCase() === wanted)?.value ?? "";
}

/** Whether the browser's viewer would show that response. An attachment becomes a download. */
export function isShownPdf(status: number, headers: Headers): boolean {
  const hasContent = [200, 201, 202, 203, 304].includes(status);
  const isAttachment = /^\s*attachment/i.test(headerOf(headers, "content-disposition"));
  return hasContent && !isAttachment && /^\s*(?:application|text)\/pdf\b/i.test(headerOf(headers, "content-type"));
}

export function isTooLarge(headers: Headers): boolean {
  return Number(headerOf(headers, "content-length")) > MAX_FILE_BYTES;
}

/** A viewer that may ask for ranges would not wait for the whole response. */
export function withoutRanges(headers: Headers): Headers {
  return headers.filter(({ name }) => name.toLowerCase() !== "accept-ranges");
}
