// Changes to the lists of sites that leave each site in one list, and say what they did. Pure.

import { Failure } from "../shared/failure";
import { bestFit, normalizeEntry, ruleOf } from "../shared/sites";
import { type Policy, PRIVACIES, type Privacy, SITE_LEVELS, type SiteLevel } from "../shared/ui";
import { changedPolicy } from "./policy-format";

const NAMES: Record<SiteLevel, string> = { allow: "Allowed", read: "Read only", block: "Blocked" };

/** Whether the entry names all that the other does, as a host does its origins. */
function includes(entry: string, other: string): boolean {
  const [wide, narrow] = [ruleOf(entry), ruleOf(other)];
  const fits = (part: "scheme" | "port"): boolean => !wide[part] || wide[part] === narrow[part];
  return wide.host === narrow.host && wide.subdomains === narrow.subdomains && fits("scheme") && fits("port");
}

function moved<List extends SiteLevel | Privacy>(
  policy: Policy,
  entries: string[],
  among: readonly List[],
  goal: List | undefined,
): Policy {
  const isReplaced = (old: string): boolean => entries.some((entry) => (goal ? includes(entry, old) : entry === old));
  const kept = (list: List): string[] => policy[list].filter((old) => !isReplaced(old));
  const lists = among.map((list) => [list, list === goal ? [...kept(list), ...entries] : kept(list)]);
  return changedPolicy(policy, Object.fromEntries(lists));
}

export function withLevel(policy: Policy, entries: string[], level: SiteLevel | undefined): Policy {
  return moved(policy, entries, SITE_LEVELS, level);
}

export function withPrivacy(policy: Policy, entries: string[], privacy: Privacy | undefined): Policy {
  return moved(policy, entries, PRIVACIES, privacy);
}

/** An answer never widens a list that already names the site. */
export function withAnswer(policy: Policy, site: string, level: SiteLevel): Policy {
  const isListed = SITE_LEVELS.slice(SITE_LEVELS.indexOf(level)).some((list) => policy[list].includes(site));
  return isListed ? policy : withLevel(policy, [site], level);
}

/** Words with spaces between them are a list of sites only if each looks like one. */
function wordsOf(typed: string): string[] {
  return typed.split(/[\n,;]/).flatMap((item) => {
    const words = item.split(/\s+/).filter(Boolean);
    if (words.length < 2 || words.every((word) => /[.:*]|^localhost$/i.test(word))) return words;
    throw new Failure(
      "bad_policy",
      `${JSON.stringify(item.trim())} is no site. Write its address, such as bank.example.`,
    );
  });
}

/** Returns the new policy, and sentences on whatever is not simply as it was typed. */
export function withTypedSites(policy: Policy, typed: string, level: SiteLevel): [Policy, string[]] {
  const words = wordsOf(typed);
  const next = withLevel(policy, changedPolicy(policy, { [level]: words })[level], level);
  const remarks = words.flatMap((word) => {
    const entry = normalizeEntry(word) ?? "";
    const before = SITE_LEVELS.find((list) => list !== level && policy[list].some((old) => includes(entry, old)));
    const url = URL.parse(entry.includes("://") ? entry : `https://${entry}`);
    const blockedBy = level !== "block" && url && next.block.find((other) => bestFit([ruleOf(other, true)], url) > 0);
    return [
      /[^/]\/[^/*]/.test(word.replace(/^.*?:\/\//, "")) &&
        `An entry covers a whole site, so ${word} stands as ${entry}.`,
      before && `${entry} has moved from ${NAMES[before]} to ${NAMES[level]}.`,
      blockedBy && `${entry} stays blocked, by the entry ${blockedBy}.`,
    ];
  });
  return [next, remarks.filter((remark) => typeof remark === "string")];
}
