import { ignore } from "../../shared/failure";
import { h, hint } from "../kit/dom";

/** Stays empty where the user has given that command no keys. */
export function shortcutHint(name: "pause" | "review", effect: string): HTMLElement {
  const element = hint();
  chrome.commands.getAll().then((commands) => {
    const keys = commands.find((command) => command.name === name)?.shortcut;
    if (keys) element.append(h("kbd", {}, keys), effect);
  }, ignore);
  return element;
}
