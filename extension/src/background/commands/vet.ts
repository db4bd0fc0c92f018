// Puts one step of an action before the gate's approvals.

import type { Intent } from "../../shared/frame-calls";
import { approve, describeControl, factsOf, type Proposal, requireUnchanged, scopeOf } from "../gate/approvals";
import type { Concern } from "../gate/risk";
import type { Input } from "./input";
import { pictureOf } from "./screenshot";

export interface Vetting {
  /** The words before the control, such as "Click". */
  verb: string;
  concern?: (intent: Intent) => Concern | undefined;
  facts?: (intent: Intent) => Proposal["facts"];
  /** It may send the control's form, so the user is shown the values. */
  sends?: boolean;
}

/** Looks at the page, waits for approval if that is needed, and then looks again to see that nothing changed. */
export async function vetted<T extends { intent?: Intent }>(
  input: Input,
  vetting: Vetting,
  look: () => Promise<T>,
): Promise<T> {
  const { visit, remote, watch } = input;
  const seen = await look();
  const { intent } = seen;
  if (!intent) return seen;
  const waited = await approve(visit.call, {
    site: remote.site,
    what: `${vetting.verb} ${describeControl(intent)}`,
    facts: [...(vetting.facts?.(intent) ?? []), ...factsOf(intent, vetting.sends ?? false)],
    concern: vetting.concern?.(intent),
    scope: scopeOf(intent),
    picture: () => pictureOf(visit, remote.frame, intent.box),
    // While the user decides, the page is theirs to look at and to touch.
    onWait: () => void watch.stop(),
  });
  if (!waited) return seen;
  await visit.awaitUser();
  await visit.enter(remote.frame, "act");
  watch.include(remote);
  const again = await look();
  requireUnchanged(intent, again.intent);
  return again;
}
