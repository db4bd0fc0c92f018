// Redacts JSON token by token, so that any depth and any truncation will do, and the layout stays.

import { BACKSLASH, decode } from "./escapes";
import { secretKindOfName } from "./names";
import { kindByName } from "./parameters";
import { REDACTED } from "./spans";

/** An object or array being read. */
interface Level {
  /** The name that the container itself has. */
  owner: string;
  /** The name that the next value has. The items of an array have the array's. */
  name: string;
  /** The value of an earlier `name` or `key` member, as in `{"name": "password", "value": "…"}`. */
  subject: string;
}

const TOKEN = /["{}[\]]|[^\s"{}[\],:]+/g;
const COLON = /\s*:/y;

/** `redactValue` gets each string or bare word that its name does not condemn, with that name. */
export function redactJson(json: string, redactValue: (value: string, name: string) => string): string {
  const outer: Level[] = [];
  let level: Level = { owner: "", name: "", subject: "" };
  let result = "";
  let copied = 0;

  TOKEN.lastIndex = 0;
  for (let token = TOKEN.exec(json); token; token = TOKEN.exec(json)) {
    const { 0: text, index } = token;
    if (text === "{" || text === "[") {
      outer.push(level);
      level = { owner: level.name, name: text === "[" ? level.name : "", subject: "" };
      continue;
    }
    if (text === "}" || text === "]") {
      level = outer.pop() ?? level;
      continue;
    }

    const isString = text === '"';
    const start = isString ? index + 1 : index;
    const end = isString ? closingQuote(json, start) : index + text.length;
    const value = decode(json.slice(start, end), BACKSLASH);
    TOKEN.lastIndex = isString ? end + 1 : end;
    COLON.lastIndex = TOKEN.lastIndex;
    const isName = COLON.test(json);

    const redacted = !isName && kindByName(level.name, value) ? REDACTED : redactValue(value, isName ? "" : level.name);
    if (isName) level.name = nameOfMember(value, level);
    else if (level.name === "name" || level.name === "key") level.subject = value;
    if (redacted === value) continue;
    const quoted = JSON.stringify(redacted);
    result += json.slice(copied, start) + (isString ? quoted.slice(1, -1) : quoted);
    copied = end;
  }
  return result + json.slice(copied);
}

function nameOfMember(member: string, { owner, subject }: Level): string {
  if (/^(?:value|text|data|raw|plain|old|new|current|first|second)$/.test(member)) {
    return [subject, owner].find((name) => secretKindOfName(name)) ?? member;
  }
  return member === "number" && /card/i.test(owner) ? "card number" : member;
}

/** The index of the quote that ends a string, or the end of a truncated text. */
function closingQuote(json: string, start: number): number {
  for (let i = start; i < json.length; i++) {
    if (json[i] === '"') return i;
    if (json[i] === "\\") i++;
  }
  return json.length;
}
