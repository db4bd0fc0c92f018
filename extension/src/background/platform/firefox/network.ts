// Records the requests of agent tabs.

import type { WebRequest } from "webextension-polyfill";
import { ignore } from "../../../shared/failure";
import { DIALOG_URL } from "../../../shared/frame-calls";
import { now } from "../../signal";
import { Endings } from "../endings";
import type { RequestRecord, TabEvents } from "../types";
import { firefox } from "./api";
import { copyResponse } from "./bodies";
import { listen, stopAll } from "./listen";

type Request = WebRequest.OnBeforeRequestDetailsType;

const LONGEST_BODY = 2 << 20;
/** Firefox keeps no bodies for us, so the newest are copied as they pass. */
const MOST_BODY_BYTES = 10 << 20;

export function bodyText(body: Request["requestBody"], longest = Infinity): string | undefined {
  if (body?.formData) {
    const fields = Object.entries(body.formData as unknown as Record<string, string[]>);
    return new URLSearchParams(fields.flatMap(([name, values]) => values.map((value) => [name, value]))).toString();
  }
  const decoder = new TextDecoder();
  return body?.raw
    ?.map(({ bytes }) => (bytes ? decoder.decode((bytes as ArrayBuffer).slice(0, longest)) : ""))
    .join("");
}

/** Firefox shows these in viewers of its own, which no extension can read, or downloads them. */
const DATA_TYPE = /^\s*(?:application\/(?:[\w.-]+\+)?json|(?:application|text)\/(?:(?:atom|rss|rdf)\+)?xml)\s*(?=;|$)/i;

function showDataAsText({
  responseHeaders = [],
}: WebRequest.OnHeadersReceivedDetailsType): WebRequest.BlockingResponse {
  const header = (wanted: string) => responseHeaders.find(({ name }) => name.toLowerCase() === wanted);
  const type = header("content-type");
  if (!type?.value || !DATA_TYPE.test(type.value) || /^\s*attachment/i.test(header("content-disposition")?.value ?? ""))
    return {};
  type.value = type.value.replace(DATA_TYPE, /charset/i.test(type.value) ? "text/plain" : "text/plain; charset=utf-8");
  return { responseHeaders };
}

export function recordRequests(events: TabEvents, tabId: number): () => void {
  const underWay = new Map<string, RequestRecord>();
  const bodies = new Map<RequestRecord, Blob>();
  let bodyBytes = 0;

  async function copyBody(requestId: string, record: RequestRecord): Promise<void> {
    const copy = await copyResponse(requestId, LONGEST_BODY).catch(ignore);
    if (!copy) return;
    bodies.set(record, copy);
    bodyBytes += copy.size;
    for (const [oldest, body] of bodies) {
      if (bodyBytes > MOST_BODY_BYTES && bodies.delete(oldest)) bodyBytes -= body.size;
    }
  }

  function begin({ requestId, url, method, type, documentUrl, requestBody }: Request): void {
    if (!/^(?:http|ws)s?:/.test(url) || url.startsWith(DIALOG_URL)) return;
    const record: RequestRecord = {
      url,
      method,
      type: { main_frame: "document", sub_frame: "document", xmlhttprequest: "fetch" }[type as string] ?? type,
      documentUrl: type.endsWith("_frame") ? url : (documentUrl ?? url),
      isTopLevel: type === "main_frame",
      redirected: underWay.has(requestId),
      started: now(),
      requestHeaders: [],
      responseHeaders: [],
      requestBody: bodyText(requestBody, 64 << 10),
      responseBody: async () => bodies.get(record),
    };
    underWay.set(requestId, record);
    if (type === "xmlhttprequest") void copyBody(requestId, record);
    events.onRequest(tabId, record);
  }

  interface Details {
    requestId: string;
    statusCode?: number;
    ip?: string;
    error?: string;
    requestHeaders?: RequestRecord["requestHeaders"];
    responseHeaders?: RequestRecord["responseHeaders"];
  }

  const update = (stage: "under way" | "redirected" | "ended") => (details: Details) => {
    const record = underWay.get(details.requestId);
    if (!record) return;
    record.status = details.statusCode ?? record.status;
    record.ip = details.ip ?? record.ip;
    record.error = details.error;
    record.requestHeaders = details.requestHeaders ?? record.requestHeaders;
    record.responseHeaders = details.responseHeaders ?? record.responseHeaders;
    if (stage === "under way") return;
    record.durationMs = Math.round(now() - record.started);
    if (stage === "ended") underWay.delete(details.requestId);
    events.onRequestEnded(tabId);
  };

  const { onBeforeRequest, onSendHeaders, onResponseStarted, onBeforeRedirect, onCompleted, onErrorOccurred } =
    firefox.webRequest;
  const { onHeadersReceived, onAuthRequired } = firefox.webRequest;
  const documents: Partial<WebRequest.RequestFilter> = { tabId, types: ["main_frame"] };
  return stopAll([
    // Only a blocking listener may copy a body.
    listen(onBeforeRequest, { tabId }, ["blocking", "requestBody"], begin),
    listen(onHeadersReceived, documents, ["blocking", "responseHeaders"], showDataAsText),
    listen(onAuthRequired, { tabId }, ["blocking"], ({ type, url }: WebRequest.OnAuthRequiredDetailsType) => ({
      cancel: events.onPasswordPrompt(tabId, type === "main_frame" ? url : undefined),
    })),
    listen(onSendHeaders, { tabId }, ["requestHeaders"], update("under way")),
    listen(onResponseStarted, { tabId }, ["responseHeaders"], update("under way")),
    // A document may commit before its response is reported as started.
    listen(onHeadersReceived, documents, ["responseHeaders"], update("under way")),
    listen(onBeforeRedirect, { tabId }, ["responseHeaders"], update("redirected")),
    listen(onCompleted, { tabId }, [], update("ended")),
    listen(onErrorOccurred, { tabId }, undefined, update("ended")),
  ]);
}

export const endings = new Endings();

export function watchEndings(tabId: number): () => void {
  const { onSendHeaders, onResponseStarted, onBeforeRedirect, onErrorOccurred } = firefox.webRequest;
  type Details = { requestId: string; statusCode?: number; error?: string };
  const sent = new Set<string>();
  const end = ({ requestId, statusCode: status, error }: Details): void => {
    // That a page gave up a paused request is told only once that is let go.
    const wasGivenUp = !sent.delete(requestId) && /ABORT/.test(error ?? "");
    endings.end(requestId, { status, error, wasGivenUp });
  };
  return stopAll([
    listen(onSendHeaders, { tabId }, undefined, ({ requestId }: Details) => void sent.add(requestId)),
    listen(onResponseStarted, { tabId }, [], end),
    listen(onErrorOccurred, { tabId }, undefined, end),
    listen(onBeforeRedirect, { tabId }, [], ({ requestId, statusCode }: Details) =>
      endings.redirect(requestId, statusCode),
    ),
  ]);
}
