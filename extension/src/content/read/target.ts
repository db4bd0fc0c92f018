// Finds what an agent means, and checks that a ref still means what the agent saw.

import type { Block, Target } from "../../protocol.gen";
import { Failure } from "../../shared/failure";
import type { Handle, Result } from "../../shared/frame-calls";
import { shorten, withoutClocks, withoutMarks } from "../../shared/text";
import { ancestry, isWithin, queryAll, referenced } from "../dom";
import { ask } from "../hooks";
import { matches } from "../native";
import { elementOf, entryOf } from "../nodes";
import { labelsOf } from "../sight/lookups";
import { shownText } from "../sight/secret-text";
import { Sight } from "../sight/sight";
import { isBoxVisible } from "../sight/visibility";
import { nameOf } from "./name";
import { refuseOracle } from "./oracle";
import { Outliner, partOf } from "./outline";
import { roleOf } from "./role";
import { rowOf } from "./row";
import { whereabouts } from "./whereabouts";

const LINES_SHOWN = 4;

/** The element in its row, where it has one. */
export function showInContext(sight: Sight, element: Element): Block[] {
  const part = partOf(sight, element);
  const row = rowOf(sight.of(element), "");
  const lines = row ? new Outliner(sight).run(sight.of(row.element)) : [];
  const isShort =
    lines.length <= LINES_SHOWN && lines.some((line) => line.parts.some(({ node }) => node === part.node));
  if (isShort) return lines;
  if (part.text || part.value) return [{ parts: [part] }];
  const [, content] = new Outliner(sight).run(sight.of(element), true);
  return [
    {
      parts: [
        part,
        ...(content?.parts.slice(0, 3).map((each) => ({ ...each, text: shorten(each.text ?? "", 80) })) ?? []),
      ],
    },
  ];
}

/** Adds where an element stands wherever its row does not tell it from the others. */
function showApart(sight: Sight, elements: Element[], all: Element[]): Block[] {
  const shown = elements.map((element) => ({ element, blocks: showInContext(sight, element) }));
  const wordsOf = (blocks: Block[]): string => blocks.flatMap(({ parts }) => parts.map(({ text }) => text)).join();
  const words = shown.map(({ blocks }) => wordsOf(blocks));
  return shown.flatMap(({ element, blocks }) => {
    const isAlike = words.filter((other) => other === wordsOf(blocks)).length > 1;
    const isBare = all.length > 1 && blocks.length === 1 && blocks[0]?.parts.length === 1;
    const place = isAlike || isBare ? whereabouts(sight, element, all) : "";
    if (place) blocks.at(-1)?.parts.push({ text: ` (${place})` });
    return blocks;
  });
}

export function verified(sight: Sight, { node, name }: Handle): Element {
  const { element, meaning } = entryOf(node);
  if (!meaning) return element;
  const now = partOf(sight, element);
  const isRenamed =
    name &&
    !now.states?.includes("hidden") &&
    !name.includes("[redacted") &&
    withoutClocks(name) !== withoutClocks(now.text ?? "");
  if (now.node === node && !isRenamed) return element;
  if (!sight.of(element).rendered) throw new Failure("not_visible", "that element is hidden now. Take a snapshot.");
  throw new Failure(
    "stale_ref",
    "that element has changed since you saw it, so nothing was done. This is there now:",
    showInContext(sight, element),
  );
}

function fold(text: string): string {
  return withoutMarks(text).replace(/\s+/g, "").toLowerCase();
}

type Named = [element: Element, name: string];
type Test = (name: string) => boolean;

/** One search's view of the page. It knows redacted text only, so that a search cannot test a secret. */
class Finder {
  #outliner?: Outliner;
  #controls?: Array<[...Named, role: string]>;

  constructor(private readonly sight: Sight) {}

  get truncated(): boolean | undefined {
    return this.#outliner?.truncated;
  }

  get controls(): Array<[...Named, role: string]> {
    if (this.#controls) return this.#controls;
    ask({ kind: "listeners" });
    this.#outliner = new Outliner(this.sight);
    this.#controls = this.#outliner
      .run(this.sight.root)
      .flatMap((block) => block.parts)
      .flatMap(({ node, role = "", text, value }, i, parts): Array<[...Named, string]> => {
        // A dropdown without a name is known by what it shows, which stands after it while it is open.
        const shown = role === "combobox" ? (value ?? (parts[i + 1]?.role ? "" : parts[i + 1]?.text)) : "";
        return node ? [[elementOf(node), text ?? shown ?? "", role]] : [];
      });
    return this.#controls;
  }

  byRole(role: string, test: Test): Element[] {
    const { sight } = this;
    const controls = this.controls.filter((control) => control[2] === role);
    if (controls.length > 0) return controls.filter(([, name]) => test(name)).map(([element]) => element);
    return queryAll("*").filter(
      (element) =>
        roleOf(element) === role && isBoxVisible(sight.of(element)) && test(nameOf(sight, sight.of(element))),
    );
  }

  /** A control and its own words count once, and so do an element and those around it. */
  byText(test: Test): Element[] {
    const { sight } = this;
    const runs = new Map<Element, string>();
    const pieces: Named[] = [];
    sight.walk(
      sight.root,
      () => true,
      (text) => {
        const shown = shownText(sight, text);
        const owner = text.parent.runOwner.element;
        runs.set(owner, (runs.get(owner) ?? "") + shown);
        pieces.push([text.parent.element, shown]);
      },
    );
    const controls = this.controls.filter(([, name]) => test(name)).map(([element]) => element);
    const naming = new Set(
      controls.flatMap((control) => [control, ...labelsOf(sight, control), ...referenced(control, "aria-labelledby")]),
    );
    const texts = [...pieces, ...runs]
      .filter(([element, text]) => test(text) && !ancestry(element).some((at) => naming.has(at)))
      .map(([element]) => element);
    const found = [...new Set([...controls, ...texts])];
    const holders = new Set(found.flatMap((element) => [...ancestry(element)].slice(1)));
    return found.filter((element) => !holders.has(element));
  }
}

/** The name may be right and only the role wrong, or be a part of the right one. */
function nearMisses(finder: Finder, { role, name, text }: Target): Element[] {
  const wanted = fold(name ?? text ?? "");
  if (!wanted) return [];
  const contains: Test = (other) => fold(other).includes(wanted);
  const namesakes = role ? finder.byText((other) => fold(other) === wanted) : [];
  return [...new Set([...namesakes, ...(role ? finder.byRole(role, contains) : []), ...finder.byText(contains)])];
}

export function bySelector(selector: string): Element[] {
  try {
    matches(document.documentElement, selector);
  } catch {
    throw new Failure(
      "bad_arguments",
      'the target is no ref, role "name", text=... or valid CSS selector. Use a ref from a snapshot.',
    );
  }
  refuseOracle(selector);
  return queryAll(selector);
}

export function elementsMatching(sight: Sight, target: Target, finder = new Finder(sight)): Element[] {
  const wanted = fold(target.name ?? target.text ?? "");
  const isNamed: Test = (name) => fold(name) === wanted;
  let found: Element[];
  if (target.selector) {
    // A hidden twin, as in a menu for small screens, makes no target ambiguous.
    const all = bySelector(target.selector);
    const rendered = all.filter((element) => sight.of(element).rendered);
    found = rendered.length > 0 ? rendered : all;
  } else if (target.role) found = finder.byRole(target.role, wanted ? isNamed : () => true);
  else found = finder.byText(isNamed);
  const modal = document.querySelector(":modal");
  if (modal && found.length > 1 && found.some((element) => isWithin(element, modal))) {
    found = found.filter((element) => isWithin(element, modal));
  }
  return found;
}

export function match(target: Target, limit: number): Result<"match"> {
  const sight = new Sight();
  const finder = new Finder(sight);
  const found = elementsMatching(sight, target, finder);
  const [only] = found;
  if (only && found.length === 1) return { count: 1, blocks: [{ parts: [partOf(sight, only)] }] };
  const shown = found.length === 0 ? nearMisses(finder, target) : found;
  return { count: found.length, blocks: showApart(sight, shown.slice(0, limit), shown), truncated: finder.truncated };
}
