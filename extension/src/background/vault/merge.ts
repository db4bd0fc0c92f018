// Adds the records of another vault to this one. Nothing that is whole is replaced, and nothing is added twice.

import { ignore } from "../../shared/failure";
import { quote } from "../../shared/text";
import { freeLabel, labelKey, MOST_RECORDS, open, type Secret, sealed, type VaultRecord } from "./records";
import * as vault from "./vault";

/** A changed digit in the salt cannot be told from a wrong passphrase. */
const DOES_NOT_OPEN =
  "That passphrase is wrong, or that copy is damaged. It needs the passphrase that it was made with.";

interface Opened {
  record: VaultRecord;
  secret: Secret | undefined;
}

/** `isWhole` is false if a record was damaged, and so is left behind. */
export async function merge(source: vault.Stored, passphrase: string): Promise<{ report: string; isWhole: boolean }> {
  const sourceKey = await vault.keyFor(source, passphrase, DOES_NOT_OPEN);
  await openOwnVault(passphrase);
  const arriving = await openAll(sourceKey, source.records);
  return vault.change(async (key, current) => {
    const own = await openAll(key, current.records);
    const records = new Map(current.records.map((record) => [labelKey(record.label), record]));
    const unsaved = new Set(current.backedUp ? [] : current.records);
    const remarks: string[] = [];
    let [restored, present] = [0, 0];
    for (const { record, secret } of arriving) {
      if (!secret) {
        const name = typeof record.label === "string" ? quote(record.label) : "A record without a label";
        remarks.push(`${name} is damaged in the backup.`);
        continue;
      }
      const held = own.find((other) => holds(other, record, secret));
      if (held) {
        present++;
        if (source.backedUp && held.secret?.value === secret.value) unsaved.delete(held.record);
        continue;
      }
      const broken = own.find((other) => !other.secret && isNamedAlike(other.record, record));
      const label = broken ? record.label : freeLabel(record.label, (wanted) => records.has(labelKey(wanted)));
      if (label !== record.label) remarks.push(`${quote(record.label)} was taken, and is restored as ${quote(label)}.`);
      const added = await sealed(key, { ...record, label }, secret);
      records.set(labelKey(label), added);
      if (!source.backedUp) unsaved.add(added);
      restored++;
    }
    if (records.size > MOST_RECORDS)
      throw new Error(`The vault holds up to ${MOST_RECORDS} records. Nothing was changed.`);
    const merged = [...records.values()];
    await vault.commit({ ...current, records: merged, backedUp: !merged.some((record) => unsaved.has(record)) });
    if (present > 0) remarks.unshift(`The vault has ${present} already.`);
    return {
      report: [`Restored ${restored} of ${arriving.length} records.`, ...remarks].join(" "),
      isWhole: restored + present === arriving.length,
    };
  });
}

async function openOwnVault(passphrase: string): Promise<void> {
  const { state } = vault.vaultSummary();
  if (state === "none") await vault.create(passphrase);
  if (state === "locked") await vault.unlock(passphrase).catch(ignore);
  if (vault.vaultSummary().state === "locked") {
    throw new Error(
      "This browser's vault is locked with another passphrase. Unlock it first, or choose “Forgot the passphrase?” above.",
    );
  }
}

function openAll(key: CryptoKey, records: VaultRecord[]): Promise<Opened[]> {
  return Promise.all(records.map(async (record) => ({ record, secret: await open(key, record) })));
}

function isNamedAlike(a: VaultRecord, b: VaultRecord): boolean {
  return a.origin === b.origin && labelKey(a.label) === labelKey(b.label);
}

/** A record keeps its date when it is renamed, is restored under a number, or has its token renewed. */
function holds(own: Opened, record: VaultRecord, secret: Secret): boolean {
  if (!own.secret || own.record.origin !== record.origin) return false;
  const isSameRecord = own.record.created === record.created;
  if (own.secret.value === secret.value) return isSameRecord || isNamedAlike(own.record, record);
  const [mine, theirs] = [own.secret.refresh, secret.refresh];
  return Boolean(isSameRecord && mine && theirs && (mine.expires ?? 0) >= (theirs.expires ?? 0));
}
