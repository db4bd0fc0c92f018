// Copies a PDF on its way to the browser's viewer.

import type { WebRequest } from "webextension-polyfill";
import { MAX_FILE_BYTES } from "../../../protocol.gen";
import { isShownPdf, isTooLarge, withoutRanges } from "../pdfs";
import type { TabEvents } from "../types";
import { firefox } from "./api";
import { copyResponse } from "./bodies";
import { listen } from "./listen";

/** One that broke off is kept empty, and so reads as damaged. */
function copy(requestId: string): Promise<Blob | undefined> {
  return copyResponse(requestId, MAX_FILE_BYTES).catch(() => new Blob());
}

export function copyPdfs(events: TabEvents, tabId: number): () => void {
  const onResponse = (response: WebRequest.OnHeadersReceivedDetailsType): WebRequest.BlockingResponse => {
    const { requestId, url: address, type, statusCode, responseHeaders: headers = [] } = response;
    if (!isShownPdf(statusCode, headers)) return {};
    const content = isTooLarge(headers) ? Promise.resolve(undefined) : copy(requestId);
    events.onPdf(tabId, { address, isTopLevel: type === "main_frame", headers, content });
    return isTooLarge(headers) ? {} : { responseHeaders: withoutRanges(headers) };
  };
  const filter: Partial<WebRequest.RequestFilter> = { tabId, types: ["main_frame", "sub_frame", "object"] };
  return listen(firefox.webRequest.onHeadersReceived, filter, ["blocking", "responseHeaders"], onResponse);
}
