import { type ConsoleLevel, post, TELL_EVENT, type Tell } from "../shared/hook-messages";
import { installation, wrap } from "./wrap";

const LEVELS = { error: "error", warn: "warning", log: "info", info: "info", debug: "debug" } as const;
const MOST_EARLY_MESSAGES = 500;
const LONGEST_MESSAGE = 20_000;
const MOST_VALUES = 200;

/** What was logged before the content script came. */
let early: Tell[] | undefined = [];

function describe(value: unknown): string {
  if (typeof value !== "object" || value === null) return String(value);
  if (value instanceof Error) return `${value.name}: ${value.message}`;
  if (value instanceof Element) return `<${value.localName}>`;
  let budget = MOST_VALUES;
  try {
    return JSON.stringify(value, (_, inner) => (budget-- > 0 ? inner : undefined));
  } catch {
    return "[an object that has no JSON form]";
  }
}

function format([first, ...rest]: unknown[]): string {
  const filled =
    typeof first === "string"
      ? first.replace(/%[sdifoOc]/g, (slot) => {
          if (rest.length === 0) return slot;
          const value = rest.shift();
          return slot === "%c" ? "" : describe(value);
        })
      : describe(first);
  return [filled, ...rest.map(describe)].join(" ");
}

function report(level: ConsoleLevel, text: string): void {
  if (!installation.active) return;
  const message: Tell = { kind: "console", level, text: text.slice(0, LONGEST_MESSAGE) };
  if (!early) post(TELL_EVENT, message);
  else if (early.length < MOST_EARLY_MESSAGES) early.push(message);
}

export function connectConsole(): void {
  for (const message of early ?? []) post(TELL_EVENT, message);
  early = undefined;
}

export function watchConsole(): void {
  for (const [method, level] of Object.entries(LEVELS)) {
    wrap(console, method as keyof typeof LEVELS, (original, args) => {
      report(level, format(args));
      return original(...args);
    });
  }
  wrap(console, "assert", (original, args) => {
    if (!args[0]) report("error", `Assertion failed: ${args.length > 1 ? format(args.slice(1)) : ""}`);
    return original(...args);
  });
  window.addEventListener("error", (event) => {
    report("error", `Uncaught ${describe(event.error ?? event.message)} at ${event.filename} line ${event.lineno}`);
  });
  window.addEventListener("unhandledrejection", (event) => {
    report("error", `Uncaught (in promise) ${describe(event.reason)}`);
  });
  window.addEventListener("securitypolicyviolation", (event) => {
    report("error", `The content security policy (${event.effectiveDirective}) blocked ${event.blockedURI}`);
  });
}
