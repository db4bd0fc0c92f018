// The vault: one stored value that every change replaces whole, and a key that exists only while it is unlocked.

import { platform } from "#platform";
import { Failure } from "../../shared/failure";
import { quote } from "../../shared/text";
import type { VaultEntry, VaultSummary, WhenTaken } from "../../shared/ui";
import { install } from "../install";
import { Queue, stateChanged } from "../signal";
import { load, remove as removeStored, save } from "../store";
import { type Derivation, deriveKey, newDerivation, type Sealed, seal, unseal } from "./crypto";
import {
  checkedLabel,
  checkedOrigin,
  freeLabel,
  labelKey,
  MOST_RECORDS,
  open,
  refusal,
  type Secret,
  sealed,
  type VaultRecord,
  webAddress,
} from "./records";

export interface Contents {
  version: 1;
  derivation: Derivation;
  /** Tells a right passphrase from a wrong one in a vault without records. */
  check: Sealed;
  records: VaultRecord[];
}

export interface Stored extends Contents {
  backedUp: boolean;
  /** The state and the verifier of an OAuth flow that is under way. */
  pending?: Sealed;
}

const KEY = "vault";
const IDLE_MS = 15 * 60_000;
const SHORTEST_PASSPHRASE = 8;
const LONGEST_SECRET = 64 << 10;
const CHECK = ["check"];
const PENDING = ["pending"];

let stored: Stored | undefined;
let key: CryptoKey | undefined;
let lastUse = 0;
let idleTimer: ReturnType<typeof setTimeout> | undefined;
const changes = new Queue();

export async function loadVault(): Promise<void> {
  stored = await load<Stored>(KEY);
}

export function vaultSummary(): VaultSummary {
  const entries =
    stored?.records.map(({ label, origin, created, revokeUrl }) => ({ label, origin, created, revokeUrl })) ?? [];
  return {
    state: key ? "unlocked" : stored ? "locked" : "none",
    entries,
    backedUp: entries.length === 0 || Boolean(stored?.backedUp),
  };
}

export function lock(): void {
  key = undefined;
  stateChanged.fire();
}

function hold(unlocked: CryptoKey): CryptoKey {
  key = unlocked;
  lastUse = Date.now();
  clearTimeout(idleTimer);
  idleTimer = setTimeout(lock, IDLE_MS);
  stateChanged.fire();
  return unlocked;
}

function opened(): [CryptoKey, Stored] {
  // A timer stands still while the computer sleeps.
  if (Date.now() - lastUse > IDLE_MS) lock();
  if (!stored || !key) throw refusal(stored ? "The vault is locked." : "There is no vault yet.");
  return [hold(key), stored];
}

/** Only for a job that has its turn. */
export async function commit(next: Stored | undefined): Promise<void> {
  await (next ? save(KEY, next) : removeStored([KEY]));
  stored = next;
  stateChanged.fire();
}

/** Runs a job in turn with all others that commit. */
export function inTurn<T>(job: (current: Stored | undefined) => Promise<T>): Promise<T> {
  return changes.run(() => job(stored));
}

/** The same for a job that needs the vault unlocked. */
export function change<T>(job: (key: CryptoKey, current: Stored) => Promise<T>): Promise<T> {
  return changes.run(async () => job(...opened()));
}

/** A damaged check must not lock the user out of records that are whole. */
export async function keyFor(
  contents: Contents,
  passphrase: string,
  ifWrong = "That passphrase is wrong.",
): Promise<CryptoKey> {
  if (contents.version !== 1) throw refusal("That was written by a newer release. Update Drawbridge.");
  const candidate = await deriveKey(passphrase, contents.derivation);
  if (await unseal(candidate, CHECK, { ...contents.check })) return candidate;
  for (const record of contents.records) if (await open(candidate, record)) return candidate;
  throw refusal(`${ifWrong} Nothing was changed.`);
}

async function freshKey(passphrase: string): Promise<[CryptoKey, Pick<Contents, "version" | "derivation" | "check">]> {
  if (passphrase.length < SHORTEST_PASSPHRASE)
    throw refusal(`A passphrase needs at least ${SHORTEST_PASSPHRASE} characters.`);
  const derivation = newDerivation();
  const fresh = await deriveKey(passphrase, derivation);
  return [fresh, { version: 1, derivation, check: await seal(fresh, CHECK, true) }];
}

export function create(passphrase: string): Promise<void> {
  return changes.run(async () => {
    if (stored) throw refusal("There is a vault already.");
    if (!install()?.launched && (await platform.isTemporary())) {
      throw refusal(
        "This add-on is temporary, so Firefox would erase a vault when it quits. Install it permanently, or use drawbridge launch firefox.",
      );
    }
    const [fresh, head] = await freshKey(passphrase);
    await commit({ ...head, records: [], backedUp: false });
    hold(fresh);
  });
}

/** In turn with changes, so that an old key cannot replace that of a new passphrase. */
export function unlock(passphrase: string): Promise<void> {
  return changes.run(async () => {
    if (!stored) throw refusal("There is no vault yet.");
    hold(await keyFor(stored, passphrase));
  });
}

export function changePassphrase(current: string, next: string): Promise<void> {
  return change(async (_, before) => {
    const old = await keyFor(before, current);
    const [fresh, head] = await freshKey(next);
    const records = before.records.map(async (record) => {
      const secret = await open(old, record);
      if (!secret)
        throw refusal(`The record ${quote(record.label)} is damaged. Restore or delete it first. Nothing was changed.`);
      return sealed(fresh, record, secret);
    });
    await commit({ ...head, records: await Promise.all(records), backedUp: false });
    hold(fresh);
  });
}

export function find(label: string): VaultRecord | undefined {
  return stored?.records.find((record) => labelKey(record.label) === labelKey(label));
}

export function entryOf(label: string): VaultRecord {
  const record = find(label);
  if (!record) throw new Failure("not_found", `the vault has no record ${quote(label)}.`);
  return record;
}

const takenRefusal = ({ label }: VaultEntry): Failure => refusal(`The vault has a record ${quote(label)} already.`);

/** Returns the label that the secret was stored under. A record that it replaces goes in the same write, or not at all. */
export function add(entry: Omit<VaultEntry, "created">, secret: Secret, whenTaken: WhenTaken): Promise<string> {
  return change(async (key, current) => {
    if (!secret.value || secret.value.length > LONGEST_SECRET)
      throw refusal("A secret has from 1 to 65,536 characters.");
    const wanted = checkedLabel(entry.label);
    const taken = find(wanted);
    if (taken && whenTaken === "refuse") throw takenRefusal(taken);
    const replaced = whenTaken === "replace" ? taken : undefined;
    if (!replaced && current.records.length >= MOST_RECORDS)
      throw refusal(`The vault holds up to ${MOST_RECORDS} records.`);
    const plain: VaultEntry = {
      label: replaced?.label ?? freeLabel(wanted, (label) => find(label) !== undefined),
      origin: checkedOrigin(entry.origin),
      created: Date.now(),
      revokeUrl: entry.revokeUrl ? webAddress(entry.revokeUrl, "page for revoking").href : undefined,
    };
    await put(current, await sealed(key, plain, secret), replaced);
    return plain.label;
  });
}

export async function read(label: string): Promise<Secret> {
  const record = entryOf(label);
  const secret = await open(opened()[0], record);
  if (!secret) throw refusal(`The record ${quote(label)} is damaged. Restore it from a backup.`);
  return secret;
}

function put(current: Stored, record: VaultRecord, replaced?: VaultRecord): Promise<void> {
  const records = replaced
    ? current.records.map((other) => (other === replaced ? record : other))
    : [...current.records, record];
  return commit({ ...current, records, backedUp: false });
}

export function rename(label: string, newLabel: string): Promise<void> {
  return change(async (key, current) => {
    const [record, secret] = [entryOf(label), await read(label)];
    const wanted = checkedLabel(newLabel);
    const taken = find(wanted);
    if (taken && taken !== record) throw takenRefusal(taken);
    await put(current, await sealed(key, { ...record, label: wanted }, secret), record);
  });
}

/**
 * A provider may void the old secret as it gives the new one. So that is stored even if the vault locks
 * meanwhile, and other changes wait for it.
 */
export function renew(label: string, renewal: (secret: Secret) => Promise<Secret | undefined>): Promise<void> {
  return change(async (key, current) => {
    const record = entryOf(label);
    const renewed = await renewal(await read(label));
    if (renewed) await put(current, await sealed(key, record, renewed), record);
  });
}

export function remove(label: string): Promise<void> {
  return change(async (_, current) => {
    const record = entryOf(label);
    await commit({ ...current, records: current.records.filter((other) => other !== record) });
  });
}

/** Stores what an OAuth flow needs later, and returns what was stored before. */
export function swapPending<T>(next: T | undefined): Promise<T | undefined> {
  return change(async (key, current) => {
    await commit({ ...current, pending: next && (await seal(key, PENDING, next)) });
    return current.pending && unseal<T>(key, PENDING, current.pending);
  });
}
