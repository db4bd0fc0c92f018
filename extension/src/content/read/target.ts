// Finds what an agent means, and checks that a ref still means what the agent saw.

import type { Block, Target } from "../../protocol.gen";
import { Failure } from "../../shared/failure";
import type { Handle } from "../../shared/frame-calls";
import { collapse, shorten, withoutClocks, withoutMarks } from "../../shared/text";
import { ancestry, isWithin, queryAll } from "../dom";
import { ask } from "../hooks";
import { matches } from "../native";
import { elementOf, entryOf } from "../nodes";
import { shownText } from "../sight/secret-text";
import { Sight } from "../sight/sight";
import { isBoxVisible } from "../sight/visibility";
import { nameOf } from "./name";
import { refuseOracle } from "./oracle";
import { Outliner, partOf } from "./outline";
import { roleOf } from "./role";
import { rowOf } from "./row";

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
  return collapse(withoutMarks(text)).toLowerCase();
}

/** Exact matches if there are any, else those that contain the wanted text. */
function best(candidates: Array<[Element, string]>, wanted: string): Element[] {
  const exact = candidates.filter(([, text]) => fold(text) === fold(wanted));
  const chosen = exact.length > 0 ? exact : candidates.filter(([, text]) => fold(text).includes(fold(wanted)));
  return [...new Set(chosen.map(([element]) => element))];
}

function shownControls(sight: Sight): Array<[Element, string, string]> {
  ask({ kind: "listeners" });
  return new Outliner(sight)
    .run(sight.root)
    .flatMap((block) => block.parts)
    .flatMap(({ node, role = "", text, value }, i, parts): Array<[Element, string, string]> => {
      // A dropdown without a name is known by what it shows, which stands after it while it is open.
      const shown = role === "combobox" ? (value ?? (parts[i + 1]?.role ? "" : parts[i + 1]?.text)) : "";
      return node ? [[elementOf(node), text ?? shown ?? "", role]] : [];
    });
}

function byRole(sight: Sight, role: string, name: string): Element[] {
  const controls = shownControls(sight).filter((control) => control[2] === role);
  const candidates: Array<[Element, string]> =
    controls.length > 0
      ? controls.map(([element, text]) => [element, text])
      : queryAll("*")
          .filter((element) => roleOf(element) === role && isBoxVisible(sight.of(element)))
          .map((element) => [element, nameOf(sight, sight.of(element))]);
  return name ? best(candidates, name) : candidates.map(([element]) => element);
}

/** By redacted text only, so that a search cannot test a secret. */
function byText(sight: Sight, wanted: string): Element[] {
  const controls = shownControls(sight).map(([element, text]): [Element, string] => [element, text]);
  const runs = new Map<Element, string>();
  const pieces: Array<[Element, string]> = [];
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
  const found = best([...controls, ...pieces, ...runs], wanted);
  const isControl = new Set(controls.map(([element]) => element));
  const matchedControls = found.filter((element) => isControl.has(element));
  if (matchedControls.length > 0) return matchedControls;
  const holders = new Set(found.flatMap((element) => [...ancestry(element)].slice(1)));
  return found.filter((element) => !holders.has(element));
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

export function match(target: Target, limit: number): { count: number; blocks: Block[] } {
  const sight = new Sight();
  let found: Element[];
  if (target.selector) {
    // A hidden twin, as in a menu for small screens, makes no target ambiguous.
    const all = bySelector(target.selector);
    const rendered = all.filter((element) => sight.of(element).rendered);
    found = rendered.length > 0 ? rendered : all;
  } else found = target.role ? byRole(sight, target.role, target.name ?? "") : byText(sight, target.text ?? "");
  const modal = document.querySelector(":modal");
  if (modal && found.length > 1 && found.some((element) => isWithin(element, modal))) {
    found = found.filter((element) => isWithin(element, modal));
  }
  const [only] = found;
  if (only && found.length === 1) return { count: 1, blocks: [{ parts: [partOf(sight, only)] }] };
  // The name may be right, and only the role wrong.
  const shown = found.length === 0 && target.role && target.name ? byText(sight, target.name) : found;
  return { count: found.length, blocks: shown.slice(0, limit).flatMap((element) => showInContext(sight, element)) };
}
