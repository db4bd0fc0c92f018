// Prompts of the browser that nobody would answer in an agent's tab.

import { isDriving } from "./leaving";
import { tell, watchPrompts } from "./prompts";
import { wrap } from "./wrap";

function isFileInput(element: unknown): element is HTMLInputElement {
  return isDriving() && element instanceof HTMLInputElement && element.type === "file";
}

export function watchPickers(): void {
  watchPrompts();
  // Monaco, for one, reads the clipboard on every paste and would wait for ever. Nor is the user's clipboard an agent's.
  for (const read of window.Clipboard ? (["read", "readText"] as const) : []) {
    wrap(Clipboard.prototype, read, (original, args) =>
      isDriving() ? Promise.reject(new DOMException("Read permission denied.", "NotAllowedError")) : original(...args),
    );
  }
  // The content script cannot see a click on a file input that is in no document.
  wrap(HTMLElement.prototype, "click", (original, args, element) => {
    if (!isFileInput(element) || element.isConnected) return original(...args);
    document.documentElement.append(element);
    original(...args);
    return element.remove();
  });
  wrap(HTMLInputElement.prototype, "showPicker", (original, args, input) => {
    if (isFileInput(input)) return input.click();
    return isDriving() ? tell("picker", true) : original(...args);
  });
  window.addEventListener("click", (event) => {
    const [target] = event.composedPath();
    if (!isDriving() || event.defaultPrevented || !(target instanceof HTMLInputElement) || target.type !== "color")
      return;
    event.preventDefault();
    tell("picker", true);
  });
}
