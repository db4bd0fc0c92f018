import type { RunRequest } from "../../../protocol.gen";
import type { VaultEntry } from "../../../shared/ui";
import { field, filled, input, option } from "../../kit/controls";
import { columns, h, hint, stack } from "../../kit/dom";
import { on } from "../../kit/events";
import { list, onChange, type View } from "../../kit/view";

type ModelRequest = Pick<RunRequest, "provider" | "modelUrl" | "model" | "keyLabel">;

const PROVIDERS: Record<NonNullable<RunRequest["provider"]>, string> = {
  openai: "OpenAI",
  anthropic: "Anthropic",
  cloudflare: "Cloudflare Workers AI",
  ollama: "Ollama",
  "llama.cpp": "llama.cpp",
};

export interface ModelSettings extends View<VaultEntry[]> {
  read(): ModelRequest;
}

/** Which model plans a run. None of it is secret, so the page keeps it for the next time. */
export function modelSettings(): ModelSettings {
  const presets = Object.entries(PROVIDERS).map(([value, label]) => option(value, label));
  const provider = h("select", { id: "model-provider" }, option("", "OpenAI-compatible endpoint"), ...presets);
  const url = input("model-url", { type: "url", placeholder: "http://localhost:11434/v1" });
  const name = input("model-name");
  const key = h("select", { id: "model-key" });
  const keys = list<string>(key, { row: (label) => option(label, label || "None from the vault") });

  const recall = (control: HTMLInputElement | HTMLSelectElement) => {
    control.value = localStorage.getItem(control.id) ?? "";
  };
  for (const control of [provider, url, name, key]) {
    recall(control);
    on(control, "input", () => localStorage.setItem(control.id, control.value));
  }
  const offerKeys = onChange<string[]>((labels) => {
    keys.update(["", ...labels]);
    recall(key);
    key.selectedIndex = Math.max(key.selectedIndex, 0);
  });

  const body = stack(
    columns(field("Provider", provider), field("Model name", name)),
    columns(field("Endpoint (optional with a provider)", url), field("Key", key)),
    hint("The model sees the goal and the pages’ text, without the secrets that Drawbridge recognises."),
  );
  return {
    element: h("fieldset", { class: "divided" }, h("legend", {}, "Model"), body),
    update: (entries) => offerKeys(entries.map(({ label }) => label)),
    read: () => ({
      provider: filled(provider) as ModelRequest["provider"],
      modelUrl: filled(url),
      model: filled(name),
      keyLabel: filled(key),
    }),
  };
}
