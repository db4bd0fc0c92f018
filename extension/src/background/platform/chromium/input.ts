import type { Point } from "../../../protocol.gen";
import { dragPath } from "../../../shared/drag-path";
import { editCommandOf, type Modifiers } from "../../../shared/keys";
import type { TrustedInput } from "../types";
import { detached, send } from "./debugger";

const BUTTONS = { left: 1, right: 2, middle: 4 };

function bitsOf({ altKey, ctrlKey, metaKey, shiftKey }: Modifiers): number {
  return Number(altKey) | (Number(ctrlKey) << 1) | (Number(metaKey) << 2) | (Number(shiftKey) << 3);
}

/** A list of suggestions reaches no further than this from the entry that is clicked. */
const LIST_PIXELS = 300;

const pointers = new Map<number, Point & { hasTypedSince?: boolean }>();
detached.add((tabId) => pointers.delete(tabId));

export function inputOf(tabId: number): TrustedInput {
  const mouse = (type: string, { x, y }: Point, more?: object): Promise<unknown> => {
    pointers.set(tabId, { x, y });
    return send(tabId, "Input.dispatchMouseEvent", { type, x, y, ...more });
  };
  const noteTyping = (): void => {
    const resting = pointers.get(tabId);
    if (resting) resting.hasTypedSince = true;
  };
  // A list that opened under the resting pointer gives its first move to the entry there, wherever that move leads.
  const stir = (goal: Point): Promise<unknown> | undefined => {
    const resting = pointers.get(tabId);
    if (!resting?.hasTypedSince || Math.hypot(goal.x - resting.x, goal.y - resting.y) > LIST_PIXELS) return undefined;
    return mouse("mouseMoved", { x: resting.x + 1, y: resting.y });
  };
  return {
    move: (point) => mouse("mouseMoved", point),
    // All at once: a move alone is delivered with the next frame, but a press behind it flushes it.
    async click(point, press) {
      await stir(point);
      const modifiers = bitsOf(press);
      const events = [mouse("mouseMoved", point, { modifiers })];
      for (let clickCount = 1; clickCount <= press.count; clickCount++) {
        const details = { modifiers, button: press.button, clickCount };
        events.push(
          mouse("mousePressed", point, { ...details, buttons: BUTTONS[press.button] }),
          mouse("mouseReleased", point, details),
        );
      }
      return Promise.all(events);
    },
    async drag(route) {
      const { from, moves, to } = dragPath(route);
      const held = { button: "left", buttons: BUTTONS.left };
      await Promise.all([mouse("mouseMoved", from), mouse("mousePressed", from, { ...held, clickCount: 1 })]);
      for (const point of moves) await mouse("mouseMoved", point, held);
      await mouse("mouseReleased", to, { button: "left", clickCount: 1 });
    },
    key(chord) {
      noteTyping();
      const { key, code, keyCode, text } = chord;
      const event = { key, code, windowsVirtualKeyCode: keyCode, modifiers: bitsOf(chord) };
      // On macOS the menu bar, not the page, would carry out an editing shortcut.
      const command = editCommandOf(chord);
      const type = text ? "keyDown" : "rawKeyDown";
      const down = send(tabId, "Input.dispatchKeyEvent", { ...event, type, text, commands: command ? [command] : [] });
      const up = (): Promise<unknown> => send(tabId, "Input.dispatchKeyEvent", { ...event, type: "keyUp" });
      // A page that gets the release before its form is on its way takes the form for changed again.
      return key === "Enter" ? down.then(up) : Promise.all([down, up()]);
    },
    insertText(text) {
      noteTyping();
      return send(tabId, "Input.insertText", { text });
    },
  };
}
