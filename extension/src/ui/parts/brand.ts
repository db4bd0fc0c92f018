import { h } from "../kit/dom";

export function brand(): HTMLElement {
  return h("div", { class: "brand" }, h("img", { src: "icon.svg", alt: "", width: 24, height: 24 }), "Drawbridge");
}
