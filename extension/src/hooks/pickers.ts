// A page may open the file picker on an input that is in no document, where the content script cannot see the click.

import { isDriving } from "./leaving";
import { wrap } from "./wrap";

function isFileInput(element: unknown): element is HTMLInputElement {
  return isDriving() && element instanceof HTMLInputElement && element.type === "file";
}

export function watchPickers(): void {
  wrap(HTMLElement.prototype, "click", (original, args, element) => {
    if (!isFileInput(element) || element.isConnected) return original(...args);
    document.documentElement.append(element);
    original(...args);
    return element.remove();
  });
  wrap(HTMLInputElement.prototype, "showPicker", (original, args, input) =>
    isFileInput(input) ? input.click() : original(...args),
  );
}
