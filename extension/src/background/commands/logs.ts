// The console and the requests of a tab. What a document did stays unread unless its site may be read.

import type { Commands, Console, RequestDetails, RequestSummary, Requests } from "../../protocol.gen";
import { redactBody, redactHeader } from "../../secrets/redact";
import { scrubUrl } from "../../secrets/url";
import { Failure, ignore } from "../../shared/failure";
import { shorten, withoutUnseen } from "../../shared/text";
import { mayRead } from "../gate/access";
import type { Call } from "../gate/call";
import { mask } from "../gate/last-filter";
import type { Headers, RequestRecord } from "../platform/types";
import { readableFrames } from "./locate";
import { reading, type Visit } from "./visit";

/** Only the rendered page tells what in them is secret or invisible. */
const MARKUP = /html|svg/i;
const TEXT = /^$|^text\/|json|xml|javascript|form-urlencoded|form-data|graphql/i;
const LOOKS_LIKE_HTML = /<(?:!doctype html|html|body|div|span|input|p)[\s>]/i;

const NOT_ALLOWED = "(withheld, as it comes from a site that you may not read)";

/** A log may repeat a secret that stands on the page, so the last filter learns of those first. */
function afterSurvey<T>(call: Call, read: (visit: Visit) => Promise<T> | T): Promise<T> {
  return reading(call, async (visit) => {
    await Promise.all(
      (await readableFrames(visit)).map((remote) =>
        remote.call("surveySecrets").catch(remote.frame.id === 0 ? undefined : ignore),
      ),
    );
    return read(visit);
  });
}

export function readConsole(call: Call, { all }: Commands["readConsole"]["args"]): Promise<Console> {
  return afterSurvey(call, ({ tab }) => ({
    messages: tab.console
      .filter(({ url, page }) => (all || page === tab.commits) && mayRead(call.agent, url))
      .map(({ level, text }) => ({ level, text })),
  }));
}

function readableRequests({ tab, call }: Visit): RequestRecord[] {
  return tab.requests.filter(({ documentUrl, url, type }) =>
    mayRead(call.agent, type === "document" ? url : documentUrl),
  );
}

function summarize({ method, url, type, status, error, durationMs }: RequestRecord, index: number): RequestSummary {
  return { index: index + 1, method, url: shorten(mask(scrubUrl(url)), 500), type, status, error, durationMs };
}

export function listRequests(call: Call): Promise<Requests> {
  return afterSurvey(call, (visit) => ({ requests: readableRequests(visit).map(summarize) }));
}

function headerLines(headers: Headers): string {
  return headers.map(({ name, value = "" }) => `${name}: ${shorten(mask(redactHeader(name, value)), 1000)}`).join("\n");
}

async function bodyOf(headers: Headers, read: () => Promise<string | undefined> | string | undefined): Promise<string> {
  const type = headers.find(({ name }) => name.toLowerCase() === "content-type")?.value ?? "";
  if (MARKUP.test(type)) return "(markup is withheld, as it may hold hidden text; read the page instead)";
  if (!TEXT.test(type)) return "(not text)";
  const body = await read();
  if (body && !/json|javascript/i.test(type) && LOOKS_LIKE_HTML.test(body))
    return bodyOf([{ name: "content-type", value: "text/html" }], read);
  // Firefox hands a multipart body over already parsed.
  return body === undefined
    ? "(none was kept)"
    : redactBody(
        withoutUnseen(body),
        body.startsWith("--") ? type : type.replace(/multipart.*/i, "application/x-www-form-urlencoded"),
      );
}

export function readRequest(call: Call, { index }: Commands["readRequest"]["args"]): Promise<RequestDetails> {
  return afterSurvey(call, async (visit) => {
    const request = readableRequests(visit)[index - 1];
    if (!request) throw new Failure("not_found", "there is no such request. browser_network_requests lists them.");
    const sent = {
      summary: summarize(request, index - 1),
      requestHeaders: headerLines(request.requestHeaders),
      requestBody: await bodyOf(request.requestHeaders, () => request.requestBody ?? ""),
    };
    // A page can have the browser fetch, with the user's cookies, what the page itself may not see.
    if (!mayRead(call.agent, request.url)) return { ...sent, responseHeaders: NOT_ALLOWED, responseBody: NOT_ALLOWED };
    return {
      ...sent,
      responseHeaders: headerLines(request.responseHeaders),
      responseBody: await bodyOf(request.responseHeaders, () => visit.wait(request.responseBody())),
    };
  });
}
