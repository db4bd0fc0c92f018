// Steps that put a value into a field of any kind, and check that it took.

import type { Block, Step } from "../../protocol.gen";
import { Failure } from "../../shared/failure";
import type { Field, Handle, Intent } from "../../shared/frame-calls";
import { parseChord } from "../../shared/keys";
import { shorten } from "../../shared/text";
import { needsApproval } from "../gate/approvals";
import { type Concern, concernOfLabels } from "../gate/risk";
import { unlessNavigated } from "../tabs/frame";
import { Input } from "./input";
import { comesToHold, locate, patiently } from "./locate";
import { aimingAt, clickOn } from "./pointer";
import type { Watch } from "./settle";
import { withVaultValues } from "./vault";
import { vetted } from "./vet";
import type { Visit } from "./visit";

const LONGEST_TEXT = 1_000_000;
const LONGEST_KEY_BY_KEY = 2000;
const READ_BACK_MS = 300;
const PASTE_MS = 500;
const OPTIONS_MS = 2500;
const SUGGESTION_MS = 1000;
const MOST_SLIDER_KEYS = 1000;
const STILL_OPEN =
  "The list is still open, and some pages apply the choice only once it closes. Click the dropdown again, or press Escape if it is covered.";
const TRUE = /^(?:true|yes|on|checked|1)$/i;
const FALSE = /^(?:false|no|off|unchecked|0|)$/i;

function trueIfGone(error: Failure): boolean {
  return error.code === "stale_ref" || (unlessNavigated(error) ?? true);
}

class Filler {
  constructor(
    private readonly input: Input,
    private readonly field: Field,
  ) {}

  private get handle(): Handle {
    return { node: this.field.node };
  }

  private click(handle = this.handle): Promise<void> {
    const { visit, watch, remote } = this.input;
    return clickOn(aimingAt(visit, watch, { remote, handle }));
  }

  /** Plain typing waits only under the policy "always". */
  private async vet(verb: string, value: string, concern?: Concern): Promise<void> {
    const { visit, remote } = this.input;
    if (!needsApproval(visit.call, concern)) return;
    const facts = (intent: Intent) => [
      { label: "Value", value: intent.isSecret ? "[redacted]" : shorten(value, 2000) },
    ];
    await vetted(this.input, { verb, facts, concern: () => concern }, async () => ({
      intent: await remote.call("describe", this.handle),
    }));
  }

  /** The field as it is now, for a failure to show. */
  private async shown(): Promise<Block[]> {
    const { remote } = this.input;
    return remote.frame.stamped(await remote.call("show", this.handle));
  }

  private async mismatch(): Promise<Failure> {
    return new Failure(
      "value_mismatch",
      "the field does not hold what you gave it: the page changed or refused it. It is now:",
      await this.shown(),
    );
  }

  private holds(text: string, ms: number): Promise<boolean> {
    const { visit, remote } = this.input;
    // A field that is gone has been taken, as when a code's last digit sends its form.
    return comesToHold(visit, () => remote.call("holds", this.field.node, text).catch(trueIfGone), ms);
  }

  /** A line break never goes as the Enter key, which could send the message unasked. */
  private async keyByKey(text: string): Promise<void> {
    const { input } = this;
    if (text.length > LONGEST_KEY_BY_KEY)
      throw new Failure("too_large", `up to ${LONGEST_KEY_BY_KEY} characters can be typed key by key.`);
    for (const { segment } of new Intl.Segmenter().segment(text)) {
      if (!(await input.remote.call("focused", false)).editable) return;
      if (/^[ -~]$/.test(segment)) await input.key(parseChord(segment));
      else if (this.field.kind !== "editor" || !/[\r\n]/.test(segment) || !(await this.pasteLineBreak()))
        await input.text(segment);
    }
  }

  /** A code editor pastes a moment later, and drops the paste if a key comes first. */
  private async pasteLineBreak(): Promise<boolean> {
    const { visit, remote } = this.input;
    const count = (): Promise<number | undefined> => remote.call("drawnLines", this.field.node);
    const before = await count();
    if (!(await remote.call("paste", "\n"))) return false;
    if (before !== undefined) await comesToHold(visit, async () => (await count()) !== before, PASTE_MS);
    return true;
  }

  private async replaceText(text: string, how: "at once" | "last key" | "keys", secrets: string[]): Promise<void> {
    const { input, field } = this;
    const hadText = await patiently(input.visit, () => input.remote.call("focusField", field.node, secrets));
    if (field.kind === "editor") await input.key(parseChord("ControlOrMeta+a"));
    if (hadText && (!text || field.kind === "editor" || how === "keys")) await input.key(parseChord("Backspace"));
    // The content script's own input cannot end up in another document, whatever happens to the focus.
    if (secrets.length > 0) return input.text(text, true);
    if (how === "keys") return this.keyByKey(text);
    if (!text || (field.kind === "editor" && (await input.remote.call("paste", text)))) return;
    // Many autocompletes listen for a key, not for input.
    const last = how === "last key" && field.kind === "text" ? (/[ -~]$/.exec(text)?.[0] ?? "") : "";
    if (text !== last) await input.text(text.slice(0, text.length - last.length));
    await this.keyByKey(last);
  }

  async type(step: Step): Promise<void> {
    const { text, secrets } = await withVaultValues(this.input, this.handle, step.text ?? "");
    if (text.length > LONGEST_TEXT)
      throw new Failure("too_large", `up to ${LONGEST_TEXT} characters can be typed at once.`);
    if (secrets.length === 0) await this.vet("Type into", text);
    const byKeys = step.slowly || (this.field.takesOneCharacter && text.length > 1);
    await this.replaceText(text, byKeys ? "keys" : step.do === "type" ? "last key" : "at once", secrets).catch(
      unlessNavigated,
    );
    this.input.watch.typedIn = this.input.remote.frame;
    if (await this.holds(text, this.field.kind === "editor" ? READ_BACK_MS : 0)) return;
    // An input mask may take nothing but keys.
    if (!byKeys && this.field.kind === "text" && text.length <= 100 && !/[\r\n]/.test(text))
      await this.replaceText(text, "keys", secrets);
    if (!(await this.holds(text, READ_BACK_MS))) throw await this.mismatch();
  }

  async setValue(value: string): Promise<void> {
    await this.vet("Set", value);
    const took = await patiently(this.input.visit, () => this.input.remote.call("setValue", this.field.node, value));
    if (!took) throw await this.mismatch();
  }

  async toggle(value: string): Promise<void> {
    const wanted = TRUE.test(value.trim());
    if (!wanted && !FALSE.test(value.trim()))
      throw new Failure(
        "bad_arguments",
        'a checkbox or a radio button takes "true" or "false". For a radio group, target the button to choose.',
      );
    if (this.field.checked === wanted) return;
    await this.click();
    const { visit, remote } = this.input;
    // A box that is gone has been taken, as when a finished task leaves its list.
    const isSet = (): Promise<boolean> =>
      remote.call("isChecked", this.field.node).then((now) => now !== !wanted, trueIfGone);
    if (!(await comesToHold(visit, isSet))) throw await this.mismatch();
  }

  async selectNative(values: string[]): Promise<void> {
    const { visit, remote } = this.input;
    const labels = await patiently(visit, () => remote.call("labelsOfOptions", this.field.node, values));
    await this.vet("Choose in", labels.join(", "), concernOfLabels(labels));
    // No error, because a menu of actions resets itself when it has acted.
    if ((await remote.call("selectOptions", this.field.node, values).catch(unlessNavigated)) === false)
      visit.tab.note("The page changed the dropdown again at once, so it does not hold that choice.");
  }

  async selectDrawn(values: string[]): Promise<void> {
    const { visit, remote, watch } = this.input;
    const find = (value: string) => remote.call("findOption", this.field.node, value, false);
    for (const value of values) {
      let option = await find(value).catch(() => undefined);
      if (!option && this.field.kind === "text") await this.type({ do: "type", text: value });
      else if (!option && !(await remote.call("isOpen", this.field.node))) await this.click();
      option ??= await patiently(visit, () => find(value), OPTIONS_MS);
      // A click on a chosen option closes a plain list, but would undo the choice in a multi-select.
      if (!option.selected || (values.length === 1 && !option.toggles)) await this.click({ node: option.node });
      watch.typedIn = undefined;
      const { node } = option;
      watch.afterwards = async () => {
        if (await remote.call("staysOpen", this.field.node, node).catch(() => false)) visit.tab.note(STILL_OPEN);
      };
    }
  }

  /** Many a dropdown takes text only as a filter, and forgets it unless an option is chosen. */
  async takeSuggestion(text: string): Promise<void> {
    const { visit, remote } = this.input;
    const find = () => remote.call("findOption", this.field.node, text, true);
    const option = await patiently(visit, find, SUGGESTION_MS).catch((error: Failure) => {
      if (error.code !== "no_option" && error.code !== "ambiguous") throw error;
    });
    if (option) await this.click({ node: option.node });
    else visit.tab.note("A field with suggestions offered none equal to its value, so that was only typed.");
  }

  async slide(value: string): Promise<void> {
    const { input, field } = this;
    const wanted = Number(value);
    await this.vet("Set", value);
    let now = await input.remote.call("sliderValue", field.node);
    const upwards = wanted > now;
    for (
      let keys = 0, before = Number.NaN;
      keys < MOST_SLIDER_KEYS && now !== before && (upwards ? now < wanted : now > wanted);
      keys++
    ) {
      before = now;
      await input.key(parseChord(upwards ? "ArrowRight" : "ArrowLeft"));
      now = await input.remote.call("sliderValue", field.node);
    }
    if (now !== wanted) throw await this.mismatch();
  }

  async notAField(tool: string): Promise<Failure> {
    return new Failure("wrong_target", `that element takes no such value. ${tool}`, await this.shown());
  }
}

async function fillerFor(visit: Visit, watch: Watch, { target }: Step): Promise<[Filler, Field, Input]> {
  if (!target) throw new Failure("bad_arguments", "the step needs a target.");
  const { remote, handle } = await locate(visit, target, "act");
  const input = new Input(visit, watch, remote);
  const field = await remote.call("field", handle);
  return [new Filler(input, field), field, input];
}

export async function fill(visit: Visit, watch: Watch, step: Step): Promise<void> {
  const [filler, field, input] = await fillerFor(visit, watch, step);
  const value = step.text ?? "";
  const isForm = step.do === "fill";
  if (field.kind === "text" || field.kind === "editor") {
    await filler.type(isForm && field.suggests ? { ...step, do: "type" } : step);
    if (isForm && field.suggests && value) await filler.takeSuggestion(value);
    // Leaving a field is what makes a page validate it and fire change.
    else if (isForm) await input.remote.call("leaveField").catch(unlessNavigated);
  } else if (field.kind === "value") await filler.setValue(value);
  else if (field.kind === "select") await filler.selectNative([value]);
  else if (field.kind === "popup") await filler.selectDrawn([value]);
  else if (field.kind === "slider") await filler.slide(value);
  else if (field.kind === "toggle" && isForm) await filler.toggle(value);
  else
    throw await filler.notAField(
      field.kind === "file" ? "Use browser_file_upload." : "Click it instead, or target a field:",
    );
}

export async function select(visit: Visit, watch: Watch, step: Step): Promise<void> {
  const [filler, field] = await fillerFor(visit, watch, step);
  if (field.kind === "select") await filler.selectNative(step.values ?? []);
  else if (["popup", "text", "other"].includes(field.kind) && step.values?.length)
    await filler.selectDrawn(step.values);
  else throw await filler.notAField("Target a dropdown, and name at least one option:");
}
