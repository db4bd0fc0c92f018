// The three uses of the vault: capture a secret, fill one in, and hand some to a program. The user answers
// each in the browser, whatever the policy says, and no answer is remembered.

import type { Commands, Listing, Released } from "../../protocol.gen";
import { Failure } from "../../shared/failure";
import type { Handle } from "../../shared/frame-calls";
import { quote, randomId, shorten, withoutUnseen } from "../../shared/text";
import type { Question } from "../../shared/ui";
import { describeControl, requireUnchanged } from "../gate/approvals";
import type { Call } from "../gate/call";
import { learnSecrets, mask } from "../gate/last-filter";
import { DENY } from "../gate/questions";
import { siteOf } from "../gate/sites";
import { currentValue } from "../vault/oauth";
import * as vault from "../vault/vault";
import type { Input } from "./input";
import { locate } from "./locate";
import { reading } from "./visit";

const REFERENCE = /\{\{\s*vault:\s*([^{}]+?)\s*\}\}/gi;
const MOST_RELEASED = 20;

async function requireConsent(
  call: Call,
  question: Pick<Question, "site" | "title" | "facts" | "warning" | "agentWords">,
): Promise<void> {
  await call.ask({
    ...question,
    kind: "vault",
    needsVault: true,
    choices: [{ id: "once", label: "Allow once", tone: "primary" }, DENY],
  });
}

/** An unattended run asks nobody. Where there is no vault, it gets one that lasts as long as its throwaway profile is open. */
async function isUnattended({ agent }: Call): Promise<boolean> {
  if (agent.run?.unattended && vault.vaultSummary().state === "none") await vault.create(randomId(32));
  return Boolean(agent.run?.unattended) && vault.vaultSummary().state === "unlocked";
}

export function listSecrets(call: Call): Promise<Listing> {
  return reading(call, async (visit) => {
    const { site } = await visit.top();
    const labels = vault
      .vaultSummary()
      .entries.filter(({ origin }) => origin === site)
      .map(({ label }) => label);
    return {
      note: labels.length > 0 ? "Type one as {{vault:LABEL}}." : `The vault has nothing for ${site}.`,
      lines: labels,
    };
  });
}

export function captureSecret(
  call: Call,
  { target, label, revokeUrl }: Commands["captureSecret"]["args"],
): Promise<Listing> {
  return reading(call, async (visit) => {
    const wanted = vault.checkedLabel(label);
    const { remote, handle } = await locate(visit, target, "read");
    // Taken now: a page may show a new token only for a moment.
    const value = await remote.call("secretOf", handle);
    if (!(await isUnattended(call))) {
      const facts = [
        { label: "Label", value: wanted },
        {
          label: "Secret",
          value: `${value.length} characters from the page ${quote(mask(await remote.call("title")))}`,
        },
      ];
      await requireConsent(call, {
        site: remote.site,
        title: "Store this secret in the vault?",
        facts,
        warning: "The agent never sees its value.",
      });
    }
    const revokeAt = URL.parse(revokeUrl ?? "");
    const page = revokeAt && siteOf(revokeAt) === remote.site ? revokeAt.href : remote.site + remote.frame.url.pathname;
    const stored = await vault.add({ label: wanted, origin: remote.site, revokeUrl: mask(page) }, { value }, "number");
    return { note: `Stored in the vault as ${quote(stored)}.` };
  });
}

/** Fills in each {{vault:LABEL}}, but only for a frame of that record's own origin. */
export async function withVaultValues(
  { visit, remote }: Input,
  field: Handle,
  typed: string,
): Promise<{ text: string; secrets: string[] }> {
  const labels = [...new Set([...typed.matchAll(REFERENCE)].map(([, label = ""]) => label))];
  if (labels.length === 0) return { text: typed, secrets: [] };
  const own = vault.vaultSummary().entries.filter(({ origin }) => origin === remote.site);
  // The same words for a missing record and another site's, so that labels cannot be probed.
  const foreign = labels.find((label) => !own.some((entry) => entry.label.toLowerCase() === label.toLowerCase()));
  if (foreign)
    throw new Failure(
      "secret_refused",
      `the vault has no record ${quote(foreign)} for ${remote.site}. browser_vault lists those that it has.`,
    );
  if (!(await isUnattended(visit.call))) {
    const intent = await remote.call("describe", field);
    const facts = [
      { label: "Label", value: labels.join(", ") },
      { label: "Into", value: mask(describeControl(intent)) },
    ];
    const warning = intent.isSecret ? undefined : "That is no password field. Others may come to see what it holds.";
    await requireConsent(visit.call, { site: remote.site, title: "Fill in a secret from the vault?", facts, warning });
    await visit.awaitUser();
    await visit.enter(remote.frame, "act");
    requireUnchanged(intent, await remote.call("describe", field));
  }
  const secrets = await Promise.all(labels.map(currentValue));
  learnSecrets(remote.frame.url.origin, secrets);
  return { text: typed.replace(REFERENCE, (_, label) => secrets[labels.indexOf(label)] ?? ""), secrets };
}

export async function releaseSecrets(
  call: Call,
  { labels, command }: Commands["releaseSecrets"]["args"],
): Promise<Released> {
  if (labels.length === 0 || labels.length > MOST_RELEASED)
    throw new Failure("bad_arguments", `a program gets from 1 to ${MOST_RELEASED} secrets.`);
  const entries = labels.map(vault.entryOf);
  call.site = entries[0]?.origin;
  await requireConsent(call, {
    site: call.site ?? "",
    title: "Give a secret to a program?",
    facts: [
      ...entries.map(({ label, origin }) => ({ label: "Label", value: `${label} (${origin})` })),
      { label: "Command", value: shorten(withoutUnseen(command), 4000) },
    ],
    warning: "The value leaves the browser. The command is the caller's claim, which Drawbridge cannot check.",
  });
  return { revealed: await Promise.all(labels.map(currentValue)) };
}
