// Controls that stand for a stored value. They follow it when it changes, and fall back to it when a change fails.

import type { Policy, UiState } from "../../../shared/ui";
import { call } from "../../background";
import { field, form, input, labelled } from "../../kit/controls";
import { h, stack } from "../../kit/dom";
import { on } from "../../kit/events";
import { Feedback } from "../../kit/feedback";
import { onChange, type View } from "../../kit/view";

interface Stored<Value> {
  id: string;
  read(state: UiState): Value;
  /** Runs within the user's click. */
  save(value: Value): Promise<unknown>;
}

interface Wording {
  label: string;
  detail: string;
}

export function policyKey<Key extends keyof Policy>(key: Key): Stored<Policy[Key]> {
  return {
    id: `policy-${key}`,
    read: (state) => state.policy[key],
    save: (value) => call("changePolicy", { [key]: value }),
  };
}

export function toggle(stored: Stored<boolean>, { label, detail }: Wording): View<UiState> {
  const box = h("input", { id: stored.id, type: "checkbox", role: "switch" });
  const binding = bind(stored, (value) => {
    box.checked = value;
  });
  on(box, "click", () => binding.change(box.checked));
  return {
    element: h("div", { class: "setting" }, labelled(box, label, detail), binding.feedback),
    update: binding.update,
  };
}

export function radios<Value extends string>(
  stored: Stored<Value>,
  legend: string,
  wordings: Record<Value, Wording>,
): View<UiState> {
  const options = (Object.keys(wordings) as Value[]).map((value) => {
    const radio = h("input", { id: `${stored.id}-${value}`, type: "radio", name: stored.id, value });
    on(radio, "change", () => binding.change(value));
    return { radio, element: labelled(radio, wordings[value].label, wordings[value].detail) };
  });
  const binding = bind(stored, (value) => {
    for (const { radio } of options) {
      radio.checked = radio.value === value;
    }
  });
  const body = stack(...options.map(({ element }) => element), binding.feedback);
  return { element: h("fieldset", {}, h("legend", {}, legend), body), update: binding.update };
}

export function amount(stored: Stored<number>, { label, detail }: Wording, submit: string): View<UiState> {
  const number = input(stored.id, { type: "number", min: 0, required: true, "aria-describedby": `${stored.id}-hint` });
  const editor = form({
    id: `${stored.id}-form`,
    fields: [field(label, number)],
    submit,
    inline: true,
    async onSubmit() {
      await stored.save(number.valueAsNumber);
      return "Saved.";
    },
  });
  // Setting the default leaves alone what the user has typed and not yet saved.
  const follow = onChange<number>((value) => {
    number.defaultValue = String(value);
  });
  return {
    element: h("div", { class: "setting amount" }, editor, h("p", { id: `${stored.id}-hint`, class: "hint" }, detail)),
    update: (state) => follow(stored.read(state)),
  };
}

function bind<Value>(stored: Stored<Value>, show: (value: Value) => void) {
  const feedback = new Feedback(`${stored.id}-feedback`);
  const follow = onChange(show);
  let current: Value;
  return {
    feedback: feedback.element,
    update(state: UiState): void {
      current = stored.read(state);
      follow(current);
    },
    change(value: Value): Promise<void> {
      return feedback.run(async () => {
        try {
          await stored.save(value);
        } catch (error) {
          show(current);
          throw error;
        }
      });
    },
  };
}
