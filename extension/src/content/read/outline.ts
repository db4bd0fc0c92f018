// The one pass that turns a sight into lines of text and controls.

import type { Block, Part } from "../../protocol.gen";
import type { OutlineOptions } from "../../shared/frame-calls";
import { collapse, hasLooseSpace, shorten } from "../../shared/text";
import { css } from "../platform";
import { showsOnHover } from "../sight/hover-rules";
import { shownText } from "../sight/secret-text";
import type { Seen, SeenText, Sight } from "../sight/sight";
import { hidesTerminalOutput, PAINTED_TERMINAL } from "../sight/terminals";
import { concealmentOf, isBoxVisible, isInViewport, LEAST_OPACITY, stateOf } from "../sight/visibility";
import { Extent } from "./collections";
import { detailsOf, optionLabel } from "./control";
import { editorText, isGutter } from "./editor-text";
import { type Exit, Layout, PARTIAL } from "./layout";
import { drawnSignOf, nameOf } from "./name";
import { dropdownOf, openOptionsOf } from "./open-dropdown";
import { labelOf, partFor } from "./part";
import { isDrawnWithoutText, isFieldShown, isScroller, namesItsControl } from "./presence";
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

export const MOST_ELEMENTS = 120_000;
export const MOST_CHARACTERS = 12_000_000;
const ANNOUNCED_ROLES = new Set(["dialog", "alertdialog", "menu", "listbox", "radiogroup", "tree"]);
const DRAWN_ROLES = new Set(["img", "canvas", "video", "audio", "progressbar", "meter"]);

export class Outliner {
  readonly frames = new Map<Block, Element>();
  readonly fields: Seen[] = [];
  invisible = 0;
  truncated = false;
  private invisibleInLabels = 0;
  private elements = 0;
  private characters = 0;
  private depth = 0;
  private controlLevel = 0;
  /** Within a label that is shown as its control's name. */
  private muted = 0;
  /** Within a link, a button or the like, whose parts are no controls of their own. */
  private isInRealControl = false;
  private extent?: Extent;
  private readonly layout = new Layout();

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
    return this.layout.finish(!announce);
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
    if (!hasLooseSpace(shown)) this.layout.lines.text(shown, inView);
    else if (css.whiteSpaceCollapse(text.parent.style) === "collapse")
      this.layout.lines.text(shown.replace(/\s+/g, " "), inView);
    else {
      for (const [i, line] of shown.split("\n").entries()) {
        if (i > 0) this.layout.lines.break();
        this.layout.lines.text(line, inView, true);
      }
    }
  }

  private enter(seen: Seen, announce: boolean): boolean | Exit {
    if (++this.elements > MOST_ELEMENTS || this.characters > MOST_CHARACTERS) {
      this.truncated = true;
      return false;
    }
    if (seen.tag === "br") this.layout.lines.break();
    if (isGutter(seen)) return false;
    const role = roleOfSeen(seen);
    if (
      role === "list" &&
      this.options.depth &&
      this.options.depth > 0 &&
      this.layout.listLevel >= this.options.depth
    ) {
      this.layout.lines.part(
        { role, states: ["deeper than the depth asked for"] },
        isInViewport(this.sight, seen.rect),
      );
      return false;
    }
    const isPlainInline = seen.display === "inline" || seen.display === "contents";
    const leaveBox = seen.isBlock
      ? this.layout.enterBlock(seen, role)
      : isPlainInline
        ? undefined
        : this.layout.enterInlineBox();
    const content = this.enterContent(seen, role, announce);
    const sign = content && this.controlLevel === 0 && drawnSignOf(seen);
    if (sign && isBoxVisible(seen)) this.layout.lines.text(sign, isInViewport(this.sight, seen.rect));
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
    if (tag === "label" && !announce && namesItsControl(seen)) {
      this.muted++;
      return () => this.muted--;
    }
    const isOwnControl =
      this.controlLevel === 0 || seen.attributes.includes("onclick") || (!this.isInRealControl && hasListener(seen));
    const evidence = isOwnControl ? clickEvidence(seen) : undefined;
    if (announce && !evidence) return this.enterRegion(seen, role || "generic");
    if (evidence) return this.enterClickable(seen, role, evidence, announce);
    if (DRAWN_ROLES.has(role)) return this.drawn(seen, role);
    if (ANNOUNCED_ROLES.has(role) || (seen.isBlock && isScroller(seen))) {
      return isBoxVisible(seen) ? this.enterRegion(seen, role || "generic") : true;
    }
    return true;
  }

  /** A list that listens for its rows is still a list that scrolls. */
  private enterClickable(seen: Seen, role: string, evidence: Evidence, announce: boolean): boolean | Exit {
    const scrolls = evidence === "weak" && seen.isBlock && isScroller(seen) && isBoxVisible(seen);
    return scrolls
      ? this.enterRegion(seen, role || "generic")
      : this.enterControl(seen, "clickable", announce, evidence);
  }

  private enterRegion(seen: Seen, role: string): boolean | Exit {
    const scrolls = isScroller(seen);
    let own: Part | undefined;
    if (concealmentOf(seen).opacity < LEAST_OPACITY) this.emitHidden(seen, role);
    else own = this.emit(seen, role, nameOf(this.sight, seen), scrolls ? { states: ["scrollable"] } : {}).parts.at(-1);
    this.layout.lines.break();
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

  private field(seen: Seen, role: string, announce: boolean): false {
    if (!isFieldShown(seen)) {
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
    const isShown = !option.hidden && isFieldShown(this.sight.of(dropdownOf(option) ?? option));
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
    else if (name) this.layout.lines.part({ role, text: name }, isInViewport(this.sight, seen.rect));
    return true;
  }

  private frame(seen: Seen, announce: boolean): false {
    if (!announce && !isBoxVisible(seen)) return false;
    this.layout.lines.break();
    this.frames.set(this.emit(seen, "frame", nameOf(this.sight, seen), {}), seen.element);
    this.layout.lines.break();
    return false;
  }

  /** What is in a control decides how it is shown: as its name, or after it when that holds controls too. */
  private enterControl(seen: Seen, role: string, announce: boolean, evidence: Evidence = "strong"): Exit {
    const { layout, muted, invisibleInLabels, isInRealControl } = this;
    const outer = layout.lines;
    const isWeak = evidence !== "strong" && !announce;
    const fields = this.fields.length;
    const isRow = roleOfSeen(seen) === "row";
    // A listener alone may sit on the whole application, whose content must come out as if it had none.
    const hidesContent = isWeak ? 0 : 1;
    const takeInner = layout.setApart(evidence === "delegated" ? outer.style : { main: outer.style.main }, isRow);
    this.isInRealControl ||= role !== "clickable";
    this.muted = 0;
    this.controlLevel += hidesContent;
    return () => {
      const inner = takeInner();
      this.muted = muted;
      this.isInRealControl = isInRealControl;
      this.controlLevel -= hidesContent;
      const isContainer = inner.controls > 0 || (role === "clickable" && (isRow || inner.blocks.length > 3));
      const visibleText = isContainer ? "" : collapse(inner.toString());
      if (isWeak && (isContainer || visibleText.length > LONGEST_WEAK_CONTROL)) {
        const isReachable = evidence === "delegated" && inner.controls > 0;
        if (isRow && inner.blocks.length === 1 && !isReachable) this.emit(seen, role, "", {});
        return outer.append(inner);
      }
      const unseenText = this.invisibleInLabels - invisibleInLabels;
      const isPlainRow = evidence === "delegated" && !announce;
      const isUnseen = inner.blocks.length === 0 && (isPlainRow || !isDrawnWithoutText(seen, unseenText > 0, announce));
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
        // A drawing has no lines of its own, and a node's ports belong with its label.
        if (seen.tag === "g") inner.joinSince(0);
        outer.append(inner);
        if (seen.tag === "g") outer.break();
        return;
      }
      const { name, details } = labelOf(seen, role, visibleText);
      this.emit(seen, role, name, details, inView);
      if (evidence === "delegated" && seen.rect.width > (seen.parent?.rect.width ?? 0) / 2) outer.break();
    };
  }

  /** It keeps its number, for when it shows again. Its name is invisible text. */
  private emitHidden(seen: Seen, role: string): void {
    this.emit(seen, role, nameOf(this.sight, seen, role === "clickable"), { text: undefined, states: ["hidden"] });
  }

  private emit(seen: Seen, role: string, name: string, details: Partial<Part>, inView?: boolean): Block {
    const part = partFor(seen, role, name, details, this.options);
    this.extent?.add(seen.rect);
    return this.layout.lines.part(part, inView ?? isInViewport(this.sight, seen.rect));
  }
}

/** An element as the agent would be shown it now. */
export function partOf(sight: Sight, element: Element): Part {
  const blocks = new Outliner(sight, { depth: -1 }).run(sight.of(element), true);
  return blocks[0]?.parts[0] ?? {};
}
