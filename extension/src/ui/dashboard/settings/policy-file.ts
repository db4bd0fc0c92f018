import type { Policy, UiState } from "../../../shared/ui";
import { call } from "../../background";
import { button, field, filled, form, input } from "../../kit/controls";
import { card, h, hint } from "../../kit/dom";
import { on } from "../../kit/events";
import { Feedback } from "../../kit/feedback";
import { chosenText, download } from "../../kit/files";
import type { View } from "../../kit/view";

export function policyFileCard(): View<UiState> {
  let policy: Policy | undefined;
  const feedback = new Feedback();
  const file = input("policy-file", { type: "file", accept: ".json,application/json" });
  const text = h("textarea", { id: "policy-text", class: "mono", rows: 4, spellcheck: "false" });

  // The file goes into the text field, so that the user sees what they import and can mend it there.
  on(file, "change", () =>
    feedback.run(async () => {
      text.value = (await chosenText(file)) ?? text.value;
    }),
  );

  const importer = form({
    id: "policy-import",
    fields: [field("Policy file", file), feedback.element, field("Or paste a policy", text)],
    submit: "Import policy",
    beside: button("Export policy", () => download("drawbridge-policy.json", `${JSON.stringify(policy, null, 2)}\n`)),
    async onSubmit() {
      const source = filled(text) ?? (await chosenText(file));
      if (source === undefined) {
        throw new Error("Choose a file or paste a policy first.");
      }
      await call("importPolicy", source);
      return "Policy imported.";
    },
  });

  return {
    element: card("Import and export", hint("An import replaces your site lists and the settings above."), importer),
    update(state) {
      policy = state.policy;
    },
  };
}
