import type { Activity, AgentSummary, GrantSummary, TabSummary, UiState } from "../../shared/ui";
import { call } from "../background";
import { rowButton } from "../kit/controls";
import { badge, card, code, dotted, emptyRow, foreign, h, hint, row } from "../kit/dom";
import { Feedback } from "../kit/feedback";
import { clockTime } from "../kit/format";
import { display, group, list, part, shownIf, type View } from "../kit/view";
import { agentMark } from "../parts/agent-mark";
import { grantRow } from "../parts/grants";
import { tabLabel } from "../parts/tab-label";
import { waitingRequests } from "../parts/waiting";
import { outcomeInWords } from "./outcome";
import { type Section, section, viewCard } from "./section";

const MOST_ACTIVITY = 30;
const MOST_CHANGES = 10;

export function agentsSection(): Section {
  const agents = list<AgentSummary>(h("div", { id: "agent-list", class: "section" }), {
    key: ({ id }) => id,
    row: agentCard,
    empty: card(
      "No agent is connected",
      hint("Run ", code("drawbridge setup"), " to add Drawbridge to your agent. It appears here when it starts work."),
    ),
  });
  const activity = list<Activity>(h("ol", { id: "activity", class: "rows" }), {
    row: activityRow,
    empty: emptyRow("Nothing has happened yet."),
  });
  return section(
    "Who is working in this browser, and in which tabs.",
    waitingRequests(),
    part(agents, (state: UiState) => state.agents),
    viewCard(
      "Live activity",
      part(activity, (state: UiState) => state.activity.slice(0, MOST_ACTIVITY)),
    ),
  );
}

function agentCard({ id, mark }: AgentSummary): View<AgentSummary> {
  const feedback = new Feedback();
  const tabs = list<TabSummary>(h("ul", { class: "rows" }), {
    key: (tab) => tab.id,
    row: (tab) => tabRow(tab, feedback),
    empty: emptyRow("No tabs."),
  });
  const left = shownIf<AgentSummary>(badge("Has left"), (agent) => agent.hasLeft);
  const task = display<AgentSummary>(hint(), (agent) =>
    agent.task ? ["Its task, in its own words: ", foreign(agent.task)] : [],
  );
  const granted = list<GrantSummary>(h("ul", { class: "rows" }), { row: (grant) => grantRow(grant, feedback) });
  const grants = h("div", {}, h("h3", {}, "Granted to this agent only"), granted.element);
  const sources = display<AgentSummary>(h("div", { class: "grow" }), ({ hasRead }) => [
    foreign(hasRead.join(", ")),
    hint("What it writes for another site asks you first."),
  ]);
  const clear = rowButton("Clear", `what ${mark.name} has read`, () => feedback.run(() => call("clearReading", id)));
  const reading = h(
    "div",
    { class: "reading" },
    h("h3", {}, "Private text that it has read"),
    row(sources.element, clear),
  );
  const sent = list<Activity>(h("ol", { class: "rows changes" }), {
    row: activityRow,
    empty: emptyRow("Nothing lately."),
  });
  const earlier = hint("The audit log has every change, under the tool ", code("change"), ".");
  const element = h(
    "section",
    { class: "card", "data-agent": id },
    row(h("h2", { class: "grow" }, agentMark(mark)), left.element),
    task.element,
    h("div", {}, h("h3", {}, "Tabs"), tabs.element),
    grants,
    reading,
    h("div", {}, h("h3", {}, "What it changed"), sent.element, earlier),
    feedback.element,
  );
  return group<AgentSummary>(element, [
    left,
    task,
    part(tabs, (agent) => agent.tabs),
    part(granted, (agent) => agent.grants),
    sources,
    shownIf(reading, (agent) => agent.hasRead.length > 0 && !agent.hasLeft),
    part(sent, (agent) => agent.changes.slice(0, MOST_CHANGES)),
    shownIf(grants, (agent) => agent.grants.length > 0),
  ]);
}

function tabRow({ id }: TabSummary, feedback: Feedback): View<TabSummary> {
  const label = tabLabel();
  const lent = shownIf<TabSummary>(badge("Lent by you"), (tab) => tab.lent === true);
  const element = h(
    "li",
    { "data-tab": id },
    label.element,
    lent.element,
    rowButton("Show", `tab ${id}`, () => feedback.run(() => call("showTab", id))),
    rowButton("Take back", `tab ${id}`, () => feedback.run(() => call("takeBackTab", id))),
  );
  return group(element, [label, lent]);
}

function activityRow({ time, agent, what, site, outcome }: Activity): HTMLElement {
  return h(
    "li",
    { class: "event" },
    h("time", { class: "hint" }, clockTime(time)),
    h("div", { class: "grow" }, foreign(what), dotted(agent, site)),
    outcomeInWords(outcome),
  );
}
