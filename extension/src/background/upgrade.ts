// An extension that is loaded from the binary's folder follows the binary. No message asks for that: it looks itself.

import { ignore } from "../shared/failure";
import { daemonMet, linkState } from "./link";
import { allTabs } from "./tabs/registry";

async function reloadIfReplaced(): Promise<void> {
  // Agents would lose their tabs, so while they have any, only a refused link is reason enough.
  if (allTabs().length > 0 && linkState().state === "connected") return;
  const onDisk = await (await fetch(chrome.runtime.getURL("manifest.json"), { cache: "no-store" })).text();
  const [running] = /background-\w+\.js/.exec(JSON.stringify(chrome.runtime.getManifest())) ?? [];
  if (running && !onDisk.includes(running)) chrome.runtime.reload();
}

export function followUpgrades(): void {
  daemonMet.listen(() => void reloadIfReplaced().catch(ignore));
}
