// A terminal may paint its output on a canvas. Only in its screen reader mode does it lay the same text over that.

import { closest } from "../dom";

export const PAINTED_TERMINAL =
  "terminal output, painted and not readable as text: take a screenshot, or turn on the application's screen reader mode";

function isPainted(terminal: Element | undefined): boolean {
  return Boolean(terminal?.querySelector(".xterm-screen canvas") && !terminal.querySelector(".xterm-rows"));
}

/** Such text is transparent, and yet it is what the user sees. */
export function standsForPaintedText(element: Element): boolean {
  const rows = closest(element, ".xterm-accessibility-tree");
  return rows !== undefined && isPainted(closest(rows, ".xterm"));
}

/** True of only one of a terminal's layers. */
export function hidesTerminalOutput(canvas: Element): boolean {
  const terminal = closest(canvas, ".xterm");
  if (!terminal || !isPainted(terminal) || terminal.querySelector(".xterm-accessibility-tree")) return false;
  return terminal.querySelector(".xterm-screen canvas") === canvas;
}
