// An agent may type a secret that one of its pages shows, such as a mailed code, without seeing it. The user
// answers each time in the browser, whatever the policy says.

import { Failure } from "../../shared/failure";
import type { Intent } from "../../shared/frame-calls";
import { learnSecrets } from "../known-secrets";
import { tabsOf } from "../tabs/registry";
import { Turn } from "../tabs/turn";
import { shownSecretQuestion } from "../wording/vault";
import { askUser } from "./authorize";
import type { Call } from "./call";
import { Reader } from "./reader";

/** The daemon writes a ref as its document and node. */
const REFERENCE = /\{\{secret:([^{}/]+)\/(\d+)\}\}/g;
const MOST_AT_ONCE = 5;
/** Pages group a code's digits for the eye, and fields take it without the gaps. */
const GROUPED_DIGITS = /^\d{2,4}(?:[\s-]\d{2,4}){1,2}$/;

export interface ShownSecret {
  site: string;
  title: string;
  value: string;
}

async function secretAt(call: Call, document: string, node: number): Promise<ShownSecret> {
  for (const tab of tabsOf(call.agent)) {
    const frame = tab.frames.ofDocument(document);
    if (!frame) continue;
    const turn = new Turn(call, tab);
    if (tab.dialog) throw new Failure("dialog_open", `a dialog blocks tab ${tab.number}, which shows that secret.`);
    await Reader.open(turn, 0);
    const reader = await Reader.open(turn, frame.id);
    const shown = await turn.send(Reader.frameOf(reader), "secretOf", { node });
    const value = GROUPED_DIGITS.test(shown) ? shown.replace(/\D/g, "") : shown;
    return { site: reader.site, title: await reader.call("title"), value };
  }
  throw new Failure(
    "stale_ref",
    "the page that showed that secret is gone. Take a snapshot of it, and use the new ref.",
  );
}

/** The values are taken before the question, so that what is typed is what was approved. */
export async function shownSecretsIn(call: Call, typed: string): Promise<ShownSecret[]> {
  const references = [...typed.matchAll(REFERENCE)];
  if (references.length > MOST_AT_ONCE)
    throw new Failure("bad_arguments", `up to ${MOST_AT_ONCE} secrets can be typed at once.`);
  return Promise.all(references.map(([, document = "", node]) => secretAt(call, document, Number(node))));
}

export async function consentToCarry(call: Call, shown: ShownSecret[], site: string, field: Intent): Promise<boolean> {
  const sources = shown.map(({ value, ...source }) => ({ ...source, length: value.length }));
  await askUser(call, shownSecretQuestion(sources, site, field));
  return true;
}

export function withShownValues(typed: string, shown: ShownSecret[], page: URL): { text: string; secrets: string[] } {
  const secrets = shown.map(({ value }) => value);
  const left = [...secrets];
  learnSecrets(page.origin, secrets);
  return { text: typed.replace(REFERENCE, () => left.shift() ?? ""), secrets };
}
