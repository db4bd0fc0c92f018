import type { Question } from "../../shared/ui";
import { callout, foreign, h } from "../kit/dom";
import { onChange, type View } from "../kit/view";
import { agentMark } from "../parts/agent-mark";

const DIRECTION_CONTROLS = /[\u202a-\u202e\u2066-\u2069]/g;

export function heading(question: Question): HTMLElement {
  return h("h1", { id: "question-title" }, foreign(literal(question.title)));
}

export function warning({ warning }: Question): HTMLElement | undefined {
  return warning ? callout("warn", foreign(literal(warning))) : undefined;
}

export function facts(question: Question): HTMLElement {
  const isInTitle = question.kind === "site";
  const site = question.site && !isInTitle ? [h("dt", {}, "Site"), h("dd", {}, foreign(question.site))] : [];
  const source = h("dl", {}, h("dt", {}, "Agent"), h("dd", {}, agentMark(question.agent)), ...site);
  return h("div", { class: "facts" }, source, question.facts.length > 0 && factList(question));
}

/** The caption keeps a picture of a button from passing for one of ours. */
export function pictureView(): View<string | undefined> {
  const element = h("figure", { id: "picture", hidden: true });
  const update = onChange<string | undefined>((source) => {
    element.hidden = !source?.startsWith("data:image/");
    if (!element.hidden) {
      const image = h("img", { src: source, alt: "The control in its surroundings" });
      element.replaceChildren(h("figcaption", {}, "On the page"), image);
    }
  });
  return { element, update };
}

export function agentWords({ agentWords, task }: Question): HTMLElement | undefined {
  if (!agentWords && !task) {
    return undefined;
  }
  return h(
    "figure",
    { id: "agent-words" },
    h("figcaption", {}, "The agent’s own words, not verified"),
    task ? h("blockquote", {}, "Its task: ", foreign(literal(task))) : undefined,
    agentWords ? h("blockquote", {}, foreign(literal(agentWords))) : undefined,
  );
}

/** Each of the words is marked wherever it stands. */
function withMarks(text: string, words: string[]): HTMLElement {
  if (words.length === 0) return foreign(text);
  const longestFirst = words.toSorted((a, b) => b.length - a.length);
  const pieces = text.split(new RegExp(`(${longestFirst.join("|")})`));
  return h("bdi", {}, ...pieces.map((piece, index) => (index % 2 ? h("mark", {}, piece) : piece)));
}

function factList({ facts: entries, marked = [] }: Question): HTMLElement {
  const cells = entries.flatMap(({ label, value }) => [
    h("dt", {}, foreign(literal(label))),
    h("dd", {}, withMarks(literal(value), marked)),
  ]);
  return h("dl", {}, ...cells);
}

/** Spells out the characters that would make a command or an amount read in another order than it has. */
function literal(text: string): string {
  return text.replace(DIRECTION_CONTROLS, (control) => `<U+${control.charCodeAt(0).toString(16).toUpperCase()}>`);
}
