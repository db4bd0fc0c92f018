// Makes columns of a list of like items. What stands in the same place of each item is one column.

import type { Column } from "../../protocol.gen";
import { hashOf } from "../../shared/text";
import { childNodesOf } from "../dom";
import { attributeOf, childElementsOf, matches, tagOf } from "../native";
import { redactString } from "../sight/secret-text";
import { Seen, type Sight } from "../sight/sight";
import { cellOf, isField, labelOf, linkOf } from "./cell";
import { boxOf, type Cells, type DrawnRow, isBlank, isDrawn, isPlaced, type Source, since } from "./source";

export const DECLARED_ITEM = "li, article, [role=listitem], [role=article], [role=option], [role=treeitem]";
const DEEPEST = 30;
const MOST_COLUMNS = 200;
/** Only a few short words can get through, as a class is text that nobody sees. */
const PLAIN_NAME = /^[a-z]{3,14}(?:[-_][a-z]{2,14}){0,2}$/i;
const LAYOUT_NAME =
  /^(?:tw|css|text|font|flex|grid|col|row|inline|block|float|align|items|justify|truncate|small|muted|bold|left|right)(?:-|$)/;

export function firstClassOf(element: Element): string {
  return /^\s*(\S+)/.exec(attributeOf(element, "class") ?? "")?.[1] ?? "";
}

/** Numbers in a class tell one row from the next. */
export function kindOf(element: Element): string {
  return `${tagOf(element)}.${firstClassOf(element).replace(/\d+/g, "")}`;
}

/** Items are alike if they share one of these. So they may differ in their class, as odd and even ones do. */
export function traitsOf(item: Element): string[] {
  const build = [...childElementsOf(item)].slice(0, 3).map(kindOf).join();
  const others = [build, matches(item, DECLARED_ITEM) ? "declared" : ""].filter(Boolean);
  return [kindOf(item), ...others.map((trait) => `${tagOf(item)} ${trait}`)];
}

export function flatChildrenOf(element: Element): Element[] {
  return childNodesOf(element, tagOf(element)).filter((node) => node instanceof Element);
}

export function alikeTo(model: Element): (other: Element) => boolean {
  const traits = traitsOf(model);
  return (other) => kindOf(other) === traits[0] || traitsOf(other).some((trait) => traits.includes(trait));
}

function nameOfField(field: Seen, item: Seen): string {
  const term = field.tag === "dd" ? field.element.previousElementSibling : null;
  if (term?.localName === "dt") return labelOf(field.sight.of(term));
  for (let at: Seen | undefined = field; at && at !== item; at = at.parent) {
    if (/^h[1-6]$/.test(at.tag)) return "title";
    if (at.tag.endsWith("time")) return "time";
    const classes = (at.attribute("class") ?? "").split(/\s+/).map((name) => name.split("__").at(-1) ?? "");
    const name = [at.attribute("itemprop") ?? "", ...classes].find(
      (each) => PLAIN_NAME.test(each) && !LAYOUT_NAME.test(each),
    );
    if (name) return redactString(at.element, name);
  }
  return "text";
}

/** Markup within a sentence is part of that sentence. */
function isOneField(seen: Seen): boolean {
  const children = seen.sight.childrenOf(seen);
  const hasWords = children.some((child) => !(child instanceof Seen) && /[\p{L}\p{N}]/u.test(child.raw));
  return hasWords || !children.some((child) => child instanceof Seen) || seen.tag === "svg" || isField(seen);
}

export class List implements Source {
  private readonly names = new Map<string, string>();
  private order: string[] = [];

  constructor(
    readonly root: Element,
    /** Some of them may turn out to be no items. */
    private readonly candidates: () => Element[],
    private readonly isItem: (element: Element) => boolean,
  ) {}

  drawn(from?: Element): DrawnRow[] {
    const rows = since(this.candidates(), from && !isPlaced(from) ? from : undefined)
      .filter(this.isItem)
      .map((element): DrawnRow => ({ elements: [element], rect: boxOf(element) }))
      .filter((row) => isDrawn(row.rect) && (!isBlank(row) || row.elements[0].localName.includes("-")));
    if (!rows[0] || !isPlaced(rows[0].elements[0])) return rows;
    return rows.sort((a, b) => Math.round(a.rect.top - b.rect.top) || a.rect.left - b.rect.left);
  }

  read(sight: Sight, { elements: [element] }: DrawnRow): Cells {
    const item = sight.of(element);
    const cells: Cells = new Map();
    let previous: string | undefined;
    const add = (field: Seen, path: string, link: string | undefined): boolean => {
      const cell = cellOf(field);
      if (!cell.text) return false;
      let key = hashOf(path);
      for (let copy = 2; cells.has(key); copy++) key = hashOf(path + copy);
      if (this.names.size >= MOST_COLUMNS && !this.names.has(key)) key = "rest";
      if (!this.names.has(key)) {
        this.names.set(key, nameOfField(field, item));
        this.order.splice(previous ? this.order.indexOf(previous) + 1 : 0, 0, key);
      }
      const earlier = cells.get(key)?.text;
      cells.set(key, { text: earlier ? `${earlier}\n${cell.text}` : cell.text, links: link ?? cell.links });
      previous = key;
      return true;
    };
    /** A link around several fields goes with the first. Returns whether there was any. */
    const visit = (seen: Seen, path: string, depth: number, outerLink?: string): boolean => {
      if (seen.tag === "dt") return false;
      if (depth > DEEPEST || isOneField(seen)) return add(seen, path, outerLink);
      let hasField = false;
      for (const child of sight.childrenOf(seen)) {
        if (!(child instanceof Seen) || !child.rendered) continue;
        const term = child.tag === "dd" ? nameOfField(child, item) : "";
        const link: string | undefined = hasField ? undefined : (linkOf(seen) ?? outerLink);
        hasField = visit(child, `${path}/${kindOf(child.element)}${term}`, depth + 1, link) || hasField;
      }
      return hasField || (linkOf(seen) !== undefined && add(seen, path, outerLink));
    };
    visit(item, "", 0);
    return cells;
  }

  columns(): Array<[string, Column]> {
    return this.order.map((key) => [key, { key, name: this.names.get(key) ?? "" }]);
  }

  total(): number | undefined {
    const declared = Number(this.root.querySelector(":scope > [aria-setsize]")?.getAttribute("aria-setsize"));
    return Number.isSafeInteger(declared) && declared > 0 ? declared : undefined;
  }

  readHeader(): void {}

  hidesColumns(): boolean {
    return false;
  }

  footer(): undefined {
    return undefined;
  }
}
