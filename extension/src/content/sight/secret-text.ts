// Replaces secrets in text, a run at a time, so that one is found however many elements it is split across.

import { SECRET_END, SECRET_START } from "../../protocol.gen";
import type { Sources } from "../../secrets/context";
import { findSecrets, type Span } from "../../secrets/detect";
import { merge } from "../../secrets/spans";
import { withoutUnseen } from "../../shared/text";
import { DOCUMENT, knownSecrets, noteSecret } from "../identity";
import { registerSecret } from "../nodes";
import { css } from "../platform";
import type { Seen, SeenText, Sight } from "./sight";
import { surroundingsOf } from "./surroundings";
import { stateOf } from "./visibility";

/** A run this short may be a label and its value with nothing but a margin between them. */
const SHORT_RUN = 300;

type Piece = SeenText | " " | "\n";

export function isMasked(style: CSSStyleDeclaration): boolean {
  const security = css.webkitTextSecurity(style);
  return security !== "none" && security !== "";
}

function piecesOf(sight: Sight, owner: Seen): Piece[] {
  const pieces: Piece[] = [];
  sight.walk(
    owner,
    (seen) => {
      if (seen === owner) return true;
      if (seen.isBlock || seen.tag === "br") pieces.push("\n");
      return !seen.isBlock;
    },
    (text) => {
      text.redacted = stateOf(sight, text) === "visible" ? text.raw : "";
      if (text.redacted) pieces.push(text);
    },
  );
  return pieces;
}

function rawOf(piece: Piece): string {
  return typeof piece === "string" ? piece : piece.raw;
}

function detect(text: string, surroundings: Sources): Span[] {
  const spans = findSecrets(text, surroundings);
  return knownSecrets.size > 0 ? merge([...spans, ...knownSecrets.spansIn(text)]) : spans;
}

function spansOf(pieces: Piece[], text: string, surroundings: Sources): Span[] {
  const masked: Span[] = [];
  let offset = 0;
  for (const piece of pieces) {
    const end = offset + rawOf(piece).length;
    if (typeof piece !== "string" && piece.inView !== undefined && isMasked(piece.parent.style)) {
      const last = masked.at(-1);
      if (last?.end === offset) last.end = end;
      else masked.push({ start: offset, end, kind: "password" });
    }
    offset = end;
  }
  const found = detect(text, surroundings);
  return masked.length > 0 ? merge([...masked, ...found]) : found;
}

function markFor(element: Element, kind: string, value: string): string {
  // "password: something" in a manual must not take that word out of every page from now on.
  if (!/^\p{Lu}?[\p{Ll} ]+$/u.test(value)) noteSecret(value.trim());
  return `${SECRET_START}${kind} ${DOCUMENT} ${registerSecret(element, value.trim())}${SECRET_END}`;
}

function replaceSpans(sight: Sight, pieces: Piece[], text: string, spans: Span[]): void {
  let offset = 0;
  let first = 0;
  for (const piece of pieces) {
    const start = offset;
    offset += rawOf(piece).length;
    if (typeof piece === "string") continue;
    while ((spans[first]?.end ?? Infinity) <= start) first++;
    let redacted = "";
    let kept = start;
    for (let i = first; (spans[i]?.start ?? Infinity) < offset; i++) {
      const span = spans[i] as Span;
      if (span.start >= start) {
        redacted +=
          text.slice(kept, span.start) + markFor(piece.parent.element, span.kind, text.slice(span.start, span.end));
      }
      kept = Math.min(span.end, offset);
      sight.secretRanges.push({ text: piece, start: Math.max(span.start - start, 0), end: kept - start });
    }
    piece.redacted = redacted + text.slice(kept, offset);
  }
}

function redactRun(sight: Sight, owner: Seen): void {
  let pieces = piecesOf(sight, owner);
  const surroundings: Sources = () =>
    surroundingsOf(
      sight,
      owner.element,
      pieces.flatMap((piece) => (typeof piece === "string" ? [] : piece.parent.element)),
    );
  let text = pieces.map(rawOf).join("");
  let spans = spansOf(pieces, text, surroundings);
  if (spans.length === 0 && pieces.length > 1 && text.length < SHORT_RUN && /\S{8}/.test(text)) {
    pieces = pieces.flatMap((piece): Piece[] => [piece, " "]);
    text = pieces.map(rawOf).join("");
    spans = detect(text, surroundings);
  }
  if (spans.length > 0) replaceSpans(sight, pieces, text, spans);
}

/** What the agent may read of a text node: nothing if nobody can see it, and no secret. */
export function shownText(sight: Sight, text: SeenText): string {
  if (text.redacted === undefined) redactRun(sight, text.parent.runOwner);
  return text.redacted ?? "";
}

/** For text that is no text node: an attribute, a value, a title. */
export function redactString(element: Element, value: string, surroundings: Sources = () => []): string {
  const text = withoutUnseen(value);
  let redacted = "";
  let kept = 0;
  for (const span of detect(text, surroundings)) {
    redacted += text.slice(kept, span.start) + markFor(element, span.kind, text.slice(span.start, span.end));
    kept = span.end;
  }
  return redacted + text.slice(kept);
}
