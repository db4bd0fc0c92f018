// The policy in force. Only the extension's own pages and the user's answers change it.

import { messageOf } from "../../shared/failure";
import type { Policy } from "../../shared/ui";
import { install } from "../install";
import { record } from "../journal";
import { Queue, Signal, stateChanged } from "../signal";
import { load, save } from "../store";
import { changedPolicy, DEFAULT_POLICY, parsePolicy } from "./policy-format";
import { ruleOf, type SiteRule } from "./sites";

const KEY = "policy";

export type ListName = "allow" | "read" | "block";

export const policyChanged = new Signal();
export let policy: Policy = DEFAULT_POLICY;
export let siteRules: Record<ListName, SiteRule[]> = { allow: [], read: [], block: [] };
/** Why no policy could be loaded. The browser serves nobody until that is mended. */
export let policyProblem: string | undefined;

const changes = new Queue();

function adopt(next: Policy): void {
  policy = next;
  policyProblem = undefined;
  const rules = (list: ListName): SiteRule[] => next[list].map((entry) => ruleOf(entry, list === "block"));
  siteRules = { allow: rules("allow"), read: rules("read"), block: rules("block") };
  policyChanged.fire();
  stateChanged.fire();
}

export async function loadPolicy(): Promise<void> {
  const stored = await load<Policy>(KEY);
  const { throwaway, policy: fileText } = install() ?? {};
  try {
    if (stored) adopt(changedPolicy(DEFAULT_POLICY, stored));
    else if (throwaway && fileText) adopt(parsePolicy(fileText));
  } catch (error) {
    policyProblem = messageOf(error);
  }
}

function describeChange(before: Policy, after: Policy): string {
  const keys = Object.keys(after) as Array<keyof Policy>;
  return keys
    .flatMap((key) => {
      const [old, now] = [before[key], after[key]];
      if (!Array.isArray(old) || !Array.isArray(now)) return old === now ? [] : `${key} = ${now}`;
      const added = now.filter((entry) => !old.includes(entry)).map((entry) => `${key} + ${entry}`);
      return [...added, ...old.filter((entry) => !now.includes(entry)).map((entry) => `${key} - ${entry}`)];
    })
    .join("; ");
}

/** If `next` throws or the policy cannot be stored, the old one stays. */
export function updatePolicy(next: (current: Policy) => Policy): Promise<void> {
  return changes.run(async () => {
    const updated = next(policy);
    const detail = describeChange(policy, updated);
    await save(KEY, updated);
    adopt(updated);
    if (detail) record({ kind: "policy", agent: "user", detail, outcome: "ok" });
  });
}

export function listSite(list: ListName, site: string): Promise<void> {
  return updatePolicy((current) => changedPolicy(current, { [list]: [...current[list], site] }));
}
