import type { Point } from "../protocol.gen";
import { pathBetween } from "./geometry";

const APPROACH_PIXELS = 48;
const ORIGIN = { x: 0, y: 0 };

/** A hand slows down as it arrives. A sortable list makes room only for a pointer that crosses its last neighbour. */
function approach(from: Point, to: Point): Point[] {
  const share = APPROACH_PIXELS / Math.hypot(to.x - from.x, to.y - from.y);
  if (share >= 1) return pathBetween(from, to);
  const near = { x: to.x - (to.x - from.x) * share, y: to.y - (to.y - from.y) * share };
  return [...pathBetween(from, near), ...pathBetween(near, to)];
}

/** The moves of a drag that passes each point of a route. */
export function dragPath(route: Point[]): { from: Point; moves: Point[]; to: Point } {
  const [from = ORIGIN, ...via] = route;
  const to = via.pop() ?? from;
  const [first] = via;
  const start = first ? pathBetween(from, first) : [];
  return { from, moves: [...start, ...via.slice(1), ...approach(via.at(-1) ?? from, to)], to };
}
