// Saved sign-in states: a site's cookies and storage, encrypted under a key that never leaves this profile.

import type { Listing, LoginArgs } from "../../protocol.gen";
import { Failure, ignore } from "../../shared/failure";
import { quote } from "../../shared/text";
import type { Call } from "../gate/call";
import { Queue } from "../signal";
import { load, loadAll, remove, save } from "../store";
import { generateKey, type Sealed, seal, unseal } from "../vault/crypto";
import { checkedLabel } from "../vault/vault";
import { cookiesOf, removeCookie, restoreCookie } from "./cookies";
import { approveUse, requireName } from "./stored-data";
import { type Remote, reading } from "./visit";

interface Login extends Sealed {
  version: 1;
  name: string;
  saved: number;
}

interface State {
  cookies: chrome.cookies.Cookie[];
  local: Array<[string, string]>;
  session: Array<[string, string]>;
}

const KEY = "login key";
const AREAS = ["local", "session"] as const;
const writes = new Queue();

function profileKey(): Promise<CryptoKey> {
  return writes.run(async () => {
    const existing = await load<CryptoKey>(KEY);
    if (existing) return existing;
    const key = await generateKey();
    await save(KEY, key);
    return key;
  });
}

async function replaceCookies(url: URL, cookies: State["cookies"], storeId: string | undefined): Promise<void> {
  await Promise.all((await cookiesOf(url, storeId)).map(removeCookie));
  for (const cookie of cookies) await restoreCookie(cookie, storeId);
}

async function stateOf(top: Remote, storeId: string | undefined): Promise<State> {
  return {
    cookies: await cookiesOf(top.frame.url, storeId),
    local: await top.call("readStorage", "local"),
    session: await top.call("readStorage", "session"),
  };
}

async function adopt(top: Remote, state: State, storeId: string | undefined): Promise<void> {
  await replaceCookies(top.frame.url, state.cookies, storeId);
  for (const area of AREAS) {
    const present = (await top.call("readStorage", area)).map(([name]): [string, null] => [name, null]);
    await top.call("writeStorage", area, [...present, ...state[area]]);
  }
}

/** A failure halfway would leave the user signed in as nobody. */
async function restore(top: Remote, state: State, storeId: string | undefined): Promise<void> {
  const before = await stateOf(top, storeId);
  await adopt(top, state, storeId).catch(async (error) => {
    await adopt(top, before, storeId).catch(ignore);
    throw error;
  });
}

async function requireFree(key: string): Promise<void> {
  if (await load<Login>(key))
    throw new Failure(
      "bad_arguments",
      "a sign-in is saved under that name already. Delete it first, or choose another.",
    );
}

export function logins(call: Call, { action, name: given }: LoginArgs): Promise<Listing> {
  return reading(call, async (visit) => {
    const top = await visit.top("act");
    const { site } = top;
    const prefix = `login/${site} `;
    if (action === "list") {
      await approveUse(call, site, "List the site's saved sign-ins", "list");
      const lines = (await loadAll<Login>(prefix)).map(
        ({ name, saved }) => `${quote(name)} saved ${new Date(saved).toISOString()}`,
      );
      return lines.length > 0 ? { lines } : { note: "No sign-in is saved for this site." };
    }
    const name = checkedLabel(requireName(given, action));
    const login = await load<Login>(prefix + name);
    if (!login && action !== "save")
      throw new Failure("not_found", "no sign-in is saved under that name for this site.");
    if (action === "save") await requireFree(prefix + name);
    const what = {
      save: "Save your sign-in as",
      restore: "Replace your sign-in with",
      delete: "Delete the saved sign-in",
    }[action];
    await approveUse(call, site, `${what} ${quote(name)}`, "change");
    const storeId = visit.tab.cookieStore;
    if (action === "delete") await remove([prefix + name]);
    else if (login) {
      const state = await unseal<State>(await profileKey(), [name, site], login);
      if (!state) throw new Failure("failed", "that saved sign-in is damaged, so nothing was changed.");
      await restore(top, state, storeId);
    } else {
      const sealed = await seal(await profileKey(), [name, site], await stateOf(top, storeId));
      // Another call may have taken the name while the user was deciding.
      await writes.run(async () => {
        await requireFree(prefix + name);
        await save(prefix + name, { version: 1, name, saved: Date.now(), ...sealed } satisfies Login);
      });
    }
    return { note: { save: "Saved.", restore: "Restored. Navigate or reload to use it.", delete: "Deleted." }[action] };
  });
}
