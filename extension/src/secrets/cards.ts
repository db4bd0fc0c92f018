// Payment card numbers: an issuer's prefix, its length, a usual grouping and the Luhn check.

import { Context } from "./context";
import { matches, type Span, spanAt } from "./spans";
import type { Surroundings } from "./surroundings";
import { speaksOf } from "./topics";

const ISSUERS: Record<string, RegExp> = {
  Visa: /^4(?:\d{15}|\d{18})$/,
  Mastercard: /^(?:5[1-5]\d\d|222[1-9]|22[3-9]\d|2[3-6]\d\d|27[01]\d|2720)\d{12}$/,
  "American Express": /^3[47]\d{13}$/,
  "Diners Club": /^3(?:0[0-5]|[689]\d)(?:\d{11}|\d{13})$/,
  JCB: /^35(?:2[89]|[3-8]\d)\d{12}$/,
  "Discover, UnionPay, RuPay": /^6[0245](?:\d{14}|\d{17})$/,
  Maestro: /^(?:5[0678]|6[37])(?:\d{14}|\d{17})$/,
  Mir: /^220[0-4]\d{12}$/,
};

const GAP = "[ \\u00a0\\u2009\\u202f\\u2010-\\u2013-]{1,3}";
const GROUPINGS = [
  "\\d{10,12}",
  `(?:${GAP}\\d{4}){3}(?<extra>${GAP}\\d{3}(?!\\d))?`,
  `${GAP}\\d{6}${GAP}\\d{4,5}`,
  `(?:${GAP}\\d{4}){2}${GAP}\\d{2,3}`,
];

/** Only looks ahead, so that a number just before a card cannot swallow its first groups. */
const CANDIDATE = new RegExp(
  `(?<![\\w/#]|\\d\\.|\\w-)(?=(?<number>[2-6]\\d{3}(?:${GROUPINGS.join("|")}))(?!\\w|[.-]\\d))\\d`,
  "g",
);

/** One in ten other numbers passes the Luhn check too. */
const OTHER_NUMBER = /\b(?:order|invoice|tracking|serial|imei|ticket|reference|ref|id)(?: (?:number|no|id))?\W{1,4}$/i;

/** Virtual and store cards need not pass the checks, and are told by what stands around them. */
const GROUPED = new RegExp(
  `(?<![\\w-]|\\d )[2-6]\\d{3}(?:(?:${GAP}\\d{4}){3}|${GAP}\\d{6}${GAP}\\d{5}|\\d{12})(?![\\w-]| \\d{4})`,
  "g",
);

export function findNamedCards(text: string, surroundings: Surroundings): Span[] {
  return matches(text, GROUPED).flatMap(({ 0: number, index }) => {
    const context = new Context(text, index, number, surroundings);
    const label = context.label?.text ?? "";
    if (/^\d+$/.test(number) && !speaksOf(label, "payment card") && !speaksOf(label, "card")) return [];
    if (speaksOf(label, "thing") || speaksOf(label, "lookalike")) return [];
    return context.says("payment card") || context.says("card") ? spanAt(index, number, "card") : [];
  });
}

export function findCards(text: string): Span[] {
  const spans: Span[] = [];
  for (const { index, groups } of matches(text, CANDIDATE)) {
    const { number = "", extra = "" } = groups ?? {};
    // Three more digits are either the end of a long number or the security code, and go in both cases.
    const isCard = isCardNumber(number) || isCardNumber(number.slice(0, number.length - extra.length));
    if (isCard && !OTHER_NUMBER.test(text.slice(Math.max(0, index - 24), index))) {
      spans.push(spanAt(index, number, "card"));
    }
  }
  return spans;
}

function isCardNumber(written: string): boolean {
  const digits = written.replace(/\D/g, "");
  return passesLuhn(digits) && Object.values(ISSUERS).some((issuer) => issuer.test(digits));
}

function passesLuhn(digits: string): boolean {
  let sum = 0;
  for (let i = 0; i < digits.length; i++) {
    const value = Number(digits.charAt(digits.length - 1 - i)) * (i % 2 === 0 ? 1 : 2);
    sum += value > 9 ? value - 9 : value;
  }
  return sum % 10 === 0;
}
