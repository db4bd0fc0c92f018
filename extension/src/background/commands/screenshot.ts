// Pictures of a tab. Secrets, and frames that may not be read, are painted over before a picture goes anywhere.

import { platform } from "#platform";
import type { Box, Commands, Image } from "../../protocol.gen";
import { Failure, ignore } from "../../shared/failure";
import type { Viewport } from "../../shared/frame-calls";
import { overlap } from "../../shared/geometry";
import type { Call } from "../gate/call";
import { learnCookies, secretsOf } from "../gate/last-filter";
import type { Format, Shot } from "../platform/types";
import { delay } from "../signal";
import type { Frame } from "../tabs/frame";
import { introduceChildren } from "../tabs/frames";
import { inViewport, locate, placed } from "./locate";
import { type Remote, reading, type Visit } from "./visit";

/** Clients refuse or shrink anything larger. */
const LONGEST_SIDE = 2000;
/** Shrunk any further, a long page shows nothing legible. */
const TALLEST_PAGE = 8000;
const MASK_COLOR = "#39424e";
const MASK_MARGIN = 2;
const FRAME_MS = 1500;
const CAPTURE_MS = 10_000;
const ATTEMPTS = 3;
const QUALITY = 0.8;

/** In the frame's viewport. A frame that cannot be searched for secrets is covered whole. */
async function masksOf(visit: Visit, remote: Remote, region: Box, reuse: boolean): Promise<Box[]> {
  remote.frame.send("learnSecrets", secretsOf(remote.frame.url.origin)).catch(ignore);
  let { boxes, frames } = await remote.call("masks", region, reuse);
  if (frames.some(({ frameId }) => frameId === undefined) && !reuse) {
    await visit.wait(introduceChildren(visit.tab, remote.frame));
    ({ boxes, frames } = await remote.call("masks", region, true));
  }
  const inner = frames.map(async ({ frameId, place }): Promise<Box[]> => {
    const { x, y, width, height } = place;
    if (!overlap(place, region)) return [];
    const whole = { x: 0, y: 0, width: width / place.scaleX, height: height / place.scaleY };
    const child = visit.peek(visit.tab.frames.get(frameId ?? -1));
    const own =
      child &&
      !child.frame.suspect &&
      (await Promise.race([masksOf(visit, child, whole, reuse).catch(ignore), delay(FRAME_MS)]));
    return own ? own.flatMap((box) => overlap(placed(box, place), place) ?? []) : [{ x, y, width, height }];
  });
  return [...boxes, ...(await Promise.all(inner)).flat()];
}

async function paint(data: string, shot: Shot, masks: Box[], outline?: Box): Promise<string> {
  const bitmap = await createImageBitmap(new Blob([Uint8Array.fromBase64(data)]));
  const { region, scale } = shot;
  const canvas = new OffscreenCanvas(Math.round(region.width * scale), Math.round(region.height * scale));
  const context = canvas.getContext("2d", { alpha: false }) as OffscreenCanvasRenderingContext2D;
  context.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  bitmap.close();
  context.setTransform(scale, 0, 0, scale, -region.x * scale, -region.y * scale);
  context.fillStyle = MASK_COLOR;
  for (const { x, y, width, height } of masks)
    context.fillRect(x - MASK_MARGIN, y - MASK_MARGIN, width + 2 * MASK_MARGIN, height + 2 * MASK_MARGIN);
  if (outline) {
    context.strokeStyle = "#e8590c";
    context.lineWidth = 3;
    context.strokeRect(outline.x - 4, outline.y - 4, outline.width + 8, outline.height + 8);
  }
  const blob = await canvas.convertToBlob({ type: `image/${shot.format}`, quality: QUALITY });
  return new Uint8Array(await blob.arrayBuffer()).toBase64();
}

/** The region is relative to the viewport. A picture counts only if no secret moved while it was taken. */
async function capture(visit: Visit, shot: Shot, outline?: Box): Promise<string> {
  const top = await visit.top();
  const visible = (masks: Box[]): Box[] => masks.filter((box) => overlap(box, shot.region));
  await learnCookies(top.frame.url, visit.tab.cookieStore);
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const before = visible(await masksOf(visit, top, shot.region, false));
    const data = await visit.wait(platform.capture(visit.tab.id, shot), CAPTURE_MS);
    const [after, { x, y }] = await Promise.all([
      masksOf(visit, top, shot.region, true).then(visible),
      top.call("viewport"),
    ]);
    if (x !== shot.viewport.x || y !== shot.viewport.y) break;
    if (JSON.stringify(before) !== JSON.stringify(after)) continue;
    return after.length > 0 || outline || !platform.capturesExactly(shot) ? paint(data, shot, after, outline) : data;
  }
  throw new Failure(
    "moving",
    "the page or a secret on it keeps moving, so no safe picture could be taken. Wait, or take a snapshot.",
  );
}

function shotOf(viewport: Viewport, region: Box, format: Format, density = 1): Shot {
  const whole = {
    x: Math.floor(region.x),
    y: Math.floor(region.y),
    width: Math.ceil(region.width),
    height: Math.ceil(region.height),
  };
  const beyondViewport =
    whole.x < 0 ||
    whole.y < 0 ||
    whole.x + whole.width > viewport.width + 1 ||
    whole.y + whole.height > viewport.height + 1;
  return {
    viewport,
    region: whole,
    format,
    beyondViewport,
    scale: Math.min(density, LONGEST_SIDE / Math.max(whole.width, whole.height)),
  };
}

/** For the user: the control in its surroundings. */
export async function pictureOf(visit: Visit, frame: Frame, box: Box): Promise<string> {
  const viewport = await (await visit.top()).call("viewport");
  const control = await inViewport(visit, frame, box, false);
  const around = {
    x: control.x + Math.min(control.width, 400) / 2 - 260,
    y: control.y + control.height / 2 - 130,
    width: 520,
    height: 200,
  };
  const region = overlap(
    { ...around, x: Math.max(0, Math.min(around.x, viewport.width - around.width)), y: Math.max(0, around.y) },
    { ...viewport, x: 0, y: 0 },
  );
  if (!region) throw new Failure("not_visible", "the control is out of view.");
  return `data:image/jpeg;base64,${await capture(visit, shotOf(viewport, region, "jpeg", viewport.pixelRatio), control)}`;
}

export function screenshot(
  call: Call,
  { target, fullPage, format, devicePixels, sheet }: Commands["screenshot"]["args"],
): Promise<Image> {
  return reading(call, async (visit) => {
    const top = await visit.top();
    const notes: string[] = [];
    const origin = fullPage ? await top.call("viewport") : undefined;
    // Fixed elements stand where the masks expect them only at the top of the page.
    if (origin) await top.call("scrollTo", { x: 0, y: 0 });
    try {
      const located = target && (await locate(visit, target, "read"));
      const box =
        located &&
        (await inViewport(visit, located.remote.frame, await located.remote.call("boxOf", located.handle), false));
      const viewport = await top.call("viewport");
      const page = { x: -viewport.x, y: -viewport.y, width: viewport.pageWidth, height: viewport.pageHeight };
      const sheetHeight = Math.round(page.width * Math.SQRT2);
      const whole = sheet === undefined ? page : { ...page, y: page.y + sheet * sheetHeight, height: sheetHeight };
      const region = overlap(box ?? (fullPage ? whole : { ...viewport, x: 0, y: 0 }), page);
      if (!region) throw new Failure("not_visible", "that element has no size, so there is nothing to picture.");
      if (Math.max(region.width, region.height) > TALLEST_PAGE)
        notes.push(`The picture shows the first ${TALLEST_PAGE} CSS pixels only.`);
      const bounded = {
        ...region,
        width: Math.min(region.width, TALLEST_PAGE),
        height: Math.min(region.height, TALLEST_PAGE),
      };
      const shot = shotOf(viewport, bounded, format, devicePixels ? viewport.pixelRatio : 1);
      const data = await capture(visit, shot);
      visit.tab.pictureScale = target || fullPage ? visit.tab.pictureScale : shot.scale;
      return { data, scale: shot.scale, notes, sheets: Math.ceil(page.height / sheetHeight) };
    } finally {
      if (origin) top.frame.send("scrollTo", origin).catch(ignore);
    }
  });
}
