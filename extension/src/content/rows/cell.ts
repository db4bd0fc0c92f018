// What a cell says, by the rules of a snapshot: only what a person can see, and no secrets.

import type { Part } from "../../protocol.gen";
import { scrubUrl } from "../../secrets/url";
import { collapse } from "../../shared/text";
import { valueOfField } from "../edit/value";
import { matches } from "../native";
import { css } from "../platform";
import { iconOf } from "../read/control";
import { editorText } from "../read/editor-text";
import { Outliner } from "../read/outline";
import { isEditorRoot } from "../read/role";
import { shownText } from "../sight/secret-text";
import type { Seen, Sight } from "../sight/sight";
import { isBoxVisible, isForScreenReaders, stateOf } from "../sight/visibility";

export interface Cell {
  text: string;
  /** The addresses of its links, with spaces between them. */
  links: string;
}

const FIELD =
  "input:not([type=button], [type=submit], [type=reset]), select, textarea, [role=checkbox], [role=switch], [role=radio]";
const TOGGLE_ROLE = /^(?:checkbox|switch|radio)$/;
/** Buttons are what can be done with a row, and say nothing of it. */
const TELLING_ROLE = /^(?:img|link|progressbar|meter|slider)$/;

export function isField(seen: Seen): boolean {
  const mayBe = seen.attributes.length > 0 || /^(?:input|select|textarea)$/.test(seen.tag);
  return mayBe && (matches(seen.element, FIELD) || isEditorRoot(seen.element));
}

function partsOf(seen: Seen): Part[] {
  return new Outliner(seen.sight).run(seen).flatMap(({ parts }) => parts);
}

function fieldText(field: Seen): string {
  const { role = "", value = "", states = [] } = partsOf(field)[0] ?? {};
  if (TOGGLE_ROLE.test(role)) return String(states.includes("checked"));
  if (states.includes("redacted")) return "[redacted]";
  return states.includes("partial") ? (valueOfField(field, () => editorText(field.sight, field)).text ?? "") : value;
}

/** Whole, since it is read far from its page. */
export function linkOf(seen: Seen): string | undefined {
  const href = seen.tag === "a" ? seen.attribute("href") : null;
  const url = href && !/^#?$/.test(href) ? URL.parse(href, document.baseURI) : null;
  return url && !/^(?:data|javascript):/.test(url.protocol) ? scrubUrl(url.href).replaceAll(" ", "%20") : undefined;
}

const unseenCells = new WeakMap<Sight, Set<Seen>>();

/** Counts the cells that were left empty because nobody can see their text. */
export function unseenCellsIn(sight: Sight): number {
  return unseenCells.get(sight)?.size ?? 0;
}

function read(root: Seen, withFields: boolean): Cell {
  const links = new Set<string>();
  const { sight } = root;
  let text = "";
  let hasUnseen = false;
  const separate = (gap: string) => (): void => {
    text += gap;
  };
  function enter(seen: Seen): boolean | (() => void) {
    if (isField(seen)) {
      if (withFields) text += ` ${fieldText(seen)} `;
      return false;
    }
    const standsApart = seen.tag === "br" || (seen.isBlock && !seen.parent?.isRow);
    const leave = separate(standsApart ? "\n" : seen.display === "inline" ? "" : " ");
    leave();
    const [link, start] = [linkOf(seen), text.length];
    if (!link) return leave;
    return () => {
      if (text.slice(start).trim() || partsOf(seen).length > 0) links.add(link);
      leave();
    };
  }
  sight.walk(root, enter, (piece) => {
    const shown = shownText(sight, piece);
    hasUnseen ||= stateOf(sight, piece) === "invisible" && !isForScreenReaders(piece);
    const keepsLines = shown.includes("\n") && css.whiteSpaceCollapse(piece.parent.style) !== "collapse";
    text += keepsLines ? shown : shown.replaceAll("\n", " ");
  });
  if (withFields && hasUnseen && !text.trim()) unseenCells.set(sight, (unseenCells.get(sight) ?? new Set()).add(root));
  return { text: text.split("\n").map(collapse).filter(Boolean).join("\n"), links: [...links].join(" ") };
}

/** For a header, whose fields are filters. */
export function labelOf(seen: Seen): string {
  return collapse(read(seen, false).text);
}

export function cellOf(seen: Seen): Cell {
  const cell = read(seen, true);
  if (cell.text || (seen.element.childElementCount === 0 && !isBoxVisible(seen))) return cell;
  const drawn = partsOf(seen).filter(({ role = "" }) => TELLING_ROLE.test(role));
  const text = collapse(drawn.map(({ value, text }) => value ?? text ?? "").join(" "));
  // A tick or a cross has no name but that of its picture.
  const icon = !text && !seen.element.querySelector("button, a") && isBoxVisible(seen) && iconOf(seen.element);
  return { ...cell, text: icon ? `[icon ${icon}]` : text };
}
