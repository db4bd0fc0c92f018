// What the user should know wherever they look: agents are paused, framing mode is on.

import type { UiState } from "../../shared/ui";
import { countdown } from "../kit/countdown";
import { callout, h } from "../kit/dom";
import { shownIf, type View } from "../kit/view";

export function pausedAlert(): View<UiState> {
  const element = callout("warn", h("strong", {}, "Paused."), " Agents can do nothing here.");
  element.id = "paused-alert";
  return shownIf(element, ({ paused }) => paused);
}

export function framingAlert(): View<UiState> {
  const left = countdown();
  const element = callout(
    "warn",
    h("strong", {}, "Framing mode is on."),
    " Pages in agent tabs can embed sites that forbid it. It turns off in ",
    left.element,
    ".",
  );
  element.id = "framing-alert";
  return {
    element,
    update({ framingUntil }) {
      element.hidden = framingUntil === undefined;
      left.update(framingUntil ?? 0);
    },
  };
}
