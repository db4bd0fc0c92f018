// The one detector of secrets in text. It sees strings only, never the DOM.

import { findCards } from "./cards";
import { findCodes } from "./codes";
import { Surroundings } from "./context";
import { findFormats } from "./formats";
import { findLabelled, findLoneValue } from "./labelled";
import { findPairs, trimEnd } from "./pairs";
import { findPemBlocks, isBase64Lines, openPemBlock } from "./pem";
import { matches, merge, replace, type Span, shift, spanAt } from "./spans";
import { findInUrl } from "./url";

export type { Span };

/** Every secret has one of these, and most prose has none. */
const CUE = new RegExp(
  [
    /[\w+/.~-]{16}/, // keys, tokens, PEM lines
    /[:=：]\s*\S|--[a-z]|[Bb]earer |Basic /, // pairs and URLs
    /[A-Za-z][!-@]?\d|\d[!-@]?[A-Za-z]|[A-Za-z][!#-&*+?@^~][A-Za-z]/, // codes and passwords
    /\d{3}\W{0,3}\d{3}|(?:is|ist|lautet|est|es|é) \d{3}|[は是为為] ?\d{3}|=$/, // cards and numeric codes
    /^\W{0,4}(?:[a-z]{4,8}(?:[ -][a-z]{4,8}){0,2}|[A-Z]{4,8}(?:[ -][A-Z]{4,8}){0,2})$/, // codes without a digit
    /\b(?:[A-Za-z]{4} ){3}[A-Za-z]{4}\b|^(?:[a-z]{3,8}\s){11}|^\s*1[.)]? [a-z]/, // set-up keys and seed phrases
  ]
    .map((cue) => cue.source)
    .join("|"),
);

const URL =
  /(?:\b[a-z][a-z\d+]{1,20}:\/\/|\bwww\.|(?<![^\s"'(=])\/(?=[\w-]{1,40}[/?])|\b[a-z\d-]{1,40}\.[a-z]{2,6}\/)[^\s"<>`\\]+/gi;

/**
 * The secrets in one block of text, sorted and disjoint. `surroundings` gives nearby words, nearest first and
 * one source to a line. It is called at most once, and only for a candidate that the text alone does not settle.
 */
export function findSecrets(text: string, surroundings: () => string): Span[] {
  if (text.length < 4 || !CUE.test(text)) return [];
  const around = new Surroundings(surroundings);

  const block = text.trim();
  if (isBase64Lines(block)) {
    const open = openPemBlock(around.text);
    if (open === "private") return [spanAt(text.indexOf(block), block, "key")];
    if (open === "public") return merge(findFormats(text));
  }

  const pemBlocks = findPemBlocks(text);
  const urls = text.includes("/") ? findUrls(text) : [];
  const certain = [
    ...pemBlocks.filter(({ kind }) => kind !== "public"),
    ...findFormats(text),
    ...findCards(text),
    ...urls.flatMap(({ start, end }) => shift(findInUrl(text.slice(start, end)), start)),
    ...findPairs(blank(text, urls)),
  ];

  // A certificate's body and a document's id look random too, and have been judged already.
  const rest = blank(text, [...certain, ...pemBlocks, ...urls]);
  return merge([...certain, ...findCodes(rest, around), ...findLabelled(rest, around), ...findLoneValue(rest, around)]);
}

function findUrls(text: string): Span[] {
  return matches(text, URL).map(({ 0: url, index }) => {
    return spanAt(index, trimEnd(url, url.endsWith("[redacted]") ? "" : ".,;:!?)]}'"), "url");
  });
}

/** Overwrites spans with a sign that no finder matches, keeping every offset. */
function blank(text: string, spans: Span[]): string {
  return spans.length === 0 ? text : replace(text, merge(spans), ({ start, end }) => "`".repeat(end - start));
}
