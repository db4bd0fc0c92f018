// Steps that leave the rest of a field alone: changing one place, and keys for whatever has the focus.

import type { Step } from "../../protocol.gen";
import { Failure, unlessNavigated } from "../../shared/failure";
import type { EditPlan, EditStep } from "../../shared/frame-calls";
import { parseChord } from "../../shared/keys";
import type { Reader, Typist, Visit } from "../gate/permit";
import { fieldFor, mismatch, notAField, requireTypable, withField } from "./entry";
import { focusedFrame } from "./locate";
import type { Scene } from "./scene";

const READ_BACK_MS = 500;

interface Place {
  reader: Reader;
  typist: Typist;
  node: number;
}

async function enter(visit: Visit, { reader, typist, node }: Place, plan: EditPlan, step: EditStep): Promise<void> {
  if (plan.kind === "model") return typist.call("replaceInModel", node, step);
  if (!(await visit.comesToHold(() => typist.call("selectForEdit", node, step))))
    throw await withField(
      reader,
      node,
      new Failure("page_changed", "the editor does not keep the selection, so the edit stopped."),
    );
  if (!step.text) return typist.press("Backspace");
  // A rich editor makes paragraphs of pasted lines.
  const isPasted = plan.kind === "rich" && step.text.includes("\n") && (await typist.call("paste", step.text));
  if (!isPasted) await typist.insert(step.text);
}

export async function edit(scene: Scene, { target, old, text = "", edge: at }: Step): Promise<void> {
  const { visit } = scene;
  requireTypable(text + (old ?? ""));
  const { actor, field } = await fieldFor(scene, target);
  const { reader } = actor;
  const { node } = field;
  if (field.kind !== "text" && field.kind !== "editor")
    throw await notAField(reader, node, "Target a text field or an editor:");
  await reader.call("checkEdit", node, { old, text, at });
  const typist = await actor.type(node, text);
  await visit.patiently(() => typist.focus("keep"));
  // The user may have been asked meanwhile, and some fields change their text when they get the focus.
  const plan = await reader.call("planEdit", node, { old, text: typist.text, at });
  for (const step of plan.steps) {
    await enter(visit, { reader, typist, node }, plan, step);
    if (!(await visit.comesToHold(() => reader.call("wasEdited", node, step), READ_BACK_MS)))
      throw await mismatch(reader, node, `the page changed or refused the edit at line ${plan.line}`);
  }
  visit.note(
    plan.steps.length > 0 ? `Edited line ${plan.line}.` : "The new text equals the old, so nothing was changed.",
  );
}

/** Whatever could press a button or send a form goes as a key of its own, which the gate judges as one. */
export async function keys(scene: Scene, { text = "" }: Step): Promise<void> {
  const { visit, stage } = scene;
  requireTypable(text, "by keys");
  for (const run of text.match(/\r\n|[\r\n\t]|[^\r\n\t]+/g) ?? []) {
    const actor = await stage.act(await focusedFrame(visit));
    const node = /^[\r\n\t]/.test(run) ? undefined : await actor.reader.call("focusedField");
    if (node === undefined && run.includes("{{vault:"))
      throw new Failure("wrong_target", "a vault's value goes only into a field, and none has the focus.");
    const typist = node === undefined ? undefined : await actor.type(node, run);
    if (typist?.isSecret) {
      await typist.focus("keep");
      await typist.insert(typist.text).catch(unlessNavigated);
      continue;
    }
    for (const character of run === "\r\n" ? "\n" : run) {
      if (!(await typist?.strike(character))) await actor.press(parseChord(character));
    }
  }
}
