// Where on the page each of several like elements stands, in words that tell it from the others.

import { collapse, shorten, withoutMarks } from "../../shared/text";
import { ancestry, isWithin } from "../dom";
import { shownText } from "../sight/secret-text";
import type { Sight } from "../sight/sight";
import { nameOf } from "./name";
import { roleOf } from "./role";

const LONGEST = 60;
const MOST_SIBLINGS = 20;
const LANDMARK_TAGS = /^(?:nav|header|footer|aside|form|dialog|fieldset)$/;
const LANDMARK_ROLES = /^(?:navigation|banner|contentinfo|search|toolbar|menu|tabpanel|region|group|\w*dialog)$/;

function firstWordsIn(sight: Sight, region: Element, without: Element): string {
  let words = "";
  sight.walk(
    sight.of(region),
    ({ element, isBlock }) => {
      if (isBlock) words = `${words.trim()} `;
      return element !== without && words.length < LONGEST;
    },
    (text) => {
      words += withoutMarks(shownText(sight, text));
    },
  );
  return collapse(words);
}

function wordsBefore(sight: Sight, region: Element, holdsOther: (element: Element) => boolean): string {
  let words = "";
  let sibling = region.previousElementSibling;
  for (let left = MOST_SIBLINGS; sibling && left > 0 && !holdsOther(sibling); left--) {
    if (roleOf(sibling) === "heading") return firstWordsIn(sight, sibling, region);
    words ||= firstWordsIn(sight, sibling, region);
    sibling = sibling.previousElementSibling;
  }
  return words;
}

export function whereabouts(sight: Sight, element: Element, all: Element[]): string {
  const holdsOther = (around: Element): boolean => all.some((other) => other !== element && isWithin(other, around));
  const own = [...ancestry(element)].slice(1).filter((around) => !holdsOther(around));
  const region = own.at(-1) ?? element;
  const landmark = own.find((around) => LANDMARK_TAGS.test(around.localName) || LANDMARK_ROLES.test(roleOf(around)));
  const name = landmark ? withoutMarks(nameOf(sight, sight.of(landmark))) : "";
  const inside = name ? "" : firstWordsIn(sight, region, element);
  const before = name ? "" : wordsBefore(sight, region, holdsOther);
  return [
    landmark && `in ${roleOf(landmark) || landmark.localName} ${shorten(name, LONGEST)}`.trim(),
    before && `after: ${shorten(before, LONGEST)}`,
    inside && `with: ${shorten(inside, LONGEST)}`,
  ]
    .filter(Boolean)
    .join(", ");
}
