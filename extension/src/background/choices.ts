// What the user can answer. Each choice that lasts says what it will cover.

import type { Choice } from "../shared/ui";

function lasting(id: string, label: string, covers: string): Choice {
  return { id, label, covers, tone: "plain" };
}

export const ONCE = { id: "once", label: "Allow once", tone: "primary" } as const;
export const DENY = { id: "deny", label: "Deny", tone: "refuse" } as const;

export const ACTING: Choice[] = [
  { ...lasting("act-agent", "Let this agent act", "On this site, until it leaves"), tone: "primary" },
  lasting("act-always", "Always allow acting", "Every agent, on this site"),
];
export const READING: Choice[] = [
  lasting("read-agent", "Let this agent read only", "On this site, until it leaves"),
  lasting("read-always", "Always allow reading only", "Every agent, on this site"),
];
export const PASS = lasting("pass", "Pass through unread", "This agent, until it leaves");
export const BLOCK: Choice = { ...lasting("block", "Block this site", "For every agent"), tone: "refuse" };

export const FOR_AGENT = lasting(
  "agent",
  "Allow for this agent",
  "This same action here, with any values, until it leaves",
);
export const ALWAYS = lasting("always", "Always allow this", "This same action here, with any values, by every agent");

export const TASK = lasting("agent", "Allow ordinary changes", "On this site, for this task. Grave ones still ask.");
export const KIND = lasting(
  "always",
  "Always allow this kind",
  "Requests like this one, with any values, by every agent",
);
export const READS = lasting("reads", "This only reads", "Requests like this one never ask again");

export const FOR_PAIR = lasting("agent", "From here to there, for this agent", "Any text, until it leaves");
export const PAIR_ALWAYS = lasting("always", "Always allow this pair", "Any text in this direction, by every agent");
export const NOT_PRIVATE: Choice = { id: "public", label: "That site is not private", tone: "plain" };
