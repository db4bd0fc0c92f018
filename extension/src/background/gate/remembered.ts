// Approvals that the user gave for more than once.

import { randomId } from "../../shared/text";
import type { RememberedApproval } from "../../shared/ui";
import { record } from "../journal";
import { stateChanged } from "../signal";
import { load, save } from "../store";
import type { Agent } from "../tabs/agent";
import { allAgents, saveAgents } from "../tabs/registry";

export interface Memory extends RememberedApproval {
  /** Equal for two actions exactly when one approval covers both. */
  key: string;
}

const KEY = "approvals";

let always: Memory[] = [];

export async function loadRemembered(): Promise<void> {
  always = (await load<{ version: 1; approvals: Memory[] }>(KEY))?.approvals ?? [];
}

async function store(approvals: Memory[]): Promise<void> {
  always = approvals;
  stateChanged.fire();
  await save(KEY, { version: 1, approvals });
}

export function allRemembered(): Memory[] {
  return [...always, ...allAgents().flatMap((agent) => agent.approvals)];
}

export function recall(agent: Agent, key: string): Memory | undefined {
  return [...always, ...agent.approvals].find((memory) => memory.key === key);
}

export async function remember(memory: Omit<Memory, "id">, agent?: Agent): Promise<void> {
  if (!agent) return store([...always, { ...memory, id: randomId() }]);
  agent.approvals.push({ ...memory, id: randomId(), agent: agent.name });
  saveAgents();
}

export async function forget(id: string): Promise<void> {
  const memory = allRemembered().find((other) => other.id === id);
  if (memory)
    record({ kind: "policy", agent: "user", site: memory.site, detail: `revoked: ${memory.what}`, outcome: "ok" });
  for (const agent of allAgents()) agent.approvals = agent.approvals.filter((other) => other.id !== id);
  saveAgents();
  await store(always.filter((other) => other.id !== id));
}
