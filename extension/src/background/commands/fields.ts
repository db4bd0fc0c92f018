// Steps that put a value into a field of any kind, and check that it took.

import type { Step } from "../../protocol.gen";
import { Failure, ignore, unlessNavigated } from "../../shared/failure";
import type { Field } from "../../shared/frame-calls";
import type { Actor, Reader, Typist, Visit } from "../gate/permit";
import { fieldFor, mismatch, notAField, requireTypable, withField } from "./entry";
import { PLAIN_PRESS } from "./pointer";
import type { Scene } from "./scene";

const READ_BACK_MS = 300;
const PASTE_MS = 500;
const OPTIONS_MS = 2500;
const SUGGESTION_MS = 1000;
const MOST_SLIDER_KEYS = 1000;
const STILL_OPEN =
  "The list is still open, and some pages apply the choice only once it closes. Click the dropdown again, or press Escape if it is covered.";
const TAKEN =
  "The text was sent once, and the page emptied the field, as a terminal does. Do not send it again before you have seen its effect.";
const LOSSES = {
  formatted: "holds formatting, which typing would destroy",
  unseen: "holds text that you were not shown, which typing would destroy",
};
const TRUE = /^(?:true|yes|on|checked|1)$/i;
const FALSE = /^(?:false|no|off|unchecked|0|)$/i;

function trueIfGone(error: Failure): boolean {
  return error.code === "stale_ref" || (unlessNavigated(error) ?? true);
}

function isUnmatched({ code }: Failure): boolean {
  return code === "no_option" || code === "ambiguous";
}

class Filler {
  private readonly visit: Visit;
  private readonly reader: Reader;

  constructor(
    private readonly scene: Scene,
    private readonly actor: Actor,
    private readonly field: Field,
  ) {
    this.visit = scene.visit;
    this.reader = actor.reader;
  }

  private click(node = this.field.node): Promise<void> {
    return this.actor.click({ node }, PLAIN_PRESS);
  }

  private mismatch(): Promise<Failure> {
    return mismatch(this.reader, this.field.node, "the page changed or refused the value");
  }

  /** A later value for the same field takes the place of an earlier one. */
  private expect(isHeld: () => Promise<boolean>): void {
    const { scene, actor, reader } = this;
    const { node } = this.field;
    scene.entered = scene.entered.filter(
      (other) => other.node !== node || other.actor.reader.document !== reader.document,
    );
    scene.entered.push({ actor, node, isStillHeld: () => isHeld().catch(trueIfGone) });
  }

  private async expectSetting(): Promise<void> {
    const setting = (): Promise<string> => this.reader.call("settingOf", this.field.node);
    const wanted = await setting().catch(ignore);
    if (wanted !== undefined) this.expect(async () => (await setting()) === wanted);
  }

  private async expectChoice(): Promise<void> {
    const isHeld = (): Promise<boolean> => this.reader.call("holdsChoice", this.field.node);
    // A first look tells whether this dropdown shows its choices at all.
    await isHeld().catch(ignore);
    this.expect(isHeld);
  }

  /** A line break never goes as the Enter key, which could send the message unasked. */
  private async keyByKey(typist: Typist, text: string): Promise<void> {
    for (const { segment } of new Intl.Segmenter().segment(text)) {
      const isPasted = this.field.kind === "editor" && /[\r\n]/.test(segment) && (await this.pasteLineBreak(typist));
      if (!isPasted && !(await typist.strike(segment))) return;
    }
  }

  /** The boxes have no room for the gaps between a code's groups. */
  private async boxByBox(typist: Typist): Promise<void> {
    for (const [index, character] of (typist.text.match(/[A-Za-z\d]/g) ?? []).entries()) {
      if (!(await typist.call("fillBox", this.field.node, index, character))) return;
    }
  }

  /** A code editor pastes a moment later, and drops the paste if a key comes first. */
  private async pasteLineBreak(typist: Typist): Promise<boolean> {
    const count = (): Promise<number | undefined> => this.reader.call("drawnLines", this.field.node);
    const before = await count();
    if (!(await typist.call("paste", "\n"))) return false;
    if (before !== undefined) await this.visit.comesToHold(async () => (await count()) !== before, PASTE_MS);
    return true;
  }

  private async replaceText(typist: Typist, how: "at once" | "last key" | "keys"): Promise<void> {
    const { field } = this;
    const { text } = typist;
    const hadText = await this.visit.patiently(() => typist.focus("all"));
    if (field.kind === "editor") await typist.press("ControlOrMeta+a");
    if (hadText && (!text || field.kind === "editor" || how === "keys")) await typist.press("Backspace");
    // An emptied editor keeps the kind of its first block, such as a heading.
    if (field.loss === "formatted") {
      await typist.press("Backspace");
      await typist.call("resetBlock", field.node);
    }
    if (typist.isSecret) return field.takesOneCharacter ? this.boxByBox(typist) : typist.insert(text);
    if (how === "keys") return this.keyByKey(typist, text);
    if (!text || (field.kind === "editor" && (await typist.call("paste", text)))) return;
    // Many autocompletes listen for a key, not for input.
    const last = how === "last key" && field.kind === "text" ? (/[ -~]$/.exec(text)?.[0] ?? "") : "";
    if (text !== last) await typist.insert(text.slice(0, text.length - last.length));
    await this.keyByKey(typist, last);
  }

  async type(step: Step): Promise<void> {
    const { field } = this;
    const given = step.text ?? "";
    const byKeys = step.slowly || (field.takesOneCharacter && given.length > 1) || field.hasMask;
    requireTypable(given, byKeys ? "by keys" : "at once");
    if (field.loss && !step.overwrite) {
      const next = "Change a part with browser_edit, or replace it all by browser_type with overwrite.";
      throw new Failure("would_overwrite", `that field ${LOSSES[field.loss]}, so nothing was typed. ${next}`);
    }
    const typist = await this.actor.type(field.node, given);
    const { text } = typist;
    const isEmptyTextarea = (): Promise<boolean> => this.reader.call("isEmptyTextarea", field.node);
    const mayBeTerminal = step.do === "type" && (await isEmptyTextarea());
    await this.replaceText(typist, byKeys ? "keys" : step.do === "type" ? "last key" : "at once").catch(
      unlessNavigated,
    );
    this.scene.typedIn = this.reader;
    const holds = (): Promise<boolean> => this.reader.call("holds", field.node, text);
    const readBack = step.do === "fill" ? () => typist.call("leaveIfHolds", field.node, text) : holds;
    // Whatever the field shows, the page has had the input, so it is never sent again.
    // A field that is gone has been taken, as when a code's last digit sends its form.
    if (await this.visit.comesToHold(() => readBack().catch(trueIfGone), READ_BACK_MS)) this.expect(holds);
    else if (mayBeTerminal && (await isEmptyTextarea())) this.visit.note(TAKEN);
    else throw await this.mismatch();
  }

  async setValue(value: string): Promise<void> {
    const typist = await this.actor.set(this.field.node, value);
    if (!(await this.visit.patiently(() => typist.call("setValue", this.field.node, value))))
      throw await this.mismatch();
    await this.expectSetting();
  }

  async toggle(value: string): Promise<void> {
    const wanted = TRUE.test(value.trim());
    if (!wanted && !FALSE.test(value.trim()))
      throw new Failure(
        "bad_arguments",
        'a checkbox or a radio button takes "true" or "false". For a radio group, target the button to choose.',
      );
    const { visit, reader } = this;
    // A box that is gone has been taken, as when a finished task leaves its list.
    const isSet = (): Promise<boolean> =>
      reader.call("isChecked", this.field.node).then((now) => now !== !wanted, trueIfGone);
    if (this.field.checked !== wanted) {
      await this.click();
      if (!(await visit.comesToHold(isSet))) throw await this.mismatch();
    }
    this.expect(isSet);
  }

  async selectNative(values: string[], isForm = false): Promise<void> {
    const isKept = (await this.actor.choose(this.field.node, values).catch(unlessNavigated)) ?? true;
    if (isForm && !isKept) throw await this.mismatch();
    if (isForm) await this.expectSetting();
    // No error, because a menu of actions resets itself when it has acted.
    else if (!isKept) this.visit.note("The page changed the dropdown again at once, so it does not hold that choice.");
  }

  async selectDrawn(values: string[]): Promise<void> {
    const { visit, reader, scene } = this;
    const find = (value: string) => reader.call("findOption", this.field.node, value, false);
    for (const value of values) {
      let option = await find(value).catch(() => undefined);
      if (!option && this.field.kind === "text") await this.type({ do: "type", text: value });
      else if (!option && !(await reader.call("isOpen", this.field.node))) await this.click();
      option ??= await visit
        .patiently(() => find(value), OPTIONS_MS)
        .catch(async (failure: Failure) => {
          const leavesFilter = this.field.kind === "text" && isUnmatched(failure);
          throw leavesFilter ? await withField(reader, this.field.node, failure) : failure;
        });
      // A click on a chosen option closes a plain list, but would undo the choice in a multi-select.
      if (!option.selected || (values.length === 1 && !option.toggles)) await this.click(option.node);
      await this.expectChoice();
      scene.typedIn = undefined;
      const { node } = option;
      scene.afterwards = async () => {
        if (await reader.call("staysOpen", this.field.node, node).catch(() => false)) visit.note(STILL_OPEN);
      };
    }
  }

  /** Many a dropdown takes text only as a filter, and forgets it unless an option is chosen. */
  async takeSuggestion(text: string): Promise<void> {
    const { visit, reader } = this;
    const find = () => reader.call("findOption", this.field.node, text, true);
    const option = await visit.patiently(find, SUGGESTION_MS).catch((error: Failure) => {
      if (!isUnmatched(error)) throw error;
    });
    if (!option) return visit.note("A field with suggestions offered none equal to its value, so that was only typed.");
    await this.click(option.node);
    await this.expectChoice();
  }

  async slide(value: string): Promise<void> {
    const { reader, field } = this;
    const wanted = Number(value);
    const typist = await this.actor.set(field.node, value);
    let now = await reader.call("sliderValue", field.node);
    const upwards = wanted > now;
    for (
      let keys = 0, before = Number.NaN;
      keys < MOST_SLIDER_KEYS && now !== before && (upwards ? now < wanted : now > wanted);
      keys++
    ) {
      before = now;
      await typist.press(upwards ? "ArrowRight" : "ArrowLeft");
      now = await reader.call("sliderValue", field.node);
    }
    if (now !== wanted) throw await this.mismatch();
    await this.expectSetting();
  }

  notAField(advice: string): Promise<Failure> {
    return notAField(this.reader, this.field.node, advice);
  }
}

async function fillerFor(scene: Scene, { target }: Step): Promise<[Filler, Field]> {
  const { actor, field } = await fieldFor(scene, target);
  return [new Filler(scene, actor, field), field];
}

/** A page may change a value later: when its server has answered, or when another field is filled. */
export async function recheck(scene: Scene, outcome: string): Promise<void> {
  const entered = scene.entered.splice(0);
  const areHeld = await Promise.all(entered.map(({ isStillHeld }) => isStillHeld()));
  const lost = entered[areHeld.indexOf(false)];
  if (lost) throw await mismatch(lost.actor.reader, lost.node, `the page then changed a value, ${outcome}`);
}

export async function fill(scene: Scene, step: Step): Promise<void> {
  const [filler, field] = await fillerFor(scene, step);
  const value = step.text ?? "";
  const isForm = step.do === "fill";
  if (field.kind === "text" || field.kind === "editor") {
    const takesSuggestion = isForm && field.suggests && value !== "";
    await filler.type(takesSuggestion ? { ...step, do: "type" } : step);
    if (takesSuggestion) await filler.takeSuggestion(value);
  } else if (field.kind === "value") await filler.setValue(value);
  else if (field.kind === "select") await filler.selectNative([value], isForm);
  else if (field.kind === "popup") await filler.selectDrawn([value]);
  else if (field.kind === "slider") await filler.slide(value);
  else if (field.kind === "toggle" && isForm) await filler.toggle(value);
  else
    throw await filler.notAField(
      field.kind === "file" ? "Use browser_file_upload." : "Click it instead, or target a field:",
    );
}

export async function select(scene: Scene, step: Step): Promise<void> {
  const [filler, field] = await fillerFor(scene, step);
  if (field.kind === "select") await filler.selectNative(step.values ?? []);
  else if (["popup", "text", "other"].includes(field.kind) && step.values?.length)
    await filler.selectDrawn(step.values);
  else throw await filler.notAField("Target a dropdown, and name at least one option:");
}
