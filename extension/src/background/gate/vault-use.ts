// The three uses of the vault: capture a secret, fill one in, and hand some to a program. The user answers
// each in the browser, whatever the policy says, and no answer is remembered.

import type { Commands, Released } from "../../protocol.gen";
import { Failure } from "../../shared/failure";
import type { Handle, Intent } from "../../shared/frame-calls";
import { siteOf } from "../../shared/sites";
import { quote, randomId, shorten, withoutUnseen } from "../../shared/text";
import type { Answer } from "../../shared/ui";
import { DENY, ONCE } from "../choices";
import { record } from "../journal";
import { learnSecrets, mask } from "../known-secrets";
import type { Turn } from "../tabs/turn";
import { currentValue } from "../vault/oauth";
import { checkedLabel } from "../vault/records";
import * as vault from "../vault/vault";
import {
  captureQuestion,
  fillQuestion,
  loggedCommand,
  REPLACE,
  releaseQuestion,
  type VaultQuestion,
} from "../wording/vault";
import { askUser, verdictOn } from "./authorize";
import type { Call } from "./call";
import { Reader } from "./reader";

const REFERENCE = /\{\{\s*vault:\s*([^{}]+?)\s*\}\}/gi;
const MOST_RELEASED = 20;

/** Returns the user's answer, or nothing if they were not asked. */
async function consent(call: Call, question: VaultQuestion): Promise<Answer | undefined> {
  if (verdictOn(call, { to: "use the vault" }).is === "allow") {
    // An unattended run gets a vault that lasts as long as its throwaway profile is open.
    if (vault.vaultSummary().state === "none") await vault.create(randomId(32));
    if (vault.vaultSummary().state === "unlocked") return undefined;
  }
  return askUser(call, { choices: [ONCE, DENY], ...question, kind: "vault", needsVault: true });
}

export function labelsFor(site: string): string[] {
  return vault
    .vaultSummary()
    .entries.filter(({ origin }) => origin === site)
    .map(({ label }) => label);
}

/** Returns the label that the secret got. */
export async function captureSecret(
  turn: Turn<Call>,
  reader: Reader,
  handle: Handle,
  { label, revokeUrl }: Omit<Commands["captureSecret"]["args"], "target">,
): Promise<string> {
  const { site } = reader;
  const wanted = checkedLabel(label);
  // Taken now: a page may show a new token only for a moment.
  const value = await turn.send(Reader.frameOf(reader), "secretOf", handle);
  const source = `${value.length} characters from the page ${quote(await reader.call("title"))}`;
  const taken = vault.find(wanted);
  const answer = await consent(turn.call, captureQuestion(site, wanted, source, taken));
  const mayReplace = answer ? answer.choice === REPLACE.id : taken?.origin === site;
  // The answer was about the record that the user was shown.
  const replaces = mayReplace && vault.find(wanted)?.created === taken?.created;
  const revokeAt = URL.parse(revokeUrl ?? "");
  const page = revokeAt && siteOf(revokeAt) === site ? revokeAt.href : site + reader.url.pathname;
  const entry = { label: wanted, origin: site, revokeUrl: mask(page) };
  const stored = await vault.add(entry, { value }, replaces ? "replace" : "number");
  const detail = `${replaces ? "replaced" : "stored"} ${stored}`;
  record({ kind: "access", agent: turn.call.agent.name, tool: "vault", site, detail, outcome: "ok" });
  return stored;
}

/** A record is filled in only on its own origin. */
export function vaultLabelsIn(typed: string, site: string): string[] {
  const labels = [...new Set([...typed.matchAll(REFERENCE)].map(([, label = ""]) => label))];
  const own = labels.length > 0 ? labelsFor(site).map((label) => label.toLowerCase()) : [];
  // The same words for a missing record and another site's, so that labels cannot be probed.
  const foreign = labels.find((label) => !own.includes(label.toLowerCase()));
  if (foreign) {
    const message = `the vault has no record ${quote(foreign)} for ${site}. browser_vault lists those that it has.`;
    throw new Failure("secret_refused", message);
  }
  return labels;
}

/** Returns whether the user was asked. */
export async function consentToFill(call: Call, site: string, labels: string[], field: Intent): Promise<boolean> {
  return (await consent(call, fillQuestion(site, labels, field))) !== undefined;
}

export async function withVaultValues(
  typed: string,
  labels: string[],
  page: URL,
): Promise<{ text: string; secrets: string[] }> {
  const secrets = await Promise.all(labels.map(currentValue));
  learnSecrets(page.origin, secrets);
  return { text: typed.replace(REFERENCE, (_, label) => secrets[labels.indexOf(label)] ?? ""), secrets };
}

export async function releaseSecrets(
  call: Call,
  { labels, command }: Commands["releaseSecrets"]["args"],
): Promise<Released> {
  if (labels.length === 0 || labels.length > MOST_RELEASED)
    throw new Failure("bad_arguments", `a program gets from 1 to ${MOST_RELEASED} secrets.`);
  call.site = vault.find(labels[0] ?? "")?.origin;
  const shown = shorten(withoutUnseen(command), 4000);
  // The daemon logs the outcome. The command is logged from here, where secrets in it can be recognised.
  const detail = loggedCommand(shown);
  const entry = { agent: call.agent.name, tool: "exec", site: call.site, target: labels.join(", "), detail };
  record({ ...entry, kind: "approval", outcome: "asked" });
  await consent(call, releaseQuestion(labels.map(vault.entryOf), shown));
  return { revealed: await Promise.all(labels.map(currentValue)) };
}
