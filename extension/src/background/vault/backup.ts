// A backup is the vault's own encrypted contents, and opens with the passphrase that it had then.

import { quote } from "../../shared/text";
import { ITERATIONS, unseal } from "./crypto";
import * as vault from "./vault";

const FORMAT = "drawbridge-vault";
const LARGEST_FILE = 32 << 20;
/** More would let a file freeze the extension. */
const MOST_ITERATIONS = 20 * ITERATIONS;

export async function backUp(): Promise<string> {
  return JSON.stringify({ format: FORMAT, ...(await vault.contentsForBackup()) }, undefined, 2);
}

function parse(fileText: string): vault.Contents {
  try {
    const file = JSON.parse(fileText.length <= LARGEST_FILE ? fileText.trim() : "");
    const isWhole = Array.isArray(file.records) && file.check && file.derivation.iterations <= MOST_ITERATIONS;
    if (file.format === FORMAT && (file.version !== 1 || isWhole)) return file;
  } catch {
    // The message below says all that there is to say.
  }
  throw new Error("That file is no Drawbridge vault backup, or is cut short.");
}

/** Adds to the vault and replaces nothing: a label that is taken by another secret gets a number. */
export async function restore(fileText: string, passphrase: string): Promise<string> {
  const contents = parse(fileText);
  const key = await vault.keyFor(contents, passphrase);
  if (vault.vaultSummary().state === "none") await vault.create(passphrase);
  const remarks: string[] = [];
  let restored = 0;
  for (const record of contents.records) {
    const secret = await unseal<vault.Secret>(key, vault.boundTo(record), record);
    const twin = vault
      .vaultSummary()
      .entries.find(({ label, origin }) => label === record.label && origin === record.origin);
    if (!secret) remarks.push(`${quote(String(record.label))} is damaged in the backup.`);
    else if (!twin || (await vault.read(twin.label).catch(() => undefined))?.value !== secret.value) {
      const label = await vault.add(record, secret, "number");
      if (label !== record.label) remarks.push(`${quote(record.label)} was taken, and is restored as ${quote(label)}.`);
      restored++;
    }
  }
  return [`Restored ${restored} of ${contents.records.length} records.`, ...remarks].join(" ");
}
