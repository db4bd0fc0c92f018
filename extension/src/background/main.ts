// The background: the gate, and all that serves it. Listeners are added at once, as a service worker must.

import { platform } from "#platform";
import { FRAME_PORT } from "../shared/frame-calls";
import { UI_PORT } from "../shared/ui";
import { gate } from "./gate/gate";
import { loadPause, setPaused } from "./gate/pause";
import { loadPolicy } from "./gate/policy";
import { loadRemembered } from "./gate/remembered";
import { loadInstall } from "./install";
import { stayConnected } from "./link";
import { stateChanged } from "./signal";
import { watchDownloads } from "./tabs/downloads";
import { keepEnforcing } from "./tabs/enforcement";
import { host, watchTabs } from "./tabs/events";
import { acceptFrame } from "./tabs/frames";
import { cleanUp, prepare } from "./tabs/lifecycle";
import { allTabs, loadAgents } from "./tabs/registry";
import { drawAttention } from "./ui/attention";
import { acceptPage } from "./ui/server";
import { followUpgrades } from "./upgrade";
import { loadVault } from "./vault/vault";

async function load(): Promise<void> {
  await Promise.all([loadInstall().then(loadPolicy), loadPause(), loadRemembered(), loadVault()]);
  keepEnforcing();
  await loadAgents();
  for (const tab of allTabs()) void prepare(tab);
  stateChanged.fire();
}

const ready = load();

platform.start(host);
watchTabs();
watchDownloads();
drawAttention();
followUpgrades();
chrome.runtime.onConnect.addListener((port) => {
  if (port.name === UI_PORT) acceptPage(port, ready);
  else if (port.name.startsWith(FRAME_PORT)) acceptFrame(port);
});
chrome.commands.onCommand.addListener(() => void ready.then(() => setPaused(true)));
chrome.permissions.onAdded.addListener(() => stateChanged.fire());
chrome.permissions.onRemoved.addListener(() => stateChanged.fire());
// The alarm, and a listener for the browser's start, also wake a worker that was ended.
chrome.runtime.onStartup.addListener(() => {});
chrome.alarms.onAlarm.addListener(() => void ready.then(cleanUp));
void chrome.alarms.create("clean up", { periodInMinutes: 0.5 });
void ready.then(() => stayConnected(gate));
