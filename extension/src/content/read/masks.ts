// Where secrets are on the screen, for painting over.

import { SECRET_START } from "../../protocol.gen";
import type { Masks } from "../../shared/frame-calls";
import { isFrame, isTextInput, toBox } from "../dom";
import { childFrameId, placeOf } from "../frames";
import { rawValueOf, secretKindOfField } from "../sight/secret-fields";
import { redactString, shownText } from "../sight/secret-text";
import { type SecretRange, type Seen, type SeenText, Sight } from "../sight/sight";
import { detailsOf, optionLabel } from "./control";
import { nameOf } from "./name";
import { isEditorRoot } from "./role";

/** Whether an element draws a secret that is not in a text node. */
function drawsSecret(sight: Sight, seen: Seen): boolean {
  const { element } = seen;
  if (element instanceof HTMLSelectElement)
    return [...element.options].some((option) => optionLabel(option).includes(SECRET_START));
  if (isEditorRoot(element)) return secretKindOfField(seen) !== undefined;
  const isField = element instanceof HTMLInputElement || isTextInput(element);
  const drawn = element.getAttribute(isField ? "placeholder" : "alt");
  if (drawn && redactString(element, drawn).includes(SECRET_START)) return true;
  if (!isField || !rawValueOf(element)) return false;
  const name = nameOf(sight, seen);
  const { value = "", states } = detailsOf(seen, name);
  // A value that was cut short may have a secret in its rest.
  return (
    states !== undefined ||
    (name + value).includes(SECRET_START) ||
    redactString(element, rawValueOf(element), name).includes(SECRET_START)
  );
}

function rectsOf({ text, start, end }: SecretRange): DOMRect[] {
  const range = document.createRange();
  range.selectNodeContents(text.node);
  // The offsets count cleaned text.
  if (text.unseen === 0) {
    range.setStart(text.node, start);
    range.setEnd(text.node, end);
  }
  return [...range.getClientRects()];
}

interface Found {
  fields: Element[];
  frames: Element[];
  ranges: SecretRange[];
}

export function findAllSecrets(): Found {
  const sight = new Sight();
  const found: Found = { fields: [], frames: [], ranges: sight.secretRanges };
  const texts: SeenText[] = [];
  // Fields first, so that their values are known where the text repeats them.
  sight.walk(
    sight.root,
    (seen) => {
      if (isFrame(seen.element)) found.frames.push(seen.element);
      else if (drawsSecret(sight, seen)) found.fields.push(seen.element);
      return true;
    },
    (text) => texts.push(text),
  );
  for (const text of texts) shownText(sight, text);
  return found;
}

/** Lasts from just before one picture to just after it. */
let last: Found | undefined;
const changes = new MutationObserver(forget);

function forget(): void {
  last = undefined;
  changes.disconnect();
}

export function masks(reuse: boolean): Masks {
  if (!reuse || !last) {
    last = findAllSecrets();
    changes.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  }
  return {
    boxes: [...last.fields.map((field) => field.getBoundingClientRect()), ...last.ranges.flatMap(rectsOf)].map(toBox),
    frames: last.frames.map((frame) => ({ frameId: childFrameId(frame), place: placeOf(frame) })),
  };
}
