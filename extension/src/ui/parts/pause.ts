import type { UiState } from "../../shared/ui";
import { call } from "../background";
import { button } from "../kit/controls";
import { h, setText } from "../kit/dom";
import { Feedback } from "../kit/feedback";
import type { View } from "../kit/view";
import { shortcutHint } from "./shortcut";

export function pauseControl(): View<UiState> {
  const feedback = new Feedback();
  let paused = false;
  const toggle = button("Pause", () => feedback.run(() => call("setPaused", !paused)), { id: "pause" });
  const shortcut = shortcutHint("pause", " pauses all agents.");

  return {
    element: h("div", { class: "pause" }, toggle, shortcut, feedback.element),
    update(state) {
      paused = state.paused;
      setText(toggle, paused ? "Resume" : "Pause");
      toggle.classList.toggle("primary", paused);
    },
  };
}
