// The DOM members that a reading uses for every node, each taken from its prototype once. Firefox shows a content
// script each object through a wrapper that looks a member up anew for every object, which doubles a reading's time.
// They also work on a form in Chromium, where a field named "id" or "children" hides the form's own member.

export function getter<Owner extends object, Name extends keyof Owner>(
  prototype: Owner,
  name: Name,
): (owner: Owner) => Owner[Name] {
  return unbound(Object.getOwnPropertyDescriptor(prototype, name)?.get as () => Owner[Name]);
}

function unbound<Args extends unknown[], Result>(
  method: (...args: Args) => Result,
): (owner: object, ...args: Args) => Result {
  return Function.prototype.call.bind(method);
}

export const firstChildOf = getter(Node.prototype, "firstChild");
export const nextSiblingOf = getter(Node.prototype, "nextSibling");
export const previousSiblingOf = getter(Node.prototype, "previousSibling");
export const nodeTypeOf = getter(Node.prototype, "nodeType");
export const parentNodeOf = getter(Node.prototype, "parentNode");
export const childElementsOf = getter(Element.prototype, "children");
export const nextElementOf = getter(Element.prototype, "nextElementSibling");
export const previousElementOf = getter(Element.prototype, "previousElementSibling");
export const controlsOf = getter(HTMLFormElement.prototype, "elements");
export const dataOf = getter(CharacterData.prototype, "data");
export const tagOf = getter(Element.prototype, "localName");
export const rootNodeOf = unbound(Node.prototype.getRootNode);
export const hasAttributes = unbound(Element.prototype.hasAttributes);
export const attributeOf = unbound(Element.prototype.getAttribute);
export const attributeNamesOf = unbound(Element.prototype.getAttributeNames);
export const matches = unbound(Element.prototype.matches as (selector: string) => boolean);
export const closestInScope = unbound(Element.prototype.closest as (selector: string) => Element | null);
const computeStyle = window.getComputedStyle.bind(window);

const isConnected = getter(Node.prototype, "isConnected");
const LEAST_VIEWS_SWEPT = 500;

/**
 * A computed style is a live view, which cannot go stale. Making and collecting them is a sixth of a reading.
 * With a WeakMap, Firefox keeps the elements of a page that redraws itself for much longer.
 */
function liveStyles(pseudo?: string): (element: Element) => CSSStyleDeclaration {
  const views = new Map<Element, CSSStyleDeclaration>();
  let sweepAt = LEAST_VIEWS_SWEPT;
  return (element) => {
    let view = views.get(element);
    if (view) return view;
    if (views.size >= sweepAt) {
      for (const known of views.keys()) if (!isConnected(known)) views.delete(known);
      sweepAt = Math.max(2 * views.size, LEAST_VIEWS_SWEPT);
    }
    view = computeStyle(element, pseudo);
    views.set(element, view);
    return view;
  };
}

export const styleOf = liveStyles();
export const styleBefore = liveStyles("::before");
export const styleAfter = liveStyles("::after");
export const PSEUDO_STYLES = [styleBefore, styleAfter];

const { ELEMENT_NODE } = Node;

/** In Firefox, `instanceof` costs as much as ten of these. */
export function isElement(node: Node | null | undefined): node is Element {
  return Boolean(node) && nodeTypeOf(node as Node) === ELEMENT_NODE;
}

export interface Rect {
  left: number;
  top: number;
  right: number;
  bottom: number;
  width: number;
  height: number;
}

const [leftOf, topOf, rightOf, bottomOf] = [
  getter(DOMRectReadOnly.prototype, "left"),
  getter(DOMRectReadOnly.prototype, "top"),
  getter(DOMRectReadOnly.prototype, "right"),
  getter(DOMRectReadOnly.prototype, "bottom"),
];
const elementRect = unbound(Element.prototype.getBoundingClientRect);
const range = document.createRange();

function plain(rect: DOMRectReadOnly): Rect {
  const left = leftOf(rect);
  const top = topOf(rect);
  const right = rightOf(rect);
  const bottom = bottomOf(rect);
  return { left, top, right, bottom, width: right - left, height: bottom - top };
}

export function rectOf(element: Element): Rect {
  return plain(elementRect(element));
}

export function rectOfText(text: Text): Rect {
  range.selectNodeContents(text);
  return plain(range.getBoundingClientRect());
}
