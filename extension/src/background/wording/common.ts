// The words of the gate's questions, and of what an agent is told of the answers. This folder decides nothing.

import { Failure } from "../../shared/failure";
import type { Answer, Question } from "../../shared/ui";
import type { Risk } from "../../words/risky";

export type Draft = Omit<Question, "id" | "expires" | "agent" | "task">;

export const WARNINGS: Record<Risk, string> = {
  payment: "It may pay or buy.",
  deletion: "It may delete something.",
  action: "It may send or publish, grant access, run code or shut something down.",
};

export function wordOf(answer: Answer | undefined): string {
  const word = answer?.word?.trim();
  return word ? ` They said: ${JSON.stringify(word.slice(0, 500))}.` : "";
}

export function denial(answer: Answer | undefined): Failure {
  return new Failure("denied", `the user said no, so nothing was done.${wordOf(answer)} Do not try it another way.`);
}

/** What the agent is told while it waits. Off the browser, that is the whole question. */
export function reasonFor({ question, channel }: { question: Question; channel: string }): string {
  const { agent, site, title, facts } = question;
  if (channel === "browser") return `this waits for the user, who was asked in the browser: ${title}`;
  return [
    `${agent.name} on ${site}: ${title}`,
    ...facts.map(({ label, value }) => `${label}: ${JSON.stringify(value.slice(0, 300))}.`),
  ].join(" ");
}
