// A node number stands for an element together with what it meant when it was shown. When a row is recycled or
// a control relabelled, the element gets a new number and the old one never works again.

import { Failure } from "../shared/failure";
import { isSameRow, type Row } from "./read/row";

export interface Meaning {
  role: string;
  name: string;
  href: string | null;
  row?: Row;
}

interface Entry {
  element: Element;
  meaning?: Meaning;
  secret?: string;
  mayBeDetached?: boolean;
}

const entries = new Map<number, Entry>();
const numbers = new WeakMap<Element, number>();
const secretNumbers = new WeakMap<Element, Map<string, number>>();
let lastNumber = 0;

function add(entry: Entry): number {
  entries.set(++lastNumber, entry);
  return lastNumber;
}

/** A count in a label keeps its number. The name that the agent last saw is still checked to the letter. */
function isSame(before: Meaning, now: Meaning): boolean {
  if (before.role !== now.role || before.href !== now.href) return false;
  if (before.name !== now.name && before.name.replace(/\d+/g, "0") !== now.name.replace(/\d+/g, "0")) return false;
  return !before.row || !now.row || isSameRow(before.row, now.row);
}

export function register(element: Element, meaningGiven: (earlierRow?: Element) => Meaning): number {
  const known = numbers.get(element) ?? 0;
  const entry = entries.get(known);
  const meaning = meaningGiven(entry?.meaning?.row?.element);
  if (entry?.meaning && isSame(entry.meaning, meaning)) {
    entry.meaning = meaning;
    return known;
  }
  numbers.set(element, add({ element, meaning }));
  return lastNumber;
}

/** A number for our own use within one command, which stands for the element whatever it means. */
export function registerPlain(element: Element, mayBeDetached = false): number {
  return add({ element, mayBeDetached });
}

export function registerSecret(element: Element, secret: string): number {
  const own = secretNumbers.get(element) ?? new Map<string, number>();
  secretNumbers.set(element, own);
  if (!entries.has(own.get(secret) ?? 0)) own.set(secret, add({ element, secret }));
  return own.get(secret) as number;
}

export function entryOf(node: number): Entry {
  const entry = entries.get(node);
  if (!entry || !(entry.element.isConnected || entry.mayBeDetached)) {
    throw new Failure("stale_ref", "that element is no longer on the page. Take a snapshot and use a ref from it.");
  }
  return entry;
}

export function elementOf(node: number): Element {
  return entryOf(node).element;
}

export function connectedElementOf(node: number): Element | undefined {
  const element = entries.get(node)?.element;
  return element?.isConnected ? element : undefined;
}

export function forgetDetached(): void {
  for (const [node, { element }] of entries) {
    if (!element.isConnected) entries.delete(node);
  }
}

export function numberedHrefs(): string[] {
  return [...entries.values()].flatMap(({ meaning }) => meaning?.href ?? []);
}
