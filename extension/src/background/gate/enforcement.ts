// Keeps the browser's own request filter in step with the rules and with the tabs that agents hold.

import { platform } from "#platform";
import { ruleOf } from "../../shared/sites";
import type { Enforcement, Seal } from "../platform/types";
import { exposureOf, writingChanged } from "../privacy/exposure";
import { Queue } from "../signal";
import { conductChanged, conductIn } from "../tabs/conduct";
import type { HeldTab } from "../tabs/held-tab";
import { allTabs, sendingTabs, tabsChanged } from "../tabs/registry";
import { answersIn } from "./answers";
import { standingOf } from "./authorize";
import { mayAsk } from "./decide";
import { framing, framingChanged } from "./framing";
import { grantsChanged, scopesOf } from "./grants";
import { rules, rulesChanged } from "./policy";

const updates = new Queue();
let applied = "";
let upToDate: Promise<void> | undefined;

function guardsChanges(tab: HeldTab): boolean {
  const { flags } = conductIn(tab);
  return Boolean(flags.draft || flags.readOnly) || mayAsk(rules(), standingOf({ agent: tab.agent, flags }));
}

/** Pausing a page's data requests costs time, so it is done only where one of them could be refused. */
function holdsData(tab: HeldTab): boolean {
  const readsOnly = scopesOf(tab.agent).some((scope) => scope.kind === "site" && scope.level === "read");
  return guardsChanges(tab) || exposureOf(tab.agent).hasWritten || readsOnly || rules().lists.read.length > 0;
}

/** What the agent's input may still set off must not go while nobody could be asked. */
function sealsOf(tab: HeldTab): Seal[] {
  const { flags, isUsers } = conductIn(tab);
  const { justDenied } = answersIn(tab);
  const { id: tabId, marks } = tab;
  const seals = scopesOf(tab.agent).flatMap((scope): Seal[] => {
    if (scope.kind !== "denial" || isUsers) return [];
    return [{ tabId, url: scope.url, when: justDenied.has(scope.target) ? "now" : "unpaused" }];
  });
  if (!marks.touched || !guardsChanges(tab) || isUsers) return seals;
  return [...seals, { tabId, when: tab.gone || marks.isClosing ? "now" : flags.draft ? "unpaused" : "interlude" }];
}

function idsOf(tabs: HeldTab[]): number[] {
  return tabs.map(({ id }) => id);
}

function wanted(): Enforcement {
  const { lists, daemonPort } = rules();
  const daemon = ["127.0.0.1", "localhost"].map((host) => ruleOf(`${host}:${daemonPort}`));
  return {
    tabIds: idsOf(allTabs()),
    closedTabIds: idsOf(sendingTabs().filter(({ gone }) => gone)),
    holdingTabIds: idsOf(allTabs().filter(holdsData)),
    embeddingTabIds: idsOf(allTabs().filter(({ agent }) => exposureOf(agent).mayMakeLinks)),
    seals: sendingTabs().flatMap(sealsOf),
    heldHosts: [...new Set(sendingTabs().flatMap((tab) => tab.hosts))].sort(),
    blocked: [...lists.block, ...daemon],
    framing: framing().until !== undefined,
    framingTestTab: framing().testTab,
  };
}

async function apply(): Promise<void> {
  const enforcement = wanted();
  const text = JSON.stringify(enforcement);
  if (text === applied) return;
  await platform.enforce(enforcement);
  applied = text;
}

/** Resolves once the filter is as it should be now. After a failure it tries again. */
export function enforce(): Promise<void> {
  upToDate ??= updates.run(apply).catch((error) => {
    upToDate = undefined;
    throw error;
  });
  return upToDate;
}

function markOutdated(): void {
  upToDate = undefined;
}

const CAUSES = [tabsChanged, rulesChanged, grantsChanged, conductChanged, framingChanged, writingChanged];

// From the start, so that whoever hears of a change later finds the filter outdated.
for (const signal of CAUSES) signal.listen(markOutdated);

export function keepEnforcing(): void {
  for (const signal of CAUSES) signal.listen(() => void enforce());
}
