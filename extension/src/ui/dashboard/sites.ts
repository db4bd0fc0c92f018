import { type Policy, SITE_LEVELS, type SiteLevel, type UiState } from "../../shared/ui";
import { call } from "../background";
import { button, field, form, option, rowButton } from "../kit/controls";
import { card, code, emptyRow, foreign, h, hint, row } from "../kit/dom";
import { on } from "../kit/events";
import { Feedback } from "../kit/feedback";
import { display, list, part, type View } from "../kit/view";
import { privacyCard } from "./privacy";
import { type Section, section } from "./section";

const LEVELS: Record<SiteLevel, { title: string; meaning: string; add: string }> = {
  allow: { title: "Allowed", meaning: "Agents may read these sites and act on them.", add: "Allow sites" },
  read: { title: "Read only", meaning: "Agents may read these sites, but not act on them.", add: "Allow reading" },
  block: { title: "Blocked", meaning: "Agents never reach these sites.", add: "Block sites" },
};

interface Listed {
  site: string;
  level: SiteLevel;
}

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
    card("Add sites", ...SITE_LEVELS.map(adder)),
    part(siteList(), (state: UiState) => listedIn(state.policy)),
    privacyCard(),
  );
}

/** A site that a policy's file names twice shows at the level that holds. */
function listedIn(policy: Policy): Listed[] {
  const levels = new Map(SITE_LEVELS.flatMap((level) => policy[level].map((site) => [site, level] as const)));
  const hostOf = (site: string): string => site.replace(/^.*\/\/|^\*\./, "");
  return [...levels]
    .map(([site, level]) => ({ site, level }))
    .sort((a, b) => hostOf(a.site).localeCompare(hostOf(b.site)));
}

function adder(level: SiteLevel): HTMLElement {
  const { title, meaning, add } = LEVELS[level];
  // A one-line field would run pasted lines together.
  const pasted = h("textarea", {
    id: `${level}-sites`,
    rows: 1,
    required: true,
    spellcheck: "false",
    placeholder: "Paste hosts or addresses, one or many",
  });
  const element = form({
    id: `${level}-add`,
    fields: [field(`${title}: ${meaning}`, pasted)],
    submit: add,
    inline: true,
    onSubmit: () => call("addSites", pasted.value, level),
  });
  on(pasted, "keydown", (event) => {
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
      event.preventDefault();
      element.requestSubmit();
    }
  });
  return element;
}

function siteList(): View<Listed[]> {
  const feedback = new Feedback("sites-feedback");
  const removed: Listed[] = [];
  const undo = button("Undo", () => feedback.run(restore), { class: "small", hidden: true });

  async function remove(listed: Listed): Promise<string> {
    await call("setSiteLevel", listed.site, null);
    removed.push(listed);
    undo.hidden = false;
    return `Removed ${listed.site} from ${LEVELS[listed.level].title}.`;
  }

  async function restore(): Promise<string | undefined> {
    const last = removed.at(-1);
    if (!last) return undefined;
    await call("setSiteLevel", last.site, last.level);
    removed.pop();
    undo.hidden = removed.length === 0;
    return `${last.site} is ${LEVELS[last.level].title} again.`;
  }

  function siteRow(first: Listed): View<Listed> {
    const { site } = first;
    let listed = first;
    const levels = SITE_LEVELS.map((level) => option(level, LEVELS[level].title));
    const select = h("select", { class: "level", "aria-label": `Level of ${site}` }, ...levels);
    on(select, "change", () => feedback.run(() => call("setSiteLevel", site, select.value as SiteLevel)));
    const remover = rowButton("Remove", site, () => feedback.run(() => remove(listed)));
    return {
      element: h("li", { "data-site": site }, h("span", { class: "grow" }, foreign(site)), select, remover),
      update(next) {
        listed = next;
        select.value = next.level;
      },
    };
  }

  const rows = list<Listed>(h("ul", { id: "site-list", class: "rows" }), {
    key: ({ site }) => site,
    row: siteRow,
    empty: emptyRow("No site is listed."),
  });
  return { element: card("Listed sites", rows.element, row(feedback.element, undo)), update: rows.update };
}
