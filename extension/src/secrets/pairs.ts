// Values that directly follow their name: `password: …`, `API_KEY=…`, `"token": "…"`, `--password …`, `Bearer …`.

import { secretKindOfName } from "./names";
import { looksRandom } from "./random";
import { matches, type Span, spanAt } from "./spans";

/** Signs, and the "is" of "Your code is 123456". */
const SEPARATOR = /(?::=|=>|[:=：](?![:=]|\/\/)| (?:is|ist|lautet|est|es|é):? |[は是为為])\s{0,8}(?=\S)/g;
/** A plain word and more after it, which is no value whatever came before. */
const SENTENCE_GOES_ON = /[A-Za-z][a-z]{0,14}[,.]? /y;
const FLAG = /(?<!\S)--([a-z-]{3,30}) (?=[^\s-])/g;
const SCHEME = /\b(?:[Bb]earer|Basic|(?<=[Aa]uthorization\W{1,4})\w{3,12}) +([\w+/=.~-]+)/g;

const MAX_NAME = 48;
const MAX_NAME_WORDS = 4;
const NAME_CHARACTER = /[\p{L}\p{N}_.'’[\] -]/u;
const VALUE =
  /\\?"((?:[^"\\\n]|\\[^"\n]|\\"(?![,}\]])){0,4000})|'([^'\n]{0,4000})|[^\s"'`<\u3000-\u9fff\uac00-\uffef]+/y;

/** Stand-ins in documentation, masks, and references in code. */
const PLACEHOLDER =
  /^(?:<|[[{(](?:[A-Za-z_ -]*[\]})]?$|["'[{])|\$[{(]|\$[A-Z_]+$|%\w+%$|your|[*•●.…x_-]+$|.*(?:\*{4}|•{3})|(?:process|os|this|self|env|config)\.|[\w.]+[([](?:$|[\w.]*[)\]]))/i;
const KEYWORD =
  /^(?:true|false|null|nil|none|undefined|yes|no|on|off|string|str|text|number|required|optional|hidden|include|omit|same-origin|await|new|bearer|basic|digest)$/i;
const NOT_SECRET = /^(?:\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d+$|\d{1,3}[-–+]\d{0,3}$|\d+-?[a-z]+$|https?:|\/[a-z]+\/)/;

export function findPairs(text: string): Span[] {
  const spans: Span[] = [];
  let covered = 0;
  for (const { 0: separator, index } of matches(text, SEPARATOR)) {
    SENTENCE_GOES_ON.lastIndex = index + separator.length;
    if (index < covered || (separator !== "=" && SENTENCE_GOES_ON.test(text))) continue;
    const name = nameBefore(text, index);
    const kind = secretKindOfName(name);
    if (!kind) continue;
    const value = valueAt(text, index + separator.length, separator === "=");
    const isConfig = /^[:=]/.test(separator) && /^(?:[a-z\d_.-]+|[A-Z\d_]+)$/.test(name);
    const isLiteral =
      (value.isQuoted && /^[:=]/.test(separator)) ||
      separator === "=" ||
      (isConfig && kind === "password" && value.endsLine);
    if (isSecretValue(value.text, kind, isLiteral)) spans.push(spanAt(value.start, value.text, kind));
    // A long word full of separators is read once.
    if (value.text.length > MAX_NAME) covered = value.start + value.text.length;
  }
  for (const { 0: flag, 1: name = "", index } of matches(text, FLAG)) {
    const kind = secretKindOfName(name);
    if (!kind) continue;
    const value = valueAt(text, index + flag.length, false);
    if (isSecretValue(value.text, kind, value.isQuoted)) spans.push(spanAt(value.start, value.text, kind));
  }
  for (const { 0: whole, 1: word = "", index } of matches(text, SCHEME)) {
    const value = trimEnd(word, ".");
    const isToken = whole.startsWith("Basic") ? looksRandom(value) : isSecretValue(value, "token", false);
    if (isToken) spans.push(spanAt(index + whole.length - word.length, value, "token"));
  }
  return spans;
}

/** The last few words before a separator, without quotes. */
function nameBefore(text: string, separator: number): string {
  let end = separator;
  while (end > 0 && separator - end < 8 && `"'\\] \t`.includes(text.charAt(end - 1))) end--;
  let start = end;
  let words = 1;
  while (start > 0 && end - start < MAX_NAME && NAME_CHARACTER.test(text.charAt(start - 1))) {
    if (text.charAt(start - 1) === " " && (text.charAt(start - 2) === "." || ++words > MAX_NAME_WORDS)) break;
    start--;
  }
  const name = text.slice(start, end).trim();
  // In `login token user=ada` the name is one word.
  return text.charAt(separator) === "=" && end === separator ? name.slice(name.lastIndexOf(" ") + 1) : name;
}

function valueAt(text: string, position: number, isAssignment: boolean) {
  VALUE.lastIndex = position;
  const { 0: whole = "", 1: double, 2: single } = VALUE.exec(text) ?? [];
  const quoted = double ?? single;
  const endsLine = /^\r?(?:\n|$)/.test(text.slice(position + whole.length, position + whole.length + 2));
  if (quoted !== undefined) {
    return { start: position + whole.length - quoted.length, text: quoted, isQuoted: true, endsLine };
  }
  const nextParameter = isAssignment ? whole.search(/[&;][\w.-]{1,40}=/) : -1;
  const value =
    nextParameter < 0 ? trimEnd(whole, /[([{]/.test(whole) ? ".,;" : ".,;)]}") : whole.slice(0, nextParameter);
  return { start: position, text: value, isQuoted: false, endsLine };
}

export function trimEnd(text: string, characters: string): string {
  let end = text.length;
  while (end > 0 && characters.includes(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}

/** Whether what follows a secret's name is its value. Unless it is a literal, it might be the rest of a sentence. */
export function isSecretValue(value: string, kind: string, isLiteral: boolean): boolean {
  const sample = value.slice(0, 200);
  if (sample.length < 3 || KEYWORD.test(sample)) return false;
  if (PLACEHOLDER.test(sample)) return false;
  // `password=new_password` passes a variable on.
  if (/^[A-Za-z_.]+$/.test(sample) && secretKindOfName(sample)) return false;
  if (isLiteral) return true;
  if (looksRandom(sample)) return true;
  if (NOT_SECRET.test(sample)) return false;
  if (kind === "card" || kind === "code") return /^\d{3,19}$|^\d{3,4}-\d{3,4}$|^(?=.*\d)[A-Z\d-]{5,}$/.test(sample);
  const isMixed = /\d|[A-Za-z][!@#$%^&*+=?~]+[A-Za-z]/.test(sample);
  return isMixed && sample.length >= (kind === "password" ? 4 : 8);
}
