import { css, traits } from "../platform";
import type { Color, Seen } from "./sight";

/** Below this WCAG ratio, text cannot be told from what is behind it. */
const LEAST_CONTRAST = 1.12;
const WHITE: Color = [255, 255, 255, 1];

const parsed = new Map<string, Color>();
let painter: OffscreenCanvasRenderingContext2D | null | undefined;

/** A canvas knows every colour syntax, which a pattern would not. */
export function parseColor(css: string): Color {
  let color = parsed.get(css);
  if (color) return color;
  const plain = /^rgba?\((\d+), (\d+), (\d+)(?:, ([\d.]+))?\)$/.exec(css);
  if (plain) color = [Number(plain[1]), Number(plain[2]), Number(plain[3]), Number(plain[4] ?? 1)];
  else {
    painter ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    if (!painter) return WHITE;
    painter.clearRect(0, 0, 1, 1);
    painter.fillStyle = css;
    painter.fillRect(0, 0, 1, 1);
    const [red = 0, green = 0, blue = 0, alpha = 0] = painter.getImageData(0, 0, 1, 1).data;
    color = [red, green, blue, alpha / 255];
  }
  if (parsed.size > 2000) parsed.clear();
  parsed.set(css, color);
  return color;
}

function over(top: Color, bottom: Color, opacity = 1): Color {
  const alpha = top[3] * opacity;
  if (alpha === 0) return bottom;
  const mix = (i: 0 | 1 | 2): number => top[i] * alpha + bottom[i] * (1 - alpha);
  return [mix(0), mix(1), mix(2), 1];
}

function luminance([red, green, blue]: Color): number {
  return 0.2126 * (red / 255) ** 2.2 + 0.7152 * (green / 255) ** 2.2 + 0.0722 * (blue / 255) ** 2.2;
}

export function standsOut(ink: Color, backdrop: Color, opacity = 1): boolean {
  const distance = Math.max(
    Math.abs(ink[0] - backdrop[0]),
    Math.abs(ink[1] - backdrop[1]),
    Math.abs(ink[2] - backdrop[2]),
  );
  // Colours of equal brightness can still differ in hue.
  if (distance * ink[3] * opacity > 48) return true;
  const ratio = (luminance(over(ink, backdrop, opacity)) + 0.05) / (luminance(backdrop) + 0.05);
  return ratio >= LEAST_CONTRAST || ratio <= 1 / LEAST_CONTRAST;
}

/** The meta element sets the scheme without showing in any computed style. */
function schemeOf(root: Seen): string {
  const styled = root.style.colorScheme;
  if (styled !== "normal") return styled;
  return document.querySelector("meta[name=color-scheme i]")?.getAttribute("content")?.toLowerCase() ?? styled;
}

function canvasColor(root: Seen): Color {
  const scheme = schemeOf(root);
  const isDark =
    scheme.includes("dark") && (!scheme.includes("light") || matchMedia("(prefers-color-scheme: dark)").matches);
  // A frame shows its parent through, which is dark if the frame's own text is light.
  const overDark =
    window !== top && document.body && !standsOut(parseColor(getComputedStyle(document.body).color), WHITE);
  return isDark || overDark ? traits.darkCanvas : WHITE;
}

/** Its content overflows a box too flat to be painted, as floats do. The page's own colour fills the whole canvas. */
function isCollapsed({ tag, rect }: Seen): boolean {
  return tag !== "html" && tag !== "body" && (rect.height < 1 || rect.width < 1);
}

/** The colour that an element and its ancestors paint behind its text. */
export function backdropOf(seen: Seen): Color {
  if (seen.parent?.backdrop) return seen.backdrop ?? paint(seen, seen.parent.backdrop);
  const chain: Seen[] = [];
  let at: Seen | undefined = seen;
  for (; at && !at.backdrop; at = at.parent) chain.push(at);
  return chain.reduceRight((behind, inner) => paint(inner, behind), at?.backdrop ?? canvasColor(chain.at(-1) ?? seen));
}

function paint(seen: Seen, behind: Color): Color {
  const own = parseColor(css.backgroundColor(seen.style));
  seen.backdrop = own[3] > 0 && !isCollapsed(seen) ? over(own, behind) : behind;
  return seen.backdrop;
}
