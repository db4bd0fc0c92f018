import type { UiState } from "../../shared/ui";
import { card, h } from "../kit/dom";
import { group, type View } from "../kit/view";

export interface Section extends View<UiState> {
  /** Called when the user comes to the section or leaves it. */
  setOpen?(open: boolean): void;
}

type Part = View<UiState> | HTMLElement;

/** Lays out a section's parts under one line that says what it is for. */
export function section(lead: string, ...parts: Part[]): Section {
  return fill(h("div", { class: "section" }, h("p", { class: "lead" }, lead)), parts);
}

/** A card whose parts follow the state. */
export function viewCard(title: string, ...parts: Part[]): View<UiState> {
  return fill(card(title), parts);
}

function fill(container: HTMLElement, parts: Part[]): View<UiState> {
  const views = parts.map((part) => (part instanceof HTMLElement ? group<UiState>(part, []) : part));
  container.append(...views.map((view) => view.element));
  return group(container, views);
}
