// Reads a control's label for what pressing it would do.

import { anyOf, eachOf, fold, type Lexicon, plain } from "./phrases";
import * as words from "./risky-words";

export type Risk = "payment" | "deletion" | "action";

/** The gravest first. */
export const RISKS: readonly Risk[] = ["payment", "deletion", "action"];

export function worstOf(...risks: Array<Risk | undefined>): Risk | undefined {
  return RISKS.find((risk) => risks.includes(risk));
}

/** Only this much of a label is read. */
const MAX_LABEL = 400;
/** Lengths up to which a label may be a command in each position. Anything longer is a title. */
const FEW_WORDS = 4;
const SENTENCE_WORDS = 14;
const CHINESE_CHARACTERS = 14;
const SENTENCE_CHARACTERS = 80;

const CLAUSE_BREAK = new RegExp(`[,;:.!?&+/|、。—–()]| - |${anyOf(words.CONJUNCTIONS)}`);
const NOT_COMMAND = new RegExp(`^${anyOf(words.NOT_COMMANDS)}`);
const HARMLESS = eachOf(words.HARMLESS);
const PLAIN_VERB = eachOf(words.PLAIN_VERBS);
/** "Order #1042" names an order, whereas "Order 2 items" places one. */
const NUMBERED_NOUN = /^(?:order|purchase|post|transfer|deploy)(?: no)?(?: [a-z]{0,3}\d+)+$/;

/** Where each language puts the verb of a command. */
function grammar(risk: Risk, verbs: Lexicon) {
  const { en, de, fr, es, pt, ja, ko, zh } = verbs;
  const noHead = `(?<!${anyOf(words.NOUN_HEADS)} ?)`;
  // "Delete history" and "Send details" are commands all the same.
  const noTail = risk === "deletion" ? "" : `(?:(?<=${anyOf(words.PLAIN_VERBS)})|(?! ?${anyOf(words.NOUN_TAILS)}))`;
  return {
    risk,
    first: new RegExp(`^(?:${anyOf(words.LEAD_INS)} ){0,3}${anyOf(en, de, fr, es, pt)}${noTail}`),
    last: new RegExp(`${anyOf(de, ja, ko)}(?: ?${anyOf(words.ENDINGS)})?(?: \\d+)*$`),
    lastAsNoun: new RegExp(`${anyOf(words.NOUN_HEADS)} ?${anyOf(de, ja, ko)}$`),
    anywhere: new RegExp(`${noHead}${anyOf(zh)}${noTail}`),
  };
}

/** Gravest first, because payments and deletions are never remembered. */
const GRAMMARS = [
  grammar("payment", words.PAYMENT),
  grammar("deletion", words.DELETION),
  grammar("action", words.ACTION),
];

/** Stands for a harmless phrase. Folded text never has it. */
const BLANK = "_";

function wordsOf(text: string): string {
  return fold(text).replace(HARMLESS, BLANK);
}

/** What a control with this label would do, if that is something to ask the user about. */
export function riskOfLabel(label: string): Risk | undefined {
  const text = plain(label.slice(0, MAX_LABEL * 10))
    .trim()
    .slice(0, MAX_LABEL)
    .toLowerCase();
  const whole = wordsOf(text);
  if (NOT_COMMAND.test(whole) || NUMBERED_NOUN.test(whole)) return undefined;

  const wordCount = whole.split(" ").length;
  const openings = [whole];
  const clauses: string[] = [];
  if (wordCount <= SENTENCE_WORDS && whole.length <= SENTENCE_CHARACTERS && whole !== "") {
    const parts = text.split(CLAUSE_BREAK).map(wordsOf);
    // A harmless phrase may span a conjunction: "Zahlen und Fakten".
    const cutsHarmless = whole.includes(BLANK) && !parts.some((part) => part.includes(BLANK));
    clauses.push(whole, ...(cutsHarmless ? [] : parts.filter((part) => !NOT_COMMAND.test(part))));
    openings.push(...clauses);
  }
  if (wordCount <= FEW_WORDS) {
    openings.push(...Array.from(whole.matchAll(PLAIN_VERB), (verb) => whole.slice(verb.index)));
  }

  return GRAMMARS.find(
    ({ first, last, lastAsNoun, anywhere }) =>
      openings.some((opening) => first.test(opening)) ||
      clauses.some((clause) => last.test(clause) && !lastAsNoun.test(clause)) ||
      clauses.some((clause) => clause.length <= CHINESE_CHARACTERS && anywhere.test(clause)),
  )?.risk;
}
