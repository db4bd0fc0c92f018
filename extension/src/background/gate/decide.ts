// Start reading here. Every decision of the gate is this one function of what the user has decided and what an
// agent is about to do. It is pure: it knows no browser, no clock and no stored state.

import type { Code, Hold } from "../../protocol.gen";
import { SOCKET_METHOD } from "../../requests/content";
import { isSafeMethod, type Reading } from "../../requests/reading";
import { Failure } from "../../shared/failure";
import { bestFit, isLoopback, isStore, isWeb, ruleOf, type SiteRule, siteOf } from "../../shared/sites";
import type { Policy, Privacy, SiteLevel } from "../../shared/ui";
import { type Risk, worstOf } from "../../words/risky";

/** "pass" is to load a page without reading it, as on the way through a single sign-on. */
export type Level = "pass" | "read" | "act";
export type Switch = { [Key in keyof Policy]: Policy[Key] extends boolean ? Key : never }[keyof Policy];
export type Gravity = Risk | "ordinary";
export type Channel = NonNullable<Hold["channel"]>;

/** What holds for every agent. */
export interface Rules {
  policy: Policy;
  lists: Record<SiteLevel | Privacy, SiteRule[]>;
  paused: boolean;
  daemonPort: number;
}

export interface RunScope {
  kind: "run";
  origins: string[];
  /** A throwaway profile under the policy "never" waits for nobody. */
  unattended: boolean;
  actionsLeft: number;
  /** The record that the user let leave the browser as the model's key, until the run stops. */
  modelKey?: { label: string; origin: string };
}

/** What one grant covers. */
export type Scope =
  | { kind: "site"; site: string; level: Level }
  | { kind: "loan"; site: string; tab: number }
  | { kind: "action"; key: string }
  | { kind: "carry"; key: string }
  /** The ordinary changes of one task. */
  | { kind: "task"; site: string }
  /** A change that the user denied. It narrows, so that no habit and no other grant lets a later try through. */
  | { kind: "denial"; target: string; url: string; digest: string; key?: string }
  | RunScope;

/** What holds for one agent: its grants, and what its own flags add. */
export interface Standing {
  scopes: readonly Scope[];
  readOnly?: boolean;
  draft?: boolean;
  canElicit?: boolean;
  isBetweenCalls?: boolean;
}

export interface Concern {
  why: string;
  /** Payments, deletions and whatever cannot be told apart next time are asked about every time. */
  rememberable: boolean;
  /** The gravest request that an approval of the action covers. */
  gravity?: Risk;
  /** It stands in for an ordinary change that cannot be held, so a task's grant covers it. */
  isOrdinary?: boolean;
}

/** A request that may change a server, with all that is known of how it came about. */
export interface Change extends Pick<Reading, "shape" | "nature" | "gravity" | "soundsGrave"> {
  method: string;
  /** "loading" is before any input to its document. */
  cause: "user" | "loading" | "agent";
  /** Whether the site's pages sent this, or its like, while they loaded. */
  habit?: "same" | "alike";
  holdsTypedText?: boolean;
  /** Where the tab goes with it, if it is a form that loads a page. */
  leadsTo?: URL;
  /** The agent's last input. It is watched while its call waits for the effect. */
  deed?: { key?: string; gravity?: Risk; isWatched: boolean };
  /** The gravest that the user has approved for that input. */
  cover?: Gravity;
  /** The user approved this very request, and its page had given it up. */
  isOwed?: boolean;
  /** "now" is a mere retry, and "before" a new attempt. */
  denied?: "now" | "before";
}

export interface Action {
  /** Equal for two actions exactly when one remembered approval covers both. */
  key: string;
  /** Missing for an action that waits only under the policy "always". */
  concern?: Concern;
}

/** Something private that an agent has read. All sites of one registrable domain are one. */
export interface Source {
  /** Or words such as "your history". */
  site: string;
  domain: string;
}

export type Operation =
  | { to: "run a command"; needs?: Switch }
  | { to: "read"; url: URL }
  /** To see that the user has something of a site, such as an entry in their history. */
  | { to: "know of"; url: URL }
  | { to: "load a page"; url: URL; method: string; from?: URL }
  /** Any other request of a page. */
  | { to: "request"; url: URL; method: string; from?: URL }
  /** To give a page input, or to use its site's stored data. Without an action, only the site is judged. */
  | { to: "act"; url: URL; action?: Action }
  /** To have the user asked for acting where the agent may only read. */
  | { to: "ask to act"; url: URL }
  | { to: "change"; page: URL; change: Change }
  /** To bring what the agent composed to a domain, by a way that its site must allow too. */
  | { to: "carry"; way: Operation; domain: string; sources: Source[] }
  | { to: "use the vault" };

export type Verdict =
  | { is: "allow"; remembered?: boolean; isChange?: boolean; from?: Source[] }
  | { is: "ask"; about: "site"; url: URL; need: Level }
  | { is: "ask"; about: "action"; channel: Channel; rememberable: boolean }
  | { is: "ask"; about: "change"; channel: Channel; gravity?: Risk; offers: Record<"task" | "kind" | "reads", boolean> }
  | { is: "ask"; about: "carry"; channel: Channel; from: Source[]; isNewSite: boolean }
  | { is: "refuse"; failure: Failure; from?: Source[] };

export type Access = Level | "unlisted" | "blocked" | "unreachable";

const ALLOW: Verdict = { is: "allow" };
const LEVELS: Access[] = ["pass", "read", "act"];

function refuse(code: Code, message: string): Extract<Verdict, { is: "refuse" }> {
  return { is: "refuse", failure: new Failure(code, message) };
}

export function runOf({ scopes }: Standing): RunScope | undefined {
  return scopes.find((scope) => scope.kind === "run");
}

function isDaemon({ daemonPort }: Rules, url: URL): boolean {
  return isLoopback(url) && Number(url.port) === daemonPort;
}

export function accessTo(rules: Rules, standing: Standing, url: URL): Access {
  const { policy, lists } = rules;
  const run = runOf(standing);
  if (url.protocol === "file:") return policy.files && !url.host && !run ? "act" : "unreachable";
  if (!isWeb(url) || isDaemon(rules, url) || isStore(url)) return "unreachable";
  if (bestFit(lists.block, url) > 0) return "blocked";
  if (run) return run.origins.includes(siteOf(url)) ? "act" : "unlisted";
  const covering = standing.scopes.filter(
    (scope) => (scope.kind === "site" || scope.kind === "loan") && bestFit([ruleOf(scope.site)], url) > 0,
  );
  const levels = covering.map((scope) => (scope.kind === "site" ? scope.level : scope.kind));
  // An answer about this very agent goes before the lists, and the narrower of two such answers holds.
  if (levels.includes("read")) return "read";
  if (levels.includes("act")) return "act";
  const [allow, read] = [bestFit(lists.allow, url), bestFit(lists.read, url)];
  if (allow > read) return "act";
  if (read > 0) return "read";
  if (levels.includes("loan")) return "act";
  return levels.includes("pass") ? "pass" : "unlisted";
}

function switchOff(name: Switch): Verdict {
  return refuse(
    "switch_off",
    `this needs the switch "${name}", which the user would have to turn on in the dashboard.`,
  );
}

function blocked(url: URL): Verdict {
  return refuse("site_blocked", `the user has blocked ${siteOf(url)}. Do not try to reach it another way.`);
}

function readOnlySite(url: URL): Verdict {
  return refuse(
    "site_read_only",
    `the user lets agents read ${siteOf(url)} but not act on it. To follow a link, take a snapshot with urls and navigate. To ask them for acting, call browser_ask_user with act.`,
  );
}

function decideSite(rules: Rules, standing: Standing, url: URL, need: Level): Verdict {
  const access = accessTo(rules, standing, url);
  if (LEVELS.indexOf(access) >= LEVELS.indexOf(need)) return ALLOW;
  if (access === "blocked") return blocked(url);
  if (access === "unreachable" && url.protocol === "file:") return switchOff("files");
  if (access === "unreachable") {
    return refuse(
      "unreachable",
      "agents can reach web pages only: no browser or extension page, add-on store, javascript: or data: address, nor the daemon.",
    );
  }
  if (runOf(standing))
    return refuse("run_refused", `${siteOf(url)} is not among the origins that the user approved for this run.`);
  if (access === "read") return readOnlySite(url);
  if (rules.policy.ask === "never") {
    const message = `${siteOf(url)} is not in the policy's allow or read list. The user would have to add it.`;
    return refuse("site_not_allowed", message);
  }
  return { is: "ask", about: "site", url, need };
}

/** A site that is only to be read takes no data from elsewhere. Its own pages may post their own queries. */
function postsToReadSite(rules: Rules, standing: Standing, url: URL, method: string, from?: URL): boolean {
  if (isSafeMethod(method) || method === SOCKET_METHOD || accessTo(rules, standing, url) !== "read") return false;
  return !from || accessTo(rules, standing, from) !== "read";
}

/** Whether any action of this agent can wait, so that the page must be read to judge one. */
export function mayAsk({ policy }: Rules, standing: Standing): boolean {
  const run = runOf(standing);
  return run ? !run.unattended : policy.ask !== "never";
}

function channelFor({ policy }: Rules, standing: Standing): Channel {
  const lacksClient = standing.isBetweenCalls || (policy.approveIn === "client" && !standing.canElicit);
  return runOf(standing) || lacksClient ? "browser" : policy.approveIn;
}

/** A run goes by nothing that the user told other agents. */
function remembers(standing: Standing, key: string | undefined): boolean {
  return !runOf(standing) && standing.scopes.some((scope) => scope.kind === "action" && scope.key === key);
}

function hasTask({ policy }: Rules, { scopes }: Standing, url: URL): boolean {
  return policy.ask !== "always" && scopes.some((scope) => scope.kind === "task" && scope.site === siteOf(url));
}

const DRAFT = "this agent was started with --draft, so it may click and type, but change nothing.";
const READ_ONLY = "that may change something, and this agent was started with --read-only.";

function decideAction(rules: Rules, standing: Standing, url: URL, { key, concern }: Action): Verdict {
  if (standing.draft && (concern?.isOrdinary || concern?.gravity))
    return refuse("draft", `${DRAFT} What that would send could not be stopped, so nothing was done.`);
  if (!mayAsk(rules, standing) || (!concern && rules.policy.ask !== "always")) return ALLOW;
  if (concern?.isOrdinary && hasTask(rules, standing, url)) return ALLOW;
  const rememberable = concern?.rememberable !== false && !runOf(standing);
  if (rememberable && remembers(standing, key)) return { is: "allow", remembered: true };
  return { is: "ask", about: "action", channel: channelFor(rules, standing), rememberable };
}

export function keyOfKind(site: string, shape: string, gravity: Risk | undefined): string {
  return JSON.stringify({ site, shape, gravity: gravity ?? "ordinary" });
}

export function keyOfRead(site: string, shape: string): string {
  return JSON.stringify({ site, shape, reads: true });
}

function isNeverRemembered(gravity: Gravity | undefined): boolean {
  return gravity === "payment" || gravity === "deletion";
}

/** An approval never covers a graver change than was shown. */
function covers(approved: Gravity | undefined, gravity: Risk | undefined): boolean {
  if (!approved) return false;
  return !gravity || approved === gravity || (gravity === "action" && isNeverRemembered(approved));
}

/** What the user did, what only reads, and the page's own doing. */
function changesNothing(rules: Rules, standing: Standing, site: string, change: Change): boolean {
  const { nature, cause, habit, deed } = change;
  const pressed = deed?.isWatched ? deed.gravity : undefined;
  if (change.denied) return false;
  if (cause === "user") return true;
  if (
    remembers(standing, keyOfRead(site, change.shape)) &&
    (isSafeMethod(change.method) || !isNeverRemembered(pressed))
  )
    return true;
  if (nature === "read") return !change.soundsGrave || !pressed;
  if (change.gravity || change.holdsTypedText) return false;
  // The user has let the tab pass through there, and this is how a sign-on is passed on.
  if (change.leadsTo && !pressed && accessTo(rules, standing, change.leadsTo) === "pass") return true;
  // A draft must leave nothing stored, and refusing costs the user no question.
  const stores = standing.draft && change.method !== "POST" && change.method !== SOCKET_METHOD;
  return nature === "noise" || cause === "loading" || habit === "same" || (habit === "alike" && !pressed && !stores);
}

function decideChange(rules: Rules, standing: Standing, page: URL, change: Change): Verdict {
  const site = siteOf(page);
  if (changesNothing(rules, standing, site, change)) return ALLOW;
  if (standing.draft) return refuse("draft", DRAFT);
  if (standing.readOnly) return refuse("read_only", READ_ONLY);
  if (accessTo(rules, standing, page) === "read") return readOnlySite(page);
  if (!mayAsk(rules, standing)) return { is: "allow", isChange: true };
  if (rules.paused) return { is: "refuse", failure: pausedFailure() };
  if (change.denied === "now") return { is: "refuse", failure: retryDenial() };
  const gravity = worstOf(change.gravity, change.deed?.gravity);
  const rememberable = !isNeverRemembered(gravity) && !runOf(standing);
  if (!change.denied) {
    if (change.isOwed || covers(change.cover, gravity) || (!gravity && hasTask(rules, standing, page)))
      return { is: "allow", isChange: true };
    const byControl = remembers(standing, change.deed?.key) && change.deed?.isWatched;
    if (rememberable && (byControl || remembers(standing, keyOfKind(site, change.shape, gravity))))
      return { is: "allow", isChange: true, remembered: true };
  }
  const mayOnlyRead = isSafeMethod(change.method) || (!change.gravity && !isNeverRemembered(gravity));
  const offers = {
    task: !gravity && rules.policy.ask !== "always",
    kind: rememberable,
    reads: mayOnlyRead && !runOf(standing),
  };
  return { is: "ask", about: "change", channel: channelFor(rules, standing), gravity, offers };
}

/** What the user's lists say of a site. The more specific entry wins, and "private" wins a tie. */
export function privacyOf({ lists }: Rules, site: string): Privacy | undefined {
  const url = URL.parse(site);
  const [isPrivate, isPublic] = [lists.private, lists.public].map((list) => (url?.host ? bestFit(list, url) : 0));
  if (!isPrivate && !isPublic) return undefined;
  return Number(isPublic) > Number(isPrivate) ? "public" : "private";
}

/** Whether anything that this agent composes could be held or refused for what it has read. */
export function guardsPrivateText(rules: Rules, standing: Standing): boolean {
  return mayAsk(rules, standing) || rules.lists.private.length > 0;
}

/** A site's bare address is only a choice among those that the user has named one by one. */
export function isNamedExactly({ lists }: Rules, { scopes }: Standing, url: URL): boolean {
  const granted = scopes.flatMap((scope) => (scope.kind === "run" ? scope.origins : "site" in scope ? scope.site : []));
  const named = [...lists.allow, ...lists.read, ...granted.map((site) => ruleOf(site))];
  const exact = named.filter(({ subdomains, port }) => !subdomains && (port || !url.port));
  return url.href === `${url.origin}/` && bestFit(exact, url) > 0;
}

export function keyOfPair(from: string, to: string): string {
  return JSON.stringify({ from, to });
}

function decideCarry(rules: Rules, standing: Standing, carry: Extract<Operation, { to: "carry" }>): Verdict {
  const ofSite = decide(rules, standing, carry.way);
  if (ofSite.is === "refuse") return ofSite;
  const from = carry.sources.filter(
    ({ site, domain }) => domain !== carry.domain && privacyOf(rules, site) !== "public",
  );
  if (!mayAsk(rules, standing)) {
    const listed = from.filter(({ site }) => privacyOf(rules, site) === "private");
    if (!listed[0]) return ALLOW;
    const cause = `you have read ${listed[0].site}, which the policy lists as private, so no text or address of your own may go to another site.`;
    return { ...refuse("private_text", `${cause} You may click, scroll and follow links there.`), from: listed };
  }
  const isGranted = (key: string): boolean =>
    remembers(standing, key) || standing.scopes.some((scope) => scope.kind === "carry" && scope.key === key);
  const open = from.filter(({ domain }) => !isGranted(keyOfPair(domain, carry.domain)));
  if (open.length === 0) return { is: "allow", from };
  const isNewSite = ofSite.is === "ask" && ofSite.about === "site";
  const channel = isNewSite ? "browser" : channelFor(rules, standing);
  return { is: "ask", about: "carry", channel, from: open, isNewSite };
}

export function decide(rules: Rules, standing: Standing, operation: Operation): Verdict {
  switch (operation.to) {
    case "run a command":
      if (rules.paused) return { is: "refuse", failure: pausedFailure() };
      return operation.needs && !rules.policy[operation.needs] ? switchOff(operation.needs) : ALLOW;
    case "read":
      return decideSite(rules, standing, operation.url, "read");
    case "know of":
      return isDaemon(rules, operation.url) || bestFit(rules.lists.block, operation.url) > 0
        ? blocked(operation.url)
        : ALLOW;
    case "load a page":
    case "request": {
      const { url, method, from } = operation;
      if (postsToReadSite(rules, standing, url, method, from)) return readOnlySite(url);
      if (operation.to === "request") return decide(rules, standing, { to: "know of", url });
      return decideSite(rules, standing, url, "pass");
    }
    case "act": {
      if (standing.readOnly) return refuse("read_only", READ_ONLY);
      const verdict = decideSite(rules, standing, operation.url, "act");
      return verdict.is === "allow" && operation.action
        ? decideAction(rules, standing, operation.url, operation.action)
        : verdict;
    }
    case "ask to act": {
      const verdict = decide(rules, standing, { to: "act", url: operation.url });
      const mayBeAsked =
        verdict.is === "refuse" && verdict.failure.code === "site_read_only" && rules.policy.ask !== "never";
      return mayBeAsked ? { is: "ask", about: "site", url: operation.url, need: "act" } : verdict;
    }
    case "change":
      return decideChange(rules, standing, operation.page, operation.change);
    case "carry":
      return decideCarry(rules, standing, operation);
    case "use the vault":
      return runOf(standing)?.unattended
        ? ALLOW
        : { is: "ask", about: "action", channel: "browser", rememberable: false };
  }
}

export function pausedFailure(): Failure {
  return new Failure(
    "paused",
    "the user has paused all agents. Only they can resume, from the extension's toolbar button. Stop and tell them.",
  );
}

export function retryDenial(): Failure {
  return new Failure("denied", "the user has denied it. Do not try it another way.");
}
