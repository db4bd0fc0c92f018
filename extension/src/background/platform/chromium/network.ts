// Records the requests of agent tabs.

import { ignore } from "../../../shared/failure";
import { WAITED_HEADER } from "../../../shared/hook-messages";
import { now } from "../../signal";
import { Endings } from "../endings";
import type { Headers, Outgoing, RequestGuard, RequestRecord, TabEvents } from "../types";
import { detached, giveUp, isTopFrame, isWorkerSession, on, onSession, type Session, send } from "./debugger";

const BODY_LIMITS = { maxTotalBufferSize: 10 << 20, maxResourceBufferSize: 2 << 20 };

interface Response {
  status: number;
  remoteIPAddress?: string;
  headers: Record<string, string>;
}

export interface SeenRequest {
  url: string;
  method: string;
  headers: Record<string, string>;
  urlFragment?: string;
  postData?: string;
  hasPostData?: boolean;
  postDataEntries?: Array<{ bytes?: string }>;
}

interface Sent {
  requestId: string;
  documentURL: string;
  frameId?: string;
  loaderId: string;
  type?: string;
  request: SeenRequest;
  redirectResponse?: Response;
}

const underWay = new Map<string, { tabId: number; record: RequestRecord }>();

export const endings = new Endings();

export function outgoingOf(request: SeenRequest): Pick<Outgoing, "url" | "method" | "from" | "contentType" | "body"> {
  const { url, method, postData, hasPostData, postDataEntries } = request;
  const headers = new Map(Object.entries(request.headers).map(([name, value]) => [name.toLowerCase(), value]));
  const from = [headers.get("referer"), headers.get("origin")].find((text) => URL.canParse(text ?? "")) ?? "";
  // The bytes of a file are missing among the pieces.
  const pieces = (): string | undefined =>
    postDataEntries?.map(({ bytes = "" }) => decode(bytes)).join("") || undefined;
  return {
    url,
    method,
    from,
    contentType: headers.get("content-type"),
    body: () => (hasPostData ? (postData ?? pieces()) : ""),
  };
}

function decode(base64: string): string {
  return new TextDecoder().decode(Uint8Array.fromBase64(base64));
}

/** Where requests are not paused, the guard still hears of them, so that results can say what was changed. */
export function observeRequests(guard: RequestGuard, isUnpaused: (tabId: number) => boolean): void {
  on<Sent>("Network.requestWillBeSent", (session, { requestId, request, type = "" }) => {
    if (!/^(?:XHR|Fetch|Ping)$/.test(type) || !isUnpaused(session.tabId) || isWorkerSession(session)) return;
    const ending = () => endings.of(requestId, false);
    guard.mayGo({ ...outgoingOf(request), tabId: session.tabId, kind: "data", hasGone: true, ending }).catch(ignore);
  });
}

function toHeaders(headers: Record<string, string>): Headers {
  return Object.entries(headers).flatMap(([name, values]) => values.split("\n").map((value) => ({ name, value })));
}

async function bodyOf(session: Session, requestId: string): Promise<Blob | undefined> {
  const answer = await send<{ body: string; base64Encoded: boolean }>(session, "Network.getResponseBody", {
    requestId,
  }).catch(ignore);
  return answer && new Blob([answer.base64Encoded ? Uint8Array.fromBase64(answer.body) : answer.body]);
}

export function recordRequests(events: TabEvents): void {
  const respond = (requestId: string, { status, headers, remoteIPAddress: ip }: Response): void => {
    const record = underWay.get(requestId)?.record;
    if (record) Object.assign(record, { status, ip, responseHeaders: toHeaders(headers) });
  };
  const end = (requestId: string, error?: string): void => {
    const request = underWay.get(requestId);
    if (!request) return;
    underWay.delete(requestId);
    Object.assign(request.record, { error, durationMs: Math.round(now() - request.record.started) });
    events.onRequestEnded(request.tabId);
  };

  onSession((session) => [
    send(session, "Network.enable", {
      ...BODY_LIMITS,
      maxPostDataSize: 64 << 10,
    }),
    // Otherwise a body that the page takes as a blob is not kept.
    send(session, "Network.configureDurableMessages", BODY_LIMITS),
  ]);
  on<Sent>(
    "Network.requestWillBeSent",
    (session, { requestId, request, documentURL, frameId, loaderId, type = "Other", redirectResponse }) => {
      // That redirect is our own, and the request the same.
      if (redirectResponse?.status === 307 && WAITED_HEADER in redirectResponse.headers) return;
      if (redirectResponse) {
        endings.redirect(requestId, redirectResponse.status);
        respond(requestId, redirectResponse);
      }
      end(requestId);
      // A service worker also fetches for the user's own tabs.
      if (!/^https?:/.test(request.url) || isWorkerSession(session)) return;
      const record: RequestRecord = {
        url: request.url,
        method: request.method,
        // A worker's own script has no loader, and its end is reported to the worker.
        type: loaderId ? type.toLowerCase() : "worker",
        documentUrl: documentURL,
        isTopLevel: type === "Document" && isTopFrame(session.tabId, frameId),
        redirected: redirectResponse !== undefined,
        started: now(),
        requestHeaders: toHeaders(request.headers),
        responseHeaders: [],
        requestBody: request.postData,
        responseBody: () => bodyOf(session, requestId),
      };
      underWay.set(requestId, { tabId: session.tabId, record });
      events.onRequest(session.tabId, record);
    },
  );
  on<{ requestId: string; response: Response }>("Network.responseReceived", (_, { requestId, response }) => {
    endings.end(requestId, { status: response.status });
    respond(requestId, response);
  });
  on<{ requestId: string }>("Network.loadingFinished", (_, { requestId }) => end(requestId));
  on<{ requestId: string; errorText: string }>("Network.loadingFailed", (_, { requestId, errorText }) => {
    const failed = underWay.get(requestId);
    endings.end(requestId, { error: errorText });
    end(requestId, errorText);
    // The warning that follows takes no command, not even one to leave it.
    if (failed?.record.isTopLevel && errorText.includes("ERR_CERT")) giveUp(failed.tabId);
  });
  on<{ requestId: string; url: string }>("Network.webSocketCreated", ({ tabId }, { requestId, url }) => {
    const record: RequestRecord = {
      ...{ url, method: "GET", type: "websocket", isTopLevel: false, redirected: false, started: now() },
      ...{ requestHeaders: [], responseHeaders: [], responseBody: async () => undefined },
      documentUrl: url.replace(/^ws/, "http"),
    };
    underWay.set(requestId, { tabId, record });
    events.onRequest(tabId, record);
  });
  on<{ requestId: string; response: Response }>(
    "Network.webSocketHandshakeResponseReceived",
    (_, { requestId, response }) => {
      respond(requestId, response);
      end(requestId);
    },
  );
  on<{ requestId: string }>("Network.webSocketClosed", (_, { requestId }) => end(requestId, "closed"));
  detached.add((tabId) => {
    for (const [requestId, request] of underWay) if (request.tabId === tabId) end(requestId, "not followed to its end");
  });
}
