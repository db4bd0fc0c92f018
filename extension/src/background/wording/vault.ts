// What the user is asked before a secret is stored, typed or handed out.

import { redactText } from "../../secrets/redact";
import type { Intent } from "../../shared/frame-calls";
import { quote } from "../../shared/text";
import type { Choice, VaultEntry } from "../../shared/ui";
import { DENY, ONCE } from "../choices";
import { mask } from "../known-secrets";
import { describeControl } from "../proposals";
import { freeLabel } from "../vault/records";
import { find } from "../vault/vault";
import type { Draft } from "./common";

export type VaultQuestion = Pick<Draft, "site" | "title" | "facts" | "warning"> & { choices?: Choice[] };

export const REPLACE: Choice = { id: "replace", label: "Replace the old secret", tone: "plain" };
const KEEP_BOTH: Choice = { id: ONCE.id, label: "Keep both", tone: "plain" };

/** `taken` is the record that has the label now. */
export function captureQuestion(site: string, label: string, source: string, taken?: VaultEntry): VaultQuestion {
  const facts = [
    { label: "Label", value: label },
    { label: "Secret", value: source },
  ];
  if (!taken) {
    const warning = "The agent never sees its value.";
    return { site, title: "Store this secret in the vault?", facts, warning };
  }
  // A secret of another site is probably still in use.
  const [likely, other] = taken.origin === site ? [REPLACE, KEEP_BOTH] : [KEEP_BOTH, REPLACE];
  const numbered = freeLabel(label, (candidate) => find(candidate) !== undefined);
  return {
    site,
    title: "Replace a secret in the vault?",
    facts: [
      ...facts,
      { label: "Holds now", value: `A secret for ${taken.origin}, from ${new Date(taken.created).toLocaleString()}` },
      { label: "If you keep both", value: `The new one is stored as ${numbered}` },
    ],
    warning: "That label is taken. Replacing erases the old secret from the vault, and revokes nothing.",
    choices: [{ ...likely, tone: "primary" }, other, DENY],
  };
}

export function fillQuestion(site: string, labels: string[], field: Intent): VaultQuestion {
  const facts = [
    { label: "Label", value: labels.join(", ") },
    { label: "Into", value: describeControl(field) },
  ];
  const warning = field.isSecret ? undefined : "That is no password field. Others may come to see what it holds.";
  return { site, title: "Fill in a secret from the vault?", facts, warning };
}

export function releaseQuestion(entries: VaultEntry[], shown: string): VaultQuestion {
  return {
    site: entries[0]?.origin ?? "",
    title: "Give a secret to a program?",
    facts: [
      ...entries.map(({ label, origin }) => ({ label: "Label", value: `${label} (${origin})` })),
      { label: "Command", value: shown },
    ],
    warning: "The value leaves the browser. The command is the caller's claim, which Drawbridge cannot check.",
  };
}

export function shownSecretQuestion(
  sources: Array<{ site: string; title: string; length: number }>,
  site: string,
  field: Intent,
): Draft {
  const facts = [
    ...sources.map((from) => ({
      label: "From",
      value: `${from.site}: ${from.length} characters on ${quote(from.title)}`,
    })),
    { label: "Into", value: `${site}: ${describeControl(field)}` },
  ];
  const warning = `The agent never sees the value, but ${site} gets it.`;
  return { kind: "action", site, title: "Type a secret from another page?", facts, warning, choices: [ONCE, DENY] };
}

/** `-u NAME:PASSWORD` and `-pPASSWORD`, which only a command line makes a secret. */
const SHORT_OPTION_PASSWORD = /(?<= (?:-[a-z]*u|--user)[ =]?[^\s:]{1,100}:| -p)\S+/g;

export function loggedCommand(command: string): string {
  return mask(redactText(command)).replace(SHORT_OPTION_PASSWORD, "[redacted password]");
}
