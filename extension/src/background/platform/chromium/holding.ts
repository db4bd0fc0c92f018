// Pauses a request in the debugger until the guard has judged it.
//
// The browser sends a paused request when the debugger goes, as at the user's Cancel on its bar. So one that must
// wait for the user is first sent to a port that browsers never connect to, and its failure is paused in its place.
// If the user agrees, that failure becomes a redirect to the true address, which repeats the request intact.

import { ignore } from "../../../shared/failure";
import { WAITED_HEADER } from "../../../shared/hook-messages";
import { withoutFramingBans } from "../framing";
import { isShownPdf } from "../pdfs";
import type { Ending, Headers, Outgoing, RequestGuard, TabEvents } from "../types";
import { detached, isTopFrame, isWorkerSession, on, type Session, send } from "./debugger";
import { endings, outgoingOf, type SeenRequest } from "./network";
import { copyPdf } from "./pdfs";

interface Paused {
  requestId: string;
  networkId?: string;
  redirectedRequestId?: string;
  frameId: string;
  resourceType: string;
  request: SeenRequest;
  responseStatusCode?: number;
  responseErrorReason?: string;
  responseHeaders?: Headers;
}

export const DATA_TYPES = ["XHR", "Fetch", "Ping"];
const DEAD_PORT = "1";

const held = new Map<string, Session>();
const parking = new Map<string, () => void>();
/** Requests that are on their way back from the dead port, with the headers that they had. */
const returning = new Map<string, SeenRequest>();
/** The last address that each tab's page itself asked to go to. */
const askedByPage = new Map<number, string>();
const waited = new Set<string>();
/** A service worker's request is paused once for each agent tab of its site. */
const judgedInWorker = new Set<string>();

function headersOf(headers: Record<string, string>): Headers {
  return Object.entries(headers).map(([name, value]) => ({ name, value }));
}

function fail(session: Session, requestId: string): Promise<unknown> {
  return send(session, "Fetch.failRequest", { requestId, errorReason: "Aborted" });
}

/** Letting go of the debugger would let these go on. */
export function failHeld(tabId: number): Promise<unknown> {
  const own = [...held].filter(([requestId, session]) => session.tabId === tabId && held.delete(requestId));
  return Promise.allSettled(own.map(([requestId, session]) => fail(session, requestId)));
}

async function park(session: Session, { requestId, request }: Paused): Promise<void> {
  const { promise, resolve } = Promise.withResolvers<void>();
  const url = Object.assign(new URL(request.url), { port: DEAD_PORT }).href;
  parking.set(requestId, resolve);
  await send(session, "Fetch.continueRequest", { requestId, url, interceptResponse: true });
  await promise;
}

function sendBack(session: Session, { requestId, request }: Paused): Promise<unknown> {
  const { Origin: origin } = request.headers;
  const cors = origin
    ? { "Access-Control-Allow-Origin": origin, "Access-Control-Allow-Credentials": "true" }
    : undefined;
  returning.set(requestId, request);
  const responseHeaders = headersOf({ Location: request.url, [WAITED_HEADER]: "1", ...cors });
  return send(session, "Fetch.fulfillRequest", { requestId, responseCode: 307, responseHeaders, body: "" });
}

function outgoing(
  session: Session,
  { request, resourceType, frameId, redirectedRequestId }: Paused,
): Omit<Outgoing, "ending"> {
  const isWorkers = isWorkerSession(session);
  const within = DATA_TYPES.includes(resourceType) ? "data" : "resource";
  const kind = resourceType !== "Document" ? within : isTopFrame(session.tabId, frameId) ? "page" : "frame";
  const seen = outgoingOf(request);
  return {
    ...seen,
    ...{
      kind,
      url: request.url + (request.urlFragment ?? ""),
      tabId: isWorkers ? -1 : session.tabId,
      isUnclaimed: isWorkers,
      isRedirect: Boolean(redirectedRequestId),
    },
    isBrowsersOwn: () => !seen.from && askedByPage.get(session.tabId) !== request.url,
  };
}

async function onRequest(guard: RequestGuard, session: Session, paused: Paused): Promise<unknown> {
  const { requestId, networkId = requestId, redirectedRequestId = "" } = paused;
  const original = returning.get(redirectedRequestId);
  if (original && returning.delete(redirectedRequestId)) {
    waited.add(requestId);
    if (isWorkerSession(session)) judgedInWorker.add(networkId + original.url);
    return send(session, "Fetch.continueRequest", {
      requestId,
      headers: headersOf(original.headers),
      interceptResponse: true,
    });
  }
  const inWorker = isWorkerSession(session) ? networkId + paused.request.url : undefined;
  if (inWorker && judgedInWorker.has(inWorker)) return send(session, "Fetch.continueRequest", { requestId });
  let parked: Promise<void> | undefined;
  const delivery = Promise.withResolvers<Ending | undefined>();
  held.set(requestId, session);
  const request: Outgoing = {
    ...outgoing(session, paused),
    ending: () => {
      const ending = endings.of(networkId);
      return delivery.promise.then((failure) => failure ?? ending);
    },
    onWait: () => {
      parked ??= park(session, paused).catch(ignore);
    },
  };
  const mayGo = await guard.mayGo(request).catch(ignore);
  try {
    if (mayGo) await Promise.race([parked, endings.of(networkId, false)]);
    if (!held.delete(requestId)) throw new Error("the debugger has gone");
    if (!mayGo) return await fail(session, requestId);
    if (inWorker) judgedInWorker.add(inWorker);
    await (parked ? sendBack(session, paused) : send(session, "Fetch.continueRequest", { requestId }));
    return delivery.resolve(undefined);
  } catch {
    return delivery.resolve({ wasGivenUp: true });
  } finally {
    parking.delete(requestId);
    for (const oldest of judgedInWorker) if (judgedInWorker.size > 1000) judgedInWorker.delete(oldest);
  }
}

async function onResponse(events: TabEvents, session: Session, paused: Paused, liftsBans: boolean): Promise<unknown> {
  const { requestId, responseStatusCode: responseCode = 0, responseHeaders = [] } = paused;
  const onParked = parking.get(requestId);
  if (onParked) return onParked();
  const hasWaited = waited.delete(requestId);
  if (
    hasWaited &&
    paused.resourceType !== "Document" &&
    responseCode > 0 &&
    (responseCode < 300 || responseCode >= 400)
  ) {
    const marks = headersOf({ [WAITED_HEADER]: "1", "Access-Control-Expose-Headers": WAITED_HEADER });
    return send(session, "Fetch.continueResponse", {
      requestId,
      responseCode,
      responseHeaders: [...responseHeaders, ...marks],
    });
  }
  const isDocument = paused.resourceType === "Document";
  const isTopLevel = isTopFrame(session.tabId, paused.frameId);
  const isLifted = liftsBans && !hasWaited && isDocument && !isTopLevel;
  const kept = isLifted ? withoutFramingBans(responseHeaders) : responseHeaders;
  if (isDocument && !isWorkerSession(session) && isShownPdf(responseCode, kept)) {
    const content = copyPdf(session, { requestId, responseCode, responseHeaders: kept });
    return events.onPdf(session.tabId, { address: paused.request.url, isTopLevel, headers: kept, content });
  }
  if (JSON.stringify(kept) === JSON.stringify(responseHeaders))
    return send(session, "Fetch.continueRequest", { requestId });
  // Only a whole new response makes the browser parse the headers again.
  const { body = "" } =
    (await send<{ body: string }>(session, "Fetch.getResponseBody", { requestId }).catch(ignore)) ?? {};
  return send(session, "Fetch.fulfillRequest", { requestId, responseCode, responseHeaders: kept, body });
}

export function holdRequests(events: TabEvents, guard: RequestGuard, liftsBans: () => boolean): void {
  on<{ url: string }>("Page.frameRequestedNavigation", ({ tabId }, { url }) =>
    askedByPage.set(tabId, url.split("#")[0] ?? ""),
  );
  detached.add((tabId) => askedByPage.delete(tabId));
  on<Paused>("Fetch.requestPaused", (session, paused) => {
    const isResponse = "responseStatusCode" in paused || "responseErrorReason" in paused;
    (isResponse ? onResponse(events, session, paused, liftsBans()) : onRequest(guard, session, paused)).catch(ignore);
  });
}
