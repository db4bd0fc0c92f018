// The console and the requests of a tab.

import type { Commands, Console, RequestDetails, RequestSummary, Requests } from "../../protocol.gen";
import { redactBody, redactHeader } from "../../secrets/redact";
import { scrubUrl } from "../../secrets/url";
import { Failure, ignore } from "../../shared/failure";
import { shorten, withoutUnseen } from "../../shared/text";
import type { LoggedRequest, Permit, Visit } from "../gate/permit";
import { mask } from "../known-secrets";
import { fileOf, typeOf } from "./response-file";

type Headers = LoggedRequest["requestHeaders"];

/** Only the rendered page tells what in them is secret or invisible. */
const MARKUP = /html|svg/i;
const TEXT = /^$|^text\/|json|[/+]xml|javascript|form-urlencoded|form-data|graphql/i;
const LOOKS_LIKE_HTML = /<(?:!doctype html|html|body|div|span|input|p)[\s>]/i;

const NO_FAULT = /^$|^closed$|^not followed|ABORT/;
/** The page has its answer a moment before the browser reports the request as ended. */
const ENDING_MS = 1000;

const NOT_ALLOWED = "(withheld, as it comes from a site that you may not read)";

/** A log may repeat a secret that stands on the page, so the last filter learns of those first. */
function afterSurvey<T>(permit: Permit, read: (visit: Visit) => Promise<T> | T): Promise<T> {
  return permit.read(async (visit) => {
    await Promise.all(
      (await visit.readAll()).map((reader) =>
        reader.call("surveySecrets").catch(reader.frameId === 0 ? undefined : ignore),
      ),
    );
    return read(visit);
  });
}

export function readConsole(permit: Permit, { all }: Commands["readConsole"]["args"]): Promise<Console> {
  return afterSurvey(permit, (visit) => ({
    messages: [...failedRequests(visit), ...visit.console(all ?? false).map(({ level, text }) => ({ level, text }))],
  }));
}

/** A browser writes these into its console itself, where no hook hears them. */
function failedRequests(visit: Visit): Console["messages"] {
  return visit
    .requests()
    .map(summarize)
    .filter(
      ({ url, status = 0, error = "" }) => (status >= 400 || !NO_FAULT.test(error)) && !url.endsWith("/favicon.ico"),
    )
    .map(({ method, url, status = 0, error }) => ({
      level: "error",
      text: `Failed to load ${method} ${url}: ${status >= 400 ? `status ${status}` : error}`,
    }));
}

function summarize({ method, url, type, status, error, durationMs }: LoggedRequest, index: number): RequestSummary {
  return { index: index + 1, method, url: shorten(mask(scrubUrl(url)), 500), type, status, error, durationMs };
}

export function listRequests(permit: Permit): Promise<Requests> {
  return afterSurvey(permit, (visit) => ({ requests: visit.requests().map(summarize) }));
}

function headerLines(headers: Headers): string {
  return headers.map(({ name, value = "" }) => `${name}: ${shorten(mask(redactHeader(name, value)), 1000)}`).join("\n");
}

function isFile(type: string): boolean {
  return !MARKUP.test(type) && !TEXT.test(type);
}

async function bodyOf(headers: Headers, read: () => Promise<string | undefined> | string | undefined): Promise<string> {
  const type = typeOf(headers);
  if (MARKUP.test(type)) return "(markup is withheld, as it may hold hidden text; read the page instead)";
  if (isFile(type)) return "(not text; the part response-body with a filename saves a response)";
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

export function readRequest(
  permit: Permit,
  { index, bytes }: Commands["readRequest"]["args"],
): Promise<RequestDetails> {
  return afterSurvey(permit, async (visit) => {
    await visit.until(() => (visit.requests()[index - 1] ?? { durationMs: 0 }).durationMs !== undefined, ENDING_MS);
    const request = visit.requests()[index - 1];
    if (!request) throw new Failure("not_found", "there is no such request. browser_network_requests lists them.");
    const sent = {
      summary: summarize(request, index - 1),
      requestHeaders: headerLines(request.requestHeaders),
      requestBody: await bodyOf(request.requestHeaders, () => request.requestBody ?? ""),
    };
    const { response } = request;
    if (!response) return { ...sent, responseHeaders: NOT_ALLOWED, responseBody: NOT_ALLOWED };
    return {
      ...sent,
      responseHeaders: headerLines(response.headers),
      responseBody: await bodyOf(response.headers, async () => (await response.body())?.text()),
      responseFile: bytes && isFile(typeOf(response.headers)) ? await fileOf(visit, response) : undefined,
    };
  });
}
