import type { RememberedApproval, UiState } from "../../shared/ui";
import { call } from "../background";
import { rowButton } from "../kit/controls";
import { card, dotted, emptyRow, foreign, h, hint } from "../kit/dom";
import { Feedback } from "../kit/feedback";
import { list, type View } from "../kit/view";
import { type Section, section } from "./section";

export function approvalsSection(): Section {
  return section("Approvals that last. Revoke one to be asked again.", rememberedCard());
}

function rememberedCard(): View<UiState> {
  const feedback = new Feedback();
  const rows = list<RememberedApproval>(h("ul", { id: "remembered", class: "rows" }), {
    row: ({ id, site, what, agent }) => {
      const scope = dotted(site, agent === undefined ? "every agent" : `only ${agent}`);
      const revoke = rowButton("Revoke", `${what} on ${site}`, () => feedback.run(() => call("forgetApproval", id)));
      return h("li", {}, h("div", { class: "grow" }, foreign(what), scope), revoke);
    },
    empty: emptyRow("No approval is remembered."),
  });
  const limits = hint("Payments, deletions, vault use and stored values are never remembered.");
  return {
    element: card("Remembered approvals", limits, rows.element, feedback.element),
    update: (state) => rows.update(state.remembered),
  };
}
