import type { Point } from "../../protocol.gen";
import { dragPath } from "../../shared/drag-path";
import { CAPTURE_EVENT } from "../../shared/hook-messages";
import { nextTask } from "../../shared/tasks";
import { ancestry, elementAt } from "../dom";
import { firePair, mouseInit, movePointer, selectBetween } from "./pointer";

export function draggableAround(element: Element | undefined): Element | undefined {
  return ancestry(element).find((at) => at instanceof HTMLElement && at.draggable);
}

function fireDrag(target: Element, type: string, point: Point, dataTransfer: DataTransfer): boolean {
  return target.dispatchEvent(new DragEvent(type, { ...mouseInit(point), dataTransfer }));
}

/** Returns whether the target accepts the drop. */
export function dropOn(target: Element, point: Point, transfer: DataTransfer): boolean {
  fireDrag(target, "dragenter", point, transfer);
  const accepts = !fireDrag(target, "dragover", point, transfer);
  fireDrag(target, accepts ? "drop" : "dragleave", point, transfer);
  return accepts;
}

export async function drag(route: Point[]): Promise<void> {
  const { from, moves, to } = dragPath(route);
  movePointer(from);
  const pressed = elementAt(from);
  if (!pressed) return;
  let captor: Element | undefined;
  const capture = (event: Event): void => {
    captor = event.composedPath()[0] as Element;
  };
  window.addEventListener(CAPTURE_EVENT, capture, { capture: true });
  const allowed = firePair(pressed, "down", mouseInit(from, { buttons: 1 }));
  window.removeEventListener(CAPTURE_EVENT, capture, { capture: true });
  const source = allowed ? draggableAround(pressed) : undefined;
  const transfer = new DataTransfer();
  if (source && fireDrag(source, "dragstart", from, transfer)) {
    await nextTask();
    fireDrag(source, "drag", to, transfer);
    dropOn(elementAt(to) ?? document.body, to, transfer);
    fireDrag(source, "dragend", to, transfer);
    return;
  }
  for (const point of moves) {
    if (captor) firePair(captor, "move", mouseInit(point, { buttons: 1 }));
    else movePointer(point, { buttons: 1 });
    await nextTask();
  }
  if (allowed) selectBetween(from, to);
  firePair(captor ?? elementAt(to) ?? pressed, "up", mouseInit(to));
}
