// Saved sign-in states: a site's cookies and storage, encrypted under a key that never leaves this profile.

import { Failure, ignore } from "../../shared/failure";
import type { Args, Result } from "../../shared/frame-calls";
import { Queue } from "../signal";
import { load, loadAll, remove, save } from "../store";
import { generateKey, type Sealed, seal, unseal } from "../vault/crypto";
import { type Cookie, removeCookie, restoreCookie } from "./cookies";

interface Login extends Sealed {
  version: 1;
  name: string;
  saved: number;
}

interface State {
  cookies: Cookie[];
  local: Array<[string, string]>;
  session: Array<[string, string]>;
}

/** Where a site keeps its sign-in. */
export interface SignedIn {
  site: string;
  storeId: string | undefined;
  cookies(): Promise<Cookie[]>;
  read(...args: Args<"readStorage">): Promise<Result<"readStorage">>;
  write(...args: Args<"writeStorage">): Promise<void>;
}

const KEY = "login key";
const AREAS = ["local", "session"] as const;
const writes = new Queue();

function keyOf(site: string, name = ""): string {
  return `login/${site} ${name}`;
}

function profileKey(): Promise<CryptoKey> {
  return writes.run(async () => {
    const existing = await load<CryptoKey>(KEY);
    if (existing) return existing;
    const key = await generateKey();
    await save(KEY, key);
    return key;
  });
}

async function stateOf(place: SignedIn): Promise<State> {
  return { cookies: await place.cookies(), local: await place.read("local"), session: await place.read("session") };
}

async function adopt(place: SignedIn, state: State): Promise<void> {
  await Promise.all((await place.cookies()).map(removeCookie));
  for (const cookie of state.cookies) await restoreCookie(cookie, place.storeId);
  for (const area of AREAS) {
    const present = (await place.read(area)).map(([name]): [string, null] => [name, null]);
    await place.write(area, [...present, ...state[area]]);
  }
}

export function listLogins(site: string): Promise<Array<Pick<Login, "name" | "saved">>> {
  return loadAll<Login>(keyOf(site));
}

async function requireLogin(site: string, name: string): Promise<Login> {
  const login = await load<Login>(keyOf(site, name));
  if (!login) throw new Failure("not_found", "no sign-in is saved under that name for this site.");
  return login;
}

async function requireFree(site: string, name: string): Promise<void> {
  if (!(await load<Login>(keyOf(site, name)))) return;
  throw new Failure("bad_arguments", "a sign-in is saved under that name already. Delete it first, or choose another.");
}

async function saveLogin(place: SignedIn, name: string): Promise<void> {
  const sealed = await seal(await profileKey(), [name, place.site], await stateOf(place));
  // Another call may have taken the name while the user was deciding.
  await writes.run(async () => {
    await requireFree(place.site, name);
    await save(keyOf(place.site, name), { version: 1, name, saved: Date.now(), ...sealed } satisfies Login);
  });
}

/** A failure halfway would leave the user signed in as nobody, so it is undone. */
async function restoreLogin(place: SignedIn, name: string): Promise<void> {
  const state = await unseal<State>(await profileKey(), [name, place.site], await requireLogin(place.site, name));
  if (!state) throw new Failure("failed", "that saved sign-in is damaged, so nothing was changed.");
  const before = await stateOf(place);
  await adopt(place, state).catch(async (error) => {
    await adopt(place, before).catch(ignore);
    throw error;
  });
}

function deleteLogin({ site }: SignedIn, name: string): Promise<void> {
  return remove([keyOf(site, name)]);
}

/** Each change: what the user is asked, what must hold before they are, and the change itself. */
export const CHANGES = {
  save: { what: "Save your sign-in as", check: requireFree, run: saveLogin },
  restore: { what: "Replace your sign-in with", check: requireLogin, run: restoreLogin },
  delete: { what: "Delete the saved sign-in", check: requireLogin, run: deleteLogin },
};
