// Tells of the prompts that the browser shows outside the page, where no snapshot would find them.

import { PROMPT_EVENT, type Prompt, type PromptChange } from "../shared/prompts";
import { isDriving } from "./leaving";
import { wrap } from "./wrap";

/** Functions whose promise waits for the user. A browser has only some of them. */
const ASKING: Array<[prompt: Prompt, owner: string, ...functions: string[]]> = [
  ["media", "MediaDevices", "getUserMedia", "getDisplayMedia"],
  ["device", "Navigator", "requestMIDIAccess"],
  ["device", "USB", "requestDevice"],
  ["device", "HID", "requestDevice"],
  ["device", "Bluetooth", "requestDevice"],
  ["device", "Serial", "requestPort"],
  ["share", "Navigator", "share"],
];

const BROWSERS_SCHEMES = /^(?:https?|file|about|blob|data|javascript|[a-z]+-extension):$/;

type Functions = Record<string, unknown>;

let isUsersTurn = false;

export function tell(prompt: Prompt, isOpen: boolean): void {
  const detail = JSON.stringify({ prompt, isOpen } satisfies PromptChange);
  window.dispatchEvent(new CustomEvent(PROMPT_EVENT, { detail }));
}

function untilAnswered(prompt: Prompt, answer: unknown): Promise<unknown> {
  tell(prompt, true);
  return Promise.resolve(answer).finally(() => tell(prompt, false));
}

function watchFunctions(prompt: Prompt, owner: object | undefined, names: string[]): void {
  for (const name of owner ? names : [])
    wrap(owner as Functions, name, (original, args) => untilAnswered(prompt, original(...args)));
}

function watchLocation(): void {
  const answering = (callback: unknown) => (answer: unknown) => {
    tell("location", false);
    if (typeof callback === "function") callback(answer);
  };
  for (const name of ["getCurrentPosition", "watchPosition"] as const) {
    wrap(Geolocation.prototype, name, (original, [found, failed, options]) => {
      tell("location", true);
      return original(answering(found), answering(failed), options);
    });
  }
}

function watchPasskeys(): void {
  for (const name of window.CredentialsContainer ? (["get", "create"] as const) : []) {
    wrap(CredentialsContainer.prototype, name, (original, args) => {
      const { publicKey, mediation } = (args[0] ?? {}) as CredentialRequestOptions;
      // A conditional request only adds a suggestion to a field.
      const prompts = publicKey && mediation !== "conditional";
      return prompts ? untilAnswered("passkey", original(...args)) : original(...args);
    });
  }
}

/** The print dialog stops the page until someone closes it, so it opens only after the user's own input. */
function watchPrinting(): void {
  const noteInput = (event: Event): void => {
    isUsersTurn = event.isTrusted && !isDriving();
  };
  for (const type of ["pointerdown", "keydown"]) window.addEventListener(type, noteInput, { capture: true });
  wrap(window, "print", (original) => (isUsersTurn && !isDriving() ? original() : tell("print", true)));
}

/** The browser would ask whether to open the application, and take no input for the page until someone answers. */
function watchApplications(): void {
  const stop = (event: Event, address: string): void => {
    const scheme = URL.parse(address)?.protocol;
    if (!isDriving() || event.defaultPrevented || !scheme || BROWSERS_SCHEMES.test(scheme)) return;
    event.preventDefault();
    tell("application", true);
  };
  window.navigation?.addEventListener("navigate", (event) => stop(event, event.destination.url));
  // A link to a new tab, and any link in an older Firefox, raises no such event.
  window.addEventListener("click", (event) => {
    const link = event.composedPath().find((target) => target instanceof HTMLAnchorElement);
    if (link) stop(event, link.href);
  });
}

export function watchPrompts(): void {
  const classes = window as unknown as Record<string, { prototype: object } | undefined>;
  for (const [prompt, owner, ...names] of ASKING) watchFunctions(prompt, classes[owner]?.prototype, names);
  watchFunctions("notifications", window.Notification, ["requestPermission"]);
  watchFunctions("disk", window, ["showOpenFilePicker", "showSaveFilePicker", "showDirectoryPicker"]);
  if (window.Geolocation) watchLocation();
  watchPasskeys();
  watchPrinting();
  watchApplications();
}
