// A selector such as [value^="a"] would give a secret away one letter at a time.

import { Failure } from "../../shared/failure";
import { queryAll } from "../dom";
import { matches } from "../native";
import { Sight } from "../sight/sight";
import { ADDRESS_ATTRIBUTES, redactedAttribute } from "./attributes";

const STRING = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`;
const BRACKETS = String.raw`\[(?:${STRING}|\\.|[^\]"'\\])*\]`;
const COMPOUND = new RegExp(String.raw`(?:${BRACKETS}|\\.|[^\s>+~,()[\\])+`, "gs");
const VALUE_TEST = /^\[\s*([\w-]+)\s*([~|^$*]?)=/;
const PRESENCE_TEST = /^\[\s*[\w-]+\s*\]$/;

function refusal(): Failure {
  return new Failure(
    "secret_refused",
    "that selector could test a secret's value. Select by a ref, an id or a name instead.",
  );
}

/** Whether it refuses depends on where secrets are, never on what they are. */
export function refuseOracle(selector: string): void {
  const sight = new Sight();
  const withoutStrings = selector.replace(new RegExp(STRING, "gs"), "");
  // CSS closes an open bracket or string by itself, and a comment could hide one from the patterns here.
  if (/\/\*|["']/.test(withoutStrings) || selector.replace(new RegExp(`${BRACKETS}|\\\\.`, "gs"), "").includes("["))
    throw refusal();
  for (const compound of selector.match(COMPOUND) ?? []) {
    const tests = (compound.match(new RegExp(`\\\\.|${BRACKETS}`, "gs")) ?? []).filter(
      (test) => test[0] === "[" && !PRESENCE_TEST.test(test),
    );
    const parsed = tests.map((test) => {
      const [, name, operator] = VALUE_TEST.exec(test) ?? [];
      if (!name) throw refusal();
      return { test, name: name.toLowerCase(), operator };
    });
    // An escape may hold a space, and "of" in :nth-child() only looks like a tag.
    const tag = selector.includes("\\") ? "" : (/^(?!of\b)[a-z][\w-]*(?![\w|-])/i.exec(compound)?.[0] ?? "");
    for (const { name, operator } of parsed) {
      // Guessing a whole address with its token in it is no easier than guessing at the site itself.
      if (!operator && ADDRESS_ATTRIBUTES.has(name)) continue;
      for (const element of queryAll(`${tag}[${CSS.escape(name)}]`)) {
        const isSecret = (attribute: string): boolean => {
          const value = element.getAttribute(attribute) ?? "";
          const shown = redactedAttribute(sight, element, attribute, value);
          return shown === undefined || (shown !== value && shown.includes("[redacted"));
        };
        if (isSecret(name) && parsed.every((other) => isSecret(other.name) || matches(element, other.test)))
          throw refusal();
      }
    }
  }
}
