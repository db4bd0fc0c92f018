// Puts what a page said of a control into the words of a question.

import type { Step } from "../protocol.gen";
import { redactBody, redactText } from "../secrets/redact";
import { readableAddress } from "../shared/addresses";
import type { Intent } from "../shared/frame-calls";
import type { Chord } from "../shared/keys";
import type { OfferedTool } from "../shared/page-tools";
import { quote, shorten, withoutUnseen } from "../shared/text";
import type { Question } from "../shared/ui";

export type Facts = Question["facts"];

export const ENTERS = "The agent enters";

/** What an agent says for itself, as far as the user is shown it. */
export function agentsWords(text: string): string {
  return shorten(redactText(withoutUnseen(text)), 600);
}

export function describeControl({ role, name }: Intent): string {
  return name ? `${role} ${quote(name)}` : `an unnamed ${role}`;
}

/** A plain character is not named, as it may be one of a secret's. */
export function describeKey({ key, ctrlKey, metaKey, altKey, shiftKey, text }: Chord): string {
  if (text.trim()) return "a character";
  return [ctrlKey && "Control", metaKey && "Meta", altKey && "Alt", shiftKey && "Shift", key === " " ? "Space" : key]
    .filter(Boolean)
    .join("+");
}

export function factsOfControl(intent: Intent, sendsValues: boolean): Facts {
  const facts = [
    { label: "Beside it", value: intent.context },
    { label: "Leads to", value: readableAddress(intent.href ?? "") },
    { label: "Sent to", value: readableAddress((intent.submits && sendsValues && intent.form?.address) || "") },
    ...(sendsValues ? (intent.form?.values ?? []) : []),
  ];
  return facts.filter(({ value }) => value);
}

export function factsOfValue(intent: Intent, value: string): Facts {
  return [{ label: ENTERS, value: intent.isSecret ? "[redacted]" : shorten(value, 2000) }];
}

export function factsOfFiles({ files = [], data = {} }: Pick<Step, "files" | "data">): Facts {
  const sizeOf = (base64: string): number => Math.floor((base64.replace(/=+$/, "").length * 3) / 4);
  return [
    ...files.map(({ name, data: bytes }) => ({ label: "File", value: `${name} (${sizeOf(bytes)} bytes)` })),
    ...Object.entries(data).map(([type, text]) => ({ label: type, value: shorten(redactText(text), 500) })),
  ];
}

/** All that a call's arguments say, a line each, counts as typed. */
export function wordingOfTool(
  { name, description }: OfferedTool,
  args: string,
): { what: string; facts: Facts; context: Facts; typed?: string } {
  const values: unknown[] = [];
  const names: string[] = [];
  JSON.parse(args, (key, value) => {
    names.push(key);
    if (typeof value !== "object") values.push(value);
    return value;
  });
  const facts = [
    { label: "The page says of it", value: shorten(description, 300) },
    { label: "The agent enters", value: shorten(redactBody(args, "application/json"), 2000) },
  ];
  const typed = [...values, ...names].join("\n").trim() || undefined;
  return { what: `Use the page's tool ${quote(name)}`, facts, context: facts, typed };
}
