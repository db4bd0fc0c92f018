import type { UiState } from "../../../shared/ui";
import { call } from "../../background";
import { countdown } from "../../kit/countdown";
import { callout } from "../../kit/dom";
import { group, part, shownIf, type View } from "../../kit/view";
import { viewCard } from "../section";
import { toggle } from "./controls";
import { framingTest } from "./framing-test";

export function framingCard(): View<UiState> {
  const isOn = (state: UiState) => state.framingUntil !== undefined;
  const mode = toggle(
    { id: "framing", read: isOn, save: (on) => call("setFraming", on) },
    {
      label: "Let agent tabs embed sites that refuse it",
      detail:
        "For widgets that will not load in a frame. It lifts a defence against clickjacking, in agent tabs only, " +
        "and turns itself off after 15 minutes.",
    },
  );
  const left = countdown();
  const note = callout("warn", "On for another ", left.element, ".");
  const running = group<UiState>(note, [shownIf(note, isOn), part(left, (state) => state.framingUntil ?? 0)]);
  return viewCard("Framing mode", mode, running, framingTest());
}
