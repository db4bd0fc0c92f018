import type { Point } from "../../../protocol.gen";
import { pathBetween } from "../../../shared/geometry";
import { editCommandOf, type Modifiers } from "../../../shared/keys";
import type { TrustedInput } from "../types";
import { send } from "./debugger";

const BUTTONS = { left: 1, right: 2, middle: 4 };

function bitsOf({ altKey, ctrlKey, metaKey, shiftKey }: Modifiers): number {
  return Number(altKey) | (Number(ctrlKey) << 1) | (Number(metaKey) << 2) | (Number(shiftKey) << 3);
}

export function inputOf(tabId: number): TrustedInput {
  const mouse = (type: string, { x, y }: Point, more?: object): Promise<unknown> =>
    send(tabId, "Input.dispatchMouseEvent", { type, x, y, ...more });
  return {
    move: (point) => mouse("mouseMoved", point),
    // All at once: a move alone is delivered with the next frame, but a press behind it flushes it.
    click(point, press) {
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
    async drag(from, to) {
      const held = { button: "left", buttons: BUTTONS.left };
      await Promise.all([mouse("mouseMoved", from), mouse("mousePressed", from, { ...held, clickCount: 1 })]);
      for (const point of pathBetween(from, to)) await mouse("mouseMoved", point, held);
      await mouse("mouseReleased", to, { button: "left", clickCount: 1 });
    },
    key(chord) {
      const { key, code, keyCode, text } = chord;
      const event = { key, code, windowsVirtualKeyCode: keyCode, modifiers: bitsOf(chord) };
      // On macOS the menu bar, not the page, would carry out an editing shortcut.
      const command = editCommandOf(chord);
      return Promise.all([
        send(tabId, "Input.dispatchKeyEvent", {
          ...event,
          type: text ? "keyDown" : "rawKeyDown",
          text,
          commands: command ? [command] : [],
        }),
        send(tabId, "Input.dispatchKeyEvent", { ...event, type: "keyUp" }),
      ]);
    },
    insertText: (text) => send(tabId, "Input.insertText", { text }),
  };
}
