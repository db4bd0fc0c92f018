// Whether a person could see something, after scrolling to it.

import { matches, PSEUDO_STYLES, type Rect, rectOfText } from "../native";
import { css } from "../platform";
import { backdropOf, parseColor, standsOut } from "./color";
import type { Color, Concealment, Seen, SeenText, Sight } from "./sight";
import { standsForPaintedText } from "./terminals";

export const LEAST_OPACITY = 0.06;
/** No text is legible in fewer pixels. */
const LEAST_TEXT_HEIGHT = 4;
/** In pixels. A lighter blur is what lies behind a dialog. */
const ILLEGIBLE_BLUR = 12;
const SVG_TEXT = /^(?:text|tspan|textPath)$/;
const MEDIA = "img, picture, video, canvas, svg";
const SVG_SHAPES = "rect, path, circle, ellipse, polygon, image, use";
const EMPTY_SHAPE = /^(?:(?:circle|ellipse)\(0(?:px|%)|polygon\((?:0(?:px|%),? ?)+\))/;
const INVERTING = /invert\((?:1|0\.[89]\d*)\)/;
const CLIPPING_CONTAINMENT = /paint|strict|content/;
const COLOR = /(?:rgba?|color|(?:ok)?l(?:ab|ch))\([^)]*\)/g;

function hasEmptyClipPath(seen: Seen): boolean {
  const path = css.clipPath(seen.style);
  if (path === "none") return false;
  const insets = /^inset\(([-\d.%px ]+)/.exec(path)?.[1]?.trim().split(" ");
  if (!insets) return EMPTY_SHAPE.test(path);
  const [top = "", right = top, bottom = top, left = right] = insets;
  const isCutAway = (size: number, ...sides: string[]): boolean =>
    sides.reduce((rest, side) => rest - Number.parseFloat(side) * (side.endsWith("%") ? size / 100 : 1), size) < 1;
  return isCutAway(seen.rect.height, top, bottom) || isCutAway(seen.rect.width, left, right);
}

function hasEmptyClip({ clip }: CSSStyleDeclaration): boolean {
  const [top = 0, right = 0, bottom = 0, left = 0] = clip.slice("rect(".length).split(",").map(Number.parseFloat);
  return clip !== "auto" && (right - left <= 1 || bottom - top <= 1);
}

function isOutOfFlow({ position }: CSSStyleDeclaration): boolean {
  return position === "absolute" || position === "fixed";
}

function opacityOfFilter(filter: string): number {
  if (Number(/blur\(([\d.]+)px/.exec(filter)?.[1]) >= ILLEGIBLE_BLUR) return 0;
  return Number(/opacity\(([\d.]+)\)/.exec(filter)?.[1] ?? 1);
}

function isMaskedAway({ style }: Seen): boolean {
  const mask = css.maskImage(style);
  if (mask === "none" || mask.includes("url(")) return false;
  return mask.match(COLOR)?.every((color) => parseColor(color)[3] < LEAST_OPACITY) ?? false;
}

/** The back of a card that flips is turned by itself and by the card. */
function facesAway(seen: Seen): boolean {
  if (css.backfaceVisibility(seen.style) !== "hidden") return false;
  const turn = new DOMMatrix(seen.style.transform);
  for (let at = seen.parent; at?.style.transformStyle === "preserve-3d"; at = at.parent)
    turn.preMultiplySelf(new DOMMatrix(at.style.transform));
  return turn.m33 < 0;
}

function conceal(seen: Seen, given: Concealment): Concealment {
  const { style, display, tag } = seen;
  if (display === "contents" || given.opacity === 0) return given;
  const filter = css.filter(style);
  const outer = filter !== "none" && INVERTING.test(filter) ? { ...given, inverter: seen } : given;
  let opacity = outer.opacity * Number(css.opacity(style));
  if (filter !== "none") opacity *= opacityOfFilter(filter);
  if (hasEmptyClipPath(seen)) opacity = 0;
  if (display === "inline") return opacity === outer.opacity ? outer : { ...outer, opacity };
  // Whatever is taken out of the flow gets another display than these, and a table's row cannot clip.
  const isInFlow = display === "table-cell" || display === "inline-block" || display === "table-row";
  if (display === "table-row" && opacity === outer.opacity && seen.attributes.length === 0) return outer;
  const position = isInFlow ? "static" : css.position(style);
  if (
    css.contentVisibility(style) === "hidden" ||
    ((position === "absolute" || position === "fixed") && hasEmptyClip(style))
  )
    opacity = 0;
  // Each style that is read costs time, and these are rare on a box that has no attribute for a rule to find it by.
  const isStyled = seen.attributes.length > 0;
  if (isStyled && (isMaskedAway(seen) || facesAway(seen))) opacity = 0;
  // The overflow of these two is the viewport's.
  const clips =
    tag !== "html" &&
    tag !== "body" &&
    (css.overflow(style) !== "visible" || (isStyled && CLIPPING_CONTAINMENT.test(css.contain(style))));
  if (!clips && opacity === outer.opacity && position !== "fixed") return outer;
  return {
    opacity,
    inverter: outer.inverter,
    clipper: clips ? seen : outer.clipper,
    fixed: outer.fixed || position === "fixed",
  };
}

export function concealmentOf(seen: Seen): Concealment {
  const outer = seen.parent?.concealment;
  if (outer) seen.concealment ??= conceal(seen, outer);
  if (seen.concealment) return seen.concealment;
  const chain: Seen[] = [];
  let at: Seen | undefined = seen;
  for (; at && !at.concealment; at = at.parent) chain.push(at);
  let concealment = at?.concealment ?? { opacity: 1 };
  for (const element of chain.reverse()) {
    concealment = conceal(element, concealment);
    element.concealment = concealment;
  }
  return concealment;
}

export function scrolls(overflow: string): boolean {
  return overflow === "auto" || overflow === "scroll";
}

/** A positioned box is not clipped by an ancestor that does not contain it. */
function escapes(inner: Seen, clipper: Seen): boolean {
  const contains = clipper.style.transform !== "none" || CLIPPING_CONTAINMENT.test(clipper.style.contain);
  let escaping = "";
  for (let at: Seen | undefined = inner; at && at !== clipper; at = at.parent) {
    if (matches(at.element, ":modal, :popover-open")) return true;
    if (isOutOfFlow(at.style)) escaping = escaping === "fixed" ? escaping : at.style.position;
    else if (escaping === "absolute" && at.style.position !== "static") escaping = "";
  }
  return !contains && (escaping === "fixed" || (escaping === "absolute" && clipper.style.position === "static"));
}

function isOnPage({ viewport }: Sight, rect: Rect, owner: Seen, firstClipper: Seen | undefined): boolean {
  let { left, top, right, bottom } = rect;
  for (let clipper = firstClipper; clipper; clipper = clipper.parent && concealmentOf(clipper.parent).clipper) {
    const box = clipper.rect;
    const overlapX = Math.min(right, box.right) - Math.max(left, box.left);
    const overlapY = Math.min(bottom, box.bottom) - Math.max(top, box.top);
    const isSlit = Math.min(box.width, box.height) < LEAST_TEXT_HEIGHT;
    if (overlapX > 1 && overlapY > 1 && !isSlit) continue;
    if (escapes(owner, clipper)) continue;
    const { scrollLeft, scrollTop } = clipper.element;
    const { overflowX, overflowY, direction } = clipper.style;
    const reachesX = overlapX > 1 || (scrolls(overflowX) && (direction === "rtl" || right + scrollLeft > box.left));
    // A reversed column, such as a chat, scrolls up from zero.
    const reachesY =
      overlapY > 1 || (scrolls(overflowY) && bottom + scrollTop + clipper.element.scrollHeight > box.bottom);
    if (!reachesX || !reachesY || isSlit) return false;
    ({ left, top, right, bottom } = box);
  }
  const isInColumn = right > 0 && left < viewport.width;
  if (isInColumn && bottom > 0 && top < viewport.height) return true;
  if (concealmentOf(owner).fixed || bottom + viewport.y <= 0) return false;
  if (right <= 0) return right + viewport.x > (document.dir === "rtl" ? -FARTHEST_SIDEWAYS : 0);
  return isInColumn || canScrollRightTo(left - viewport.width, owner);
}

/** Further to the side than this, nobody scrolls to look. */
const FARTHEST_SIDEWAYS = 4000;

function canScrollRightTo(distance: number, owner: Seen): boolean {
  for (let at: Seen | undefined = owner; at; at = at.parent) {
    const { position, overflowX } = at.style;
    if (position === "absolute" && distance > FARTHEST_SIDEWAYS) return false;
    if ((at.tag === "html" || at.tag === "body") && /hidden|clip/.test(overflowX)) return false;
  }
  return true;
}

/** Whether something other than the ancestors' colours is painted behind or around the text. */
function hasOtherBackdrop(sight: Sight, seen: Seen, rect: Rect): boolean {
  const ink = parseColor(seen.style.webkitTextFillColor);
  const { textShadow, webkitTextStrokeWidth, webkitTextStrokeColor } = seen.style;
  const outlines = Number.parseFloat(webkitTextStrokeWidth) > 0 ? `${textShadow} ${webkitTextStrokeColor}` : textShadow;
  if (outlines.match(COLOR)?.some((color) => standsOut(parseColor(color), backdropOf(seen)))) return true;
  const paints = (style: CSSStyleDeclaration): boolean => {
    const color = parseColor(style.backgroundColor);
    return ink[3] > 0 && (style.backgroundImage !== "none" || (color[3] > 0.2 && standsOut(ink, color)));
  };
  const liesBehind = (other: Seen | SeenText): boolean => {
    if (!("element" in other) || !other.rendered) return false;
    const box = other.rect;
    const overlaps =
      box.left < rect.right && box.right > rect.left && box.top < rect.bottom - 2 && box.bottom > rect.top + 2;
    return (
      overlaps &&
      (paints(other.style) || (ink[3] > 0 && (matches(other.element, MEDIA) || !!other.element.querySelector(MEDIA))))
    );
  };
  for (let at: Seen | undefined = seen, inner: Seen | undefined; at; inner = at, at = at.parent) {
    const { style, element } = at;
    const fillsText = style.backgroundClip.includes("text");
    if ((fillsText || ink[3] > 0) && style.backgroundImage !== "none") return true;
    if (fillsText && at.parent && standsOut(backdropOf(at), backdropOf(at.parent))) return true;
    const siblings = sight.childrenOf(at);
    if (siblings.length < 50 && siblings.some((other) => other !== inner && liesBehind(other))) return true;
    for (const pseudo of PSEUDO_STYLES) {
      const layer = pseudo(element);
      if (layer.content !== "none" && isOutOfFlow(layer) && paints(layer)) return true;
    }
    if (parseColor(style.backgroundColor)[3] === 1) return false;
  }
  return false;
}

function isSvgTextLegible(sight: Sight, seen: Seen, rect: Rect, opacity: number): boolean {
  const { fill, fillOpacity } = seen.style;
  if (fill === "none" || Number(fillOpacity) < LEAST_OPACITY) return false;
  if (fill.startsWith("url") || standsOut(parseColor(fill), backdropOf(seen), opacity * Number(fillOpacity)))
    return true;
  const hasShapes = Boolean(seen.element.closest("svg")?.querySelector(SVG_SHAPES));
  return parseColor(fill)[3] > LEAST_OPACITY && (hasShapes || hasOtherBackdrop(sight, seen, rect));
}

/** A filter changes the text's contrast only against a backdrop from outside the filter. */
function inkOf(seen: Seen): Color {
  const ink = parseColor(css.webkitTextFillColor(seen.style));
  const outside = concealmentOf(seen).inverter?.parent;
  if (!outside || backdropOf(outside) !== backdropOf(seen)) return ink;
  return [255 - ink[0], 255 - ink[1], 255 - ink[2], ink[3]];
}

function isLegible(sight: Sight, seen: Seen, rect: Rect, opacity: number): boolean {
  if (SVG_TEXT.test(seen.tag)) return isSvgTextLegible(sight, seen, rect, opacity);
  // Many lines of tiny text make a tall box.
  if (Number.parseFloat(css.fontSize(seen.style)) < LEAST_TEXT_HEIGHT) return false;
  return (
    standsOut(inkOf(seen), backdropOf(seen), opacity) ||
    hasOtherBackdrop(sight, seen, rect) ||
    standsForPaintedText(seen.element)
  );
}

function judge(sight: Sight, text: SeenText): NonNullable<SeenText["state"]> {
  const owner = text.parent;
  if (!owner.shows(text.node)) return "hidden";
  // White space draws nothing itself, but parts the words around it.
  if (!/\S/.test(text.raw)) return "visible";
  if (css.visibility(owner.style) !== "visible") return "hidden";
  const rect = rectOfText(text.node);
  text.inView = isInViewport(sight, rect);
  text.top = rect.top;
  text.bottom = rect.bottom;
  const { opacity, clipper } = concealmentOf(owner);
  if (opacity < LEAST_OPACITY || rect.height < LEAST_TEXT_HEIGHT || rect.width < 0.5) return "invisible";
  if (!isOnPage(sight, rect, owner, clipper)) return "invisible";
  owner.legible ??= isLegible(sight, owner, rect, opacity);
  return owner.legible ? "visible" : "invisible";
}

export function stateOf(sight: Sight, text: SeenText): NonNullable<SeenText["state"]> {
  text.state ??= judge(sight, text);
  return text.state;
}

/** Whether invisible text is hidden in one of the ways that pages use for a screen reader's labels. */
export function isForScreenReaders({ parent }: SeenText): boolean {
  return [parent, parent.parent].some((seen) => {
    if (!seen) return false;
    const { width, height, right, bottom } = seen.rect;
    const isAway = Math.min(width, height) <= 2 || right <= 0 || bottom + seen.sight.viewport.y <= 0;
    const isCut = isAway || hasEmptyClip(seen.style) || hasEmptyClipPath(seen);
    return (isCut && isOutOfFlow(seen.style)) || Number.parseFloat(seen.style.textIndent) < -99;
  });
}

/** For an element that draws itself, such as a field or an image. */
export function isBoxVisible(seen: Seen): boolean {
  if (!seen.rendered || css.visibility(seen.style) !== "visible" || concealmentOf(seen).opacity < LEAST_OPACITY)
    return false;
  const { rect, parent } = seen;
  return rect.width > 1 && rect.height > 1 && isOnPage(seen.sight, rect, seen, parent && concealmentOf(parent).clipper);
}

export function isInViewport({ viewport }: Sight, rect: Rect): boolean {
  return rect.top < viewport.height && rect.bottom > 0 && rect.right > 0 && rect.left < viewport.width;
}

/** Whether a control shows anything of itself besides text, such as an icon or a frame. */
export function drawsSomething(sight: Sight, control: Seen): boolean {
  return [control.element, ...control.element.querySelectorAll("*")].slice(0, 10).some((element) => {
    const seen = sight.of(element);
    const { backgroundImage, maskImage, borderTopWidth } = seen.style;
    const isFilled = seen.parent && standsOut(backdropOf(seen), backdropOf(seen.parent));
    const hasIcon = matches(element, MEDIA) || PSEUDO_STYLES.some((pseudo) => pseudo(element).content !== "none");
    return (
      isBoxVisible(seen) &&
      (hasIcon ||
        isFilled ||
        backgroundImage !== "none" ||
        maskImage !== "none" ||
        Number.parseFloat(borderTopWidth) > 0)
    );
  });
}
