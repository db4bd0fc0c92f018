// Reads a policy. This is the only parser of it: the dashboard and --policy both end up here.

import { Failure, messageOf } from "../shared/failure";
import { normalizeEntry } from "../shared/sites";
import type { Policy } from "../shared/ui";

export const DEFAULT_POLICY: Policy = {
  version: 1,
  allow: [],
  read: [],
  block: [],
  private: [],
  public: [],
  ask: "risky",
  approveIn: "browser",
  paceMs: 500,
  evaluate: false,
  data: false,
  history: false,
  files: false,
  historyDays: 30,
};

const LONGEST_FILE = 1 << 20;
const MOST_SITES = 5000;
/** Chromium's request filter takes 1,000 patterns, and each blocked site needs three. */
const MOST_BLOCKED = 300;

type Reader = (value: unknown) => unknown;

function shown(value: unknown): string {
  return JSON.stringify(value)?.slice(0, 60) ?? "nothing";
}

function sites(limit: number): Reader {
  return (value) => {
    const items = Array.isArray(value) ? value : [value];
    if (items.some((item) => typeof item !== "string")) throw new Error("must be a list of sites in quotes");
    const words = items.flatMap((item: string) => item.split(/[\s,;]+/)).filter(Boolean);
    if (words.length > limit) throw new Error(`may have up to ${limit} entries; *.host covers all below a host`);
    const entries = words.map((word) => {
      const entry = normalizeEntry(word);
      if (!entry) throw new Error(`has ${shown(word)}, which is no site; write a host, *.host, an http(s) origin or *`);
      return entry;
    });
    return [...new Set(entries)];
  };
}

function oneOf(...choices: string[]): Reader {
  return (value) => {
    const choice = typeof value === "string" ? value.trim().toLowerCase() : "";
    if (!choices.includes(choice)) throw new Error(`is ${shown(value)}, but must be one of ${choices.join(", ")}`);
    return choice;
  };
}

function wholeNumber(least: number, most: number): Reader {
  return (value) => {
    const number = typeof value === "string" && value.trim() ? Number(value) : value;
    if (typeof number === "number" && Number.isInteger(number) && number >= least && number <= most) return number;
    throw new Error(`is ${shown(value)}, but must be a whole number from ${least} to ${most}`);
  };
}

const flag: Reader = (value) => {
  if (typeof value !== "boolean") throw new Error(`is ${shown(value)}, but must be true or false, without quotes`);
  return value;
};

const READERS: Record<keyof Policy, Reader> = {
  version: (value) => {
    if (value !== 1) throw new Error(`is ${shown(value)}, but this release reads version 1; update Drawbridge`);
    return value;
  },
  allow: sites(MOST_SITES),
  read: sites(MOST_SITES),
  block: sites(MOST_BLOCKED),
  private: sites(MOST_SITES),
  public: sites(MOST_SITES),
  ask: oneOf("always", "risky", "never"),
  approveIn: oneOf("browser", "client", "token"),
  paceMs: wholeNumber(0, 30_000),
  evaluate: flag,
  data: flag,
  history: flag,
  files: flag,
  historyDays: wholeNumber(1, 36_500),
};
const KEYS = Object.keys(READERS) as Array<keyof Policy>;

function refusal(cause: string): Failure {
  return new Failure("bad_policy", `The policy was refused: ${cause}.`);
}

export function changedPolicy(base: Policy, changes: unknown): Policy {
  if (typeof changes !== "object" || changes === null || Array.isArray(changes))
    throw refusal("it must be one JSON object");
  const read: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(changes)) {
    const key = KEYS.find((known) => known.toLowerCase() === name.trim().toLowerCase());
    if (!key) throw refusal(`it has the unknown key ${shown(name)}; the keys are ${KEYS.join(", ")}`);
    if (key in read) throw refusal(`it has the key "${key}" twice`);
    try {
      read[key] = READERS[key](value);
    } catch (error) {
      throw refusal(`"${key}" ${messageOf(error)}`);
    }
  }
  return { ...base, ...read };
}

export function parsePolicy(fileText: string): Policy {
  if (fileText.length > LONGEST_FILE) throw refusal("it is larger than 1 MB");
  let parsed: unknown;
  try {
    parsed = JSON.parse(fileText.trim());
  } catch (error) {
    throw refusal(`it is not valid JSON (${messageOf(error)})`);
  }
  const policy = changedPolicy(DEFAULT_POLICY, parsed);
  // JSON keeps only the last of two equal keys, which would silently drop a list of blocked sites.
  const twice = KEYS.find((key) => fileText.split(new RegExp(`"${key}"\\s*:`)).length > 2);
  if (twice) throw refusal(`it has the key "${twice}" twice`);
  return policy;
}

export function describeChange(before: Policy, after: Policy): string {
  return KEYS.flatMap((key) => {
    const [old, now] = [before[key], after[key]];
    if (!Array.isArray(old) || !Array.isArray(now)) return old === now ? [] : `${key} = ${now}`;
    const added = now.filter((entry) => !old.includes(entry)).map((entry) => `${key} + ${entry}`);
    return [...added, ...old.filter((entry) => !now.includes(entry)).map((entry) => `${key} - ${entry}`)];
  }).join("; ");
}
