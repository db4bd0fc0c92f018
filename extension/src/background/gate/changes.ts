// Holds a request that may change a server, and asks about the request itself.

import { fieldsOf, type Message, SOCKET_METHOD } from "../../requests/content";
import { isSafeMethod, type Reading, readRequest, withoutIds } from "../../requests/reading";
import { factsOf, lineOf } from "../../requests/showing";
import { asFailure, type Failure } from "../../shared/failure";
import { siteOf } from "../../shared/sites";
import { hashOf } from "../../shared/text";
import type { Answer } from "../../shared/ui";
import { KIND, READS, TASK } from "../choices";
import { mask } from "../known-secrets";
import type { Ending, Outgoing } from "../platform/types";
import { lookForPassword } from "../privacy/sessions";
import { reportRefused, reportSent } from "../tabs/change-reports";
import type { Command } from "../tabs/command";
import { type Conduct, conductIn } from "../tabs/conduct";
import { habitsOf } from "../tabs/habits";
import type { HeldTab } from "../tabs/held-tab";
import { changeDenial, changeQuestion } from "../wording/changes";
import { answersIn, askerOf } from "./answers";
import { askUser, grantTask, verdictOn } from "./authorize";
import { type Change, keyOfKind, keyOfRead, type Operation, type Verdict } from "./decide";
import { dropAll, grant, scopesOf } from "./grants";
import { pictureAfter } from "./pictures";
import { changesAskedOn } from "./questions";

/** The newest of equal requests that wait. The earlier ones are the page's earlier tries. */
const newest = new Map<string, HeldChange>();

class HeldChange {
  readonly #conduct: Conduct;
  readonly #page: URL;
  readonly #line: string;
  /** Equal for two tries at changing the same thing. */
  readonly #target: string;
  /** Equal for two requests with the same content. */
  readonly #digest: string;
  /** What is known of it as it leaves the page. That does not change while it waits. */
  readonly #origin: Pick<Change, "cause" | "habit" | "holdsTypedText" | "leadsTo" | "deed">;
  readonly #deed: Conduct["deed"];
  /** The call that set it going. */
  readonly #call: Command | undefined;
  readonly #commits: number;

  constructor(
    private readonly tab: HeldTab,
    private readonly request: Outgoing,
    private readonly message: Message,
    private readonly reading: Reading,
  ) {
    const conduct = conductIn(tab);
    const { method, url } = message;
    const fields = fieldsOf(reading.content);
    const isNavigation = request.kind === "page" && isSafeMethod(method);
    this.#conduct = conduct;
    this.#deed = conduct.deed;
    this.#call = conduct.lastCall;
    this.#commits = tab.navigation.progress.commits;
    this.#page = (isNavigation ? url : URL.parse(request.from)) ?? tab.frames.get(0)?.url ?? url;
    this.#line = mask(lineOf(message, reading, this.#page));
    this.#target = `${method} ${url.origin}${url.pathname} ${reading.operation}`;
    this.#digest = JSON.stringify([tab.id, method, url.href, fields.size > 0 ? [...fields] : message.body]);
    // A page that the agent asked for is its doing, even before any input.
    const isLoading = !tab.marks.touched && !isNavigation;
    this.#origin = {
      cause: conduct.isUsers ? "user" : isLoading ? "loading" : "agent",
      habit: habitsOf(this.#page).recall(reading.shape, hashOf(this.#digest)),
      holdsTypedText: conduct.holdsTypedText([...fields.values(), ...url.searchParams.values()]),
      leadsTo: request.kind === "page" ? url : undefined,
      deed: this.#deed && { key: this.#deed.key, gravity: this.#deed.gravity, isWatched: conduct.isDeedWatched },
    };
  }

  async mayGo(): Promise<boolean> {
    const verdict = this.#verdict();
    if (this.request.hasGone && (verdict.is !== "allow" || verdict.isChange)) return this.#send();
    // Sent ahead of one that waits, it could alter what the user is approving, such as a draft's recipient.
    const mustWait = verdict.is === "allow" && verdict.isChange && changesAskedOn(this.tab.agent, siteOf(this.#page));
    if (verdict.is !== "ask" && !mustWait) return this.#carryOut(verdict);
    this.request.onWait?.();
    // Two equal keystrokes on a socket are both meant.
    if (this.message.method !== SOCKET_METHOD) newest.set(this.#digest, this);
    return this.tab.holds.judging(async () => {
      const refusal = (error: unknown): Verdict => ({ is: "refuse", failure: asFailure(error) });
      const answered = await answersIn(this.tab)
        .queue.run(() => this.#askInTurn())
        .catch(refusal);
      if ((newest.get(this.#digest) ?? this) !== this && answered.is === "allow") {
        this.tab.note(`The page tried ${this.#line} again while the user decided. Only the last try was sent.`);
        return false;
      }
      if (newest.get(this.#digest) === this) newest.delete(this.#digest);
      return this.#carryOut(answered);
    });
  }

  #carryOut(verdict: Verdict): boolean {
    if (verdict.is === "refuse") this.#reportRefusal(verdict.failure);
    if (verdict.is !== "allow") return false;
    if (verdict.isChange) return this.#send(verdict.remembered);
    if (this.#origin.cause === "loading") habitsOf(this.#page).learn(this.reading.shape, hashOf(this.#digest));
    return true;
  }

  #operation(): Operation {
    const answers = answersIn(this.tab);
    const denial = scopesOf(this.tab.agent).find((scope) => scope.kind === "denial" && scope.target === this.#target);
    const isAnotherWay =
      denial?.kind === "denial" && denial.digest === hashOf(this.#digest) && denial.key !== this.#deed?.key;
    const isRetry = answers.justDenied.has(this.#target) || isAnotherWay;
    const { shape, nature, gravity, soundsGrave } = this.reading;
    const change: Change = {
      ...this.#origin,
      ...{ shape, nature, gravity, soundsGrave, method: this.message.method },
      denied: denial && !this.#conduct.isByHand ? (isRetry ? "now" : "before") : undefined,
      cover: answers.coverOf(this.#call),
      isOwed: answers.owed.has(this.#digest),
    };
    return { to: "change", page: this.#page, change };
  }

  #verdict(): Verdict {
    return verdictOn(askerOf(this.tab, this.request), this.#operation());
  }

  async #askInTurn(): Promise<Verdict> {
    for (;;) {
      const verdict = this.#verdict();
      const earlier = verdict.is === "allow" && changesAskedOn(this.tab.agent, siteOf(this.#page));
      if (earlier) {
        await this.tab.holds.hold({ reason: "this waits for the user's answer about an earlier change." }, earlier);
        continue;
      }
      if (verdict.is !== "ask" || verdict.about !== "change") return verdict;
      const answer = await this.#ask(verdict).catch(async (error) => {
        if (["denied", "expired"].includes(asFailure(error).code)) await this.#keepDenial();
        throw error;
      });
      if (answer) return this.#keepApproval(answer, verdict);
    }
  }

  async #ask({ channel, gravity, offers }: Extract<Verdict, { about: "change" }>): Promise<Answer | undefined> {
    const { tab, message, reading } = this;
    const asker = askerOf(this.tab, this.request);
    const facts = factsOf(message, reading, await tab.loadedFrom(message.url));
    const draft = changeQuestion(siteOf(this.#page), this.#line, facts, this.#deed, gravity, offers);
    const how = {
      channel,
      picture: () => pictureAfter(tab, this.#deed?.control),
      logged: `${draft.title} ${this.#line}`,
      isMoot: () => verdictOn(asker, this.#operation()).is !== "ask",
    };
    return askUser(asker, draft, how, (answer) => changeDenial(this.#line, answer));
  }

  #keepDenial(): Promise<void> {
    const { url } = this.message;
    const what = { target: this.#target, url: url.origin + url.pathname, digest: hashOf(this.#digest) };
    const scope = { kind: "denial", ...what, key: this.#deed?.key } as const;
    answersIn(this.tab).justDenied.add(this.#target);
    this.tab.mark({ holdsDenied: true });
    return grant({ holder: this.tab.agent.key, scope, site: siteOf(this.#page), what: `Denied: ${this.#line}` });
  }

  async #keepApproval({ choice }: Answer, { gravity }: Extract<Verdict, { about: "change" }>): Promise<Verdict> {
    const site = siteOf(this.#page);
    const { shape } = this.reading;
    dropAll(
      ({ holder, scope }) => holder === this.tab.agent.key && scope.kind === "denial" && scope.target === this.#target,
    );
    if (choice === READS.id) {
      await grant({
        scope: { kind: "action", key: keyOfRead(site, shape) },
        site,
        what: `Only reads: ${withoutIds(this.#line)}`,
      });
      return { is: "allow" };
    }
    answersIn(this.tab).onApproval(gravity ?? "ordinary", this.#call);
    if (choice === TASK.id) await grantTask(this.tab.agent, site);
    if (choice === KIND.id)
      await grant({
        scope: { kind: "action", key: keyOfKind(site, shape, gravity) },
        site,
        what: `Send ${withoutIds(this.#line)}`,
      });
    return { is: "allow", isChange: true };
  }

  #send(remembered = false): boolean {
    const { owed } = answersIn(this.tab);
    // A browser does not always tell that a request went with the page which a later call has left.
    const isLeft = this.#commits !== this.tab.navigation.progress.commits && this.#call !== this.#conduct.lastCall;
    const ending = isLeft ? Promise.resolve<Ending>({ wasGivenUp: true }) : this.request.ending();
    owed.delete(this.#digest);
    this.#conduct.onChange();
    reportSent(this.tab, siteOf(this.#page), this.#line, ending, remembered);
    void ending.then(({ wasGivenUp }) => wasGivenUp && owed.add(this.#digest));
    return !isLeft;
  }

  #reportRefusal(failure: Failure): void {
    // The action itself fails, unless it did its own job, as typing a draft or loading a page does.
    const isAside = this.#origin.cause === "loading" || (failure.code === "draft" && this.#deed?.typed !== undefined);
    reportRefused(this.tab, siteOf(this.#page), this.#line, failure, this.request.kind === "page", isAside);
  }
}

/** For a request that the site rules let go. */
export function mayChange(tab: HeldTab, request: Outgoing): Promise<boolean> | boolean {
  const message = { ...request, url: new URL(request.url), body: request.body() };
  const reading = readRequest(message);
  void lookForPassword(message.url, URL.parse(request.from), reading.content);
  if (reading.nature === "read" && !reading.soundsGrave) return true;
  if (reading.nature !== "opaque") return new HeldChange(tab, request, message, reading).mayGo();
  tab.mark({ sendsUnseen: true });
  return !conductIn(tab).flags.draft || !tab.marks.touched || conductIn(tab).isUsers;
}
