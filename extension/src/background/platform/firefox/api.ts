import type { Browser } from "webextension-polyfill";

/** The bundler renames `chrome` for Firefox. This gives it the types of the APIs that only Firefox has. */
export const firefox = chrome as unknown as Browser;
