// What the commands on cookies, storage, the clipboard and saved sign-ins have in common.

import { redactText } from "../../secrets/redact";
import { Failure } from "../../shared/failure";
import { shorten, withoutUnseen } from "../../shared/text";
import { approve } from "../gate/approvals";
import type { Call } from "../gate/call";

export type Use = "list" | "reveal" | "change";

const CONCERNS = {
  list: { why: "The agent sees names, and no values.", rememberable: true },
  reveal: { why: "The value goes to the agent and its model. It may let them sign in as you.", rememberable: false },
  change: { why: "It changes data that this browser has stored.", rememberable: false },
};

export async function approveUse(call: Call, site: string, what: string, use: Use): Promise<void> {
  await approve(call, { site, what, facts: [], concern: CONCERNS[use] });
}

export function requireName(name: string | undefined, action: string): string {
  if (!name) throw new Failure("bad_arguments", `${action} needs a name.`);
  return name;
}

/** Sites also put tokens into names. */
export function shownName(name: string): string {
  return JSON.stringify(shorten(redactText(withoutUnseen(name)), 120));
}
