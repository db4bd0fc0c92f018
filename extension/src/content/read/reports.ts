// Facts about a page or an element, for the tools of the group read.

import type { Block, Part, ReportArgs } from "../../protocol.gen";
import { redactBody, redactText } from "../../secrets/redact";
import { Failure } from "../../shared/failure";
import type { Handle } from "../../shared/frame-calls";
import { collapse, shorten, withoutUnseen } from "../../shared/text";
import { ancestry, elementAt, isWithin, queryAll, scopeOf, toBox } from "../dom";
import { attributeOf, matches } from "../native";
import { elementOf } from "../nodes";
import { Sight } from "../sight/sight";
import { isBoxVisible } from "../sight/visibility";
import { attributeFor } from "./attributes";
import { shownAttributes } from "./markup";
import { findAllSecrets } from "./masks";
import { nameOf } from "./name";
import { refuseOracle } from "./oracle";
import { Outliner, partOf } from "./outline";
import { addressOf } from "./part";
import { bySelector, verified } from "./target";

const MOST_MATCHES = 200;
const MOST_RULES = 20;
const LONGEST_DATA = 3000;
const STYLES =
  "display position visibility opacity z-index overflow color background-color font-family font-size font-weight margin padding border cursor pointer-events";

const line = (text: string): Block => ({ parts: [{ text }] });
const heading = (text: string): Block => ({ kind: "heading", level: 2, parts: [{ text }] });

function tagOf(sight: Sight, element: Element): string {
  const attributes = shownAttributes(sight, sight.of(element)).map(
    ([name, value]) => ` ${name}=${JSON.stringify(value)}`,
  );
  return shorten(`<${element.localName}${attributes.join("")}>`, 600);
}

/** Only what a snapshot would show of it has a name or a value. */
function describe(sight: Sight, element: Element): Part[] {
  const seen = sight.of(element);
  const blocks = new Outliner(sight).run(seen, true);
  const [part = {}, ...content] = blocks.flatMap((block) => block.parts);
  if (!isBoxVisible(seen) && content.length === 0)
    return [{ role: part.role, node: part.node, states: ["hidden"] }, { text: tagOf(sight, element) }];
  const text = part.text ? "" : collapse(content.map((each) => each.text ?? "").join(" "));
  return [part, { text: `${tagOf(sight, element)} ${shorten(text, 300)}` }];
}

function query(sight: Sight, selector: string): Block[] {
  const found = bySelector(selector);
  const blocks = found.slice(0, MOST_MATCHES).map((element): Block => ({ parts: describe(sight, element) }));
  return found.length > MOST_MATCHES ? [...blocks, line(`… and ${found.length - MOST_MATCHES} more`)] : blocks;
}

function forms(sight: Sight): Block[] {
  const byForm = new Map<Element | undefined, Block[]>();
  for (const part of new Outliner(sight).run(sight.root).flatMap((block) => block.parts)) {
    if (!part.node || !/^(?:button|\w*box|radio|switch|slider|spinbutton)$/.test(part.role ?? "")) continue;
    const element = elementOf(part.node);
    const form = (element as HTMLInputElement).form ?? ancestry(element).find((at) => at.localName === "form");
    if (!form && part.role === "button") continue;
    const name = attributeFor(sight, element, "name", element.getAttribute("name") ?? "");
    if (!byForm.has(form)) byForm.set(form, []);
    byForm.get(form)?.push({ kind: "item", parts: name ? [part, { text: `name=${JSON.stringify(name)}` }] : [part] });
  }
  return [...byForm].flatMap(([form, fields]) => {
    const attribute = (name: string): string => (form && attributeOf(form, name)) || "";
    return [
      heading(
        form
          ? `Form: ${/^post$/i.test(attribute("method")) ? "POST" : "GET"} ${addressOf(attribute("action"))}`
          : "Fields outside a form",
      ),
      ...fields,
    ];
  });
}

function info(sight: Sight): Block[] {
  const parts = new Outliner(sight, { urls: true }).run(sight.root).flatMap((block) => block.parts);
  const meta = queryAll("meta[content]").map((element) => {
    const key =
      element.getAttribute("name") ?? element.getAttribute("property") ?? element.getAttribute("http-equiv") ?? "";
    return line(
      `${shorten(redactText(key), 60)}: ${attributeFor(sight, element, "content", element.getAttribute("content") ?? "")}`,
    );
  });
  const canonical = document.querySelector("link[rel=canonical]")?.getAttribute("href");
  const images = [...document.images].filter((image) => isBoxVisible(sight.of(image)));
  const sections: Record<string, Block[]> = {
    Metadata: [
      line(`language: ${shorten(document.documentElement.lang, 20)}`),
      ...(canonical ? [line(`canonical: ${addressOf(canonical)}`)] : []),
      ...meta,
    ],
    "Structured data": queryAll('script[type="application/ld+json"]').map(({ textContent }) =>
      line(shorten(redactBody(collapse(withoutUnseen(textContent ?? "")), "application/json"), LONGEST_DATA)),
    ),
    Frames: parts
      .filter(({ role }) => role === "frame")
      .map((part) => ({ parts: [{ ...part, url: addressOf(elementOf(part.node ?? 0).getAttribute("src") ?? "") }] })),
    Images: images.map((image) => ({
      parts: [{ role: "img", text: nameOf(sight, sight.of(image)), url: addressOf(image.currentSrc || image.src) }],
    })),
    Links: parts.filter(({ url }) => url).map((part) => ({ parts: [part] })),
  };
  return Object.entries(sections).flatMap(([title, blocks]) => (blocks.length > 0 ? [heading(title), ...blocks] : []));
}

function* styleRules(rules: CSSRuleList): Generator<CSSStyleRule> {
  for (const rule of rules) {
    if (rule instanceof CSSStyleRule) yield rule;
    else if (
      rule instanceof CSSGroupingRule &&
      !(rule instanceof CSSMediaRule && !matchMedia(rule.conditionText).matches)
    )
      yield* styleRules(rule.cssRules);
  }
}

function matchingRules(element: Element): Block[] {
  const rules = [...scopeOf(element).styleSheets].flatMap((sheet) => {
    try {
      return [...styleRules(sheet.cssRules)].filter((rule) => matches(element, rule.selectorText));
    } catch {
      // A sheet from another origin cannot be read.
      return [];
    }
  });
  return rules
    .slice(-MOST_RULES)
    .map((rule) => line(shorten(redactText(withoutStrings(`${rule.selectorText} { ${rule.style.cssText} }`)), 400)));
}

/** A string in a style sheet is text that nobody may ever see. */
function withoutStrings(css: string): string {
  return withoutUnseen(css).replace(/"(?:[^"\\]|\\.){25,}"/g, '"…"');
}

/** Tests each compound from the right: the last against the element, the others against what is around it. */
function whySelector(element: Element, selector: string): Block[] {
  bySelector(selector);
  const simple =
    selector.match(
      /[#.:]{0,2}(?:[\w*-]|\\.)+(?:\((?:[^()]|\([^()]*\))*\))?|\[(?:"[^"]*"|'[^']*'|[^\]])*\]|[\s>+~,]+/g,
    ) ?? [];
  const lastGap = simple.findLastIndex((piece) => /^[\s>+~,]/.test(piece));
  const tests = simple.flatMap((piece, index) => {
    if (/^[\s>+~,]/.test(piece)) return [];
    refuseOracle(piece);
    if (index > lastGap) return `${piece}: ${matches(element, piece) ? "holds" : "does not hold"} for the element`;
    return `${piece}: ${ancestry(element.parentElement).some((at) => matches(at, piece)) ? "holds for an" : "holds for no"} ancestor`;
  });
  return [heading(`The selector ${matches(element, selector) ? "matches" : "does not match"}`), ...tests.map(line)];
}

function stepTo(sight: Sight, element: Element): string {
  const id = attributeOf(element, "id");
  return element.localName + (id ? `#${attributeFor(sight, element, "id", id)}` : "");
}

function inspect(sight: Sight, element: Element, { selector, properties }: Omit<ReportArgs, "target">): Block[] {
  const seen = sight.of(element);
  const { x, y, width, height } = toBox(seen.rect);
  const hit = elementAt({ x: x + width / 2, y: y + height / 2 });
  const styles = (properties?.length ? properties : STYLES.split(" ")).slice(0, 100);
  const path = [...ancestry(element)].slice(0, 8).reverse();
  return [
    { parts: describe(sight, element) },
    line(
      `box: x ${Math.round(x)}, y ${Math.round(y)}, ${Math.round(width)} by ${Math.round(height)}; ${isBoxVisible(seen) ? "visible" : "not visible"}`,
    ),
    line(`path: ${path.map((at) => stepTo(sight, at)).join(" > ")}`),
    ...(hit && !isWithin(hit, element) && !isWithin(element, hit)
      ? [{ parts: [{ text: "covered by:" }, partOf(sight, hit)] }]
      : []),
    heading("Computed styles"),
    ...styles.map((name) =>
      line(shorten(redactText(withoutStrings(`${name}: ${seen.style.getPropertyValue(name)}`)), 200)),
    ),
    heading("Rules that match"),
    ...matchingRules(element),
    ...(selector ? whySelector(element, selector) : []),
  ];
}

function timings(): Block[] {
  const [load] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const resources = performance.getEntriesByType("resource") as PerformanceResourceTiming[];
  const ms = (time: number | undefined): string => (time ? `${Math.round(time)} ms` : "not yet");
  const slowest = resources.toSorted((a, b) => b.duration - a.duration).slice(0, 5);
  return [
    `first byte: ${ms(load?.responseStart)}`,
    `document ready: ${ms(load?.domContentLoadedEventEnd)}`,
    `loaded: ${ms(load?.loadEventEnd)}`,
    `first contentful paint: ${ms(performance.getEntriesByName("first-contentful-paint")[0]?.startTime)}`,
    `elements: ${document.getElementsByTagName("*").length}`,
    `resources: ${resources.length}, ${resources.reduce((sum, { transferSize }) => sum + transferSize, 0)} bytes transferred`,
    ...slowest.map(({ name, duration }) => `slow: ${addressOf(name)} ${Math.round(duration)} ms`),
  ].map(line);
}

export function report(args: Omit<ReportArgs, "target">, handle: Handle | undefined): Block[] {
  if (args.kind === "performance") return timings();
  findAllSecrets();
  const sight = new Sight();
  if (args.kind === "query") return query(sight, args.selector ?? "");
  if (args.kind === "forms") return forms(sight);
  if (args.kind === "info") return info(sight);
  if (!handle) throw new Failure("bad_arguments", "inspecting needs a target.");
  return inspect(sight, verified(sight, handle), args);
}
