// The QR code on a page that sets up an authenticator, which holds the same secret as the key beside it.

import type { Box } from "../../protocol.gen";
import { speaksOf, type Topic } from "../../secrets/topics";
import { overlap } from "../../shared/geometry";
import { toBox } from "../dom";
import { rectOf } from "../native";
import { oncePerSight } from "./lookups";
import type { Seen, Sight } from "./sight";
import { linesOf } from "./surroundings";

/** All the ways in which libraries draw one. */
const PICTURES = "img, canvas, svg, table, pre, [role=img], [style*=background-image], [class*=qr i], [id*=qr i]";
/** A smaller one has no room for an address with a key in it. */
const LEAST_SIDE = 64;
const MOST_STRETCH = 1.25;
const MOST_ANCESTORS = 12;
const MOST_LINES = 40;

function isSquare({ width, height }: Box): boolean {
  const side = Math.min(width, height);
  return side >= LEAST_SIDE && Math.max(width, height) <= side * MOST_STRETCH;
}

const wordsWithin = oncePerSight((seen: Seen) => [
  ...linesOf(seen, "first", MOST_LINES),
  ...linesOf(seen, "last", MOST_LINES),
]);

function isSetupCode(picture: Seen): boolean {
  const ownWords = ["alt", "aria-label", "title", "id", "class", "src"].map((name) => picture.attribute(name) ?? "");
  const words = [document.title, ...ownWords];
  for (let at = picture.parent, up = 0; at && up < MOST_ANCESTORS; at = at.parent, up++) {
    const lines = wordsWithin(picture.sight, at);
    words.push(...lines);
    if (lines.length >= 2 * MOST_LINES) break;
  }
  const says = (topic: Topic): boolean => words.some((line) => speaksOf(line.slice(0, 400), topic));
  return says("authenticator") && (says("scanning") || says("key") || says("code"));
}

/** No picture is decoded, since one from another site cannot be: any square one on such a page counts. */
export function setupCodesIn(sight: Sight, scopes: ParentNode[], region: Box): Element[] {
  return scopes
    .flatMap((scope) => [...scope.querySelectorAll(PICTURES)])
    .filter((element) => {
      const box = toBox(rectOf(element));
      return isSquare(box) && overlap(box, region) && isSetupCode(sight.of(element));
    });
}
