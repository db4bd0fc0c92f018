// Chooses the table or list that an agent means.

import type { Block, Likeness, Target } from "../../protocol.gen";
import { hashOf, shorten } from "../../shared/text";
import { ancestry, closest, isWithin, parentOf, queryAll } from "../dom";
import { attributeOf, childElementsOf, matches, tagOf } from "../native";
import { partOf } from "../read/outline";
import { bySelector, elementsMatching, verified } from "../read/target";
import type { Sight } from "../sight/sight";
import { isBoxVisible } from "../sight/visibility";
import { labelOf } from "./cell";
import { alikeTo, DECLARED_ITEM, flatChildrenOf, kindOf, List, traitsOf } from "./list";
import { boxOf, isDrawn, type Source } from "./source";
import { Table } from "./table";
import { looksLikeHeader, rowElementsOf, TABLE, wholeTableOf, widthOf } from "./table-parts";

const LEAST_ITEMS = 3;
const LEAST_NAMED_ITEMS = 2;
const ITEMS_JUDGED = 30;
/** What is longer says no more for being a row. */
const LONGEST_ITEM = 200;
const MOST_OTHERS = 8;
const FURNITURE = "nav, header, footer, aside, [role=navigation], [role=menu], [role=tablist], [role=toolbar]";
const DECLARED_LIST = "ul, ol, [role=list], [role=listbox], [role=tree], [role=feed]";
const MATCHES = "matches";
const NO_ITEM = /^(?:p|br|hr|script|style|option|td|th|tr|tbody|h[1-6]|path|g)$/;

export interface Candidate {
  root: Element;
  /** Digests of what its rows are made of, of which one must stay the same from page to page. */
  shape: string;
  score: number;
  open(): Source;
}

function scoreOf(root: Element, rows: Element[], weight: number): number {
  const judged = rows.slice(0, ITEMS_JUDGED);
  const lengths = judged.map((row) => (isDrawn(boxOf(row)) ? row.textContent.replace(/\s+/g, " ").length + 1 : 0));
  const text = lengths.reduce((sum, length) => sum + Math.min(length, LONGEST_ITEM), 0);
  const standing = closest(root, FURNITURE) ? 0.05 : closest(root, ":modal, [aria-modal=true]") ? 10 : 1;
  return (text / Math.max(judged.length, 1)) * rows.length * weight * standing;
}

function tableAt(root: Element): Candidate {
  const rows = rowElementsOf(root);
  const hasHeader = rows[0] !== undefined && looksLikeHeader(rows[0]);
  const laysOutPage = !hasHeader && (root.querySelector("td table") !== null || matches(root, "[role=presentation]"));
  const data = rows.filter((row, i) => i >= ITEMS_JUDGED || !looksLikeHeader(row));
  // An empty table is still the answer, where it is all that the page has.
  const score = scoreOf(root, data, laysOutPage ? 0.2 : hasHeader ? 10 : 3) + 1;
  return {
    root,
    shape: hashOf(`${tagOf(root)} ${attributeOf(root, "aria-colcount") ?? widthOf(root)}`),
    score,
    open: () => new Table(root),
  };
}

/** One candidate for each kind of child that comes often enough. */
function listsAt(root: Element, least: number, member?: Element): Candidate[] {
  if (childElementsOf(root).length < least && tagOf(root) !== "slot" && !root.shadowRoot) return [];
  const children = flatChildrenOf(root).filter((child) => !NO_ITEM.test(tagOf(child)));
  const kinds = [...Map.groupBy(children, kindOf).values()].sort((a, b) => b.length - a.length).slice(0, 3);
  return kinds.flatMap(([model]) => {
    const isItem = model && alikeTo(model);
    const items = isItem ? children.filter(isItem) : [];
    if (!model || !isItem || items.length < least || (member && !items.includes(member))) return [];
    // The sections of a page share a class too, but not their build.
    const builds = new Set(
      items.slice(0, ITEMS_JUDGED).map((item) => item.firstElementChild && kindOf(item.firstElementChild)),
    );
    const weight = (matches(model, DECLARED_ITEM) ? 1.5 : 1) / builds.size / (model.querySelector(TABLE) ? 10 : 1);
    const open = (): Source => new List(root, () => flatChildrenOf(root), isItem);
    return [
      {
        root,
        shape: traitsOf(model).map(hashOf).join(" "),
        score: scoreOf(root, items, weight),
        open,
      },
    ];
  });
}

function candidatesIn(sight: Sight, scope: Element, least: number, place?: string): Candidate[] {
  const all = [scope, ...queryAll("*", scope)];
  const tables = [...new Set(all.filter((element) => matches(element, TABLE)).map(wholeTableOf))];
  const inTables = new Set(
    tables.flatMap((table) => (table.querySelector("td table") ? [] : [...table.querySelectorAll("*")])),
  );
  const mayHold = (element: Element): boolean => !inTables.has(element) && (!place || placeOf(element) === place);
  const holders = all.filter((element) => mayHold(element) && !tables.includes(element));
  const lists = holders.flatMap((root) => listsAt(root, least));
  const shows = ({ root, score }: Candidate): boolean => {
    const seen = sight.of(root);
    return score > 0 && seen.rendered && (isBoxVisible(seen) || !isDrawn(seen.rect));
  };
  return [...tables.map(tableAt), ...lists].filter(shows);
}

function placeOf(root: Element): string {
  return hashOf([...ancestry(root).take(3).map(kindOf)].join());
}

function best(candidates: Candidate[]): Candidate | undefined {
  return candidates.reduce<Candidate | undefined>((a, b) => (a && a.score >= b.score ? a : b), undefined);
}

/** A selector that matches several elements names the items themselves. */
function listOfMatches(selector: string, [first, ...rest]: Element[]): Candidate | undefined {
  const root = ancestry(first).find((at) => at !== first && rest.every((other) => isWithin(other, at)));
  const open = (): Source =>
    new List(
      document.documentElement,
      () => bySelector(selector),
      () => true,
    );
  return root && { root, shape: MATCHES, score: rest.length + 1, open };
}

function candidatesFor(sight: Sight, target: Target | undefined, like: Likeness | undefined): Candidate[] {
  // The last page may have one item only.
  const least = like ? 1 : target ? LEAST_NAMED_ITEMS : LEAST_ITEMS;
  if (!target) return candidatesIn(sight, document.documentElement, least, like?.place);
  const { node, selector } = target;
  const named = node === undefined ? elementsMatching(sight, target) : [verified(sight, { node, name: target.name })];
  const areItems = like
    ? like.shape === MATCHES
    : named.length > 1 && !named.every((each) => matches(each, DECLARED_LIST));
  if (selector && areItems && !named.every((element) => closest(element, "tr, [role=row]") || matches(element, TABLE)))
    return [listOfMatches(selector, named) ?? []].flat();
  const tables = named.filter((element) => matches(element, TABLE));
  if (tables.length > 0) return tables.map(wholeTableOf).map(tableAt);
  const lists = named.flatMap((element) => (matches(element, DECLARED_LIST) ? listsAt(element, 1) : []));
  if (lists.length > 0) return lists;
  const [first] = named;
  const within = first && !closest(first, "tr, [role=row]") ? candidatesIn(sight, first, least) : [];
  if (!first || (within.length > 0 && !matches(first, DECLARED_ITEM))) return within;
  const table = closest(first, TABLE);
  if (table) return [tableAt(wholeTableOf(table))];
  for (const item of ancestry(first)) {
    const holder = parentOf(item);
    const around = holder ? listsAt(holder, matches(item, DECLARED_ITEM) ? 1 : LEAST_ITEMS, item) : [];
    if (around.length > 0) return around;
  }
  return [];
}

function describe(sight: Sight, { root }: Candidate): Block {
  const rows = rowElementsOf(root);
  const start = rows[0] ? shorten(labelOf(sight.of(rows[0])), 60) : "";
  return { parts: [partOf(sight, root), { text: `of ${rows.length} rows: ${start}` }] };
}

export function choose(
  sight: Sight,
  target: Target | undefined,
  like: Likeness | undefined,
): (Candidate & { like: Likeness; others: Block[] }) | undefined {
  const all = candidatesFor(sight, target, like);
  const shapedLike = (shape: string): Candidate[] =>
    all.filter((other) => other.shape.split(" ").some((trait) => shape.split(" ").includes(trait)));
  const alikeIn = ({ shape, place }: Omit<Likeness, "ordinal">): Candidate[] =>
    shapedLike(shape).filter((other) => placeOf(other.root) === place);
  const chosen = like ? (alikeIn(like)[like.ordinal] ?? best(target ? all : shapedLike(like.shape))) : best(all);
  if (!chosen) return undefined;
  const own = { shape: chosen.shape, place: placeOf(chosen.root) };
  const isOtherTable = (other: Candidate): boolean =>
    other !== chosen && matches(other.root, TABLE) && other.score > 1 && rowElementsOf(other.root).length > 1;
  const others = like
    ? []
    : all
        .filter(isOtherTable)
        .sort((a, b) => b.score - a.score)
        .slice(0, MOST_OTHERS);
  return {
    ...chosen,
    like: { ...own, ordinal: alikeIn(own).indexOf(chosen) },
    others: others.map((other) => describe(sight, other)),
  };
}
