import type { Args, EntryCalls, Result } from "../../shared/frame-calls";
import { parseChord } from "../../shared/keys";
import type { Input } from "./input";

/** Enters one approved value into one field. It has no key that could send a form. */
export class Typist {
  readonly #input: Input;
  readonly #node: number;
  readonly #secrets: string[];

  constructor(
    input: Input,
    node: number,
    /** With the vault's values filled in. */
    readonly text: string,
    secrets: string[],
  ) {
    this.#input = input;
    this.#node = node;
    this.#secrets = secrets;
  }

  get isSecret(): boolean {
    return this.#secrets.length > 0;
  }

  /** Returns whether the field holds anything. */
  focus(selection: "all" | "keep"): Promise<boolean> {
    return this.#input.call("focusField", this.#node, this.#secrets, selection);
  }

  /** The content script's own input cannot end up in another document, whatever happens to the focus. */
  insert(text: string): Promise<void> {
    return this.#input.text(text, this.isSecret);
  }

  /** Returns false if the focus has left the fields, where a space could press a button. */
  async strike(character: string): Promise<boolean> {
    if (!(await this.#input.call("focused", false)).editable) return false;
    await (/^[ -~]$/.test(character) ? this.#input.key(parseChord(character)) : this.insert(character));
    return true;
  }

  press(key: "ControlOrMeta+a" | "Backspace" | "ArrowLeft" | "ArrowRight"): Promise<void> {
    return this.#input.key(parseChord(key));
  }

  call<Name extends Exclude<keyof EntryCalls, "focusField">>(name: Name, ...args: Args<Name>): Promise<Result<Name>> {
    return this.#input.call(name, ...args);
  }
}
