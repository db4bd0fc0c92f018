// The rules in force. Only the extension's own pages and the user's answers loosen them. Anyone may pause.

import { messageOf } from "../../shared/failure";
import { ruleOf } from "../../shared/sites";
import type { Policy } from "../../shared/ui";
import { install } from "../install";
import { record } from "../journal";
import { changedPolicy, DEFAULT_POLICY, describeChange, parsePolicy } from "../policy-format";
import { Queue, Signal, stateChanged } from "../signal";
import { load, save } from "../store";
import type { Rules } from "./decide";

const POLICY_KEY = "policy";
const PAUSE_KEY = "paused";

export type ListName = keyof Rules["lists"];

export const rulesChanged = new Signal();
const changes = new Queue();
let policy = DEFAULT_POLICY;
let lists: Rules["lists"] = { allow: [], read: [], block: [], private: [], public: [] };
let paused = false;
let problem: string | undefined;

export function rules(): Readonly<Rules> {
  return { policy, lists, paused, daemonPort: install()?.port ?? 0 };
}

/** Why no policy could be loaded. The browser serves nobody until that is mended. */
export function policyProblem(): string | undefined {
  return problem;
}

function announce(): void {
  rulesChanged.fire();
  stateChanged.fire();
}

function adopt(next: Policy): void {
  const rulesOf = (list: ListName) => next[list].map((entry) => ruleOf(entry, list === "block"));
  policy = next;
  problem = undefined;
  lists = {
    allow: rulesOf("allow"),
    read: rulesOf("read"),
    block: rulesOf("block"),
    private: rulesOf("private"),
    public: rulesOf("public"),
  };
  announce();
}

export async function loadRules(): Promise<void> {
  const [stored, wasPaused] = await Promise.all([load<Policy>(POLICY_KEY), load<boolean>(PAUSE_KEY)]);
  const { throwaway, policy: fileText } = install() ?? {};
  paused = wasPaused ?? false;
  try {
    if (stored) adopt(changedPolicy(DEFAULT_POLICY, stored));
    else adopt(throwaway && fileText ? parsePolicy(fileText) : DEFAULT_POLICY);
  } catch (error) {
    problem = messageOf(error);
  }
}

/** If `next` throws or the policy cannot be stored, the old one stays. */
export function updatePolicy(next: (current: Policy) => Policy): Promise<void> {
  return changes.run(async () => {
    const updated = next(policy);
    const detail = describeChange(policy, updated);
    await save(POLICY_KEY, updated);
    adopt(updated);
    if (detail) record({ kind: "policy", agent: "user", detail, outcome: "ok" });
  });
}

export async function setPaused(now: boolean, by = "user"): Promise<void> {
  if (paused === now) return;
  paused = now;
  announce();
  record({ kind: "policy", agent: by, detail: now ? "paused" : "resumed", outcome: "ok" });
  await save(PAUSE_KEY, now);
}
