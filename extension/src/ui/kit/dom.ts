// Elements are built from nodes and strings, never from markup, so text from pages and agents stays text.

export type Child = Node | string | false | undefined;
export type Attributes = Record<string, string | number | boolean | undefined>;

/** Makes an element. An attribute or a child that is false or missing is left out. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  element.append(...present(children));
  return element;
}

export function present(children: Child[]): Array<Node | string> {
  return children.filter((child) => child !== undefined && child !== false);
}

/** Text that others wrote. Its direction cannot reorder our words around it. */
export function foreign(text = "", className?: string): HTMLElement {
  return h("bdi", { class: className }, text);
}

/** Leaves equal text alone, which keeps the user's selection and keeps screen readers quiet. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) {
    element.textContent = text;
  }
}

export function hint(...children: Child[]): HTMLElement {
  return h("p", { class: "hint" }, ...children);
}

export type Tone = "plain" | "good" | "warn" | "bad";

export function badge(text: string, tone: Tone = "plain"): HTMLElement {
  return h("span", { class: "badge", "data-tone": tone }, text);
}

export function callout(tone: Tone, ...children: Child[]): HTMLElement {
  return h("div", { class: "callout", "data-tone": tone }, ...children);
}

/** Lays out its children side by side. A child of class "grow" takes the spare room. */
export function row(...children: Child[]): HTMLElement {
  return h("div", { class: "row" }, ...children);
}

export function stack(...children: Child[]): HTMLElement {
  return h("div", { class: "stack" }, ...children);
}

export function card(title: string, ...children: Child[]): HTMLElement {
  return h("section", { class: "card" }, h("h2", {}, title), ...children);
}

/** A card that starts closed, for what is seldom needed. */
export function foldedCard(title: string, ...children: Child[]): HTMLElement {
  return h("details", { class: "card" }, h("summary", {}, title), stack(...children));
}

export function code(text: string): HTMLElement {
  return h("code", {}, text);
}

/** What a list says while it has no rows. */
export function emptyRow(...children: Child[]): HTMLElement {
  return h("li", { class: "empty" }, h("p", {}, ...children));
}

/** A line of short facts with dots between them. Those that are empty are left out. */
export function dotted(...facts: Array<string | false | undefined>): HTMLElement {
  const parts = facts.flatMap((fact) => (fact ? [" · ", foreign(fact)] : []));
  return hint(...parts.slice(1));
}

/** Equal columns, as many as fit. */
export function columns(...children: Child[]): HTMLElement {
  return h("div", { class: "columns" }, ...children);
}
