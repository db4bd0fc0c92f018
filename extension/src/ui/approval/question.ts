import type { Choice, Question, VaultSummary } from "../../shared/ui";
import { call } from "../background";
import { button, filled, input } from "../kit/controls";
import { h, row, setText } from "../kit/dom";
import { on } from "../kit/events";
import { Feedback } from "../kit/feedback";
import type { View } from "../kit/view";
import { vaultDoor } from "../parts/vault-door";
import { agentWords, facts, heading, pictureView, warning } from "./details";
import type { InputGuard } from "./guard";
import { tabPicker } from "./tab-picker";

export interface Asked {
  question: Question;
  vault: VaultSummary;
}

/** Questions with the same key read the same. The rest may change under the user's eyes. */
export function questionKey({ question }: Asked): string {
  const { picture, tabs, expires, ...wording } = question;
  return JSON.stringify(wording);
}

function choiceButton({ id, label, covers, tone }: Choice, onClick: () => void): HTMLButtonElement {
  const control = button(label, onClick, { class: tone, "data-choice": id });
  if (covers) control.append(" ", h("span", { class: "covers" }, covers));
  return control;
}

/** One question and its choices. It needs an update whenever the guard changes. */
export function questionView({ question, vault }: Asked, guard: InputGuard): View<Asked> {
  const feedback = new Feedback("answer-feedback");
  const ignored = h("p", { id: "ignored", class: "feedback", "aria-live": "polite", "data-tone": "warn" });
  const picture = pictureView();
  const picker = question.kind === "borrow" ? tabPicker() : undefined;
  const door = question.needsVault ? vaultDoor() : undefined;
  const word = input("word", { maxlength: 500, placeholder: "Optional, sent if you refuse" });
  const canRefuse = question.choices.some(({ tone }) => tone === "refuse");
  const choices = question.choices.map((choice) => ({
    choice,
    control: choiceButton(choice, () => answer(choice)),
  }));
  const { tabId } = question;
  const show = tabId !== undefined && row(button("Show the tab", () => feedback.run(() => call("showTab", tabId))));
  let vaultState = vault.state;

  const element = h(
    "article",
    { class: "question", "data-question": question.id, "data-kind": question.kind },
    h(
      "section",
      // A screen reader that reads on skips a heading which names its region.
      { class: "details", tabindex: 0, "aria-label": "The request" },
      heading(question),
      warning(question),
      show,
      facts(question),
      picture.element,
      agentWords(question),
      picker?.element,
    ),
    h(
      "footer",
      {},
      ignored,
      feedback.element,
      door?.element,
      canRefuse && row(h("label", { for: word.id, class: "hint" }, "Word to the agent"), word),
      h("div", { class: "choices" }, ...choices.map(({ control }) => control)),
    ),
  );
  on(element, "change", enableControls);

  function answer(choice: Choice): void {
    if (!guard.acceptsClick) {
      return;
    }
    const extra = choice.tone === "refuse" ? { word: filled(word) } : { tab: picker?.picked() };
    void feedback.run(() => call("answer", { question: question.id, choice: choice.id, ...extra }));
  }

  function enableControls(): void {
    for (const control of element.querySelectorAll<HTMLInputElement | HTMLButtonElement>("input, [type=submit]")) {
      control.disabled = guard.holding;
    }
    const lacksVault = door !== undefined && vaultState !== "unlocked";
    const lacksTab = picker !== undefined && picker.picked() === undefined;
    for (const { choice, control } of choices) {
      control.disabled = guard.holding || (choice.tone !== "refuse" && (lacksVault || lacksTab));
    }
  }

  return {
    element,
    update(asked) {
      picture.update(asked.question.picture);
      vaultState = asked.vault.state;
      picker?.update(asked.question.tabs ?? []);
      door?.update(asked.vault);
      setText(ignored, guard.ignored);
      enableControls();
    },
  };
}
