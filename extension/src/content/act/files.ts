// Gives files to a page without the native picker, which nobody could answer.

import type { Point } from "../../protocol.gen";
import { Failure } from "../../shared/failure";
import type { Handle } from "../../shared/frame-calls";
import { transferOf } from "../../shared/hook-messages";
import { elementAt, queryAll } from "../dom";
import { dropOn } from "../emulate/drag";
import { matches } from "../native";
import { elementOf, registerPlain } from "../nodes";
import { transferForPage } from "../platform";
import { showInContext, verified } from "../read/target";
import { Sight } from "../sight/sight";
import { requireEnabled } from "./aim";
import { announceValue } from "./fields";

const FILE_INPUT = "input[type=file]";

/** The input whose picker the agent's last click would have opened. It need not be in the document. */
let chooser: HTMLInputElement | undefined;

export function holdChooser(input: HTMLInputElement): void {
  chooser = input;
}

let staged: Array<{ name: string; mimeType: string; pieces: BlobPart[] }> = [];

export function stageFiles(files: Array<{ name: string; mimeType: string }>): void {
  staged = files.map((file) => ({ ...file, pieces: [] }));
}

export function stageBytes(file: number, base64: string): void {
  staged[file]?.pieces.push(Uint8Array.fromBase64(base64));
}

function takeStaged(): File[] {
  return staged.splice(0).map(({ name, mimeType, pieces }) => new File(pieces, name, { type: mimeType }));
}

/** The node of the input that is meant, or undefined where the target is a button or a drop zone. */
export function fileInput(handle: Handle | undefined): number | undefined {
  const target = handle && verified(new Sight(), handle);
  if (!target && chooser) return registerPlain(chooser, true);
  const own = target instanceof HTMLLabelElement ? target.control : target;
  const inputs = own && matches(own, FILE_INPUT) ? [own] : queryAll(FILE_INPUT, target);
  if (inputs.length > 1) {
    const blocks = inputs.slice(0, 8).flatMap((input) => showInContext(new Sight(), input));
    throw new Failure("ambiguous", "there are several file inputs. Pass one as the target:", blocks);
  }
  return inputs[0] && registerPlain(inputs[0]);
}

export function setFiles(node: number): void {
  const { files } = transferOf({ files: takeStaged(), data: {} });
  const input = elementOf(node) as HTMLInputElement;
  requireEnabled(input);
  if (files.length > 1 && !input.multiple) throw new Failure("bad_arguments", "that input takes one file at a time.");
  chooser = undefined;
  if (files.length === 0) return void input.dispatchEvent(new Event("cancel", { bubbles: true }));
  input.files = files;
  announceValue(input);
}

export function drop(point: Point, data: Record<string, string>): boolean {
  const target = elementAt(point);
  return target !== undefined && dropOn(target, point, transferForPage({ files: takeStaged(), data }));
}
