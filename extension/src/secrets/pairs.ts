// A name and its value in the syntax of a program, a configuration file or a command.

import { kindOf, secretKindOfName } from "./names";
import { type Naming, namingBefore } from "./naming";
import { isDigest, looksRandom } from "./random";
import { matches, type Span, spanAt } from "./spans";
import { hasSymbol, isCoined, isOtherValue, isSlug, isStandIn, MIXED, STRONG, strengthOf, trimEnd } from "./values";

const NAME = String.raw`(?<![\w.-])([\w.-]{2,80})`;
const CLOSE = String.raw`\\?["'\]]{0,2}`;
const OPENS_QUOTE = String.raw`(?=\\?["'])`;

/** Each matches a name and all up to its value. What follows an assignment is a value, whatever it looks like. */
const SYNTAXES: { sign: RegExp; pattern: RegExp; assigns: boolean }[] = [
  // password=…, "password": …, password := …, password: string = …
  syntax(
    /[:=]/,
    true,
    String.raw`${NAME}${CLOSE}(?:: \w{3,12}(?= |=["']))?[ \t]{0,24}(?::=|=>|\??=(?!=)|:(?![:=]|//))[ \t]{0,24}`,
  ),
  // name="password" value="…", name: PASSWORD ⏎ value: …, variable "password" { default = …
  syntax(
    /value|default/i,
    true,
    String.raw`(?:name|key|variable|Name|Key)${CLOSE}[:= ]{1,3}["']?${NAME}${CLOSE}[\s,{]{1,40}(?:type[:= ]{1,9}\S{1,12}\s{1,20})?["']?(?:[Vv]alue|default)${CLOSE} {0,9}[:=] {0,3}`,
  ),
  // <password>…, <entry key="password">…, <key>Password</key><string>…
  syntax(/<\//, true, String.raw`<(?:\w{1,20}:)?${NAME}(?: [^<>]{0,200})?>\s{0,40}(?:<!\[CDATA\[)?`),
  syntax(/<\//, true, ` (?:name|key)="${NAME}"[^<>]{0,80}>`),
  syntax(/<\//, true, String.raw`>${NAME}</(?:key|name)>\s{0,40}<(?:string|value)>`),
  // PASSWORD '…', IDENTIFIED WITH plugin BY '…'
  syntax(
    /'/,
    true,
    String.raw`\b(PASSWORD|IDENTIFIED|SECRET)(?: WITH \w{1,40}| FOR \S{1,60} =)?(?: BY| =)? N?${OPENS_QUOTE}`,
  ),
  // define('PASSWORD', '…'), setPassword("…"), env.PASSWORD || "…"
  syntax(
    /["']/,
    false,
    String.raw`${NAME}(?:(?<=[({] ?["'][\w.-]{2,80})["'] ?, ?|\( ?|${CLOSE}\)? (?:\|\||\?\?|or|===?) | )${OPENS_QUOTE}`,
  ),
  // --password …, and a line of a name and a value
  syntax(/--/, false, String.raw`(?<!\S)--([a-z-]{3,30}) (?!-)`),
  syntax(
    /_/,
    false,
    String.raw`(?<![\w.-])([A-Za-z]{1,20}(?:_[A-Za-z\d]{1,20}){1,6})[ \t]{1,24}(?=\S{1,200}[ \t]{0,9}(?:\r?\n|$))`,
  ),
];

function syntax(sign: RegExp, assigns: boolean, source: string) {
  return { sign, assigns, pattern: new RegExp(source, "g") };
}

/** A message or a translation: "Must be at least 8 characters". */
const SENTENCE = /^\p{Lu}\p{Ll}+(?: [\p{Ll}\d]+,?){4,30}[.!]?$/u;
const LONG_VALUE = 200;
const QUOTED = /\\?"((?:[^"\\\n]|\\[^"\n]|\\"(?![,}\]])){0,4000})|'([^'\n]{0,4000})/y;
const BARE = /[^\s"'`<\u3000-\u9fff\uac00-\uffef]{1,4000}/y;
const STARTS_SETTING = /(?:^|\n)[ \t-]*(?:export )?\w+=$|>$/;
const SCHEME = /\b(?:[Bb]earer|Basic|(?<=[Aa]uthorization[^\w\s]\W{0,3})\w{3,12}) +([\w+/=.~-]+)/g;

interface Value {
  start: number;
  text: string;
  isQuoted: boolean;
  /** Nothing more of a sentence or an expression follows. */
  isWhole: boolean;
}

export function findPairs(text: string): Span[] {
  const spans: Span[] = [];
  for (const { sign, pattern, assigns } of SYNTAXES) {
    if (!sign.test(text)) continue;
    let covered = 0;
    for (const { 0: lead, 1: name = "", index } of matches(text, pattern)) {
      const naming = index < covered ? undefined : namingOf(name, text.slice(Math.max(0, index - 80), index));
      if (!naming) continue;
      const value = valueAt(text, index + lead.length, lead);
      const isSecret = isValueOf(name, naming, value, assigns);
      if (isSecret) spans.push(spanAt(value.start, value.text, kindOf(naming.meaning) ?? "key"));
      // A long word full of separators is read once.
      if (isSecret || (!value.isQuoted && value.text.length > LONG_VALUE)) covered = value.start + value.text.length;
    }
  }
  for (const { 0: whole, 1: word = "", index } of matches(text, SCHEME)) {
    const value = trimEnd(word, ".");
    const isMixed = !whole.startsWith("Basic") && value.length >= 8 && strengthOf(value) >= MIXED && !isSlug(value);
    if ((isMixed || looksRandom(value)) && !isStandIn(value, false)) {
      spans.push(spanAt(index + whole.length - word.length, value, "token"));
    }
  }
  return spans;
}

function namingOf(name: string, before: string): Naming | undefined {
  // A lone "key" may be the end of "public key", and a lone "pass" of "boarding pass".
  const naming = namingBefore(/^(?:keys?|pass)$/i.test(name) ? /[\w ]{0,30}$/.exec(before)?.[0] + name : name);
  if (naming?.meaning === "thing" && naming.tie === "direct") return undefined;
  if (name === "IDENTIFIED" || /(?:^|[_.-])pass$|[a-z]Pass$/i.test(name)) return { meaning: "password", tie: "direct" };
  if (/session|^(?:connect\.)?sid$/i.test(name) && !secretKindOfName(name))
    return { meaning: "some key", tie: "direct" };
  if (!naming || /\barn:\S*$/.test(before)) return undefined;
  if (naming.meaning === "some key" || naming.meaning === "some password") {
    return naming.tie === "direct" ? naming : undefined;
  }
  return kindOf(naming.meaning) && secretKindOfName(name) ? naming : undefined;
}

function valueAt(text: string, position: number, lead: string): Value {
  QUOTED.lastIndex = BARE.lastIndex = position;
  const { 0: quotation = "", 1: double, 2: single } = QUOTED.exec(text) ?? [];
  const quoted = double ?? single;
  if (quoted !== undefined) {
    return { start: position + quotation.length - quoted.length, text: quoted, isQuoted: true, isWhole: true };
  }
  const word = BARE.exec(text)?.[0] ?? "";
  const isTight = /[^ ]=$|>$|\[$/.test(lead);
  const next = isTight ? word.search(/[&;][\w. -]{1,40}=|;\w+$|\]\]>/) : -1;
  if (next >= 0) return { start: position, text: word.slice(0, next), isQuoted: false, isWhole: true };
  const endsLine = /^(?:[ \t]*(?:\r?\n|$)| +#|<)/.test(text.slice(position + word.length, position + word.length + 9));
  // A setting that fills its line has no full stop.
  const fillsLine = isTight && endsLine && STARTS_SETTING.test(text.slice(Math.max(0, position - 100), position));
  const stops = fillsLine ? ",;" : ".,;";
  const value = trimEnd(word, /[([{]/.test(word) ? stops : `${stops})]}`);
  return { start: position, text: value, isQuoted: false, isWhole: (isTight || endsLine) && !/[,)]$/.test(word) };
}

function isValueOf(name: string, { meaning, tie }: Naming, value: Value, assigns: boolean): boolean {
  const { text, isQuoted, isWhole } = value;
  const kind = kindOf(meaning);
  const isNumber = /^\d+$/.test(text);
  if (isStandIn(text, isQuoted) || (isOtherValue(text) && !isNumber)) return false;
  // `STRIPE_KEY` and `PASSWORD_STAGING` may hold a secret, and `SORT_KEY` and `PASSWORD_HASHER` do not.
  if (!kind || tie !== "direct") {
    const isGenerated =
      text.length >= (name.length > 3 ? 12 : 16) && looksRandom(text) && !(name.length <= 3 && isDigest(text));
    return (
      assigns &&
      !isSlug(text) &&
      !/^[a-z]{3,}\//.test(text) &&
      (isGenerated || (name.length > 3 && strengthOf(text) === STRONG && (hasSymbol(text) || kind === "password")))
    );
  }
  if (isQuoted && SENTENCE.test(text)) return false;
  if (kind === "code" || kind === "card") return /^\d{3,19}$/.test(text) || (assigns && isQuoted && /\d/.test(text));
  const isSetting = /^[A-Z\d_]+$/.test(name);
  if (kind !== "password" && !isQuoted && (text.length < 6 || (isSlug(text) && !isSetting))) return false;
  if (kind === "token" && !assigns && !isSetting && isCoined(text)) return false;
  if (strengthOf(text) >= MIXED && (assigns || isSetting || kind === "password" || !isSlug(text))) return true;
  if (kind === "token" && text.length < 8) return false;
  if (isQuoted) return assigns || (isSetting && !/^[A-Z_]+$/.test(text));
  // A word with a capital is a remark, a type or a variable.
  return assigns && isWhole && (isSetting || /^[^A-Z]{4,}$/.test(text));
}
