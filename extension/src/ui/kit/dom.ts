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
  element.append(...children.filter((child) => child !== undefined && child !== false));
  return element;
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
