// What a value looks like by itself, before anything around it is read.

import { exactly, fold, foldName } from "../words/phrases";
import { STATUSES } from "./grammar-words";
import { kindOf, NAMES } from "./names";
import { looksRandom } from "./random";

/** A longer value is judged by its beginning. */
const SAMPLE = 200;

function anyPattern(flags: string, ...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"), flags);
}

const VARIABLE =
  /^(?:\$?\{\{? ?[\w.:-]+ ?\}\}?|<[A-Za-z_ -]+>?|\[[A-Z_ -]+\]|\{\w+\}|\$[A-Z]+(?:_[A-Z\d]+)+|\$[A-Z]{4,}|YOUR_[A-Z_]+)$/;

/** What a template has in the place of a value. */
export function isVariable(value: string): boolean {
  return value.length < SAMPLE && VARIABLE.test(value);
}

/** Stand-ins in documentation, and masks. */
const PLACEHOLDER = anyPattern(
  "",
  /^<[^>]*>?$|^\[redacted|^[[{(][A-Za-z_ -]*[\]})]?$|^\{\{|^[$#%]\{|^\$\(/,
  /^\$(?:[A-Z][A-Z\d]*(?:_[A-Z\d]+)*|[a-z]+(?:_?[A-Za-z]+)*|env:\w+)$|^%[\w(.:)]+%$|^%\(?\w*\)?s$|^__\w+__$/,
  /^(?:[Yy]our|YOUR|[Ii]nsert|INSERT|[Rr]eplace|REPLACE)[A-Za-z_ -]*$|[_-](?:here|HERE)$/,
  /^(?:[Pp]assword|PASSWORD|pass|secret|token|TOKEN|API_KEY|CHANGE_?ME)$/,
  /^[*•●.…xX_-]+$|\*{4}|[•●]{3}|[xX]{8}|…|\.{3}/,
  /^![A-Za-z]+$|^\/?\^[([]/,
);

export function isPlaceholder(value: string): boolean {
  return PLACEHOLDER.test(value.slice(0, SAMPLE));
}

const KEYWORD =
  /^(?:true|false|null|nil|none|undefined|yes|off|string|str|text|number|integer|boolean|object|varchar|include|omit|same-origin|await|new|bearer|basic|digest|bcrypt|scrypt)$/i;
const STATUS = exactly(STATUSES);

/** Addresses, files, dates, quantities and the values that say of themselves that they are public. */
const OTHER_VALUE = anyPattern(
  "",
  /^[a-z][a-z\d+]*:\/\/|^arn:|^[\w.+-]+@[a-z\d-]+(?:\.[a-z\d-]+)*\.[a-z]{2,}$|@\d+(?:\.\d+){3}/,
  /^[~.]{0,2}\/[a-z.][a-z\d_.-]*\/|(?:^|\/)[a-z]{3,20}\/[a-z_-]{2,20}\/|^[a-z]{3,20}\/\d{4}\/|^[A-Z]:\\/,
  /\.(?:[jt]sx?|py|css|map|json|ya?ml|html?|png|jpe?g|gif|svg|webp|pdf|txt|csv|xml|log|sql|sh|md|conf|key|crt|tar|docx|xlsx|mp4|dev|pem|zip|gz|exe|com|org|net|io|internal|local)(?:[/:]|$)/,
  /^[A-Z]{2,5}-\d+(?:-\d+)+$|^(?:GHSA|DESKTOP|LAPTOP)-|^KB\d{6,7}$|^[a-z]{1,6}-0[\da-f]{16}$|^--[a-z]|[=~>]=\d+\.\d/,
  /^(?:MI[GI]\w{1,3}(?:MA0GCSqGSIb3DQEBAQUAA4|ANBgkqhkiG9w0BAQEFAAOC)|MFkwEwYHKoZI|MCowBQYDK2Vw)/,
  /^(?:Ctrl|Cmd|Alt|Shift|Strg)\+|\)=\(/,
  /^\d{4}-\d\d-\d\d|^\d\d?[./:-]\d\d?(?:[./:-]\d+)?(?:[ap]m)?$|^v?\d+(?:\.\d+)+(?:-\w+)?$/,
  /^\d{1,3}[-–+]\d{0,3}$|^\d{1,4}(?:-[A-Za-z][a-z]*|[a-z]{1,3}|days|hours|bits|chars)$|^\d+[KMGT]i?B$|^[#$€£]?[\d.,]+%?$/,
  /^(?:AAAA[BCE]\w[NV][zj]|pk[_-](?:live|test)_|age1|sha\d{3}[-:]|SHA256:|10\.\d{4,9}\/|0x[\da-fA-F]{40}$)/,
);

export function isOtherValue(value: string): boolean {
  return OTHER_VALUE.test(value.slice(0, SAMPLE));
}

/** Code that fetches a value: `os.environ["X"]`, `getToken()`, `config.db.password`. */
const EXPRESSION = /^[$@]?[A-Za-z_][\w$]*(?:(?:\.|::|->|\?\.)[A-Za-z_]\w*)*[([<](?:$|[\w.$:]*(?:[+-]\d)?(?:[)\]>,]|$))/;
const METHOD_CALL = /^[a-z_]+(?:\.[A-Za-z_]\w+)+\(/;
const PATH =
  /^[$@]?[a-zA-Z_]+(?:(?:\.|::|->|\?\.)[A-Za-z_]+)+!?$|^(?:process|os|this|self|env|config|var|data|secrets|req|request|params|args|settings)\./;

/** Whether the value is the name of a secret, as in `password=new_password`, or speaks of one. */
function namesSecret(value: string): boolean {
  if (/[^\p{L}_ .:/'-]/u.test(value) || /^[a-z]+(?:-[a-z]+){3}/.test(value)) return false;
  const words = foldName(value);
  return NAMES.termsIn(words).some(
    ({ meaning, start, end }) =>
      end - start === words.length ||
      (/[^a-z]/.test(words) && (kindOf(meaning) || meaning === "some password" || meaning === "some key")),
  );
}

/** Whether something else stands where a secret would. Quotes tell a string from an expression. */
export function isStandIn(value: string, isQuoted: boolean): boolean {
  const sample = value.slice(0, SAMPLE);
  if (sample.length < 3 || KEYWORD.test(sample) || isPlaceholder(sample)) return true;
  if (!isQuoted && (PATH.test(sample) || METHOD_CALL.test(sample) || (EXPRESSION.test(sample) && !isGenerated(sample))))
    return true;
  return STATUS.test(fold(sample)) || (namesSecret(sample) && !looksRandom(sample));
}

function isGenerated(value: string): boolean {
  return /\d/.test(value) && looksRandom(value) && !/[([<]$/.test(value);
}

/** Names of standards, whose digits say nothing. */
const STANDARD =
  /(?<![a-z\d])(?:sha|md|aes|rsa|[her]s|ed|base|utf|argon|pbkdf|pkcs|oauth|wpa|fido|ipv|x\.?|tls|rfc|iso|win|ec|s|n?varchar|u?int)-?\d+(?:id|url)?(?![a-z\d])|\b2fa\b|\b1password\b/gi;

export function isStandard(value: string): boolean {
  return value.replace(STANDARD, "") === "";
}

const SYMBOL = /[!@#$%^&*+=?~]/;
const PASSPHRASE = /^\p{L}{3,}([-._])\p{L}{3,}(?:\1\p{L}{3,})+$/u;

/** How much a word looks like a password. */
export const WORD = 0;
export const MIXED = 1;
export const STRONG = 2;

export function strengthOf(value: string): number {
  const sample = value.slice(0, SAMPLE);
  if (!/\p{L}/u.test(sample) || /\s/.test(sample)) return WORD;
  const own = sample.replace(STANDARD, "");
  const hasDigit = /\d/.test(own);
  const hasSymbol = SYMBOL.test(hasDigit ? own : own.replace(/[!?]+$/, ""));
  const hasBothCases = /[a-z]/.test(own) && /[A-Z]/.test(own);
  if (sample.length >= 8 && Number(hasDigit) + Number(hasSymbol) + Number(hasBothCases) >= 2) return STRONG;
  return hasDigit || hasSymbol || PASSPHRASE.test(sample) || looksRandom(own) ? MIXED : WORD;
}

export function hasSymbol(value: string): boolean {
  return SYMBOL.test(value);
}

/** Little but a password has letters, digits and symbols, and is no expression. */
export function isUnmistakable(value: string): boolean {
  return hasSymbol(value) && /\d/.test(value) && !/[()=]/.test(value) && strengthOf(value) === STRONG;
}

/** Words and numbers, as people name things: `ci-deploy-2024`, `PROJ-12`. */
export function isSlug(value: string): boolean {
  const sample = value.slice(0, SAMPLE).replace(/(?<=[a-z]-[a-z]{2,20})-[a-z\d]{4,8}$/, "");
  return /^[A-Za-z]+\d{0,2}(?:[-_./](?:[A-Za-z]+\d{0,2}|\d+))+$/.test(sample) && !looksRandom(sample);
}

/** The same without hyphens: `Jenkins2Prod`. */
export function isCoined(value: string): boolean {
  return value.length < 30 && /^[A-Za-z][a-z]{2,}(?:(?:\d{1,4}[A-Za-z]|[A-Z])[a-z]{2,})*\d{0,4}$/.test(value);
}

export function trimEnd(text: string, characters: string): string {
  let end = text.length;
  while (end > 0 && characters.includes(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}
