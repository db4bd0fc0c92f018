// Scripts cannot be registered for one tab, so they are for one address and a moment.

import type { ContentScripts } from "webextension-polyfill";
import { ignore } from "../../../shared/failure";
import { firefox } from "./api";

const REGISTERED_MS = 3000;
// The content script too, because the page's first line may open a dialog, which the hooks pass on to it.
// Firefox runs them in either order. The harder one stands here, so that it is the one that gets tested.
const SCRIPTS = [{ js: [{ file: "content.js" }] }, { js: [{ file: "hooks.js" }], world: "MAIN" }];

type Registration = Promise<Array<ContentScripts.RegisteredContentScript | undefined>>;

/** Shared, or each of many tabs at one address would run every other's copy too. */
const current = new Map<string, { registration: Registration; timer: ReturnType<typeof setTimeout> }>();

function register(pattern: string): Registration {
  const all = SCRIPTS.map((script) => {
    const options = { ...script, matches: [pattern], runAt: "document_start", allFrames: true };
    return firefox.contentScripts.register(options as ContentScripts.RegisteredContentScriptOptions).catch(ignore);
  });
  return Promise.all(all);
}

export async function injectEarly(pattern: string): Promise<void> {
  const earlier = current.get(pattern);
  clearTimeout(earlier?.timer);
  const registration = earlier?.registration ?? register(pattern);
  const end = async (): Promise<void> => {
    current.delete(pattern);
    for (const script of await registration) void script?.unregister();
  };
  current.set(pattern, { registration, timer: setTimeout(end, REGISTERED_MS) });
  await registration;
}
