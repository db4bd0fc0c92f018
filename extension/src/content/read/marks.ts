// What a picture of the viewport can label: the controls that show in it, and the shapes that no snapshot lists.

import type { Block, Part } from "../../protocol.gen";
import { overlap } from "../../shared/geometry";
import { ancestry, elementAt, isFrame, isWithin, queryAll, toBox } from "../dom";
import { ask } from "../hooks";
import { rectOf } from "../native";
import { elementOf } from "../nodes";
import { Sight } from "../sight/sight";
import { drawsSomething } from "../sight/visibility";
import { Outliner, partOf } from "./outline";
import { CONTROL_ROLES } from "./role";

/** Anything thinner is a rule or a border. */
const LEAST_SIDE = 6;
/** A taller clickable may be a surface with things on it. */
const TALLEST_CONTROL = 64;
/** More labels would hide the picture. */
const MOST_SHAPES = 100;

/** The part of an element that is in view, unless something else lies over its middle. */
function shownBox(element: Element): Part["box"] {
  const box = overlap(toBox(rectOf(element)), { x: 0, y: 0, width: innerWidth, height: innerHeight });
  const hit = box && elementAt({ x: box.x + box.width / 2, y: box.y + box.height / 2 });
  return isWithin(hit, element) ? box : undefined;
}

/** A page may listen for these anywhere, which leaves no sign on them. */
function isShape(sight: Sight, element: Element): boolean {
  if (element.childElementCount > 0 || element.textContent?.trim() || isFrame(element)) return false;
  const { width, height } = rectOf(element);
  if (Math.min(width, height) < LEAST_SIDE || !shownBox(element)) return false;
  return element instanceof SVGGeometryElement || drawsSomething(sight, sight.of(element));
}

export function marks(): Block[] {
  ask({ kind: "listeners" });
  const sight = new Sight();
  const listed = new Outliner(sight).run(sight.root).flatMap(({ parts }) => parts);
  const controls = new Map(listed.flatMap((part) => (part.node ? [[elementOf(part.node), part] as const] : [])));
  const isPartOfControl = (element: Element): boolean =>
    ancestry(element).some((at) => {
      const part = controls.get(at);
      return (
        part &&
        (at === element ||
          CONTROL_ROLES.has(part.role ?? "") ||
          (part.role === "clickable" && rectOf(at).height <= TALLEST_CONTROL))
      );
    });
  const shapes = queryAll("*")
    .values()
    .filter((element) => isShape(sight, element) && !isPartOfControl(element))
    .take(MOST_SHAPES)
    .map((element): [Element, Part] => [element, { role: "shape", node: partOf(sight, element).node }]);
  return [...controls, ...shapes].flatMap(([element, { role, text, node }]) => {
    const box = node && !isFrame(element) && shownBox(element);
    return box ? [{ parts: [{ role, text, node, box }] }] : [];
  });
}
