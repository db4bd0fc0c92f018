// The answer to a security question, which may be any words.

import { Context } from "./context";
import { ANSWER as ANSWER_WORDS } from "./context-words";
import { matches, type Span, spanAt } from "./spans";
import type { Surroundings } from "./surroundings";
import { isStandIn } from "./values";

const LABEL = `(?:secret |security |your )?(?:${ANSWER_WORDS.replaceAll(", ", "|")})(?: secr[eè]t[ae])?`;
const ANSWER = new RegExp(String.raw`(?<=^ ?${LABEL} ?[:：] ?)[^\s*•][^\n]{1,60}$`, "gim");
const ONLY_LABEL = new RegExp(`^${LABEL}$`, "i");

export function isAnswerLabel(text: string): boolean {
  return ONLY_LABEL.test(text);
}

export function findAnswers(text: string, surroundings: Surroundings): Span[] {
  return matches(text, ANSWER).flatMap(({ 0: value, index }) => {
    const context = new Context(text, index, value, surroundings);
    const isSecret = context.naming?.meaning === "password" || context.says("security question");
    return isSecret && !isStandIn(value, true) ? spanAt(index, value.trimEnd(), "password") : [];
  });
}
