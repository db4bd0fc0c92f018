// What the steps that enter text have in common.

import type { Block, Target } from "../../protocol.gen";
import { Failure } from "../../shared/failure";
import type { Field } from "../../shared/frame-calls";
import type { Actor, Reader } from "../gate/permit";
import { locate } from "./locate";
import type { Scene } from "./scene";

const LONGEST = { "at once": 1_000_000, "by keys": 2000 };

/** Comes before any input, so that a refusal leaves the field as it was. */
export function requireTypable(text: string, how: keyof typeof LONGEST = "at once"): void {
  if (text.length > LONGEST[how])
    throw new Failure("too_large", `up to ${LONGEST[how]} characters can be typed ${how}, so nothing was typed.`);
}

export async function fieldFor(scene: Scene, target: Target | undefined): Promise<{ actor: Actor; field: Field }> {
  if (!target) throw new Failure("bad_arguments", "the step needs a target.");
  const { reader, handle, field } = await locate(scene.visit, target, "matchField");
  const actor = await scene.stage.act(reader);
  return { actor, field: field ?? (await reader.call("field", handle)) };
}

/** The field as it is now, for a failure to show. */
async function shown(reader: Reader, node: number): Promise<Block[]> {
  return reader.stamped(await reader.call("show", { node }));
}

/** For an entry that failed after it had changed its field. */
export async function withField(reader: Reader, node: number, { code, message, blocks }: Failure): Promise<Failure> {
  const field = await shown(reader, node);
  if (!blocks?.length) return new Failure(code, `${message} The field is now:`, field);
  return new Failure(code, message, [...blocks, { parts: [{ text: "The field is now:" }] }, ...field]);
}

export function mismatch(reader: Reader, node: number, cause: string): Promise<Failure> {
  return withField(reader, node, new Failure("value_mismatch", `the input was sent, but ${cause}.`));
}

export async function notAField(reader: Reader, node: number, advice: string): Promise<Failure> {
  return new Failure("wrong_target", `that element takes no such value. ${advice}`, await shown(reader, node));
}
