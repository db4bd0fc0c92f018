import { ignore } from "../../shared/failure";
import { keysOf, type Shortcut } from "../../shared/shortcuts";
import { h, hint } from "../kit/dom";

export function shortcutHint(name: Shortcut, effect: string): HTMLElement {
  const element = hint();
  keysOf(name).then((keys) => keys && element.append(h("kbd", {}, keys), effect), ignore);
  return element;
}
