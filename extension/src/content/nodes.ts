// A node number stands for an element together with what it meant when it was shown. When a row is recycled or
// a control relabelled, the element gets a new number and the old one never works again. A control that is
// only drawn anew, in a row that reads the same to the letter, keeps its number.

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
/** The numbers of controls that left the page since the last reading, for one that is drawn anew just as it was. */
const vacated = new Map<string, number | undefined>();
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
  // An element that comes back may find its number passed on.
  const entry = entries.get(known)?.element === element ? entries.get(known) : undefined;
  const meaning = meaningGiven(entry?.meaning?.row?.element);
  if (entry?.meaning && isSame(entry.meaning, meaning)) {
    entry.meaning = meaning;
    return known;
  }
  const inherited = entry ? undefined : takeVacated(meaning);
  if (inherited) entries.set(inherited, { element, meaning });
  numbers.set(element, inherited ?? add({ element, meaning }));
  return inherited ?? lastNumber;
}

/** A control outside any row says too little of what it is for, as one dialog's "OK" does against the next. */
function keyOf({ role, name, href, row }: Meaning): string | undefined {
  return row && name ? JSON.stringify([role, name, href, row.segments]) : undefined;
}

function takeVacated(meaning: Meaning): number | undefined {
  const key = vacated.size > 0 ? keyOf(meaning) : undefined;
  const number = key ? vacated.get(key) : undefined;
  if (key) vacated.delete(key);
  return number;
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
  vacated.clear();
  for (const [node, { element, meaning }] of entries) {
    if (element.isConnected) continue;
    entries.delete(node);
    const key = meaning && numbers.get(element) === node && keyOf(meaning);
    if (key) vacated.set(key, vacated.has(key) ? undefined : node);
  }
}

export function numberedHrefs(): string[] {
  return [...entries.values()].flatMap(({ meaning }) => meaning?.href ?? []);
}
