import { platform } from "#platform";
import type { Commands, Outcome } from "../../protocol.gen";
import { redactBody, redactText } from "../../secrets/redact";
import { Failure } from "../../shared/failure";
import { shorten, withoutUnseen } from "../../shared/text";
import { approve } from "../gate/approvals";
import type { Call } from "../gate/call";
import { learnCookies, mask } from "../gate/last-filter";
import { unlessNavigated } from "../tabs/frame";
import { expectPopups } from "../tabs/popups";
import { locate, readableFrames } from "./locate";
import { watching } from "./settle";
import { requireTab, visiting } from "./visit";

const SCRIPT_MS = 30_000;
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

export function evaluate(call: Call, { function: source, target }: Commands["evaluate"]["args"]): Promise<Outcome> {
  if (source.length > LONGEST_SCRIPT)
    throw new Failure("too_large", `a script may have up to ${LONGEST_SCRIPT} characters.`);
  return visiting(call, requireTab(call), async (visit) => {
    const { tab } = visit;
    const located = target && (await locate(visit, target, "act"));
    const remote = located?.remote ?? (await visit.top("act"));
    await approve(call, {
      site: remote.site,
      what: "Run scripts in the page",
      facts: [{ label: "Script", value: source }],
      concern: { why: "A script can do anything that you can do on this site, unasked.", rememberable: true },
      forAgentOnly: true,
    });
    await visit.awaitUser();
    await visit.enter(remote.frame, "act");
    let result: { json?: string; error?: string } | undefined;
    const outcome = await watching(visit, async (watch) => {
      // A script can read the frames of its own origin too.
      const others = (await readableFrames(visit)).filter(
        (other) => other.frame !== remote.frame && other.site === remote.site,
      );
      const [nonce] = await Promise.all([
        remote.call("prepareScript", located?.handle),
        expectPopups(),
        ...others.map((other) => other.call("surveySecrets")),
      ]);
      watch.include(remote);
      tab.touched = watch.hasActed = true;
      const script = wrap(source, nonce);
      await visit
        .wait(
          platform.runScript(tab.id, remote.frame, script, () => remote.frame.send("addScript", script)),
          SCRIPT_MS,
        )
        .catch(unlessNavigated);
      result = await visit.wait(remote.frame.send("scriptResult", nonce), SCRIPT_MS).catch(unlessNavigated);
      if (!result) tab.note("The page went away before the script returned, so it may not have run.");
    });
    await learnCookies(remote.frame.url, tab.cookieStore);
    if (result?.error !== undefined) {
      throw new Failure("script_error", "the script threw:", [
        { parts: [{ text: shorten(redactText(mask(withoutUnseen(result.error), true)), 2000) }] },
      ]);
    }
    if ((result?.json?.length ?? 0) > LONGEST_RESULT)
      throw new Failure("too_large", "the script ran, but returned more than 5 MB. Return less.");
    return {
      ...outcome,
      value: result?.json && redactBody(mask(withoutUnseen(result.json), true), "application/json"),
    };
  });
}
