import { type Attributes, type Child, h, hint, row } from "./dom";
import { on } from "./events";
import { Feedback, type Task } from "./feedback";

export function button(label: string, onClick: () => void, attributes: Attributes = {}): HTMLButtonElement {
  const element = h("button", { type: "button", ...attributes }, label);
  on(element, "click", onClick);
  return element;
}

/** A button in one row of many. Its accessible name says which row. */
export function rowButton(label: string, subject: string, onClick: () => void): HTMLButtonElement {
  return button(label, onClick, { class: "small", "aria-label": `${label} ${subject}` });
}

export function input(id: string, attributes: Attributes = {}): HTMLInputElement {
  return h("input", { id, type: "text", autocomplete: "off", spellcheck: "false", ...attributes });
}

export function secretInput(id: string, attributes: Attributes = {}): HTMLInputElement {
  return input(id, { type: "password", required: true, ...attributes });
}

export function option(value: string, label = value): HTMLOptionElement {
  return h("option", { value }, label);
}

export function field(label: string, control: HTMLElement, help?: string): HTMLElement {
  const note = help === undefined ? undefined : hint(help);
  if (note) {
    note.id = `${control.id}-hint`;
    control.setAttribute("aria-describedby", note.id);
  }
  return h("div", { class: "field" }, h("label", { for: control.id }, label), control, note);
}

/** A radio button or a checkbox with its label, and a line on what it means. */
export function labelled(control: HTMLInputElement, label: Child, detail: Child): HTMLElement {
  const words = h("span", { class: "grow" }, h("strong", {}, label), h("span", { class: "hint" }, detail));
  return h("label", { class: "option" }, control, words);
}

export interface FormOptions {
  /** The form's id. Its feedback is `ID-feedback`. */
  id: string;
  fields: Child[];
  submit: string;
  onSubmit: Task;
  /** Puts one field and the button on one line. */
  inline?: boolean;
  tone?: "primary" | "danger";
  /** Goes beside the submit button. */
  beside?: Child;
  /** Keeps what was typed after a success, too. */
  keep?: boolean;
}

export function form(options: FormOptions): HTMLFormElement {
  const feedback = new Feedback(`${options.id}-feedback`);
  const submit = h("button", { type: "submit", class: options.tone }, options.submit);
  const body = options.inline
    ? [h("div", { class: "inline" }, ...options.fields, submit, options.beside)]
    : [...options.fields, row(submit, options.beside)];
  const element = h("form", { id: options.id, class: "stack" }, ...body, feedback.element);

  on(element, "submit", async (event) => {
    event.preventDefault();
    // A disabled button would lose the keyboard's focus.
    if (submit.ariaDisabled) {
      return;
    }
    submit.ariaDisabled = "true";
    await feedback.run(async () => {
      const result = await options.onSubmit();
      if (!options.keep) {
        element.reset();
      }
      return result;
    });
    submit.ariaDisabled = null;
  });
  return element;
}

/** A field's trimmed text, or nothing when it is blank. */
export function filled(control: { value: string }): string | undefined {
  return control.value.trim() || undefined;
}
