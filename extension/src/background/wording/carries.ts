import type { Step } from "../../protocol.gen";
import { secretKindOfName } from "../../secrets/names";
import { redactText } from "../../secrets/redact";
import { scrubUrl } from "../../secrets/url";
import { readableAddress } from "../../shared/addresses";
import type { Intent } from "../../shared/frame-calls";
import { parseChord } from "../../shared/keys";
import { siteOf } from "../../shared/sites";
import type { Risk } from "../../words/risky";
import { DENY, FOR_PAIR, NOT_PRIVATE, ONCE, PAIR_ALWAYS } from "../choices";
import type { Excerpts } from "../privacy/excerpts";
import { describeControl, ENTERS, type Facts, factsOfControl } from "../proposals";
import { senseOfClick, senseOfKey } from "../senses";
import type { Deed } from "../tabs/conduct";
import { type Draft, WARNINGS } from "./common";

const LONGEST_SHOWN = 20_000;

/** What would go to the other site, and how. */
export interface Carried {
  what: string;
  /** All that the agent composed. */
  texts: Facts;
  facts?: Facts;
  warning?: string;
}

/** What a whole command will do, as far as that is known before its first input. */
export interface Outlook {
  texts?: Facts;
  /** The action that ends it, with the form that it sends. */
  ending?: Facts;
  gravity?: Risk;
}

export function carriedBy(first: Carried, { texts, ending = [], gravity }: Outlook): Carried {
  const facts = [...(first.facts ?? []).filter(({ label }) => label !== ENTERS && label !== "Script"), ...ending];
  const warning = [first.warning, gravity && WARNINGS[gravity]].filter(Boolean).join(" ");
  const covers = { label: "Also allows", value: "The ordinary changes that this makes there" };
  return { what: first.what, texts: texts?.length ? texts : first.texts, facts: [...facts, covers], warning };
}

export function namesOf(sources: Array<{ site: string }>): string {
  const names = sources.map(({ site }) => (site === "file://" ? "your files" : site));
  return new Intl.ListFormat("en").format(names);
}

function shown(text: string): string {
  const rest = text.length - LONGEST_SHOWN;
  return redactText(text.slice(0, LONGEST_SHOWN)) + (rest > 0 ? ` (and ${rest} more characters)` : "");
}

export function textsOfAddress(url: URL, body = ""): Facts {
  const address = { label: "Address", value: readableAddress(scrubUrl(url.href)) };
  return body ? [address, { label: "Sends", value: readableAddress(body) }] : [address];
}

/** `goal` is the request's own address, or one in its body. */
export function carriedByPage(goal: URL, request: URL, body: string | undefined, deed: Deed | undefined): Carried {
  const how =
    goal === request
      ? "The page leads there with an address that it may have made from the agent's text"
      : `This stores the agent's address on ${siteOf(request)}, where any reader may load it`;
  const warning = deed?.gravity && WARNINGS[deed.gravity];
  return { what: deed ? `${deed.what}. ${how}` : how, texts: textsOfAddress(goal, body), warning };
}

function hidden(text: string): string {
  return `[redacted], ${text.length} characters`;
}

export function textsOfEntry(text: string, field?: Intent): Facts {
  return text ? [{ label: "Text", value: field?.isSecret ? hidden(text) : text }] : [];
}

/** One answer covers a whole command, so the user is shown the text of every step. */
function textsOfSteps(steps: Step[]): Facts {
  return steps.flatMap(({ target, text }) => {
    const field = target?.name || target?.selector || target?.text || "";
    const value = text && secretKindOfName(field) ? hidden(text) : text;
    return value ? { label: field ? `Into ${field}` : "Text", value } : [];
  });
}

/** `control` is what the last step clicks, or presses its key in. */
export function outlookOf(steps: Step[], control: Intent | undefined): Outlook {
  const texts = textsOfSteps(steps);
  const { key } = steps.at(-1) ?? {};
  if (!control) return { texts };
  const { gravity } = key ? senseOfKey(parseChord(key), control) : senseOfClick(control);
  const then = { label: "Then", value: `${key ? `Press ${key} in` : "Click"} ${describeControl(control)}` };
  return {
    texts,
    ending: [then, ...factsOfControl(control, true).filter(({ value }) => value !== "(empty)")],
    gravity,
  };
}

export function carryQuestion(
  from: Array<{ site: string }>,
  site: string,
  { what, texts, facts = [], warning }: Carried,
  excerpts: Excerpts,
  { isNewSite, mayLast }: Record<"isNewSite" | "mayLast", boolean>,
): Draft {
  const shownTexts = texts.map(({ label, value }) => ({ label, value: shown(value) }));
  const composed = shownTexts.map(({ value }) => value.replace(/https?:\/\/|:\d+\//g, " ")).join("\n");
  const marked = excerpts.wordsSeenIn(
    composed,
    from.map((source) => source.site),
  );
  const seen =
    marked.length > 0
      ? marked.join(", ")
      : "Nothing in what it read lately. That proves nothing, as it can reword or encode text.";
  const newSite = isNewSite && `${site} is not listed. If you allow this, the agent may also read and act there.`;
  const notPrivate = { ...NOT_PRIVATE, covers: `Text from ${namesOf(from)} may go anywhere` };
  // With several, one click would open a site that the user did not mean.
  const isOneSite = from.length === 1 && from.every((source) => source.site.startsWith("http"));
  return {
    kind: "carry",
    site,
    title: `Let text go from ${namesOf(from)} to ${site}?`,
    warning: [newSite, warning].filter(Boolean).join(" ") || undefined,
    facts: [{ label: "Action", value: what }, ...shownTexts, { label: "Also in what it read", value: seen }, ...facts],
    marked,
    choices: [ONCE, FOR_PAIR, ...(mayLast ? [PAIR_ALWAYS] : []), ...(mayLast && isOneSite ? [notPrivate] : []), DENY],
  };
}
