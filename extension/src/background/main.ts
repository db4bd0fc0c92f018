// The background: the gate, and all that serves it. Listeners are added at once, as a service worker must.

import { platform } from "#platform";
import { FRAME_PORT } from "../shared/frame-calls";
import { UI_PORT } from "../shared/ui";
import { handlers } from "./commands/handlers";
import { openDoor } from "./gate/door";
import { enforce, keepEnforcing } from "./gate/enforcement";
import { loadGrants } from "./gate/grants";
import { guard } from "./gate/guard";
import { loadRules, setPaused } from "./gate/policy";
import { loadNotes } from "./gate/private-notes";
import { loadInstall } from "./install";
import { stayConnected } from "./link";
import { loadExposures } from "./privacy/exposure";
import { watchSessions } from "./privacy/sessions";
import { stateChanged } from "./signal";
import { tabEvents, watchTabs } from "./tabs/events";
import { cleanUp, reconnect } from "./tabs/lifecycle";
import { acceptFrame } from "./tabs/ports";
import { allTabs, loadAgents } from "./tabs/registry";
import { drawAttention, showQuestions } from "./ui/attention";
import { acceptPage } from "./ui/server";
import { followUpgrades } from "./upgrade";
import { loadVault } from "./vault/vault";

async function load(): Promise<void> {
  await Promise.all([loadInstall().then(loadRules), loadVault(), loadNotes(), loadAgents().then(loadGrants)]);
  await Promise.all([loadExposures(), watchSessions()]);
  keepEnforcing();
  await enforce();
  for (const tab of allTabs()) void reconnect(tab);
  stateChanged.fire();
}

const door = openDoor(handlers);
const ready = load();

// A request can wake the worker, and must not be judged before the rules are there.
platform.start(tabEvents, { ...guard, mayGo: (request) => ready.then(() => guard.mayGo(request)) });
watchTabs();
drawAttention();
followUpgrades();
chrome.runtime.onConnect.addListener((port) => {
  if (port.name === UI_PORT) acceptPage(port, ready);
  else if (port.name.startsWith(FRAME_PORT)) acceptFrame(port, guard);
});
chrome.commands.onCommand.addListener((command) => {
  void ready.then(() => (command === "review" ? showQuestions(true) : setPaused(true)));
});
chrome.permissions.onAdded.addListener(() => stateChanged.fire());
chrome.permissions.onRemoved.addListener(() => stateChanged.fire());
// The alarm, and a listener for the browser's start, also wake a worker that was ended.
chrome.runtime.onStartup.addListener(() => {});
chrome.alarms.onAlarm.addListener(() => void ready.then(() => cleanUp(enforce)));
void chrome.alarms.create("clean up", { periodInMinutes: 0.5 });
void ready.then(() => stayConnected(door));
