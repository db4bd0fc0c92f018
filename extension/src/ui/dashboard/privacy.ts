// Which sites are private, so that what agents read there stays there.

import { bestFit, parseAddress, ruleOf } from "../../shared/sites";
import { PRIVACIES, type Privacy, type UiState } from "../../shared/ui";
import { call } from "../background";
import { option } from "../kit/controls";
import { card, emptyRow, foreign, h, hint, setText } from "../kit/dom";
import { on } from "../kit/events";
import { Feedback } from "../kit/feedback";
import { list, type View } from "../kit/view";

interface Site {
  site: string;
  listed?: Privacy;
  /** What holds for it without an entry of its own. */
  otherwise: string;
}

function sitesIn({ policy, seemPrivate }: UiState): Site[] {
  const fitOf = (entries: string[], site: string): number => {
    const url = parseAddress(site.replace("*.", ""));
    return url
      ? bestFit(
          entries.filter((entry) => entry !== site).map((entry) => ruleOf(entry)),
          url,
        )
      : 0;
  };
  const entries = [...policy.allow, ...policy.read, ...policy.private, ...policy.public];
  const isCovered = (found: string): boolean =>
    !entries.includes(found) &&
    fitOf(
      entries.filter((entry) => !entry.includes("*")),
      found,
    ) > 0;
  const otherwise = (site: string): string => {
    const [isPrivate = 0, isPublic = 0] = PRIVACIES.map((privacy) => fitOf(policy[privacy], site));
    if (isPrivate || isPublic) return `${isPublic > isPrivate ? "Public" : "Private"}, by a wider entry`;
    const isFound = seemPrivate.some((found) => found === site || (!site.includes("*") && fitOf([site], found) > 0));
    return isFound ? "Private, as found" : "Public, until a sign-in is found";
  };
  return [...new Set([...entries, ...seemPrivate.filter((found) => !isCovered(found))])].sort().map((site) => ({
    site,
    listed: PRIVACIES.find((privacy) => policy[privacy].includes(site)),
    otherwise: otherwise(site),
  }));
}

function siteRow({ site }: Site, feedback: Feedback): View<Site> {
  const judged = option("", "");
  const choices = [judged, option("private", "Always private"), option("public", "Always public")];
  const select = h("select", { class: "level", "aria-label": `Privacy of ${site}` }, ...choices);
  on(select, "change", () => feedback.run(() => call("setPrivacy", site, (select.value as Privacy) || null)));
  return {
    element: h("li", { "data-privacy": site }, h("span", { class: "grow" }, foreign(site)), select),
    update({ listed = "", otherwise }) {
      setText(judged, otherwise);
      select.value = listed;
    },
  };
}

export function privacyCard(): View<UiState> {
  const feedback = new Feedback("privacy-feedback");
  const rows = list<Site>(h("ul", { id: "privacy-list", class: "rows" }), {
    key: ({ site }) => site,
    row: (site) => siteRow(site, feedback),
    empty: emptyRow("No site is listed, and none was found to be private."),
  });
  const meaning = hint(
    "Once an agent has read a private site, what it writes for any other site asks you first. A site is found to be private if you are signed in to it, or if it is on a private network.",
  );
  const element = card("Private sites", meaning, rows.element, feedback.element);
  return { element, update: (state) => rows.update(sitesIn(state)) };
}
