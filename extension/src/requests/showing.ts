// Puts a request into words: one line for the agent and the log, and fields for the user. Pure.

import { redactText } from "../secrets/redact";
import { redactField } from "../secrets/redact-field";
import { scrubUrl } from "../secrets/url";
import { readableAddress } from "../shared/addresses";
import type { FormValue } from "../shared/frame-calls";
import { shorten } from "../shared/text";
import type { Question } from "../shared/ui";
import { fieldsOf, type Message, SOCKET_METHOD } from "./content";
import type { Reading } from "./reading";

const MOST_FIELDS = 200;
const LONGEST_VALUE = 2000;
const CONTEXT = 40;

type Facts = Question["facts"];

/** Such as `PUT /api/notes/1`. It has no value of the query or the body, and names a host other than the page's. */
export function lineOf({ method, url }: Message, { operation }: Reading, page: URL): string {
  const address = scrubUrl(url.origin + url.pathname);
  const place = shorten(readableAddress(url.host === page.host ? address.slice(url.origin.length) : address), 120);
  const name = shorten(redactText(operation), 80);
  if (method === SOCKET_METHOD) return ["message", name, "on", place].filter(Boolean).join(" ");
  return name ? `${method} ${place} (${name})` : `${method} ${place}`;
}

function shown(path: string, value: string): string {
  return redactField(path.slice(path.lastIndexOf(".") + 1), value);
}

function cut(text: string): string {
  return text.length > LONGEST_VALUE ? `${shorten(text, LONGEST_VALUE)} (${text.length} characters in all)` : text;
}

/** Of a long text, only the stretch that differs. */
function shownChange(path: string, old: string, fresh: string): string {
  const [before, after] = [shown(path, old), shown(path, fresh)];
  const shortest = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shortest && before[head] === after[head]) head++;
  while (tail < shortest - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const [skipsHead, skipsTail] = [Math.max(head - CONTEXT, 0), Math.max(tail - CONTEXT, 0)];
  const stretch = (text: string): string =>
    (skipsHead ? "…" : "") + cut(text.slice(skipsHead, text.length - skipsTail)) + (skipsTail ? "…" : "");
  return `${stretch(before)} → ${stretch(after)}`;
}

/** An item that comes or goes whole is named once, not by each of its fields. */
function missingItem(path: string, otherItems: Set<string>): string | undefined {
  return itemsOn(path).find((item) => !otherItems.has(item));
}

function itemsOn(path: string): string[] {
  return [...path.matchAll(/\]/g)].map(({ index }) => path.slice(0, index + 1));
}

/** Undefined if the two have too little in common to be the same thing. */
function difference(
  before: Map<string, string>,
  after: Map<string, string>,
  method: string,
): Array<[string, () => string]> | undefined {
  const common = [...after.keys()].filter((path) => before.has(path)).length;
  // Only a PUT replaces for certain. A small POST or PATCH to the address of a large thing adds to it.
  const size = (method === "PUT" ? Math.min : Math.max)(before.size, after.size);
  if (common * 2 < size || common === 0) return undefined;
  const changes = new Map<string, () => string>();
  const itemsAfter = new Set([...after.keys()].flatMap(itemsOn));
  for (const path of before.keys()) {
    const item = after.has(path) ? undefined : missingItem(path, itemsAfter);
    if (item) changes.set(item, () => "(removed)");
  }
  for (const [path, value] of after) {
    const old = before.get(path);
    if (old === undefined) changes.set(path, () => `(new) ${cut(shown(path, value))}`);
    else if (old !== value) changes.set(path, () => shownChange(path, old, value));
  }
  return [...changes];
}

function listed(rows: Array<[string, () => string]>): Facts {
  const facts = rows
    .slice(0, MOST_FIELDS)
    .map(([path, value]) => ({ label: shorten(redactText(path), 120) || "Content", value: value() }));
  return rows.length > MOST_FIELDS
    ? [...facts, { label: "Not shown", value: `${rows.length - MOST_FIELDS} more fields` }]
    : facts;
}

/** What would be sent, without secrets. `loaded` is what the page got from that address earlier. */
export function factsOf({ url, method }: Message, { content }: Reading, loaded: unknown): Facts {
  const rowsOf = (fields: Iterable<[string, string]>): Array<[string, () => string]> =>
    [...fields].map(([path, value]) => [path, () => cut(shown(path, value))]);
  const query = rowsOf(url.searchParams);
  if (content === undefined)
    return [...listed(query), { label: "Content", value: "A file, or data that cannot be shown" }];
  const fields = fieldsOf(content);
  const changes = difference(fieldsOf(loaded), fields, method);
  if (!changes) return listed([...query, ...rowsOf(fields)]);
  const summary =
    changes.length > 0 ? "What the page loaded, with these differences" : "What the page loaded, unchanged";
  return [...listed(query), { label: "Content", value: summary }, ...listed(changes)];
}

/** Gives a request's fields the words that the page has for them. The values stay those that would be sent. */
export function withLabels(facts: Facts, form: FormValue[]): Facts {
  return facts.map((fact) => {
    const [field, another] = form.filter(({ name }) => name === fact.label);
    if (!field || another) return fact;
    if (field.value === "[redacted]") return { label: field.label, value: field.value };
    const adds =
      field.value !== fact.value && field.value.length < CONTEXT && !/^\(empty\)$|checked$/.test(field.value);
    return { label: field.label, value: adds ? `${fact.value} (shown as ${field.value})` : fact.value };
  });
}
