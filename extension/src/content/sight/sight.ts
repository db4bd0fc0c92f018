// One look at the page. Everything is worked out on demand and kept for that one look only: a style edit or
// an autofill raises no mutation, and a stale answer could leak a secret.

import { withoutUnseen } from "../../shared/text";
import { childNodesOf, isTextInput, parentOf } from "../dom";
import {
  attributeNamesOf,
  attributeOf,
  dataOf,
  hasAttributes,
  nodeTypeOf,
  type Rect,
  rectOf,
  styleOf,
  tagOf,
} from "../native";
import { css } from "../platform";

const { TEXT_NODE, ELEMENT_NODE } = Node;
const NONE: string[] = [];
const INLINE_DISPLAY = /^(?:inline|contents|ruby|math)/;
const INLINE_BY_NATURE = new Set(["span", "code", "b", "strong", "i", "em", "kbd", "samp", "tt", "mark", "small"]);
const WITHOUT_CONTENT = new Set(["textarea", "select", "iframe", "object", "video", "audio", "canvas", "noscript"]);

function areSideBySide(first: Element | null, last: Element | null): boolean {
  const [left, right] = [first?.getBoundingClientRect(), last?.getBoundingClientRect()];
  return left !== undefined && right !== undefined && left.width > 0 && right.top < left.bottom;
}

export class Seen {
  readonly style: CSSStyleDeclaration;
  readonly tag: string;
  readonly attributes: string[];
  readonly display: string;
  readonly rendered: boolean;
  /** It starts a line of its own. */
  readonly isBlock: boolean;
  /** The element whose run of text this one's text belongs to. */
  readonly runOwner: Seen;
  children?: Array<Seen | SeenText>;
  /** Caches for the passes that work on a sight. */
  concealment?: Concealment;
  backdrop?: Color;
  legible?: boolean;
  cursor?: string;
  delegates?: boolean;
  role?: string;
  /** Its name with the invisible text that was left out, which stays the same when a tooltip fades in. */
  wholeName?: string;
  private cachedRect?: Rect;
  private cachedIsRow?: boolean;

  constructor(
    readonly sight: Sight,
    readonly element: Element,
    readonly parent: Seen | undefined,
  ) {
    this.style = styleOf(element);
    this.tag = tagOf(element);
    this.attributes = hasAttributes(element) ? [...attributeNamesOf(element)] : NONE;
    this.display = css.display(this.style);
    this.rendered = this.display !== "none" && this.display !== "" && (parent?.shows(element) ?? true);
    const isInline = this.display === "inline" || (this.display !== "block" && INLINE_DISPLAY.test(this.display));
    // Such a wrapper makes one row of a grid's cells.
    const isGridRow = this.display === "contents" && parent?.display === "grid" && element.childElementCount > 1;
    if (isGridRow) this.cachedIsRow = true;
    this.isBlock = (!isInline || isGridRow) && !(INLINE_BY_NATURE.has(this.tag) && parent?.isRow);
    this.runOwner = this.isBlock || !parent ? this : parent.runOwner;
  }

  get rect(): Rect {
    this.cachedRect ??= rectOf(this.element);
    return this.cachedRect;
  }

  /** Its children stand side by side. */
  get isRow(): boolean {
    this.cachedIsRow ??= this.display.endsWith("grid")
      ? areSideBySide(this.element.firstElementChild, this.element.lastElementChild)
      : this.display.endsWith("flex") && this.style.flexDirection.startsWith("row");
    return this.cachedIsRow;
  }

  /** The tag is asked first, since it is known already. */
  get isTextInput(): boolean {
    return (this.tag === "input" || this.tag === "textarea") && isTextInput(this.element);
  }

  attribute(name: string): string | null {
    return this.attributes.includes(name) ? attributeOf(this.element, name) : null;
  }

  shows(child: Node): boolean {
    if (!this.rendered || WITHOUT_CONTENT.has(this.tag)) return false;
    if (this.tag === "details" && !this.element.hasAttribute("open")) return (child as Element).localName === "summary";
    return true;
  }
}

export class SeenText {
  readonly raw: string;
  /** "hidden" is the page's ordinary way to hide. "invisible" text is rendered, but where nobody can read it. */
  state?: "visible" | "hidden" | "invisible";
  /** Set once its box has been measured, which that of white space never is. */
  inView?: boolean;
  top = Infinity;
  bottom = -Infinity;
  /** The text with its secrets replaced. */
  redacted?: string;
  /** Characters that no font draws. */
  readonly unseen: number;

  constructor(
    readonly node: Text,
    readonly parent: Seen,
  ) {
    const data = dataOf(node);
    this.raw = withoutUnseen(data);
    this.unseen = data.length - this.raw.length;
  }
}

export type Color = readonly [red: number, green: number, blue: number, alpha: number];

/** What an element does to the visibility of everything in it. */
export interface Concealment {
  opacity: number;
  /** Scrolling does not move it. */
  fixed?: boolean;
  /** The nearest element, itself included, that clips or scrolls its content. */
  clipper?: Seen;
  /** The nearest element whose filter inverts its colours. */
  inverter?: Seen;
}

/** A stretch of a text node that holds a secret. */
export interface SecretRange {
  text: SeenText;
  start: number;
  end: number;
}

export class Sight {
  readonly secretRanges: SecretRange[] = [];
  readonly viewport = { width: innerWidth, height: innerHeight, x: scrollX, y: scrollY };
  private readonly elements = new Map<Element, Seen>();

  get root(): Seen {
    return this.of(document.documentElement);
  }

  of(element: Element): Seen {
    return this.elements.get(element) ?? this.addWithAncestors(element);
  }

  private addWithAncestors(element: Element): Seen {
    const missing: Element[] = [];
    let seen: Seen | undefined;
    for (let at: Element | undefined = element; at && !seen; at = seen ? at : parentOf(at)) {
      seen = this.elements.get(at);
      if (!seen) missing.push(at);
    }
    for (const at of missing.reverse()) seen = this.add(at, seen);
    return seen as Seen;
  }

  private add(element: Element, parent: Seen | undefined): Seen {
    const seen = new Seen(this, element, parent);
    this.elements.set(element, seen);
    return seen;
  }

  /** All children in the flat tree, rendered or not. */
  childrenOf(seen: Seen): Array<Seen | SeenText> {
    if (seen.children) return seen.children;
    const children: Array<Seen | SeenText> = [];
    for (const node of childNodesOf(seen.element, seen.tag)) {
      const type = nodeTypeOf(node);
      if (type === TEXT_NODE) children.push(new SeenText(node as Text, seen));
      else if (type === ELEMENT_NODE)
        children.push(this.elements.get(node as Element) ?? this.add(node as Element, seen));
    }
    // A pushed array has spare room and its copy has none, which leaves less for the collector to move.
    seen.children = children.slice();
    return seen.children;
  }

  /**
   * Visits what is rendered under root, without recursion, as pages nest deeper than the stack does.
   * `enter` returns false to skip an element's content, or a function to call after it.
   */
  walk(root: Seen, enter: (seen: Seen) => boolean | (() => void), text: (seen: SeenText) => void): void {
    const stack: Array<Seen | SeenText | (() => void)> = [root];
    for (let item = stack.pop(); item; item = stack.pop()) {
      if (typeof item === "function") item();
      else if (item instanceof SeenText) {
        if (item.parent.shows(item.node)) text(item);
      } else if (item.rendered) {
        const entered = enter(item);
        if (!entered) continue;
        if (entered !== true) stack.push(entered);
        const children = this.childrenOf(item);
        for (let i = children.length - 1; i >= 0; i--) stack.push(children[i] as Seen | SeenText);
      }
    }
  }
}
