import type { UiState } from "../../shared/ui";
import { countdown } from "../kit/countdown";
import { h, setText } from "../kit/dom";
import { list, onChange, type View } from "../kit/view";
import { brand } from "../parts/brand";
import { InputGuard } from "./guard";
import { type Asked, questionKey, questionView } from "./question";

/** Shows the oldest question. */
export function approvalPage(): View<UiState> {
  let shown: Asked[] = [];
  const guard = new InputGuard(() => body.update(shown));
  const holdIfReplaced = onChange<string[]>(() => guard.hold());
  const body = list<Asked>(h("main"), {
    key: questionKey,
    row: (asked) => questionView(asked, guard),
    empty: h("p", { class: "empty" }, "Nothing is waiting for you."),
  });
  const more = h("span", { id: "more-waiting", class: "badge" });
  const left = countdown();
  const expiry = h("span", { id: "time-left", class: "hint" }, left.element, " left");

  return {
    element: h("div", { class: "approval" }, h("header", { class: "row" }, brand(), more, expiry), body.element),
    update({ questions, vault }) {
      const [question, ...others] = questions;
      more.hidden = others.length === 0;
      setText(more, `${others.length} more waiting`);
      expiry.hidden = !question;
      left.update(question?.expires ?? 0);

      shown = question ? [{ question, vault }] : [];
      holdIfReplaced(shown.map(questionKey));
      body.update(shown);
    },
  };
}
