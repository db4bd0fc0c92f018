// Redaction of text that does not come from the DOM: messages, headers and bodies.

import { findSecrets } from "./detect";
import { decode, PERCENT, toSource } from "./escapes";
import { redactJson } from "./json";
import { secretKindOfName } from "./names";
import { isTokenByShape, kindByName } from "./parameters";
import { findPieces } from "./pieces";
import { matches, merge, REDACTED, replace, shift, spanAt } from "./spans";
import { findInQuery, scrubUrl } from "./url";

/** Replaces each secret in the text by `[redacted KIND]`. */
export function redactText(text: string, surroundings = ""): string {
  const spans = findSecrets(text, () => [surroundings]);
  return replace(text, spans, ({ kind }) => `[redacted ${kind}]`);
}

const URL_HEADERS = /^(?:location|content-location|referer|:path|x-original-ur[il]|x-forwarded-uri)$/;
const AUTH_SCHEME = /^(?:Basic|Bearer|Digest|Negotiate|NTLM|OAuth|Token|DPoP|AWS4-HMAC-SHA256) /i;

/** A header's value without its credentials. Cookies keep their names and attributes. */
export function redactHeader(name: string, value: string): string {
  const header = name.toLowerCase();
  if (header === "cookie") return value.split(";").map(redactCookie).join(";");
  // Browsers join repeated headers with line breaks or commas. The comma of a date has no `name=` after it.
  if (header === "set-cookie") return value.replace(/(?<=^|\n|, ?(?=[^\s;,=]{1,200}=))[^;\n]+/g, redactCookie);
  if (header.endsWith("authorization")) return (AUTH_SCHEME.exec(value)?.[0] ?? "") + REDACTED;
  if (URL_HEADERS.test(header)) return scrubUrl(value);
  const isCredential = /(?:^|-)(?:auth|signature|session)(?:-\d+)?$/.test(header) || kindByName(name, value);
  return isCredential ? REDACTED : redactText(value, name);
}

function redactCookie(cookie: string): string {
  const name = cookie.slice(0, cookie.indexOf("=") + 1);
  return cookie.trim() === name.trim() ? cookie : name + REDACTED;
}

/** A request's or response's body without secret-named fields and other secrets. HTML needs the DOM instead. */
export function redactBody(body: string, contentType: string): string {
  const type = contentType.toLowerCase();
  if (type.includes("multipart/")) return redactMultipart(body, contentType);
  // Pages send JSON and forms under any type, such as the default `text/plain`.
  if (/^\s*(?:\{\s*"|\[\s*[{["])/.test(body) || (type.includes("json") && /^\s*[{[")]/.test(body))) {
    return redactJson(replace(body, merge(findPieces(body))), redactText);
  }
  if (type.includes("x-www-form-urlencoded") || (/^[\w.%[\]-]{1,100}=/.test(body) && !/\s/.test(body))) {
    return redactForm(body);
  }
  return type.includes("xml") || body.startsWith("<?xml") ? redactXml(body) : redactText(body);
}

function redactForm(form: string): string {
  const inValues = matches(form, /[^&]+/g).flatMap(({ 0: field, index }) => {
    const start = field.indexOf("=") + 1;
    const raw = field.slice(start).replaceAll("+", " ");
    const spans = findSecrets(decode(raw, PERCENT), () => [field.slice(0, start)]);
    return shift(toSource(spans, raw, PERCENT), index + start);
  });
  return replace(form, merge([...findInQuery(form), ...inValues]));
}

function redactMultipart(body: string, contentType: string): string {
  const boundary = /boundary="?([^";\s]+)/i.exec(contentType)?.[1] ?? /^--(\S+)/.exec(body)?.[1];
  if (!boundary) return redactText(body);
  return body.split(`--${boundary}`).map(redactPart).join(`--${boundary}`);
}

function redactPart(part: string): string {
  const gap = /\r?\n\r?\n/.exec(part);
  if (!gap) return redactText(part);
  const head = part.slice(0, gap.index + gap[0].length);
  const ending = /\r?\n$/.exec(part.slice(head.length).slice(-2))?.[0] ?? "";
  const value = part.slice(head.length, part.length - ending.length);
  const name = /\bname="?([^";\r\n]*)/i.exec(head)?.[1] ?? "";
  if (kindByName(name, value) || isTokenByShape(name, value)) return head + REDACTED + ending;
  const type = /content-type: *(?!multipart)([\w/+.-]+)/i.exec(head)?.[1] ?? "";
  return head + redactBody(value, type) + ending;
}

/** An opening tag, and the text or CDATA that directly follows it. */
const ELEMENT = /(<([\w:.-]+)(?![\w:.-])([^<>]*)>\s*)(?:(<!\[CDATA\[)((?:[^\]]|\](?!\]>)){0,4000})|([^<]*))/g;

function redactXml(xml: string): string {
  const named = matches(xml, ELEMENT).flatMap((element) => {
    const { 1: tag = "", 2: name = "", 3: attributes = "", 4: opening = "", 5: data, 6: text = "", index } = element;
    const value = (data ?? text).trimEnd();
    const subject = /\b(?:name|key)=["']([^"']*)/.exec(attributes)?.[1] ?? "";
    const kind = kindByName(name.slice(name.indexOf(":") + 1), value) ?? kindByName(subject, value);
    const spans = kind && !attributes.endsWith("/") ? [spanAt(index + tag.length + opening.length, value, kind)] : [];
    const attribute = secretKindOfName(subject) && /(?<=\bvalue=")[^"]+|(?<=\bvalue=')[^']+/.exec(tag);
    return attribute ? [spanAt(index + attribute.index, attribute[0], "key"), ...spans] : spans;
  });
  return redactText(replace(xml, named));
}
