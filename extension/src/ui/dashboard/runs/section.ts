import type { Run } from "../../../protocol.gen";
import { call } from "../../background";
import { card, emptyRow, h } from "../../kit/dom";
import { Feedback } from "../../kit/feedback";
import { list, onChange } from "../../kit/view";
import { type Section, section } from "../section";
import { modelSettings } from "./model";
import { isActive, runRow } from "./run";
import { startCard } from "./start";

const POLL_MS = 1000;

export function runsSection(): Section {
  const feedback = new Feedback("runs-feedback");
  const model = modelSettings();
  const start = startCard(model, (request) => call("startRun", request).then(refresh));
  const history = list<Run>(h("ol", { id: "run-list", class: "rows" }), {
    key: ({ id }) => id,
    row: (run) => runRow(run, (control) => call("controlRun", control).then(refresh)),
    empty: emptyRow("No runs yet."),
  });
  let open = false;
  let active = false;
  let timer: number | undefined;

  async function refresh(): Promise<void> {
    if (!open) {
      return;
    }
    try {
      const { runs, recipes } = await call("listRuns");
      active = runs.some(isActive);
      feedback.say("");
      start.update(recipes);
      history.update(runs);
    } catch (error) {
      feedback.fail(error);
    }
    clearTimeout(timer);
    if (active) {
      timer = window.setTimeout(refresh, POLL_MS);
    }
  }

  // Runs are not part of the state, but one that starts elsewhere brings an agent or a question with it.
  const refreshOnNews = onChange<string[]>(refresh);
  start.update([]);
  const { element } = section(
    "A model works towards a goal, step by step, within the origins that you approve.",
    start.element,
    card("History", feedback.element, history.element),
  );

  return {
    element,
    update({ link, agents, questions, vault }) {
      model.update(vault.entries);
      refreshOnNews([link.state, ...[...agents, ...questions].map(({ id }) => id)]);
    },
    setOpen(now) {
      open = now;
      void refresh();
    },
  };
}
