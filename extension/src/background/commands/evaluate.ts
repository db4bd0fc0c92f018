import type { Code, Commands, Outcome } from "../../protocol.gen";
import { redactBody, redactText } from "../../secrets/redact";
import { Failure } from "../../shared/failure";
import { shorten, withoutUnseen } from "../../shared/text";
import type { Permit } from "../gate/permit";
import { mask } from "../known-secrets";
import { locate } from "./locate";
import { watching } from "./observe";

const LONGEST_SCRIPT = 200_000;
const LONGEST_RESULT = 5_000_000;

/**
 * The function runs only in the document whose content script answers to the nonce, so a navigation in between
 * cannot carry it to another site.
 */
function wrap(source: string, nonce: string): string {
  return `(async (nonce) => {
  let element;
  addEventListener(nonce + "-element", (event) => { element = event.composedPath()[0]; }, { once: true, capture: true });
  dispatchEvent(new Event(nonce + "-ask"));
  if (!element) return;
  let outcome;
  try {
    const given = (
${source.trim().replace(/;+$/, "")}
    );
    const value = await (typeof given === "function" ? given(element) : given);
    const plain = (_, v) => v instanceof Node ? "<" + v.nodeName.toLowerCase() + ">" : typeof v === "bigint" ? String(v) : v;
    outcome = { json: JSON.stringify(value, plain) ?? "undefined" };
  } catch (error) {
    outcome = { error: String(error) };
  }
  dispatchEvent(new CustomEvent(nonce + "-result", { detail: JSON.stringify(outcome) }));
})("${nonce}");`;
}

export function evaluate(permit: Permit, { function: source, target }: Commands["evaluate"]["args"]): Promise<Outcome> {
  if (source.length > LONGEST_SCRIPT)
    throw new Failure("too_large", `a script may have up to ${LONGEST_SCRIPT} characters.`);
  return permit.visit(async (visit) => {
    const located = target && (await locate(visit, target));
    const reader = located?.reader ?? (await visit.read());
    let result: { json?: string; error?: string } | undefined;
    const outcome = await watching(visit, async (stage) => {
      const actor = await stage.act(reader);
      result = await actor.runScript(source, located?.handle, wrap);
      if (!result) visit.note("The page went away before the script returned, so it may not have run.");
    });
    await visit.learnCookies(reader);
    if (result?.error !== undefined) throw errorOfPage("script_error", "the script threw:", result.error);
    return { ...outcome, value: valueOfPage(result?.json) };
  });
}

/** For what code in the page has thrown. */
export function errorOfPage(code: Code, message: string, error: string): Failure {
  return new Failure(code, message, [
    { parts: [{ text: shorten(redactText(mask(withoutUnseen(error), true)), 2000) }] },
  ]);
}

/** For what code in the page has returned. */
export function valueOfPage(text: string | undefined): string | undefined {
  if ((text?.length ?? 0) > LONGEST_RESULT)
    throw new Failure("too_large", "it ran, but returned more than 5 MB. Have it return less.");
  return text && redactBody(mask(withoutUnseen(text), true), "application/json");
}
