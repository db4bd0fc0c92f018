// Steps of the mouse.

import type { Step } from "../../protocol.gen";
import { Failure } from "../../shared/failure";
import type { Aim, Handle, Intent, Press } from "../../shared/frame-calls";
import { modifiersOf } from "../../shared/keys";
import type { Need } from "../gate/access";
import { mayAsk } from "../gate/approvals";
import { BUTTON_IN_RUN, type Concern, concernOfClick, concernOfLabels, concernOfWords } from "../gate/risk";
import { Input } from "./input";
import { type Located, locate, locateAt, patiently } from "./locate";
import type { Watch } from "./settle";
import { vetted } from "./vet";
import type { Visit } from "./visit";

const PLAIN_PRESS: Press = { ...modifiersOf(), button: "left", count: 1 };

export interface Aiming {
  input: Input;
  handle: Handle;
  /** Looks afresh each time. */
  aim(options: { enabled: boolean; describe: boolean }): Promise<Aim>;
}

export function aimingAt(visit: Visit, watch: Watch, { remote, handle }: Located): Aiming {
  const input = new Input(visit, watch, remote);
  const aim: Aiming["aim"] = async (options) => {
    const aimed = await patiently(visit, () => remote.call("aim", handle, options));
    watch.scrolled ||= aimed.scrolled;
    return aimed;
  };
  return { input, handle, aim };
}

export async function aiming(
  visit: Visit,
  watch: Watch,
  { target, at }: Pick<Step, "target" | "at">,
  need: Need,
): Promise<Aiming> {
  if (target) return aimingAt(visit, watch, await locate(visit, target, need));
  if (!at) throw new Failure("bad_arguments", "the step needs a target.");
  const { remote, handle, point } = await locateAt(visit, at, need);
  const aim: Aiming["aim"] = async ({ describe }) => {
    const { node } = await remote.call("elementAt", point);
    return { node, point, scrolled: false, intent: describe ? await remote.call("describe", { node }) : undefined };
  };
  return { input: new Input(visit, watch, remote), handle, aim };
}

/** In a run every button waits, not only a risky one. */
function concernOf({ call }: Visit, intent: Intent): Concern | undefined {
  const isButton = !intent.editable && !intent.href && /^(?:button|clickable|link|menuitem)$/.test(intent.role);
  return concernOfClick(intent) ?? (call.agent.run && isButton ? BUTTON_IN_RUN : undefined);
}

export async function clickOn({ input, aim }: Aiming, press = PLAIN_PRESS): Promise<void> {
  const { visit } = input;
  const vetting = { verb: "Click", sends: true, concern: (intent: Intent) => concernOf(visit, intent) };
  const look = (): Promise<Aim> => aim({ enabled: true, describe: mayAsk(visit.call) || press.button === "middle" });
  let aimed: Aim | undefined = await vetted(input, vetting, look);
  const approved = aimed.intent;
  if (press.button === "middle" && approved?.editable) {
    throw new Failure("secret_refused", "a middle click in a field would paste the user's selection.");
  }
  await patiently(visit, async () => {
    const { node, point, intent } = aimed ?? (await look());
    aimed = undefined;
    if (intent?.node !== approved?.node)
      throw new Failure("moving", "another control has moved under the pointer, so the click was withheld.");
    await input.click(node, point, press);
  });
}

export async function click(visit: Visit, watch: Watch, step: Step): Promise<void> {
  const press = { ...modifiersOf(step.modifiers), button: step.button ?? "left", count: step.double ? 2 : 1 };
  await clickOn(await aiming(visit, watch, step, "act"), press);
}

export async function hover(visit: Visit, watch: Watch, step: Step): Promise<void> {
  const { input, aim } = await aiming(visit, watch, step, "read");
  await input.move((await aim({ enabled: false, describe: false })).point);
}

export async function scroll(visit: Visit, watch: Watch, { target, at, direction, pixels }: Step): Promise<void> {
  const located = target ? await locate(visit, target, "read") : at && (await locateAt(visit, at, "read"));
  const remote = located?.remote ?? (await visit.top());
  watch.include(remote);
  watch.scrolled = true;
  const note = await remote.call("scroll", located?.handle, direction, pixels);
  if (note) visit.tab.note(note);
}

export async function drag(visit: Visit, watch: Watch, step: Step): Promise<void> {
  const source = await aiming(visit, watch, step, "act");
  const goal = await aiming(visit, watch, { target: step.to, at: step.toPoint }, "act");
  const { input } = source;
  if (input.remote.frame !== goal.input.remote.frame)
    throw new Failure("unsupported", "a drag must stay within one frame.");
  await input.remote.call("requireNoSecret", source.handle.node);
  const describe = mayAsk(visit.call);
  // A button may act on the press alone, a release on it is a click, and a drop on "Trash" is a deletion.
  const { intent: held } = await source.aim({ enabled: true, describe });
  const concern = (intent: Intent): Concern | undefined =>
    (held?.isButton ? concernOfWords(held) : undefined) ??
    (held?.node === intent.node || intent.isButton ? concernOf(visit, intent) : concernOfLabels(intent.labels));
  await vetted(input, { verb: "Drag onto", concern }, () => goal.aim({ enabled: false, describe }));
  const from = await source.aim({ enabled: true, describe: false });
  const to = await goal.aim({ enabled: false, describe: false });
  if (to.scrolled)
    throw new Failure(
      "not_visible",
      "both ends of a drag must be in view at once. Resize the viewport, or drag in stages.",
    );
  await input.drag(from.point, to.point, await input.remote.call("isNativeDrag", from.node));
}
