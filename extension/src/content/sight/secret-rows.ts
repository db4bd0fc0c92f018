// Most rows of a long table have no word near them that hints at a secret. Telling that once for a row is much
// cheaper than gathering the surroundings of each cell.

import { Surroundings } from "../../secrets/surroundings";
import { hintsAtSecret } from "../../secrets/topics";
import { nextElementOf, previousElementOf } from "../native";
import { oncePerSight } from "./lookups";
import { type Seen, SeenText, type Sight } from "./sight";
import { cellUnderHead, NEAR_BLOCKS, surroundingsOf } from "./surroundings";

const LEAST_ROWS = 50;
const MOST_NODES = 150;
const MOST_WRAPPERS = 4;
const NAMING_ATTRIBUTES = ["id", "aria-label", "alt"];

/** All the words of a row, unless it is large or has some that are neither its text nor its attributes. */
function wordsOf(row: Seen): string | undefined {
  let words = "";
  const stack: Array<Seen | SeenText> = [row];
  for (let nodes = 0, item = stack.pop(); item; nodes++, item = stack.pop()) {
    if (item instanceof SeenText) {
      words = `${item.raw} ${words}`;
      continue;
    }
    if (item.tag === "input" || item.tag === "textarea" || item.attribute("aria-labelledby")) return undefined;
    for (const name of item.attributes)
      if (NAMING_ATTRIBUTES.includes(name)) words = `${words} ${item.attribute(name)}`;
    const children = row.sight.childrenOf(item);
    if (nodes + children.length > MOST_NODES) return undefined;
    for (const child of children) stack.push(child);
  }
  return words;
}

/** An empty row does not count, since the search for surroundings passes over it. */
function isPlain(row: Seen): boolean {
  const words = row.rendered ? wordsOf(row)?.trim() : "";
  return Boolean(words && !hintsAtSecret(words));
}

const ENOUGH_PLAIN = NEAR_BLOCKS + 2;
const streaksIn = oncePerSight((_: Sight) => new Map<Element, number>());

/** How many plain rows in a row end with this one, up to enough. A reading in order looks at each row once. */
function streakUpTo(sight: Sight, last: Element | null): number {
  const streaks = streaksIn(sight, sight);
  let streak = 0;
  for (let row = last; row && streak < ENOUGH_PLAIN; row = previousElementOf(row)) {
    const known = streaks.get(row);
    if (known === undefined && isPlain(sight.of(row))) streak++;
    else {
      streak += known ?? 0;
      break;
    }
  }
  if (last) streaks.set(last, streak);
  return streak;
}

const hasPlainHeads = oncePerSight((section: Seen) => {
  const { sight, element } = section;
  const table = element.parentElement;
  if (!(table instanceof HTMLTableElement) || element.childElementCount < LEAST_ROWS) return false;
  if (cellUnderHead(section) || !table.rows[0] || !isPlain(sight.of(table.rows[0]))) return false;
  return [table, element].every((part) => !new Surroundings("", () => surroundingsOf(sight, part)).hints("all"));
});

const isQuiet = oncePerSight((row: Seen) => {
  const { sight, element, parent } = row;
  return (
    parent !== undefined && hasPlainHeads(sight, parent) && streakUpTo(sight, nextElementOf(element)) >= ENOUGH_PLAIN
  );
});

/** Whether the block is in a row where nothing that its surroundings could hold hints at a secret. */
export function isInQuietRow(block: Seen): boolean {
  let at: Seen | undefined = block;
  for (let up = 0; at && up <= MOST_WRAPPERS; up++, at = at.parent) {
    if (at.tag === "tr") return isQuiet(block.sight, at);
  }
  return false;
}
