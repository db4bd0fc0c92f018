import type { UiState } from "../../shared/ui";
import { call } from "../background";
import { field, form, rowButton } from "../kit/controls";
import { card, code, emptyRow, foreign, h, hint } from "../kit/dom";
import { on } from "../kit/events";
import { Feedback } from "../kit/feedback";
import { display, list, part, type View } from "../kit/view";
import { type Section, section } from "./section";

const LISTS = {
  allow: { title: "Allowed", meaning: "Agents may read these sites and act on them.", add: "Allow sites" },
  read: { title: "Read only", meaning: "Agents may read these sites, but not act on them.", add: "Allow reading" },
  block: {
    title: "Blocked",
    meaning: "Agents never reach these sites, whatever the other lists say.",
    add: "Block sites",
  },
};

export function sitesSection(): Section {
  const unlisted = display<boolean>(hint(), (refused) => [
    refused ? "An unlisted site is refused, because asking is turned off. " : "An unlisted site asks you first. ",
    "An entry is a host, an origin, ",
    code("*.example.com"),
    " for a host and all below it, or ",
    code("*"),
    " for every site.",
  ]);
  return section(
    "Where agents may go.",
    part(unlisted, (state: UiState) => state.policy.ask === "never"),
    siteList("allow"),
    siteList("read"),
    siteList("block"),
  );
}

function siteList(name: keyof typeof LISTS): View<UiState> {
  const { title, meaning, add } = LISTS[name];
  const feedback = new Feedback();
  let sites: string[] = [];

  const remove = (site: string) => call("changePolicy", { [name]: sites.filter((other) => other !== site) });
  const rows = list<string>(h("ul", { id: `${name}-list`, class: "rows" }), {
    row: (site) =>
      h(
        "li",
        {},
        h("span", { class: "grow" }, foreign(site)),
        rowButton("Remove", site, () => feedback.run(() => remove(site))),
      ),
    empty: emptyRow("No sites."),
  });

  // A one-line field would run pasted lines together.
  const pasted = h("textarea", {
    id: `${name}-sites`,
    rows: 1,
    required: true,
    spellcheck: "false",
    placeholder: "Paste hosts or addresses, one or many",
  });
  const adder = form({
    id: `${name}-add`,
    fields: [field(`Add to “${title}”`, pasted)],
    submit: add,
    inline: true,
    onSubmit: () => call("changePolicy", { [name]: [...sites, pasted.value].join("\n") }),
  });
  on(pasted, "keydown", (event) => {
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
      event.preventDefault();
      adder.requestSubmit();
    }
  });

  return {
    element: card(title, hint(meaning), adder, rows.element, feedback.element),
    update({ policy }) {
      sites = policy[name];
      rows.update(sites);
    },
  };
}
