import { h, setText } from "./dom";
import type { View } from "./view";

/** Shows the minutes and seconds until a time, and ticks for as long as it is on the page. */
export function countdown(): View<number> {
  const element = h("time");
  let timer: number | undefined;

  function update(until: number): void {
    const seconds = Math.max(0, Math.ceil((until - Date.now()) / 1000));
    setText(element, `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
    clearTimeout(timer);
    if (seconds > 0) {
      timer = window.setTimeout(() => element.isConnected && update(until), (until - Date.now()) % 1000);
    }
  }

  return { element, update };
}
