import { readableAddress } from "../../shared/addresses";
import { shorten } from "../../shared/text";
import type { TabSummary } from "../../shared/ui";
import { foreign, h } from "../kit/dom";
import { display, type View } from "../kit/view";

const LONGEST_PATH = 40;

/** A tab's title above its address. A long host is never cut, since its end says whose it is. */
export function tabLabel(): View<TabSummary> {
  return display(h("span", { class: "grow" }), ({ title, url }) => {
    const address = shorten(readableAddress(url), (URL.parse(url)?.origin.length ?? 0) + LONGEST_PATH);
    return [
      h("span", { class: "clamp" }, foreign(title || "Untitled")),
      h("span", { class: "address hint" }, foreign(address)),
    ];
  });
}
