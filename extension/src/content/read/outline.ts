// The one pass that turns a sight into lines of text and controls.

import type { Block, Part } from "../../protocol.gen";
import { scrubUrl } from "../../secrets/url";
import type { OutlineOptions } from "../../shared/frame-calls";
import { collapse, hasLooseSpace, shorten } from "../../shared/text";
import { toBox } from "../dom";
import { childElementsOf, matches } from "../native";
import { register } from "../nodes";
import { css } from "../platform";
import { showsOnHover } from "../sight/hover-rules";
import { labelsOf } from "../sight/lookups";
import { shownText } from "../sight/secret-text";
import type { Seen, SeenText, Sight } from "../sight/sight";
import { hidesTerminalOutput, PAINTED_TERMINAL } from "../sight/terminals";
import {
  concealmentOf,
  drawsSomething,
  isBoxVisible,
  isInViewport,
  LEAST_OPACITY,
  scrolls,
  stateOf,
} from "../sight/visibility";
import { COLLECTION_ROLES, Collection, Extent } from "./collections";
import { detailsOf, iconOf, optionLabel, statesOf } from "./control";
import { type LineStyle, Lines } from "./lines";
import { statesByLook } from "./look";
import { drawnSignOf, nameOf } from "./name";
import { dropdownOf, openOptionsOf } from "./open-dropdown";
import { pictureNameOf } from "./picture";
import {
  CONTROL_ROLES,
  clickEvidence,
  type Evidence,
  hasListener,
  isEditorRoot,
  LONGEST_WEAK_CONTROL,
  roleOf,
  roleOfSeen,
  shellOf,
} from "./role";
import { rowOf } from "./row";

export const MOST_ELEMENTS = 120_000;
export const MOST_CHARACTERS = 12_000_000;
/** Taller things that stand side by side are columns, such as a form and its sidebar. */
const TALLEST_LINE = 120;
const PARTIAL = "partial: scroll for more";
const ANNOUNCED_ROLES = new Set(["dialog", "alertdialog", "menu", "listbox", "radiogroup", "tree"]);
const DRAWN_ROLES = new Set(["img", "canvas", "video", "audio", "progressbar", "meter"]);
const CELL_ROLES = new Set(["cell", "gridcell", "columnheader", "rowheader"]);
const ITEM_ROLES = new Set(["listitem", "option", "treeitem", "article"]);

type Exit = () => void;

export class Outliner {
  readonly frames = new Map<Block, Element>();
  readonly fields: Seen[] = [];
  invisible = 0;
  truncated = false;
  private lines = new Lines();
  private invisibleInLabels = 0;
  private elements = 0;
  private characters = 0;
  private depth = 0;
  private listLevel = 0;
  private controlLevel = 0;
  private cellStarts?: number[];
  /** Within a label that is shown as its control's name. */
  private muted = 0;
  /** Within a link, a button or the like, whose parts are no controls of their own. */
  private isInRealControl = false;
  private collection?: Collection;
  private extent?: Extent;
  private readonly modalLines = new Set<Block>();

  constructor(
    private readonly sight: Sight,
    private readonly options: OutlineOptions = {},
  ) {}

  /** With `announce`, the first part is the root itself, whether or not it is a control. */
  run(root: Seen, announce = false): Block[] {
    if (announce && dropdownOf(root.element)) return [this.option(root)];
    this.sight.walk(
      root,
      (seen) => this.enter(seen, announce && seen === root),
      (text) => this.text(text),
    );
    if (announce && !root.rendered) this.emitHidden(root, roleOf(root.element) || "generic");
    this.lines.break();
    const { modalLines, lines } = this;
    if (modalLines.size === 0 || announce) return lines.blocks;
    // Nothing else can be used while a modal is open, so no budget may cut it.
    const { modal = [], rest = [] } = Object.groupBy(lines.blocks, (line) => (modalLines.has(line) ? "modal" : "rest"));
    for (const line of modal) line.inView = true;
    return [...modal, ...rest];
  }

  private text(text: SeenText): void {
    const shown = shownText(this.sight, text);
    const isLabel = this.controlLevel > 0 || this.muted > 0;
    if (stateOf(this.sight, text) === "invisible")
      this[isLabel ? "invisibleInLabels" : "invisible"] += collapse(text.raw).length;
    this.invisible += text.unseen > 2 ? text.unseen : 0;
    this.characters += shown.length;
    if (shown) this.extent?.add(text);
    if (!shown || this.muted > 0) return;
    const { inView } = text;
    if (!hasLooseSpace(shown)) this.lines.text(shown, inView);
    else if (css.whiteSpaceCollapse(text.parent.style) === "collapse")
      this.lines.text(shown.replace(/\s+/g, " "), inView);
    else {
      for (const [i, line] of shown.split("\n").entries()) {
        if (i > 0) this.lines.break();
        this.lines.text(line, inView, true);
      }
    }
  }

  private enter(seen: Seen, announce: boolean): boolean | Exit {
    if (++this.elements > MOST_ELEMENTS || this.characters > MOST_CHARACTERS) {
      this.truncated = true;
      return false;
    }
    if (seen.tag === "br") this.lines.break();
    if (isGutter(seen)) return false;
    const role = roleOfSeen(seen);
    if (role === "list" && this.options.depth && this.options.depth > 0 && this.listLevel >= this.options.depth) {
      this.lines.part({ role, states: ["deeper than the depth asked for"] }, isInViewport(this.sight, seen.rect));
      return false;
    }
    const isPlainInline = seen.display === "inline" || seen.display === "contents";
    const leaveBox = seen.isBlock ? this.enterBlock(seen, role) : isPlainInline ? undefined : this.enterInlineBox();
    const content = this.enterContent(seen, role, announce);
    const sign = content && this.controlLevel === 0 && drawnSignOf(seen);
    if (sign && isBoxVisible(seen)) this.lines.text(sign, isInViewport(this.sight, seen.rect));
    if (!leaveBox) return content;
    if (content === true) return leaveBox;
    if (content === false) {
      leaveBox();
      return false;
    }
    return () => {
      content();
      leaveBox();
    };
  }

  private enterInlineBox(): Exit {
    this.lines.text(" ");
    return () => this.lines.text(" ");
  }

  private enterBlock(seen: Seen, role: string): Exit {
    const { lines, cellStarts, collection } = this;
    const start = lines.mark();
    const outer = lines.style;
    const own = this.styleOf(seen, role);
    if (own) lines.style = { ...outer, ...own };
    if (role === "list") this.listLevel++;
    if (CELL_ROLES.has(role)) cellStarts?.push(start);
    if (role === "row") this.cellStarts = [];
    if (COLLECTION_ROLES.has(role)) this.collection = new Collection(seen);
    else if (ITEM_ROLES.has(role)) collection?.addItem(seen);
    return () => {
      if (role === "row") lines.joinRow(this.cellStarts ?? []);
      else if (role === "heading" || (seen.isRow && lines.mark() - start > 1 && seen.rect.height <= TALLEST_LINE))
        lines.joinSince(start);
      lines.break();
      this.cellStarts = cellStarts;
      if (role === "row") this.endRow(seen, start);
      if (this.collection !== collection) this.endCollection(seen, role, start);
      this.collection = collection;
      if (own?.main && isModal(seen, role)) for (const line of lines.blocks.slice(start)) this.modalLines.add(line);
      if (role === "list") this.listLevel--;
      if (own) lines.style = outer.kind === "item" && lines.blocks.length > start ? { main: outer.main } : outer;
    };
  }

  private endRow(row: Seen, start: number): void {
    const { blocks } = this.lines;
    const line = blocks.length > start && blocks.at(-1)?.kind === "row" ? blocks.at(-1) : undefined;
    if (this.collection?.addRow(row, line) === false) blocks.length = start;
  }

  private endCollection(seen: Seen, role: string, start: number): void {
    const state = this.collection?.partialState;
    const { blocks } = this.lines;
    const first = blocks[start];
    if (!state || !first) return;
    const [own] = first.parts;
    if (own?.role === role) own.states = [...(own.states ?? []).filter((other) => other !== PARTIAL), state];
    else {
      const inView = isInViewport(this.sight, seen.rect);
      blocks.splice(start, 0, { main: first.main, inView, parts: [{ role, states: [state] }] });
    }
  }

  private styleOf({ element, tag }: Seen, role: string): LineStyle | undefined {
    if (role === "heading") return { kind: "heading", level: Number(element.ariaLevel) || Number(tag[1]) || 2 };
    if (role === "listitem") return { kind: "item", level: this.listLevel > 1 ? this.listLevel : undefined };
    if (role === "blockquote") return { kind: "quote" };
    return role === "main" || tag === "article" || role.endsWith("dialog") ? { main: true } : undefined;
  }

  /** False when the element stands for all that is in it. */
  private enterContent(seen: Seen, role: string, announce: boolean): boolean | Exit {
    const { element, tag } = seen;
    if (role === "frame") return this.frame(seen, announce);
    if (tag === "canvas" && hidesTerminalOutput(element) && isBoxVisible(seen)) {
      this.emit(seen, role, "", { states: [PAINTED_TERMINAL] });
      return false;
    }
    if (tag === "input" || tag === "select" || tag === "textarea") return this.field(seen, role, announce);
    if (CONTROL_ROLES.has(role))
      return isEditorRoot(element) ? this.editor(seen, role, announce) : this.enterControl(seen, role, announce);
    if (tag === "label" && !announce && this.namesItsControl(element as HTMLLabelElement)) {
      this.muted++;
      return () => this.muted--;
    }
    const isOwnControl =
      this.controlLevel === 0 || seen.attributes.includes("onclick") || (!this.isInRealControl && hasListener(seen));
    const evidence = isOwnControl ? clickEvidence(seen) : undefined;
    if (announce && !evidence) return this.enterRegion(seen, role || "generic");
    if (evidence) return this.enterClickable(seen, role, evidence, announce);
    if (DRAWN_ROLES.has(role)) return this.drawn(seen, role);
    if (ANNOUNCED_ROLES.has(role) || (seen.isBlock && this.isScroller(seen))) {
      return isBoxVisible(seen) ? this.enterRegion(seen, role || "generic") : true;
    }
    return true;
  }

  /** A list that listens for its rows is still a list that scrolls. */
  private enterClickable(seen: Seen, role: string, evidence: Evidence, announce: boolean): boolean | Exit {
    const scrolls = evidence === "weak" && seen.isBlock && this.isScroller(seen) && isBoxVisible(seen);
    return scrolls
      ? this.enterRegion(seen, role || "generic")
      : this.enterControl(seen, "clickable", announce, evidence);
  }

  private isScroller(seen: Seen): boolean {
    if (concealmentOf(seen).clipper !== seen || !scrolls(seen.style.overflowY)) return false;
    return seen.element.scrollHeight > seen.element.clientHeight + 20;
  }

  private enterRegion(seen: Seen, role: string): boolean | Exit {
    const scrolls = this.isScroller(seen);
    let own: Part | undefined;
    if (concealmentOf(seen).opacity < LEAST_OPACITY) this.emitHidden(seen, role);
    else own = this.emit(seen, role, nameOf(this.sight, seen), scrolls ? { states: ["scrollable"] } : {}).parts.at(-1);
    this.lines.break();
    if (this.options.depth && this.depth >= this.options.depth) return false;
    const outer = this.extent;
    if (scrolls) this.extent = new Extent();
    this.depth++;
    return () => {
      this.depth--;
      if (scrolls && this.extent?.isPartOf(seen.element)) own?.states?.push(PARTIAL);
      this.extent = outer;
    };
  }

  private namesItsControl(label: HTMLLabelElement): boolean {
    const control = label.control;
    if (!control || control.hasAttribute("aria-label") || control.hasAttribute("aria-labelledby")) return false;
    return this.isFieldShown(this.sight.of(control));
  }

  /** Pages hide a native checkbox or file input and style its label instead. */
  private isFieldShown(seen: Seen): boolean {
    if (!seen.rendered) return false;
    if (isBoxVisible(seen)) return true;
    if (!matches(seen.element, "select, [type=checkbox], [type=radio], [type=file], [type=range]")) return false;
    if (seen.element.ariaHidden === "true" || seen.style.visibility !== "visible") return false;
    const stands = [...labelsOf(this.sight, seen.element).map((label) => this.sight.of(label)), seen.parent];
    return stands.some((other) => other && isBoxVisible(other));
  }

  private field(seen: Seen, role: string, announce: boolean): false {
    if (!this.isFieldShown(seen)) {
      if (announce) this.emitHidden(seen, role);
      return false;
    }
    const name = nameOf(this.sight, seen);
    this.fields.push(seen);
    this.emit(seen, role, name, detailsOf(seen));
    for (const option of announce ? [] : openOptionsOf(seen.element)) this.option(this.sight.of(option));
    return false;
  }

  private option(seen: Seen): Block {
    const option = seen.element as HTMLOptionElement;
    const isShown = !option.hidden && this.isFieldShown(this.sight.of(dropdownOf(option) ?? option));
    return this.emit(seen, "option", isShown ? optionLabel(option) : "", isShown ? {} : { states: ["hidden"] }, true);
  }

  private editor(seen: Seen, role: string, announce: boolean): false {
    if (!isBoxVisible(seen)) {
      if (announce) this.emitHidden(seen, role);
      return false;
    }
    const input = seen.element.querySelector(shellOf(seen.element)?.input ?? ":not(*)");
    const name = nameOf(this.sight, input ? this.sight.of(input) : seen);
    this.emit(
      seen,
      role,
      name,
      detailsOf(seen, () => editorText(this.sight, seen)),
    );
    return false;
  }

  private drawn(seen: Seen, role: string): boolean {
    this.extent?.add(seen.rect);
    if (this.controlLevel > 0 || this.muted > 0 || !isBoxVisible(seen)) return true;
    const name = nameOf(this.sight, seen);
    if (role !== "img") this.emit(seen, role, name, detailsOf(seen));
    else if (name) this.lines.part({ role, text: name }, isInViewport(this.sight, seen.rect));
    return true;
  }

  private frame(seen: Seen, announce: boolean): false {
    if (!announce && !isBoxVisible(seen)) return false;
    this.lines.break();
    this.frames.set(this.emit(seen, "frame", nameOf(this.sight, seen), {}), seen.element);
    this.lines.break();
    return false;
  }

  /** What is in a control decides how it is shown: as its name, or after it when that holds controls too. */
  private enterControl(seen: Seen, role: string, announce: boolean, evidence: Evidence = "strong"): Exit {
    const { lines: outer, cellStarts, muted, invisibleInLabels, isInRealControl } = this;
    const isWeak = evidence !== "strong" && !announce;
    const inner = new Lines();
    const fields = this.fields.length;
    const isRow = roleOfSeen(seen) === "row";
    // A listener alone may sit on the whole application, whose content must come out as if it had none.
    const hidesContent = isWeak ? 0 : 1;
    inner.style = evidence === "delegated" ? outer.style : { main: outer.style.main };
    this.isInRealControl ||= role !== "clickable";
    this.lines = inner;
    this.muted = 0;
    this.controlLevel += hidesContent;
    this.cellStarts = isRow ? [] : undefined;
    return () => {
      if (isRow) inner.joinRow(this.cellStarts ?? []);
      inner.break();
      Object.assign(this, { lines: outer, cellStarts, muted, isInRealControl });
      this.controlLevel -= hidesContent;
      const isContainer = inner.controls > 0 || (role === "clickable" && (isRow || inner.blocks.length > 3));
      const visibleText = isContainer ? "" : collapse(inner.toString());
      if (isWeak && (isContainer || visibleText.length > LONGEST_WEAK_CONTROL)) {
        const isReachable = evidence === "delegated" && inner.controls > 0;
        if (isRow && inner.blocks.length === 1 && !isReachable) this.emit(seen, role, "", {});
        return outer.append(inner);
      }
      const unseenText = this.invisibleInLabels - invisibleInLabels;
      const isDrawn = (): boolean => {
        if (evidence === "delegated" && !announce) return false;
        if (unseenText > 0)
          return drawsSomething(this.sight, seen) || (seen.attributes.includes("title") && isBoxVisible(seen));
        return announce
          ? concealmentOf(seen).opacity >= LEAST_OPACITY && seen.style.visibility === "visible"
          : this.hasVisibleBox(seen);
      };
      const isUnseen = inner.blocks.length === 0 && !isDrawn();
      if (isUnseen && (isWeak || !showsOnHover(seen))) {
        this.invisible += unseenText;
        if (announce) this.emitHidden(seen, role);
        return;
      }
      const inView = inner.blocks.length > 0 ? inner.blocks.some((block) => block.inView) : undefined;
      if (isContainer) {
        // A box around one field, or around buttons and nothing else, is clicked through them.
        const hasOwnText = inner.blocks.some(({ parts }) => parts.some((part) => !part.role && part.text?.trim()));
        const isWrapper =
          role === "clickable" &&
          ((inner.controls === 1 && this.fields.length > fields) ||
            (!hasOwnText && !seen.element.hasAttribute("aria-expanded")));
        // The cells of a row follow, and say it all.
        const name = isRow && evidence !== "strong" ? "" : shorten(nameOf(this.sight, seen), 60);
        if (announce || !isWrapper) this.emit(seen, role, name, {}, inView);
        outer.append(inner);
        // A drawing has no lines of its own, and a node's ports belong with its label.
        if (seen.tag === "g") outer.break();
        return;
      }
      const name = nameOf(this.sight, seen, role === "clickable") || (role === "combobox" ? "" : visibleText);
      const icon = name ? undefined : (iconOf(seen.element) ?? pictureNameOf(seen));
      const details = /^(?:slider|spinbutton)$/.test(role) ? detailsOf(seen) : { icon };
      const other = squeeze(name).includes(squeeze(visibleText)) ? undefined : visibleText;
      this.emit(
        seen,
        role,
        name,
        /box$/.test(role) && role !== "checkbox" ? { value: other } : { caption: other, ...details },
        inView,
      );
      if (evidence === "delegated" && seen.rect.width > (seen.parent?.rect.width ?? 0) / 2) outer.break();
    };
  }

  /** It keeps its number, for when it shows again. Its name is invisible text. */
  private emitHidden(seen: Seen, role: string): void {
    this.emit(seen, role, nameOf(this.sight, seen, role === "clickable"), { text: undefined, states: ["hidden"] });
  }

  private hasVisibleBox(seen: Seen): boolean {
    // An inline link around a floated or positioned image has no box of its own.
    return isBoxVisible(seen) || [...childElementsOf(seen.element)].some((child) => isBoxVisible(this.sight.of(child)));
  }

  private emit(seen: Seen, role: string, name: string, details: Partial<Part>, inView?: boolean): Block {
    const { element } = seen;
    const href = role === "link" ? seen.attribute("href") : null;
    const leadsAway = href !== null && !/^(?:#?$|javascript:)/i.test(href);
    const node = register(element, (earlierRow) => ({
      // Whether something looks clickable changes with hover and state.
      role: role === "clickable" ? roleOf(element) || "generic" : role,
      name: seen.wholeName ?? name,
      href,
      row: leadsAway ? undefined : rowOf(seen, name, earlierRow),
    }));
    const part: Part = { role, text: name || undefined, node, ...details };
    const states = [...statesOf(seen), ...(details.states ?? [])];
    if (role === "clickable") states.push(...statesByLook(seen).filter((state) => !states.includes(state)));
    if (states.length > 0) part.states = states;
    this.extent?.add(seen.rect);
    if (this.options.urls && leadsAway) part.url = addressOf(href);
    if (this.options.boxes) part.box = toBox(seen.rect);
    return this.lines.part(part, inView ?? isInViewport(this.sight, seen.rect));
  }
}

/** The line numbers beside an editor, which the page itself marks as no content. */
function isGutter(seen: Seen): boolean {
  const next = seen.isBlock && seen.attribute("aria-hidden") === "true" && seen.element.nextElementSibling;
  return Boolean(next && isEditorRoot(next) && !/\p{L}/u.test(seen.element.textContent ?? ""));
}

/** Many pages do not declare it, and put the dialog in the middle of the view. */
function isModal(seen: Seen, role: string): boolean {
  if (!role.endsWith("dialog") || !isBoxVisible(seen)) return false;
  const { left, right, top, bottom } = seen.rect;
  const { width, height } = seen.sight.viewport;
  const isInTheMiddle = left < width / 2 && right > width / 2 && top < height / 2 && bottom > height / 2;
  return matches(seen.element, ":modal, [aria-modal=true]") || (isInTheMiddle && seen.style.position !== "static");
}

function squeeze(text: string): string {
  return text.replaceAll(" ", "").toLowerCase();
}

/** Short for the page's own site, and without secrets. */
export function addressOf(href: string): string {
  const url = URL.parse(href, document.baseURI);
  if (!url) return "";
  if (url.protocol === "data:" || url.protocol === "javascript:") return url.protocol;
  return shorten(
    scrubUrl(url.origin === location.origin && !url.username ? url.pathname + url.search + url.hash : url.href),
    500,
  );
}

/** The lines of an editor, of which a code editor draws only some, and in any order. */
export function editorLines(editor: Element): Element[] {
  const shell = shellOf(editor);
  if (!shell) return [editor];
  const lines = [...editor.querySelectorAll(shell.line)];
  return lines.sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top);
}

export function editorText(sight: Sight, editor: Seen): string {
  let text = "";
  const endLine = (): void => {
    if (text && !text.endsWith("\n")) text += "\n";
  };
  for (const line of editorLines(editor.element)) {
    if (line !== editor.element && !line.textContent && !line.querySelector("br")) text += "\n";
    sight.walk(
      sight.of(line),
      (seen) => {
        if (seen.tag === "br") text += "\n";
        if (seen.isBlock) endLine();
        return seen.isBlock ? endLine : true;
      },
      (piece) => {
        text += shownText(sight, piece);
      },
    );
  }
  return text.replaceAll("\u00a0", " ").trim();
}

/** An element as the agent would be shown it now. */
export function partOf(sight: Sight, element: Element): Part {
  const blocks = new Outliner(sight, { depth: -1 }).run(sight.of(element), true);
  return blocks[0]?.parts[0] ?? {};
}
