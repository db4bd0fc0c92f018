import type { Block, Box, Commands, Image, Page } from "../../protocol.gen";
import { Failure, ignore } from "../../shared/failure";
import { overlap, placed } from "../../shared/geometry";
import type { Permit, Reader, Visit } from "../gate/permit";
import { locate } from "./locate";

/** Shrunk any further, a long page shows nothing legible. */
const TALLEST_PAGE = 8000;

async function marksIn(reader: Reader, region: Box, scale: number): Promise<Block[]> {
  const [blocks, viewport] = await Promise.all([reader.call("marks"), reader.call("viewport")]);
  const place = await reader.inViewport({ ...viewport, x: 0, y: 0 }, false);
  const toTop = { ...place, scaleX: place.width / viewport.width, scaleY: place.height / viewport.height };
  const toPicture = { ...region, x: -region.x * scale, y: -region.y * scale, scaleX: scale, scaleY: scale };
  return reader.stamped(blocks).filter(({ parts: [part = {}] }) => {
    const box = part.box && overlap(placed(part.box, toTop), region);
    part.box = box && placed(box, toPicture);
    return box;
  });
}

async function allMarks(visit: Visit, top: Reader, region: Box, scale: number): Promise<Page> {
  const found = (await visit.readAll()).map((reader) =>
    marksIn(reader, region, scale).catch(reader.frameId === 0 ? undefined : () => []),
  );
  return { tab: visit.number, document: top.document, url: "", title: "", blocks: (await Promise.all(found)).flat() };
}

export function screenshot(
  permit: Permit,
  { target, fullPage, format, devicePixels, sheet, marks }: Commands["screenshot"]["args"],
): Promise<Image> {
  return permit.read(async (visit) => {
    const top = await visit.read();
    const notes: string[] = [];
    const origin = fullPage ? await top.call("viewport") : undefined;
    // Fixed elements stand where the masks expect them only at the top of the page.
    if (origin) await top.call("scrollTo", { x: 0, y: 0 });
    try {
      const located = target && (await locate(visit, target));
      const box =
        located && (await located.reader.inViewport(await located.reader.call("boxOf", located.handle), false));
      const viewport = await top.call("viewport");
      const page = { x: -viewport.x, y: -viewport.y, width: viewport.pageWidth, height: viewport.pageHeight };
      const sheetHeight = Math.round(page.width * Math.SQRT2);
      const whole = sheet === undefined ? page : { ...page, y: page.y + sheet * sheetHeight, height: sheetHeight };
      const region = overlap(box ?? (fullPage ? whole : { ...viewport, x: 0, y: 0 }), page);
      if (!region) throw new Failure("not_visible", "that element has no size, so there is nothing to picture.");
      if (box && (region.width < box.width - 1 || region.height < box.height - 1))
        notes.push("The element reaches beyond the page, and the picture shows only the part within it.");
      if (Math.max(region.width, region.height) > TALLEST_PAGE)
        notes.push(`The picture shows the first ${TALLEST_PAGE} CSS pixels only.`);
      const bounded = {
        ...region,
        width: Math.min(region.width, TALLEST_PAGE),
        height: Math.min(region.height, TALLEST_PAGE),
      };
      const { data, scale } = await visit.capture(viewport, bounded, format, devicePixels ? viewport.pixelRatio : 1);
      if (!target && !fullPage) visit.mark({ pictureScale: scale });
      const image = { data, scale, notes, sheets: Math.ceil(page.height / sheetHeight) };
      return marks ? { ...image, marks: await allMarks(visit, top, bounded, scale) } : image;
    } finally {
      if (origin) await top.call("scrollTo", origin).catch(ignore);
    }
  });
}
