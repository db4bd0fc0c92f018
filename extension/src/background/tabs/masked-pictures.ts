// Secrets, and frames that may not be shown, are painted over before a picture goes anywhere.

import { platform } from "#platform";
import type { Box } from "../../protocol.gen";
import { Failure, ignore } from "../../shared/failure";
import { overlap, placed } from "../../shared/geometry";
import { learnCookies, secretsOf } from "../known-secrets";
import type { Shot } from "../platform/types";
import { delay } from "../signal";
import type { Frame } from "./frame";
import { paint } from "./pictures";
import type { Turn } from "./turn";

const FRAME_MS = 1500;
const CAPTURE_MS = 10_000;
const ATTEMPTS = 3;

/** A tab as the gate lets it be seen. */
export interface View {
  turn: Turn;
  top: Frame;
  shows(frame: Frame): boolean;
}

/** In the frame's viewport. A frame that cannot be searched for secrets is covered whole. */
async function masksOf(view: View, frame: Frame, region: Box, reuse: boolean): Promise<Box[]> {
  const { turn } = view;
  frame.send("learnSecrets", secretsOf(frame.url.origin)).catch(ignore);
  let { boxes, frames } = await turn.send(frame, "masks", region, reuse);
  if (frames.some(({ frameId }) => frameId === undefined) && !reuse) {
    await turn.wait(turn.tab.frames.introduceChildren(frame));
    ({ boxes, frames } = await turn.send(frame, "masks", region, true));
  }
  const inner = frames.map(async ({ frameId, place }): Promise<Box[]> => {
    const { x, y, width, height } = place;
    if (!overlap(place, region)) return [];
    const whole = { x: 0, y: 0, width: width / place.scaleX, height: height / place.scaleY };
    const child = turn.tab.frames.current(frameId ?? -1);
    const own =
      child &&
      view.shows(child) &&
      (await Promise.race([masksOf(view, child, whole, reuse).catch(ignore), delay(FRAME_MS)]));
    return own ? own.flatMap((box) => overlap(placed(box, place), place) ?? []) : [{ x, y, width, height }];
  });
  return [...boxes, ...(await Promise.all(inner)).flat()];
}

/** A picture counts only if no secret moved while it was taken. */
export async function captureMasked(view: View, shot: Shot, outline?: Box): Promise<string> {
  const { turn, top } = view;
  const masks = async (reuse: boolean): Promise<Box[]> =>
    (await masksOf(view, top, shot.region, reuse)).filter((box) => overlap(box, shot.region));
  await learnCookies(top.url, turn.tab.cookieStore);
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const before = await masks(false);
    const data = await turn.wait(platform.capture(turn.tab.id, shot), CAPTURE_MS);
    const [after, { x, y }] = await Promise.all([masks(true), turn.send(top, "viewport")]);
    if (x !== shot.viewport.x || y !== shot.viewport.y) break;
    if (JSON.stringify(before) === JSON.stringify(after)) return paint(data, shot, after, outline);
  }
  throw new Failure(
    "moving",
    "the page or a secret on it keeps moving, so no safe picture could be taken. Wait, or take a snapshot.",
  );
}
