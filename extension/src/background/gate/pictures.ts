// Pictures of a tab, which show only the frames that may be read.

import type { Box } from "../../protocol.gen";
import { Failure, ignore } from "../../shared/failure";
import type { Shot } from "../platform/types";
import type { Deed } from "../tabs/conduct";
import type { HeldTab } from "../tabs/held-tab";
import { captureMasked } from "../tabs/masked-pictures";
import { regionAround, shotOf } from "../tabs/pictures";
import { Turn } from "../tabs/turn";
import { Call } from "./call";
import { Reader } from "./reader";

export async function capture(turn: Turn<Call>, shot: Shot, outline?: Box): Promise<string> {
  const top = Reader.frameOf(await Reader.open(turn, 0));
  turn.call.reads(top.url);
  return captureMasked({ turn, top, shows: (frame) => turn.call.reads(frame.url) }, shot, outline);
}

/** For the user: the control in its surroundings, or else all that is in view. */
export async function pictureOf(turn: Turn<Call>, reader: Reader, box: Box | undefined): Promise<string> {
  const viewport = await (await Reader.open(turn, 0)).call("viewport");
  const control = box && (await reader.inViewport(box, false));
  const region = control ? regionAround(control, viewport) : { ...viewport, x: 0, y: 0 };
  if (!region) throw new Failure("not_visible", "the control is out of view.");
  return `data:image/jpeg;base64,${await capture(turn, shotOf(viewport, region, "jpeg", viewport.pixelRatio), control)}`;
}

/** For a question that comes after the input, which may have moved its control or removed it. */
export async function pictureAfter(tab: HeldTab, control: Deed["control"]): Promise<string> {
  const turn = new Turn(new Call(0, tab.agent, {}, tab.number, () => {}), tab);
  const reader = await Reader.open(turn, control?.frameId ?? 0);
  const now = control && (await reader.call("describe", { node: control.node }).catch(ignore));
  return pictureOf(turn, reader, now?.box.width ? now.box : undefined);
}
