import type { Question, UiState } from "../../shared/ui";
import { button } from "../kit/controls";
import { countdown } from "../kit/countdown";
import { h, setText } from "../kit/dom";
import { list, onChange, type View } from "../kit/view";
import { agentMark } from "../parts/agent-mark";
import { brand } from "../parts/brand";
import { InputGuard } from "./guard";
import { type Asked, questionKey, questionView } from "./question";

/** Shows the question that the user picked, or else the oldest. A hand-over can take long, so it comes last. */
export function approvalPage(): View<UiState> {
  let shown: Asked[] = [];
  let state: UiState;
  let picked: string | undefined;
  const guard = new InputGuard(() => body.update(shown));
  const holdIfReplaced = onChange<unknown>(() => guard.hold());
  const body = list<Asked>(h("main"), {
    key: questionKey,
    row: (asked) => questionView(asked, guard),
    empty: h("p", { class: "empty" }, "Nothing is waiting for you."),
  });
  const others = list<Question>(h("nav", { id: "others", "aria-label": "Other requests that wait" }), {
    key: ({ id }) => id,
    row: otherButton,
  });
  const more = h("span", { id: "more-waiting", class: "badge" });
  const left = countdown();
  const expiry = h("span", { id: "time-left", class: "hint" }, left.element, " left");

  function otherButton({ id, agent, title }: Question): HTMLElement {
    const pick = (): void => {
      picked = id;
      draw();
    };
    const control = button("", pick, { class: "small", "data-other": id });
    control.append(agentMark(agent), h("bdi", { class: "clamp" }, title));
    return control;
  }

  function draw(): void {
    const { questions, vault } = state;
    const question =
      questions.find(({ id }) => id === picked) ?? questions.find(({ kind }) => kind !== "handoff") ?? questions[0];
    const rest = questions.filter((other) => other !== question);
    more.hidden = others.element.hidden = rest.length === 0;
    setText(more, `${rest.length} more waiting`);
    others.update(rest);
    expiry.hidden = !question;
    left.update(question?.expires ?? 0);

    // A screen reader speaks this first.
    document.title = question ? `${question.agent.name} asks: ${question.title} · Drawbridge` : "Drawbridge";
    shown = question ? [{ question, vault }] : [];
    holdIfReplaced(shown.map(questionKey));
    body.update(shown);
  }

  const header = h("header", {}, h("div", { class: "row" }, brand(), more, expiry), others.element);
  return {
    element: h("div", { class: "approval" }, header, body.element),
    update(next) {
      state = next;
      draw();
    },
  };
}
