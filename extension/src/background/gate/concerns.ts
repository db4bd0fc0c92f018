// The actions that wait themselves, because their requests cannot be held or say nothing of them. Pure.

import type { Intent } from "../../shared/frame-calls";
import type { Sense } from "../senses";
import { WARNINGS } from "../wording/common";
import type { Concern } from "./decide";

export const UPLOAD: Concern = { why: "Files from this computer go to the site.", rememberable: false };
export const SCRIPT: Concern = {
  why: "A script can do anything that you can do on this site, unasked.",
  rememberable: true,
  gravity: "action",
};
export const DATA_USES = {
  list: { why: "The agent sees names, and no values.", rememberable: true },
  reveal: { why: "The value goes to the agent and its model. It may let them sign in as you.", rememberable: false },
  change: { why: "It changes data that this browser has stored.", rememberable: false },
} satisfies Record<string, Concern>;

/** Why an input must wait itself, if so. A payment's request often leaves by a frame or a socket of its provider. */
export function concernOf(
  { gravity, isIdle }: Sense,
  intent: Partial<Intent> | undefined,
  canHold: boolean,
): Concern | undefined {
  const isPaying = intent?.onPaymentPage && !intent.editable && !intent.opensSomething && (!isIdle || intent.href);
  if (isPaying) return { why: "This is a payment page.", rememberable: false, gravity: "payment" };
  if (canHold || isIdle) return undefined;
  const why = `${gravity ? `${WARNINGS[gravity]} ` : ""}What this page sends cannot be held, so you are asked beforehand.`;
  return { why, rememberable: gravity === undefined || gravity === "action", gravity, isOrdinary: !gravity };
}

export function concernOfReload(method: string | undefined): Concern {
  return { why: `It ${method ? "sends" : "may send"} a form again.`, rememberable: false };
}
