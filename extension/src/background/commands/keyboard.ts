// Single keys, which go to whichever frame has the focus.

import type { Step } from "../../protocol.gen";
import { Failure } from "../../shared/failure";
import type { Intent } from "../../shared/frame-calls";
import { type Chord, editCommandOf, parseChord } from "../../shared/keys";
import { mayAsk } from "../gate/approvals";
import { BUTTON_IN_RUN, type Concern, concernOfKey } from "../gate/risk";
import { Input } from "./input";
import { childOf } from "./locate";
import type { Watch } from "./settle";
import { vetted } from "./vet";
import type { Remote, Visit } from "./visit";

async function focusedFrame(visit: Visit): Promise<Remote> {
  for (let remote = await visit.top(); ; ) {
    const parent = remote;
    if (!(await parent.call("focused", false)).isFrame) return visit.enter(parent.frame, "act");
    remote = await childOf(visit, parent, async () => (await parent.call("focused", false)).frameId, "read");
  }
}

/** A plain character is not named, as it may be one of a secret's. */
function nameOf({ key, ctrlKey, metaKey, altKey, shiftKey, text }: Chord): string {
  if (text.trim()) return "a character";
  return [ctrlKey && "Control", metaKey && "Meta", altKey && "Alt", shiftKey && "Shift", key === " " ? "Space" : key]
    .filter(Boolean)
    .join("+");
}

/** Copy and paste work within the agent's own clipboard, so that they neither read nor replace the user's. */
async function editWithClipboard(input: Input, command: "copy" | "cut" | "paste"): Promise<void> {
  const { agent } = input.visit.call;
  if (command === "paste") {
    if (agent.clipboard === undefined)
      throw new Failure("secret_refused", "agents paste only what they copied themselves. Use browser_type.");
    if (!(await input.remote.call("paste", agent.clipboard))) await input.text(agent.clipboard);
    return;
  }
  agent.clipboard = await input.remote.call("selectedText");
  input.visit.tab.note(`Copied ${agent.clipboard.length} characters, for you alone to paste.`);
  if (command === "cut" && agent.clipboard) await input.key(parseChord("Backspace"));
}

export async function press(visit: Visit, watch: Watch, step: Step): Promise<void> {
  const chord = parseChord(step.key ?? "");
  const input = new Input(
    visit,
    watch,
    watch.typedIn ? await visit.enter(watch.typedIn, "act") : await focusedFrame(visit),
  );
  const activates = chord.key === "Enter" || chord.key === " ";
  const concern = (intent: Intent): Concern | undefined =>
    concernOfKey(chord, intent) ?? (visit.call.agent.run && activates && intent.isButton ? BUTTON_IN_RUN : undefined);
  const look = (): Promise<{ isFrame: boolean; intent?: Intent }> => input.remote.call("focused", mayAsk(visit.call));
  const { isFrame } = await vetted(input, { verb: `Press ${nameOf(chord)} in`, sends: activates, concern }, look);
  if (isFrame)
    throw new Failure("page_changed", "the focus moved into a frame, so the key was not pressed. Try again.");
  watch.scrolled ||= /^(?:Page|Arrow|Home|End| )/.test(chord.key);
  const command = editCommandOf(chord);
  if (command === "copy" || command === "cut" || command === "paste") await editWithClipboard(input, command);
  else await input.key(chord);
}
