// The content script's part in evaluate. The agent's code never runs here, where it could reach extension APIs:
// it runs in the page's world, and gets its element and gives its result through events named by a nonce.

import { findSecrets } from "../../secrets/detect";
import { secretKindOfName } from "../../secrets/names";
import { looksRandom } from "../../secrets/random";
import { Failure } from "../../shared/failure";
import type { Handle } from "../../shared/frame-calls";
import { randomId } from "../../shared/text";
import { ancestry, queryAll, scopeOf } from "../dom";
import { noteSecret } from "../identity";
import { matches } from "../native";
import { attributesOf } from "../read/attributes";
import { findAllSecrets } from "../read/masks";
import { verified } from "../read/target";
import { secretKindOfField } from "../sight/secret-fields";
import { Sight } from "../sight/sight";

type Outcome = { json?: string; error?: string };

const results = new Map<string, PromiseWithResolvers<Outcome>>();

function storedItems(): Array<[string, string]> {
  try {
    return [...Object.entries(localStorage), ...Object.entries(sessionStorage)].filter(
      ([, value]) => value.length < 4000,
    );
  } catch {
    // A sandboxed document has no storage.
    return [];
  }
}

/** Tells the last filter of every secret that a script could read here, shown or not. */
export function surveySecrets(): void {
  findAllSecrets();
  surveyValues();
}

function surveyValues(): void {
  for (const [name, value] of storedItems()) {
    if (
      value.length >= 16 &&
      (secretKindOfName(name) || findSecrets(value, () => [name]).length > 0) &&
      looksRandom(value)
    )
      noteSecret(value);
  }
  const sight = new Sight();
  for (const element of queryAll("input, textarea, meta")) {
    attributesOf(sight, element);
    if (
      matches(
        element,
        "textarea, input:not([type=hidden], [type=checkbox], [type=radio], [type=submit], [type=button])",
      )
    )
      secretKindOfField(sight.of(element));
  }
}

export function prepareScript(handle: Handle | undefined): string {
  const element = handle ? verified(new Sight(), handle) : document.documentElement;
  if (ancestry(element).some((at) => (scopeOf(at) as ShadowRoot).mode === "closed")) {
    throw new Failure("unsupported", "a script cannot reach into a closed shadow root. The other tools can.");
  }
  surveySecrets();
  const nonce = randomId(16);
  const result = Promise.withResolvers<Outcome>();
  results.set(nonce, result);
  window.addEventListener(`${nonce}-ask`, () =>
    element.dispatchEvent(new Event(`${nonce}-element`, { composed: true })),
  );
  window.addEventListener(
    `${nonce}-result`,
    (event) => result.resolve(JSON.parse((event as CustomEvent<string>).detail)),
    { once: true },
  );
  return nonce;
}

/** A script from a blob is the one kind that a page's policy does not stop when a content script adds it. */
export function addScript(source: string): Promise<void> {
  const script = document.createElement("script");
  script.src = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  return new Promise<void>((resolve, reject) => {
    const onError = (event: ErrorEvent): void => {
      if (event.filename === script.src) reject(new Failure("script_error", event.message));
    };
    window.addEventListener("error", onError);
    script.onload = script.onerror = (event: Event | string) => {
      window.removeEventListener("error", onError);
      if ((event as Event).type === "load") resolve();
      else reject(new Failure("unsupported", "this page's policy lets no script be added. Use the other tools."));
    };
    document.documentElement.append(script);
  }).finally(() => {
    URL.revokeObjectURL(script.src);
    script.remove();
  });
}

export async function scriptResult(nonce: string): Promise<Outcome> {
  const { json, error } = (await results.get(nonce)?.promise) ?? {};
  results.delete(nonce);
  surveyValues();
  return { json: json === undefined ? json : String(json), error: error === undefined ? error : String(error) };
}
