// Which daemon this extension belongs to: by the file that the binary wrote beside it, or by a pairing code.

import type { Install } from "../protocol.gen";
import { ignore } from "../shared/failure";
import { load, save } from "./store";

interface Stored {
  version: 1;
  byCode?: Install;
  /** The secret of the folder's pairing, once the user has ended that. */
  revoked?: string;
}

const KEY = "pairing";

let fromFolder: Install | undefined;
let stored: Stored = { version: 1 };

export async function loadInstall(): Promise<void> {
  const file = fetch(chrome.runtime.getURL("install.json")).then((response) => response.json());
  [fromFolder, stored = stored] = await Promise.all([file.catch(ignore), load<Stored>(KEY)]);
}

export function install(): Install | undefined {
  return stored.byCode ?? (fromFolder?.secret === stored.revoked ? undefined : fromFolder);
}

export async function setInstall(byCode: Install | undefined): Promise<void> {
  stored = { version: 1, byCode, revoked: fromFolder?.secret };
  await save(KEY, stored);
}
