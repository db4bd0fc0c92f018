// What a line speaks of, wherever in it the words stand.

import { plain } from "../words/phrases";
import * as words from "./context-words";
import { Glossary } from "./glossary";
import { remembering } from "./memo";
import { foldWords, type Meaning, NAMES, POSSIBLE_SECRETS } from "./names";

const LISTS = {
  "signing in": [words.SIGNING_IN, words.WARNING],
  business: [words.BUSINESS, words.DEALINGS],
  warning: words.WARNING,
  failing: words.FAILING,
  confirming: words.CONFIRMING,
  "payment card": words.PAYMENT_CARD,
  wallet: words.WALLET,
  "security question": words.SECURITY_QUESTION,
  entering: words.ENTERING,
  reveal: words.REVEALS,
  authenticator: words.AUTHENTICATOR,
  scanning: words.SCANNING,
};

export type Topic = keyof typeof LISTS | Meaning;

const folded = remembering(foldWords);
const namesIn = remembering((line) => NAMES.termsIn(folded(line)).map(({ meaning }): Topic => meaning));

/** Their phrases overlap, so each list needs a pass of its own. */
const TESTS = new Map(
  Object.entries(LISTS).map(([topic, list]) => {
    const glossary = new Glossary({ [topic]: [list].flat() });
    return [topic, remembering((line) => glossary.termsIn(folded(line), 1).length > 0)];
  }),
);

export function speaksOf(line: string, topic: Topic): boolean {
  return line !== "" && (TESTS.get(topic)?.(line) ?? namesIn(line).includes(topic));
}

const HINTS = new Glossary({
  hint: [
    ...Object.values(POSSIBLE_SECRETS).flat(),
    words.PRIMARY_KEY,
    words.SIGNING_IN,
    words.WARNING,
    words.PAYMENT_CARD,
    words.WALLET,
    words.SECURITY_QUESTION,
    words.REVEALS,
    words.AUTHENTICATOR,
    words.SCANNING,
    words.ANSWER,
    "admin, root, basic, authorization, identified, *session, sid",
  ],
});

/** Making a whole text plain would cost more than the search, and most has few such characters. */
const NOT_PLAIN = /[^\t-~\u2010-\u2027]+/g;
const plainPart = remembering(plain);

/** Whether the text has any of the words without which nothing is taken for a secret by its context. Most has none. */
export function hintsAtSecret(text: string): boolean {
  return HINTS.termsIn(text.search(NOT_PLAIN) < 0 ? text : text.replace(NOT_PLAIN, plainPart), 1).length > 0;
}
