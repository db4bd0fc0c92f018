// Carries out a verdict: asks the user where `decide` says so, keeps their answer, and then decides again.

import { readableAddress } from "../../shared/addresses";
import { Failure } from "../../shared/failure";
import { siteOf } from "../../shared/sites";
import type { Answer, Question } from "../../shared/ui";
import { ALWAYS, BLOCK, DENY, FOR_AGENT, ONCE, TASK } from "../choices";
import { record } from "../journal";
import { mask } from "../known-secrets";
import { generalised } from "../senses";
import { withAnswer, withLevel } from "../site-levels";
import type { Agent } from "../tabs/agent";
import { type Draft, denial, wordOf } from "../wording/common";
import { actingQuestion, siteQuestion } from "../wording/sites";
import { type Concern, decide, type Level, type Operation, type Standing, type Verdict } from "./decide";
import { dropAll, grant, scopesOf } from "./grants";
import { rules, updatePolicy } from "./policy";
import { type Asking, ask, type Pending } from "./questions";

/** On whose behalf the gate decides: a command, or a request of an agent's page. */
export interface Asker {
  readonly agent: Agent;
  readonly flags: Omit<Standing, "scopes">;
  /** Ends its interest in an answer. */
  readonly interest: AbortSignal;
  /** Waits for the answer, and tells the agent meanwhile. */
  awaitAnswer(pending: Pending): Promise<Answer | undefined>;
}

/** An action as the user is shown it. */
export interface Proposal {
  /** What would be done, such as `Click button "Send"`. */
  what: string;
  facts?: Question["facts"];
  concern?: Concern;
  /** What of it the agent made up, and so may hold what it has read. */
  composed?: Question["facts"];
  /** Where it sends to. That must be equal too for a remembered approval to apply. */
  destination?: string;
  forAgentOnly?: boolean;
  picture?: () => Promise<string>;
  onWait?: () => void;
}

const LEVEL_NAMES: Record<Level, string> = { pass: "Pass through unread", read: "Read only", act: "Read and act" };

export function standingOf({ agent, flags }: Pick<Asker, "agent" | "flags">): Standing {
  return { ...flags, scopes: scopesOf(agent) };
}

export function verdictOn(asker: Pick<Asker, "agent" | "flags">, operation: Operation): Verdict {
  return decide(rules(), standingOf(asker), operation);
}

/** Never asks. It is for what is left out in silence, such as a log's lines from another site. */
export function may(agent: Agent, to: "read" | "know of", address: URL | string | undefined): boolean {
  const url = address instanceof URL ? address : URL.parse(address ?? "");
  return url !== null && verdictOn({ agent, flags: {} }, { to, url }).is === "allow";
}

/** Throws `denied` if the user says no. Undefined if the question became moot. */
export async function askUser(
  asker: Asker,
  draft: Draft,
  how: Omit<Asking, "agent" | "signal"> = {},
  denied = denial,
): Promise<Answer | undefined> {
  const facts = draft.facts.map(({ label, value }) => ({ label: mask(label), value: mask(value) }));
  const asking = { ...how, logged: how.logged && mask(how.logged), agent: asker.agent, signal: asker.interest };
  const answer = await asker.awaitAnswer(ask({ ...draft, title: mask(draft.title), facts }, asking));
  if (answer?.choice === DENY.id) throw denied(answer);
  return answer;
}

export async function keepSiteAnswer(agent: Agent, site: string, { choice }: Answer): Promise<void> {
  const [level, reach] = choice.split("-") as [Level | "block" | "deny", string?];
  if (level === "deny") return;
  if (level !== "block" && reach !== "always")
    return grant({ holder: agent.key, scope: { kind: "site", site, level }, site, what: LEVEL_NAMES[level] });
  const list = level === "block" ? level : level === "act" ? "allow" : "read";
  return updatePolicy((policy) => withAnswer(policy, site, list));
}

async function askForSite(asker: Asker, operation: Operation, url: URL, need: Level): Promise<void> {
  const site = siteOf(url);
  const answer = await askUser(
    asker,
    siteQuestion(url, need === "pass", operation.to === "load a page" ? operation.method : undefined),
    {
      topic: site,
      isMoot: () => !isAsking(verdictOn(asker, operation), "site"),
      apply: (given) => keepSiteAnswer(asker.agent, site, given),
    },
  );
  if (answer?.choice === BLOCK.id)
    throw new Failure("site_blocked", `the user has blocked ${site}.${wordOf(answer)} Do not try another way.`);
}

function isAsking(verdict: Verdict, about: "site" | "action"): boolean {
  return verdict.is === "ask" && verdict.about === about;
}

/** Returns the first verdict that is no question about a site. Throws a refusal. */
export async function authorize(
  asker: Asker,
  operation: Operation,
): Promise<Exclude<Verdict, { is: "refuse" } | { about: "site" }>> {
  for (;;) {
    const verdict = verdictOn(asker, operation);
    if (verdict.is === "refuse") throw verdict.failure;
    if (verdict.is === "allow" || verdict.about !== "site") return verdict;
    await askForSite(asker, operation, verdict.url, verdict.need);
  }
}

/** For a site that the agent may only read. */
export async function askToAct(asker: Asker, url: URL, reason: string): Promise<void> {
  const site = siteOf(url);
  const operation: Operation = { to: "ask to act", url };
  const verdict = verdictOn(asker, operation);
  if (verdict.is === "refuse") throw verdict.failure;
  if (verdict.is === "allow") return;
  const apply = async (answer: Answer): Promise<void> => {
    if (answer.choice !== "act-always") return keepSiteAnswer(asker.agent, site, answer);
    await updatePolicy((policy) => (may(asker.agent, "know of", url) ? withLevel(policy, [site], "allow") : policy));
    dropAll((old) => old.holder === asker.agent.key && old.scope.kind === "site" && old.site === site);
  };
  await askUser(asker, actingQuestion(site, reason), {
    topic: `acting on ${site}`,
    apply,
    isMoot: () => verdictOn(asker, operation).is !== "ask",
  });
  await authorize(asker, { to: "act", url });
}

export function grantTask({ key: holder }: Agent, site: string): Promise<void> {
  return grant({ holder, scope: { kind: "task", site }, site, what: "Make ordinary changes" });
}

export function keyOf(url: URL, { what, destination }: Proposal): string {
  return JSON.stringify([siteOf(url), what, destination]);
}

/** Returns whether the user was asked, in which case the page may have changed. */
export async function approve(asker: Asker, url: URL, proposal: Proposal): Promise<boolean> {
  const { what, concern, facts = [] } = proposal;
  const site = siteOf(url);
  // A control that sends nowhere by itself is another control on each page.
  const destination = proposal.destination === "" ? generalised(url.href) : proposal.destination;
  const key = keyOf(url, { what, destination });
  const operation: Operation = { to: "act", url, action: { key, concern } };
  for (let waited = false; ; waited = true) {
    const verdict = await authorize(asker, operation);
    if (verdict.is === "allow") {
      const entry = { agent: asker.agent.name, site, detail: mask(what), channel: "remembered" };
      if (verdict.remembered) record({ ...entry, kind: "approval", outcome: "ok" });
      return waited;
    }
    const mayRemember = verdict.about === "action" && verdict.rememberable;
    const remembering = !mayRemember ? [] : proposal.forAgentOnly ? [FOR_AGENT] : [FOR_AGENT, ALWAYS];
    const choices = [ONCE, ...(concern?.isOrdinary ? [TASK] : remembering), DENY];
    const draft: Draft = { kind: "action", site, title: `${what}?`, warning: concern?.why, facts, choices };
    const isMoot = (): boolean => !isAsking(verdictOn(asker, operation), "action");
    proposal.onWait?.();
    const answer = await askUser(asker, draft, { channel: verdict.channel, picture: proposal.picture, isMoot });
    if (!answer) continue;
    // The user may have blocked the site meanwhile.
    await authorize(asker, { to: "act", url });
    if (answer.choice === ONCE.id) return true;
    if (concern?.isOrdinary) return grantTask(asker.agent, site).then(() => true);
    const holder = answer.choice === FOR_AGENT.id ? asker.agent.key : undefined;
    const described = destination ? `${mask(what)}, at ${readableAddress(destination)}` : mask(what);
    await grant({ holder, scope: { kind: "action", key }, site, what: described });
    return true;
  }
}
