// The flat tree: the DOM as it is rendered, through open and closed shadow roots and slots.

import type { Box, Point } from "../protocol.gen";
import {
  attributeOf,
  firstChildOf,
  isElement,
  matches,
  nextSiblingOf,
  parentNodeOf,
  type Rect,
  rootNodeOf,
} from "./native";
import { shadowRootOf } from "./platform";

const PAGE = document;

export function childNodesOf(element: Element, tag: string): Node[] {
  if (tag === "slot" && element instanceof HTMLSlotElement) {
    const assigned = element.assignedNodes();
    if (assigned.length > 0) return assigned;
  }
  const nodes: Node[] = [];
  for (let node = firstChildOf(shadowRootOf(element, tag) ?? element); node; node = nextSiblingOf(node))
    nodes.push(node);
  return nodes;
}

export function parentOf(node: Node): Element | undefined {
  const parent = parentNodeOf(node);
  if (!isElement(parent)) return parent instanceof ShadowRoot ? parent.host : undefined;
  const root = shadowRootOf(parent);
  return (root && slotOf(node, root)) ?? parent;
}

/** assignedSlot is null for a closed root. Names spare a search through all that a slot holds. */
function slotOf(node: Node, root: ShadowRoot): HTMLSlotElement | undefined {
  const name = (node instanceof Element && attributeOf(node, "slot")) || "";
  return [...root.querySelectorAll("slot")].find((slot) =>
    root.slotAssignment === "manual" ? slot.assignedNodes().includes(node) : slot.name === name,
  );
}

export function* ancestry(element: Element | undefined | null): Generator<Element> {
  for (let at = element; at; at = parentOf(at)) yield at;
}

export function closest(element: Element | undefined | null, selector: string): Element | undefined {
  return ancestry(element).find((at) => matches(at, selector));
}

export function isWithin(element: Element | undefined, ancestor: Element): boolean {
  return ancestry(element).some((at) => at === ancestor);
}

export function scopeOf(node: Node): Document | ShadowRoot {
  const root = rootNodeOf(node);
  return root !== PAGE && root instanceof ShadowRoot ? root : PAGE;
}

export function referenced(element: Element, attribute: string): Element[] {
  const ids = attributeOf(element, attribute)?.split(/\s+/) ?? [];
  return ids.flatMap((id) => (id && scopeOf(element).getElementById(id)) || []);
}

/** The document, or an element, and every shadow root within it. */
export function scopesWithin(start: ParentNode = document): ParentNode[] {
  const scopes: ParentNode[] = [start];
  const own = start instanceof Element && shadowRootOf(start);
  if (own) scopes.push(own);
  for (const scope of scopes) {
    for (const element of scope.querySelectorAll("*")) {
      const root = shadowRootOf(element);
      if (root) scopes.push(root);
    }
  }
  return scopes;
}

export function queryAll(selector: string, start?: ParentNode): Element[] {
  return scopesWithin(start).flatMap((scope) => [...scope.querySelectorAll(selector)]);
}

function descend(pick: (scope: Document | ShadowRoot) => Element | null): Element | undefined {
  let element = pick(document) ?? undefined;
  for (;;) {
    const root = element && shadowRootOf(element);
    const inner = root && pick(root);
    if (!inner || inner.getRootNode() !== root) return element;
    element = inner;
  }
}

export function elementAt({ x, y }: Point): Element | undefined {
  return descend((scope) => scope.elementFromPoint(x, y));
}

export function focusedElement(): Element | undefined {
  return descend((scope) => scope.activeElement);
}

export function toBox({ left, top, width, height }: Rect): Box {
  return { x: left, y: top, width, height };
}

export function isFrame(element: Element): boolean {
  return ["iframe", "frame", "object", "embed"].includes(element.localName);
}

export function isTextInput(element: unknown): element is HTMLInputElement | HTMLTextAreaElement {
  if (element instanceof HTMLTextAreaElement) return true;
  return element instanceof HTMLInputElement && /^(?:text|search|email|url|tel|password|number)$/.test(element.type);
}

export function isEditable(element: Element | undefined): boolean {
  return (
    isTextInput(element) || (element instanceof HTMLElement && element.isContentEditable) || hasEditContext(element)
  );
}

function hasEditContext(element: Element | undefined): boolean {
  return element !== undefined && "editContext" in element && Boolean(element.editContext);
}
