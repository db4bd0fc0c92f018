// Steps of the mouse.

import type { Box, Point, Step } from "../../protocol.gen";
import { Failure } from "../../shared/failure";
import type { Handle, Press } from "../../shared/frame-calls";
import { modifiersOf } from "../../shared/keys";
import { IS_NATIVE_OPTION } from "../../shared/native-option";
import type { Reader, Spot, Visit } from "../gate/permit";
import { locate, locateAt, locateSpot, viewportPoints } from "./locate";
import type { Scene } from "./scene";

export const PLAIN_PRESS: Press = { ...modifiersOf(), button: "left", count: 1 };

export async function click({ visit, stage }: Scene, step: Step): Promise<void> {
  const press = { ...modifiersOf(step.modifiers), button: step.button ?? "left", count: step.double ? 2 : 1 };
  const { reader, handle, spot } = await locateSpot(visit, step);
  const actor = await stage.act(reader);
  try {
    await actor.click(spot, press);
  } catch (error) {
    if (!(error instanceof Failure) || error.message !== IS_NATIVE_OPTION) throw error;
    if (!(await actor.choose(handle.node, []))) visit.note("The page did not keep that choice.");
  }
}

export async function hover({ visit, stage }: Scene, step: Step): Promise<void> {
  const { reader, spot } = await locateSpot(visit, step);
  await stage.hover(reader, spot);
}

export async function scroll({ visit, stage }: Scene, step: Step): Promise<void> {
  const located = (step.target || step.at) && (await locateSpot(visit, step));
  const reader = located?.reader ?? (await visit.read());
  await stage.expectShift(reader, true);
  const note = await reader.call("scroll", located?.handle, step.direction, step.pixels);
  if (note) visit.note(note);
}

/** Shares of an item's length, from its middle. The first keeps within the middle third, which means "into" in a tree. */
const PAST_MIDDLE = 0.15;
const NEAR_EDGE = 0.3;

/** A sortable list takes an item's very middle for neither of its halves, so a drag along a list goes a little further. */
function endWithin(goal: Box, source: Box, { direction, toPoint: offset }: Step): Point | undefined {
  const [across, down] = [goal.x - source.x, goal.y - source.y];
  const isSideways = Math.abs(down) < 1;
  const isAlongList = isSideways ? goal.height === source.height : Math.abs(across) < 1 && goal.width === source.width;
  if (!direction && !offset && !isAlongList) return undefined;
  const onward = offset ? 0 : Math.sign(isSideways ? across : down) * PAST_MIDDLE;
  const share = direction ? (direction === "top" ? -NEAR_EDGE : NEAR_EDGE) : onward;
  return {
    x: goal.x + goal.width * (0.5 + (isSideways ? share : 0)) + (offset?.x ?? 0),
    y: goal.y + goal.height * (0.5 + (isSideways ? 0 : share)) + (offset?.y ?? 0),
  };
}

/** A point is good only if looking at the two ends scrolls nothing. Otherwise the element stays the goal. */
async function dragEnd(visit: Visit, reader: Reader, source: Handle, goal: Handle, step: Step): Promise<Spot> {
  const aim = (handle: Handle) =>
    visit.patiently(() => reader.call("aim", handle, { enabled: false, describe: false }));
  await aim(source);
  const { point } = await aim(goal);
  const [goalBox, sourceBox] = [await reader.call("boxOf", goal), await reader.call("boxOf", source)];
  const [held, reached] = [await aim(source), await aim(goal)];
  const hasMoved = held.scrolled || reached.scrolled || reached.point.y !== point.y;
  const end = endWithin(goalBox, sourceBox, step);
  if (hasMoved && (step.direction || step.toPoint))
    throw new Failure("not_visible", "both ends of that drag must be wholly in view. Scroll, or resize the viewport.");
  return end && !hasMoved ? end : goal;
}

function requireOneFrame(source: Reader, others: Array<{ reader: Reader }>): void {
  if (others.some(({ reader }) => reader.document !== source.document))
    throw new Failure("unsupported", "a drag must stay within one frame.");
}

/** All points are measured at once, since finding their target may scroll the page. */
async function dragAlong({ visit, stage }: Scene, { target, at, via = [], toPoint }: Step): Promise<void> {
  if (!toPoint) throw new Failure("bad_arguments", "a drag needs an end.");
  const inViewport = await viewportPoints(visit, target);
  const source = await locateAt(visit, inViewport(at ?? { x: 0, y: 0 }));
  const actor = await stage.act(source.reader);
  const stops = await Promise.all(via.map((point) => locateAt(visit, inViewport(point))));
  const goal = await locateAt(visit, inViewport(toPoint));
  requireOneFrame(source.reader, [...stops, goal]);
  const route = stops.map(({ spot }) => spot);
  await actor.drag(source.spot, goal.spot, route);
}

/** With an element as the goal, `direction` names its side, and `toPoint` is an offset from its middle. */
export async function drag(scene: Scene, step: Step): Promise<void> {
  if (!step.to) return dragAlong(scene, step);
  const { visit, stage } = scene;
  const source = await locateSpot(visit, step);
  const actor = await stage.act(source.reader);
  const goal = await locate(visit, step.to);
  requireOneFrame(source.reader, [goal]);
  await actor.drag(source.spot, await dragEnd(visit, source.reader, source.handle, goal.handle, step), []);
}
