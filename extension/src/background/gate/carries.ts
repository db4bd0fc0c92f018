// Once an agent has read something private, whatever it composes for another site is a carry, and waits.

import { isSafeMethod } from "../../requests/reading";
import { asFailure } from "../../shared/failure";
import { siteOf } from "../../shared/sites";
import type { Answer } from "../../shared/ui";
import { FOR_PAIR, NOT_PRIVATE, PAIR_ALWAYS } from "../choices";
import { record } from "../journal";
import type { Outgoing } from "../platform/types";
import { domainOf } from "../privacy/domains";
import { exposureOf } from "../privacy/exposure";
import { withPrivacy } from "../site-levels";
import { reportRefused } from "../tabs/change-reports";
import { conductIn } from "../tabs/conduct";
import type { HeldTab } from "../tabs/held-tab";
import { type Carried, carriedByPage, carryQuestion, namesOf } from "../wording/carries";
import { changeDenial } from "../wording/changes";
import type { denial } from "../wording/common";
import { answersIn, askerOf } from "./answers";
import { type Asker, askUser, keepSiteAnswer, type Proposal, standingOf, verdictOn } from "./authorize";
import { keyOfPair, type Operation, retryDenial, runOf, type Source } from "./decide";
import { grant } from "./grants";
import { updatePolicy } from "./policy";
import { sourcesOf } from "./private-notes";

async function keep({ agent }: Asker, from: Source[], to: Source, { choice }: Answer): Promise<void> {
  const sites = from.map(({ site }) => site);
  if (choice === NOT_PRIVATE.id) return updatePolicy((policy) => withPrivacy(policy, sites, "public"));
  for (const source of from) {
    const key = keyOfPair(source.domain, to.domain);
    const pair = { site: to.site, what: `Take text from ${namesOf([source])}` };
    if (choice === FOR_PAIR.id) await grant({ ...pair, holder: agent.key, scope: { kind: "carry", key } });
    if (choice === PAIR_ALWAYS.id) await grant({ ...pair, scope: { kind: "action", key } });
  }
}

/**
 * `way` is what the site itself must allow. If that is still open, the one question settles both. Returns whether
 * the user was asked, and throws a refusal.
 */
export async function passCarry(
  asker: Asker,
  way: Operation & { url: URL },
  describe: () => Carried | Promise<Carried>,
  { picture, onWait, denied }: Pick<Proposal, "picture" | "onWait"> & { denied?: typeof denial } = {},
): Promise<boolean> {
  const { agent } = asker;
  if (sourcesOf(agent).length === 0) return false;
  const to = { site: siteOf(way.url), domain: await domainOf(way.url) };
  const judge = () => verdictOn(asker, { to: "carry", way, domain: to.domain, sources: sourcesOf(agent) });
  const log = (from: Source[], outcome: string): void =>
    record({
      kind: "carry",
      tool: "carry",
      agent: agent.name,
      site: to.site,
      detail: `from ${namesOf(from)}`,
      outcome,
    });
  for (;;) {
    const verdict = judge();
    if (verdict.is !== "ask" && verdict.from?.length)
      log(verdict.from, verdict.is === "allow" ? "ok" : verdict.failure.code);
    if (verdict.is === "refuse") throw verdict.failure;
    if (verdict.is === "allow" || verdict.about !== "carry") return false;
    const { from, channel, isNewSite } = verdict;
    const offers = { isNewSite, mayLast: !runOf(standingOf(asker)) };
    const draft = carryQuestion(from, to.site, await describe(), exposureOf(agent).excerpts, offers);
    onWait?.();
    const answer = await askUser(asker, draft, { channel, picture, isMoot: () => judge().is !== "ask" }, denied).catch(
      (error) => {
        log(from, asFailure(error).code);
        throw error;
      },
    );
    if (!answer) continue;
    log(from, "ok");
    await keep(asker, from, to, answer);
    if (isNewSite) await keepSiteAnswer(agent, to.site, { ...answer, choice: "act-agent" });
    return true;
  }
}

/** A page can make a request out of what the agent wrote there, as with a link, a form, a redirect or a comment. */
export async function mayCarry(tab: HeldTab, request: Outgoing, way: Operation & { url: URL }): Promise<boolean> {
  const exposure = exposureOf(tab.agent);
  const [{ deed, lastCall, isUsers }, answers] = [conductIn(tab), answersIn(tab)];
  if (!exposure.hasWritten || request.hasGone || isUsers) return true;
  const body = isSafeMethod(request.method) ? undefined : (request.body() ?? "");
  const line = `${request.method} ${siteOf(way.url)}`;
  const pass = async (url: URL): Promise<void> => {
    if (answers.justDenied.has(siteOf(url))) throw retryDenial();
    const describe = (): Carried => carriedByPage(url, way.url, body, deed);
    const how = { onWait: request.onWait, denied: (answer: Answer | undefined) => changeDenial(line, answer) };
    // An address that is only stored is not loaded, so its site's rules do not matter.
    const goal: typeof way = url === way.url ? way : { to: "run a command", url };
    const wasAsked = await passCarry(askerOf(tab, request), goal, describe, how).catch((error) => {
      if (asFailure(error).code === "denied") answers.justDenied.add(siteOf(url));
      throw error;
    });
    if (wasAsked) answers.onApproval(deed?.gravity ?? "ordinary", lastCall);
    if (url !== way.url || body === undefined) exposure.addresses.add(url.href, true);
  };
  try {
    for (const url of await exposure.goalsOf(tab, URL.parse(request.from), { url: way.url, body, kind: request.kind }))
      await tab.holds.judging(() => answers.queue.run(() => pass(url)));
    return true;
  } catch (error) {
    reportRefused(tab, siteOf(way.url), line, asFailure(error), request.kind === "page", request.kind === "resource");
    return false;
  }
}
