// What an agent may do on a site, and the question that decides it where no list does.

import { scrubUrl } from "../../secrets/url";
import { Failure } from "../../shared/failure";
import { shorten } from "../../shared/text";
import type { Answer, Choice } from "../../shared/ui";
import { install } from "../install";
import type { Agent } from "../tabs/agent";
import { saveAgents } from "../tabs/registry";
import { type Call, reasonFor } from "./call";
import { listSite, policy, siteRules } from "./policy";
import { ask, DENY, denial } from "./questions";
import { bestFit, isLoopback, isStore, isWeb, ruleOf, siteOf } from "./sites";

/** "pass" is to load a page without reading it, as on the way through a single sign-on. */
export type Need = "pass" | "read" | "act";
export type Access = Need | "unlisted" | "blocked" | "unreachable";

const RANK: Access[] = ["pass", "read", "act"];

export function grants(access: Access, need: Need): boolean {
  return RANK.indexOf(access) >= RANK.indexOf(need);
}

function isOwnPort(url: URL): boolean {
  return isLoopback(url) && Number(url.port) === install()?.port;
}

export function isBlocked(url: URL): boolean {
  return isOwnPort(url) || bestFit(siteRules.block, url) > 0;
}

export function accessTo(agent: Agent, url: URL): Access {
  if (url.protocol === "file:") return policy.files && !url.host && !agent.run ? "act" : "unreachable";
  if (!isWeb(url) || isOwnPort(url) || isStore(url)) return "unreachable";
  if (isBlocked(url)) return "blocked";
  if (agent.run) return agent.run.origins.includes(siteOf(url)) ? "act" : "unlisted";
  const [allow, read] = [bestFit(siteRules.allow, url), bestFit(siteRules.read, url)];
  const own = Object.entries(agent.sites)
    .filter(([site]) => bestFit([ruleOf(site)], url) > 0)
    .map(([, access]) => access);
  if (allow > read || own.includes("act")) return "act";
  if (read > 0 || own.includes("read")) return "read";
  return own.includes("pass") ? "pass" : "unlisted";
}

export function mayRead(agent: Agent, address: string | undefined): boolean {
  const url = URL.parse(address ?? "");
  return url !== null && grants(accessTo(agent, url), "read");
}

/** The refusal of an access that falls short, or undefined where the user may be asked. */
function refusalOf(agent: Agent, access: Access, url: URL, need: Need): Failure | undefined {
  const site = siteOf(url);
  if (access === "blocked")
    return new Failure("site_blocked", `the user has blocked ${site}. Do not try to reach it another way.`);
  if (access === "unreachable" && url.protocol === "file:") {
    return new Failure(
      "switch_off",
      'file:// addresses need the switch "files", which the user would have to turn on in the dashboard.',
    );
  }
  if (access === "unreachable") {
    return new Failure(
      "unreachable",
      "agents can reach web pages only: no browser or extension page, add-on store, javascript: or data: address, nor the daemon.",
    );
  }
  if (agent.run)
    return new Failure("run_refused", `${site} is not among the origins that the user approved for this run.`);
  if (access === "read" && need === "act") {
    return new Failure(
      "site_read_only",
      `the user lets agents read ${site} but not act on it. To follow a link, take a snapshot with urls and navigate.`,
    );
  }
  if (policy.ask === "never")
    return new Failure(
      "site_not_allowed",
      `${site} is not in the policy's allow or read list. The user would have to add it.`,
    );
  return undefined;
}

const SITE_CHOICES: Choice[] = [
  { id: "act-agent", label: "Let this agent act", tone: "primary" },
  { id: "act-always", label: "Always allow acting", tone: "plain" },
  { id: "read-agent", label: "Let this agent read only", tone: "plain" },
  { id: "read-always", label: "Always allow reading only", tone: "plain" },
];
const PASS: Choice = { id: "pass", label: "Pass through unread", tone: "plain" };
const BLOCK: Choice = { id: "block", label: "Block this site", tone: "refuse" };

async function apply(agent: Agent, site: string, answer: Answer): Promise<void> {
  const [access, scope] = answer.choice.split("-");
  if (access === "deny") throw denial(answer);
  if (access === "block") return listSite("block", site);
  if (scope === "always") return listSite(access === "act" ? "allow" : "read", site);
  agent.sites[site] = access as Need;
  saveAgents();
}

export interface SiteQuestion {
  reason: string;
  /** Rejects unless the access that was needed has been granted. */
  decided: Promise<void>;
}

/** Undefined when the access is there. Throws when it cannot be had. */
export function questionFor(
  agent: Agent,
  url: URL,
  need: Need,
  signal: AbortSignal,
  how = "",
): SiteQuestion | undefined {
  const access = accessTo(agent, url);
  if (grants(access, need)) return undefined;
  const refusal = refusalOf(agent, access, url, need);
  if (refusal) throw refusal;
  const site = siteOf(url);
  let open = agent.siteQuestions.get(site);
  if (!open) {
    const draft = {
      kind: "site" as const,
      agent: agent.name,
      site,
      title: `Use ${site}?`,
      facts: [
        { label: "Address", value: shorten(scrubUrl(url.href), 400) },
        ...(how ? [{ label: "How", value: how }] : []),
      ],
      choices: [...SITE_CHOICES, ...(need === "pass" ? [PASS] : []), BLOCK, DENY],
    };
    const pending = ask(draft, agent.key, signal);
    const decided = pending.answer.then((answer) => apply(agent, site, answer));
    open = { reason: reasonFor(pending), decided: decided.finally(() => agent.siteQuestions.delete(site)) };
    agent.siteQuestions.set(site, open);
  }
  const decided = open.decided.then(() => {
    const now = accessTo(agent, url);
    if (!grants(now, need))
      throw (
        refusalOf(agent, now, url, need) ??
        new Failure("site_not_allowed", `the user let ${site} load, but not be read.`)
      );
  });
  return { reason: open.reason, decided };
}

export async function requireSite(call: Call, url: URL, need: Need): Promise<void> {
  call.site = /^(?:https?|file):$/.test(url.protocol) ? siteOf(url) : url.protocol;
  const question = questionFor(call.agent, url, need, call.signal);
  if (question) await call.hold(question.reason, question.decided);
}
