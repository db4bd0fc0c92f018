import type { Question, UiState } from "../../shared/ui";
import { call } from "../background";
import { button } from "../kit/controls";
import { foreign, h, hint, row, setText } from "../kit/dom";
import { Feedback } from "../kit/feedback";
import { count } from "../kit/format";
import { list, type View } from "../kit/view";
import { agentMark } from "./agent-mark";
import { shortcutHint } from "./shortcut";

const MOST_SHOWN = 3;

/** The requests that wait. They are answered only in the approval window, which guards against stray input. */
export function waitingRequests(): View<UiState> {
  const feedback = new Feedback();
  const heading = h("h2", { class: "grow" });
  const review = button("Review", () => feedback.run(() => call("showQuestions")), { class: "primary small" });
  const requests = list<Question>(h("ul", { class: "rows" }), {
    key: ({ id }) => id,
    row: (question) => requestRow(question, feedback),
  });
  const element = h("section", { id: "waiting", class: "card" }, row(heading, review), requests.element);
  element.append(shortcutHint("review", " takes you to them."), feedback.element);
  return {
    element,
    update({ questions }) {
      element.hidden = questions.length === 0;
      setText(heading, `${count(questions.length, "request")} waiting`);
      requests.update(questions.filter(({ kind }, index) => index < MOST_SHOWN || kind === "handoff"));
    },
  };
}

/** Ending a hand-over gives the agent only its own tab back, so that can be done wherever the user is. */
function requestRow({ id, kind, title, agent, site }: Question, feedback: Feedback): HTMLElement {
  const source = hint(agentMark(agent), site && " · ", foreign(site));
  const words = h("div", { class: "grow" }, h("p", { class: "clamp" }, foreign(title)), source);
  const finish = () => feedback.run(() => call("answer", { question: id, choice: "done" }));
  return h("li", {}, words, kind === "handoff" && button("I am done", finish, { class: "small" }));
}
