import { button, type FormOptions, form } from "./controls";
import { type Child, h } from "./dom";
import { on } from "./events";

/** Shows a form above the page until it succeeds or is dismissed. */
export function openDialog(title: Child[], options: FormOptions): void {
  const dismiss = button("Cancel", () => dialog.close(), { autofocus: options.tone === "danger" });
  const onSubmit = async () => {
    await options.onSubmit();
    dialog.close();
  };
  const dialog = h(
    "dialog",
    { class: "card", "aria-labelledby": "dialog-title" },
    h("h2", { id: "dialog-title" }, ...title),
    form({ tone: "primary", ...options, beside: dismiss, onSubmit }),
  );
  on(dialog, "close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}
