// Copy and paste work within the agent's own clipboard, so that they neither read nor replace the user's.

import { Failure } from "../../shared/failure";
import { parseChord } from "../../shared/keys";
import type { HeldTab } from "./held-tab";
import type { Input } from "./input";

export async function copy(tab: HeldTab, input: Input, command: "copy" | "cut"): Promise<void> {
  const text = await input.call("selectedText");
  tab.agent.clipboard = text;
  tab.note(`Copied ${text.length} characters, for you alone to paste.`);
  if (command === "cut" && text) await input.key(parseChord("Backspace"));
}

export async function paste({ agent: { clipboard: text } }: HeldTab, input: Input): Promise<void> {
  if (text === undefined)
    throw new Failure("secret_refused", "agents paste only what they copied themselves. Use browser_type.");
  if (!(await input.call("paste", text))) await input.text(text);
}
