// Keeps the browser's request filter in step with the policy and with the tabs that agents hold.

import { platform } from "#platform";
import { framingChanged, framingTestTab, framingUntil } from "../gate/framing";
import { policyChanged, siteRules } from "../gate/policy";
import { ruleOf } from "../gate/sites";
import { install } from "../install";
import type { Enforcement } from "../platform/types";
import { Queue } from "../signal";
import { allTabs, tabsChanged } from "./registry";

const updates = new Queue();
let applied = "";

function wanted(): Enforcement {
  const tabs = allTabs();
  const hosts = tabs.flatMap((tab) => [
    tab.destination,
    ...[...tab.frames.values()].map((frame) => frame.url.hostname),
  ]);
  const ownPort = ["127.0.0.1", "localhost"].map((host) => ruleOf(`${host}:${install()?.port ?? 0}`));
  return {
    tabIds: tabs.map(({ id }) => id),
    heldHosts: [...new Set(hosts)].filter(Boolean).sort(),
    blocked: [...siteRules.block, ...ownPort],
    framing: framingUntil !== undefined,
    framingTestTab,
  };
}

/** Resolves once the filter is as it should be now. */
export function enforce(): Promise<void> {
  return updates.run(async () => {
    const enforcement = wanted();
    const text = JSON.stringify(enforcement);
    if (text === applied) return;
    await platform.enforce(enforcement);
    applied = text;
  });
}

export function keepEnforcing(): void {
  for (const signal of [tabsChanged, policyChanged, framingChanged]) signal.listen(() => void enforce());
}
