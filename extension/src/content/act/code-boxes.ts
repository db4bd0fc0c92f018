// A secret goes into a row of one-character boxes without the browser's keys, which follow the focus anywhere.

import { parseChord } from "../../shared/keys";
import { focusedElement } from "../dom";
import { moveFocus } from "../emulate/focus";
import { pressKey } from "../emulate/keyboard";
import { elementOf } from "../nodes";
import { codeBoxesAround } from "../sight/secret-fields";
import { Sight } from "../sight/sight";

/** Types into one box of the field's row. Returns false if there is no such box, or it does not take the focus. */
export function fillBox(node: number, index: number, character: string): boolean {
  const box = codeBoxesAround(new Sight(), elementOf(node))?.[index];
  if (!box) return false;
  moveFocus(box);
  if (focusedElement() !== box) return false;
  box.select();
  void pressKey(parseChord(character));
  return true;
}
