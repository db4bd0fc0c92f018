import type { UiState } from "../../shared/ui";
import { h, setText, type Tone } from "../kit/dom";
import type { View } from "../kit/view";

const STATES: Record<UiState["link"]["state"], { label: string; tone: Tone }> = {
  connected: { label: "Connected", tone: "good" },
  searching: { label: "Not connected", tone: "plain" },
  unpaired: { label: "Not paired", tone: "warn" },
};

export function linkState(): View<UiState> {
  const element = h("span", { id: "link-state", class: "badge dot", role: "status" });
  return {
    element,
    update({ link }) {
      element.dataset.state = link.state;
      element.dataset.tone = STATES[link.state].tone;
      setText(element, STATES[link.state].label);
    },
  };
}
