// The row that a control stands in, which tells one "Delete" from the next. Its text never leaves this script.

import { collapse, withoutClocks } from "../../shared/text";
import {
  childElementsOf,
  dataOf,
  firstChildOf,
  hasAttributes,
  matches,
  nextSiblingOf,
  nodeTypeOf,
  rectOfText,
  tagOf,
} from "../native";
import { oncePerSight } from "../sight/lookups";
import type { Seen } from "../sight/sight";

const MOST_SEGMENTS = 16;
const MOST_SIBLINGS = 300;
const DEEPEST = 7;
const TALLEST_PLAIN_ROW = 200;
const UNTELLING_TAGS = new Set(["button", "select", "textarea", "script", "style", "time", "relative-time"]);
const UNTELLING_ATTRIBUTES = "[role=button], [role=timer], [contenteditable]";
const { TEXT_NODE, ELEMENT_NODE } = Node;

export interface Row {
  element: Element;
  segments: string[];
  /** The node of each segment. */
  texts: Text[];
}

function identifies(element: Element): boolean {
  return !UNTELLING_TAGS.has(tagOf(element)) && !(hasAttributes(element) && matches(element, UNTELLING_ATTRIBUTES));
}

function segmentOf(text: Text): string {
  const words = collapse(dataOf(text).slice(0, 200));
  return words && withoutClocks(words);
}

function readRow(row: Element): Row {
  const segments: string[] = [];
  const texts: Text[] = [];
  const stack: Array<Node | null> = [firstChildOf(row)];
  while (stack.length > 0 && segments.length < MOST_SEGMENTS) {
    const node = stack.pop();
    if (!node) continue;
    stack.push(nextSiblingOf(node));
    const type = nodeTypeOf(node);
    const segment = type === TEXT_NODE && segmentOf(node as Text);
    if (segment) {
      segments.push(segment);
      texts.push(node as Text);
    }
    if (type === ELEMENT_NODE && identifies(node as Element)) stack.push(firstChildOf(node));
  }
  return { element: row, segments, texts };
}

function twinsOf(element: Element): Element[] {
  const isTwin = (other: Element | null): other is Element =>
    other?.localName === element.localName &&
    other.classList[0] === element.classList[0] &&
    other.childElementCount === element.childElementCount;
  return [element.previousElementSibling, element.nextElementSibling].filter(isTwin);
}

const rowAt = oncePerSight(readRow);
const twinsAt = oncePerSight(twinsOf);

/** Tall rows, such as cards, repeat their controls. The panels of a layout only share a class. */
function repeats(twin: Element, candidate: Seen, control: Seen): boolean {
  if (candidate.rect.height <= TALLEST_PLAIN_ROW) return true;
  const kind = control.element.classList[0];
  const alike = Element.prototype.querySelectorAll.call(twin, CSS.escape(control.tag));
  return [...alike].some((other) => other.classList[0] === kind);
}

function isRowLike(seen: Seen, control: Seen): boolean {
  const { sight, element, tag, isBlock } = seen;
  if (tag === "tr" || tag === "li" || tag === "article" || /^(?:row|listitem)$/.test(seen.attribute("role") ?? ""))
    return true;
  return (
    isBlock &&
    tag !== "td" &&
    tag !== "th" &&
    tag !== "p" &&
    twinsAt(sight, element).some((twin) => repeats(twin, seen, control))
  );
}

/** A row stays the one it was, even when its twins have gone. */
export function rowOf(control: Seen, name: string, earlier?: Element): Row | undefined {
  for (let at = control.parent, up = 0; at && up < DEEPEST; at = at.parent, up++) {
    if (at.element !== earlier && !isRowLike(at, control)) continue;
    const row = rowAt(control.sight, at.element);
    const { segments } = row;
    // A field under its own label is identified by that label, whatever hints come and go around it.
    if (name && segments[0] && name.startsWith(segments[0]) && !/^\d+$/.test(segments[0])) return undefined;
    if (segments.length > 0) return row;
  }
  return undefined;
}

function withoutDigits(text: string): string {
  return text.replace(/\d[\d.,]*/g, "0");
}

/** Nobody sees its text, or that is still there, and new text has only pushed it beyond the segments that are read. */
function isNoNews({ element, segments, texts }: Row, segment: string): boolean {
  const text = texts[segments.indexOf(segment)];
  return text !== undefined && element.contains(text) && (segmentOf(text) === segment || rectOfText(text).height === 0);
}

/** Numbers may tick and unseen text may change, as long as what stayed tells this row from the others. */
export function isSameRow(before: Row, now: Row): boolean {
  const gone = before.segments.filter((segment) => !now.segments.includes(segment));
  if (gone.length === 0) return true;
  const come = now.segments.filter((segment) => !before.segments.includes(segment)).map(withoutDigits);
  const isExcused = (segment: string): boolean => come.includes(withoutDigits(segment)) || isNoNews(before, segment);
  if (come.length > 0 && !gone.every(isExcused)) return false;
  const kept = before.segments.filter((segment) => !gone.includes(segment));
  if (kept[0] !== before.segments[0]) return false;
  const parent = now.element.parentElement;
  const others = [...(parent ? childElementsOf(parent) : [])].filter((other) => other !== now.element);
  return !others.slice(0, MOST_SIBLINGS).some((other) => {
    const theirs = readRow(other).segments;
    return kept.every((segment) => theirs.includes(segment));
  });
}
