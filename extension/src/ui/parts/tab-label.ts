import type { TabSummary } from "../../shared/ui";
import { foreign, h } from "../kit/dom";
import { display, type View } from "../kit/view";

/** A tab's title above its address. */
export function tabLabel(): View<TabSummary> {
  return display(h("span", { class: "grow" }), ({ title, url }) => [
    h("span", { class: "clamp" }, foreign(title || "Untitled")),
    h("span", { class: "clamp hint" }, foreign(url)),
  ]);
}
