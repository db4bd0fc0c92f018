// The browser's own prompts that a page can call up, and what an agent is told of each. The hooks name only the
// kind, so a page cannot put words of its own into these notes.

import type { Outline } from "./frame-calls";

export const PROMPT_EVENT = "drawbridge-prompt";
/** Carries the text that a page wants on the clipboard. Cancelling it says that the text was taken. */
export const COPY_EVENT = "drawbridge-copy";

const forUser = (what: string): string =>
  `The page asks the browser for ${what}. Only the user may answer that prompt: call browser_ask_user if the task needs it.`;

export const PROMPT_NOTES = {
  print: "The page asked to print, and the print dialog was kept closed. browser_pdf saves the page.",
  application:
    "The page tried to open another application, as a mailto: link does, and that was stopped. Only the user may open one: call browser_ask_user if the task needs it.",
  picker: "The browser's own picker was kept closed. browser_type sets the field, as in #1a73e8 or 2030-12-31.",
  location: forUser("the user's location"),
  notifications: forUser("leave to show notifications"),
  media: forUser("the camera, microphone or screen"),
  passkey: forUser("a passkey or security key"),
  device: forUser("a connected device"),
  disk: forUser("a file or folder on the user's disk"),
  share: forUser("its sharing dialog"),
};

export type Prompt = keyof typeof PROMPT_NOTES;

export interface PromptChange {
  prompt: Prompt;
  isOpen: boolean;
}

export interface OutlineWithPrompts extends Outline {
  /** Those that came since the last reading and have no answer yet. */
  prompts?: Prompt[];
}
