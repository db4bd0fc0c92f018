// Replaces secrets in text, a run at a time, so that one is found however many elements it is split across.

import { SECRET_END, SECRET_START } from "../../protocol.gen";
import { isAnswerLabel } from "../../secrets/answers";
import { findSecrets, findWithoutContext, type Span } from "../../secrets/detect";
import { skippingFolds } from "../../secrets/folds";
import { findAcrossSeams, seamsWithin } from "../../secrets/seams";
import { merge, shift } from "../../secrets/spans";
import type { Sources } from "../../secrets/surroundings";
import { withoutUnseen } from "../../shared/text";
import { DOCUMENT, knownSecrets, noteSecret } from "../identity";
import { previousElementOf } from "../native";
import { registerSecret } from "../nodes";
import { css } from "../platform";
import { type Box, boxesAround } from "./secret-boxes";
import { isInQuietRow } from "./secret-rows";
import { type Piece, piecesOf, type Run, rawOf, runOf } from "./secret-runs";
import { type Around, judgedOnce } from "./secret-verdicts";
import type { Seen, SeenText, Sight } from "./sight";
import { surroundingsOf } from "./surroundings";

const LONGEST_ANSWER = 80;
const SEED_WORDS = 12;
const SPACED_CHARACTERS = /^(?:\w\s+){3,9}\w$/;

export function isMasked(style: CSSStyleDeclaration): boolean {
  const security = css.webkitTextSecurity(style);
  return security !== "none" && security !== "";
}

function detect(text: string, surroundings: Sources): Span[] {
  const spans = findSecrets(text, surroundings);
  return knownSecrets.size > 0 ? merge([...spans, ...knownSecrets.spansIn(text)]) : spans;
}

function maskedSpans(pieces: Piece[]): Span[] {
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
  return masked;
}

/** Plain words are judged without their surroundings, so a label that makes any words a secret is read with them. */
function answerLabelOf({ tag, element }: Seen): string | undefined {
  const before = tag === "td" || tag === "dd" ? previousElementOf(element) : null;
  const label = before?.textContent.trim().replace(/ ?[:：]$/, "");
  return label && isAnswerLabel(label) ? `${label}: ` : undefined;
}

function findInRun(owner: Seen, { text, seams, setApart }: Run, surroundings: Around): Span[] {
  if (seams.length === 0 && isInQuietRow(owner)) return findWithoutContext(text, setApart);
  const key = seams.length + setApart.length === 0 ? text : `\0${JSON.stringify([seams, setApart])}${text}`;
  const found = judgedOnce(key, surroundings, (around) =>
    findAcrossSeams(
      text,
      seams,
      setApart,
      skippingFolds((reading, apart) => findSecrets(reading, around, apart)),
    ),
  );
  const label = found.length === 0 && text.trim().length <= LONGEST_ANSWER && answerLabelOf(owner);
  if (!label) return found;
  const answers = findSecrets(label + text.trim(), surroundings).filter(({ start }) => start >= label.length);
  return shift(answers, text.search(/\S/) - label.length);
}

function spansOf(owner: Seen, run: Run, surroundings: Around): Span[] {
  const { pieces, raw } = run;
  const found = findInRun(owner, run, surroundings);
  const certain = maskedSpans(pieces).concat(knownSecrets.spansIn(raw));
  return certain.length > 0 ? merge([...found, ...certain]) : found;
}

function markFor(element: Element, kind: string, value: string): string {
  // "password: something" in a manual must not take that word out of every page from now on.
  if (!/^\p{Lu}?[\p{Ll} ]{1,40}$/u.test(value)) noteSecret(value.trim());
  return `${SECRET_START}${kind} ${DOCUMENT} ${registerSecret(element, value.trim())}${SECRET_END}`;
}

/** The value that stands in several elements. A script would read it with line breaks or tabs between them. */
function joinParts(parts: string[]): string {
  noteSecret(parts.join("\n"));
  noteSecret(parts.join("\t"));
  const isPhrase = parts.length >= SEED_WORDS && parts.every((part) => /\p{Ll}{3}$/u.test(part));
  return parts.join(isPhrase ? " " : "");
}

function capturedValue({ raw, seams }: Run, { start, end }: Span): string {
  const value = raw.slice(start, end);
  if (SPACED_CHARACTERS.test(value)) return joinParts(value.split(/\s+/));
  const within = seamsWithin(seams, { start, end });
  if (within.length === 0) return value;
  return joinParts([start, ...within].map((from, i) => raw.slice(from, within[i] ?? end)));
}

function replaceSpans(sight: Sight, run: Run, spans: Span[]): void {
  const { pieces, raw: text } = run;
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
        redacted += text.slice(kept, span.start) + markFor(piece.parent.element, span.kind, capturedValue(run, span));
      }
      kept = Math.min(span.end, offset);
      sight.secretRanges.push({ text: piece, start: Math.max(span.start - start, 0), end: kept - start });
    }
    piece.redacted = redacted + text.slice(kept, offset);
  }
}

/** A code in six cells is one value, which the first cell stands for. */
function redactBoxes(sight: Sight, boxes: Box[], first: Box): void {
  const text = boxes.map((box) => box.text).join(" ");
  let offset = 0;
  const placed = boxes.map((box) => {
    const start = offset;
    offset += box.text.length + 1;
    return { ...box, start, end: offset - 1 };
  });
  let next = 0;
  for (const span of detect(text, () => surroundingsOf(sight, first.element))) {
    const covered: Box[] = [];
    for (let box = placed[next]; box && box.start < span.end; box = placed[++next]) {
      if (box.end > span.start) covered.push(box);
    }
    if (covered.length < 2) continue;
    const isPhrase =
      span.kind === "key" && covered.every((box) => /[a-z]{3}$/.test(box.text)) && covered.length >= SEED_WORDS;
    const value = covered.map((box) => box.text).join(isPhrase ? " " : "");
    for (const [i, piece] of covered.flatMap((box) => box.pieces).entries()) {
      inBoxes.set(piece, i === 0 ? markFor(piece.parent.element, span.kind, value) : "");
      sight.secretRanges.push({ text: piece, start: 0, end: piece.raw.length });
    }
  }
}

/** What stands for each piece of a value in boxes. */
const inBoxes = new WeakMap<SeenText, string>();
const judgedRows = new WeakSet<Box[]>();

function redactRun(sight: Sight, owner: Seen, run: Run): void {
  const texts = (): SeenText[] => run.pieces.filter((piece) => typeof piece !== "string");
  const boxes = boxesAround(owner, run.raw);
  if (boxes?.[0] && !judgedRows.has(boxes)) {
    judgedRows.add(boxes);
    redactBoxes(sight, boxes, boxes[0]);
  }
  if (boxes && texts().some((piece) => inBoxes.has(piece))) {
    for (const piece of texts()) piece.redacted = inBoxes.get(piece) ?? "";
    return;
  }
  const spans = spansOf(owner, run, () => surroundingsOf(sight, owner.element, texts()));
  if (spans.length > 0) replaceSpans(sight, run, spans);
}

function hasWords(piece: Piece): boolean {
  return typeof piece !== "string" && /\S/.test(piece.raw);
}

/** What the agent may read of a text node: nothing if nobody can see it, and no secret. */
export function shownText(sight: Sight, text: SeenText): string {
  if (text.redacted === undefined) {
    const owner = text.parent.runOwner;
    for (const pieces of piecesOf(sight, owner)) {
      if (pieces.some(hasWords)) redactRun(sight, owner, runOf(pieces));
    }
  }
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
