// Where secrets are on the screen, for painting over.

import { type Box, SECRET_START } from "../../protocol.gen";
import type { Masks } from "../../shared/frame-calls";
import { overlap } from "../../shared/geometry";
import { isFrame, isTextInput, parentOf, scopesWithin, toBox } from "../dom";
import { childFrameId, placeOf } from "../frames";
import { rectOfText } from "../native";
import { rawValueOf, secretKindOfField } from "../sight/secret-fields";
import { setupCodesIn } from "../sight/secret-pictures";
import { redactString, shownText } from "../sight/secret-text";
import { type SecretRange, type Seen, SeenText, Sight } from "../sight/sight";
import { surroundingsOf } from "../sight/surroundings";
import { detailsOf, optionLabel } from "./control";
import { nameOf } from "./name";
import { isEditorRoot } from "./role";

const DRAWN = "input, textarea, select, [contenteditable], img[alt], iframe, frame, object, embed";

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
  const { value = "", states } = detailsOf(seen);
  // A value that was cut short may have a secret in its rest.
  return (
    states !== undefined ||
    (name + value).includes(SECRET_START) ||
    redactString(element, rawValueOf(element), () => surroundingsOf(sight, element, [], name)).includes(SECRET_START)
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
  /** Fields and pictures, which are covered whole. */
  elements: Element[];
  frames: Element[];
  ranges: SecretRange[];
}

function* textsOf(scope: ParentNode): Generator<Text> {
  const walker = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) yield walker.currentNode as Text;
}

/** With a region of the viewport, only the text there is searched, which spares the styles of all the rest. */
export function findAllSecrets(region?: Box): Found {
  const sight = new Sight();
  const scopes = scopesWithin();
  const drawn = scopes
    .flatMap((scope) => [...scope.querySelectorAll(DRAWN)])
    .filter((element) => sight.of(element).rendered);
  // Fields first, so that their values are known where the text repeats them.
  const fields = drawn.filter((element) => !isFrame(element) && drawsSecret(sight, sight.of(element)));
  const owners = new Set<Element | undefined>();
  for (const text of scopes.values().flatMap(textsOf)) {
    if (!region || overlap(toBox(rectOfText(text)), region)) owners.add(parentOf(text));
  }
  for (const owner of owners) {
    for (const child of owner ? sight.childrenOf(sight.of(owner)) : [])
      if (child instanceof SeenText) shownText(sight, child);
  }
  const pictures = region ? setupCodesIn(sight, scopes, region) : [];
  return { elements: [...fields, ...pictures], frames: drawn.filter(isFrame), ranges: sight.secretRanges };
}

export function showsSecretPicture(): boolean {
  const far = 1e7;
  return setupCodesIn(new Sight(), scopesWithin(), { x: -far, y: -far, width: 2 * far, height: 2 * far }).length > 0;
}

/** Lasts from just before one picture to just after it. */
let last: Found | undefined;
const changes = new MutationObserver(forget);

function forget(): void {
  last = undefined;
  changes.disconnect();
}

export function masks(region: Box, reuse: boolean): Masks {
  if (!reuse || !last) {
    last = findAllSecrets(region);
    changes.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  }
  return {
    boxes: [...last.elements.map((element) => element.getBoundingClientRect()), ...last.ranges.flatMap(rectsOf)].map(
      toBox,
    ),
    frames: last.frames.map((frame) => ({ frameId: childFrameId(frame), place: placeOf(frame) })),
  };
}
