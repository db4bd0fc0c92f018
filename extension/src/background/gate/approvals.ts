// Holds an action until the user has approved it.

import { Failure, ignore } from "../../shared/failure";
import type { Intent } from "../../shared/frame-calls";
import { quote, withoutClocks } from "../../shared/text";
import type { Choice, Question } from "../../shared/ui";
import { record } from "../journal";
import { stateChanged } from "../signal";
import { requireSite } from "./access";
import type { Call } from "./call";
import { mask } from "./last-filter";
import { policy } from "./policy";
import { type Channel, DENY } from "./questions";
import { recall, remember } from "./remembered";
import { type Concern, generalised } from "./risk";

export interface Proposal {
  site: string;
  /** What would be done, such as `Click button "Send"`. */
  what: string;
  facts: Question["facts"];
  /** Missing for an action that waits only under the policy "always". */
  concern?: Concern;
  /** What else must be equal for a remembered approval to apply. */
  scope?: string;
  forAgentOnly?: boolean;
  picture?: () => Promise<string>;
  onWait?: () => void;
}

const ONCE: Choice = { id: "once", label: "Allow once", tone: "primary" };
const FOR_AGENT: Choice = { id: "agent", label: "Allow for this agent", tone: "plain" };
const ALWAYS: Choice = { id: "always", label: "Always allow this", tone: "plain" };

/** Whether the page must be read to judge an action at all. */
export function mayAsk({ agent }: Call): boolean {
  return agent.run ? !agent.run.unattended : policy.ask !== "never";
}

/** An action without a concern waits only under the policy "always", and once for a whole command. */
export function needsApproval(call: Call, concern: Concern | undefined): boolean {
  return mayAsk(call) && (concern !== undefined || (policy.ask === "always" && !call.approved));
}

function channelFor(call: Call): Channel {
  return call.agent.run || (policy.approveIn === "client" && !call.canElicit) ? "browser" : policy.approveIn;
}

/** Returns whether it had to wait, in which case the page may have changed. */
export async function approve(call: Call, proposal: Proposal): Promise<boolean> {
  const { site, what, concern } = proposal;
  if (!needsApproval(call, concern)) return false;
  const key = JSON.stringify([site, what, proposal.scope]);
  const rememberable = concern?.rememberable !== false && !call.agent.run;
  if (rememberable && recall(call.agent, key)) {
    record({
      kind: "approval",
      agent: call.agent.name,
      site,
      detail: mask(what),
      channel: "remembered",
      outcome: "ok",
    });
    return false;
  }
  const lasting = rememberable ? [FOR_AGENT, ...(proposal.forAgentOnly ? [] : [ALWAYS])] : [];
  const draft = {
    kind: "action" as const,
    site,
    title: `${mask(what)}?`,
    warning: concern?.why,
    facts: proposal.facts.map(({ label, value }) => ({ label: mask(label), value: mask(value) })),
    choices: [ONCE, ...lasting, DENY],
  };
  proposal.onWait?.();
  const answer = await call.ask(draft, channelFor(call), ({ question, channel }) => {
    if (channel !== "browser") return;
    proposal.picture?.().then((picture) => {
      question.picture = picture;
      stateChanged.fire();
    }, ignore);
  });
  // The user may have blocked the site meanwhile.
  await requireSite(call, new URL(site), "act");
  if (answer.choice !== ONCE.id) {
    const described = proposal.scope ? `${mask(what)}, sent to ${proposal.scope}` : mask(what);
    await remember({ key, site, what: described }, answer.choice === FOR_AGENT.id ? call.agent : undefined);
  }
  call.approved = true;
  return true;
}

export function describeControl({ role, name }: Intent): string {
  return name ? `${role} ${quote(name)}` : `an unnamed ${role}`;
}

export function factsOf(intent: Intent, sendsValues: boolean): Question["facts"] {
  const facts = [
    { label: "Beside it", value: intent.context },
    { label: "Leads to", value: intent.href ?? "" },
    { label: "Sent to", value: (intent.submits && sendsValues && intent.form?.address) || "" },
    ...(sendsValues ? (intent.form?.values ?? []) : []),
  ];
  return facts.filter(({ value }) => value);
}

export function scopeOf(intent: Intent): string {
  return generalised(intent.href ?? intent.form?.address ?? "");
}

/** An approval is for the element and the values that the user was shown. */
export function requireUnchanged(approved: Intent | undefined, now: Intent | undefined): void {
  const digest = (intent: Intent | undefined): string =>
    JSON.stringify({ ...intent, box: 0, context: withoutClocks(intent?.context ?? "") });
  if (digest(approved) !== digest(now)) {
    throw new Failure(
      "page_changed",
      "the page changed while the user was deciding, so nothing was done. Take a snapshot and try again.",
    );
  }
}
