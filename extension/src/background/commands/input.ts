// Mouse and keyboard for one frame: trusted where the browser offers that, and emulated where it does not.

import { platform } from "#platform";
import type { Point } from "../../protocol.gen";
import { Failure, ignore, messageOf } from "../../shared/failure";
import type { Press } from "../../shared/frame-calls";
import type { Chord } from "../../shared/keys";
import type { TrustedInput } from "../platform/types";
import { unlessNavigated } from "../tabs/frame";
import { expectPopups } from "../tabs/popups";
import { inViewport } from "./locate";
import type { Watch } from "./settle";
import type { Remote, Visit } from "./visit";

/** A frame in another process learns of a scroll a little later than its parent. */
const MOST_MOVES = 15;

export class Input {
  constructor(
    readonly visit: Visit,
    readonly watch: Watch,
    readonly remote: Remote,
  ) {
    watch.include(remote);
  }

  private get trusted(): TrustedInput | undefined {
    return platform.trustedInput(this.visit.tab.id);
  }

  private async onScreen(point: Point): Promise<Point> {
    const { x, y } = await inViewport(this.visit, this.remote.frame, { ...point, width: 0, height: 0 }, true);
    return { x, y };
  }

  private async send(
    viaBrowser: (input: TrustedInput) => Promise<unknown>,
    viaPage: () => Promise<unknown>,
  ): Promise<void> {
    this.visit.check();
    this.watch.hasActed = true;
    const { trusted } = this;
    if (!trusted) return void (await viaPage().catch(unlessNavigated));
    await this.visit.wait(viaBrowser(trusted)).catch((error) => {
      // The input itself may have called up a frame that threw the debugger out. It is not sent twice.
      if (/detached while/i.test(messageOf(error))) return undefined;
      if (error instanceof Failure || this.trusted) throw error;
      return viaPage().catch(unlessNavigated);
    });
  }

  async move(point: Point): Promise<void> {
    const place = await this.onScreen(point);
    await this.send(
      (input) => input.move(place),
      () => this.remote.call("movePointer", point),
    );
  }

  /** Throws `moving` if the press would have hit anything but that node, in which case nothing got it. */
  async click(node: number, point: Point, press: Press): Promise<void> {
    const { remote } = this;
    const missed = new Failure(
      "moving",
      "that element keeps moving or changing, so the click was withheld. Wait for it to rest.",
    );
    const [place] = await Promise.all([
      this.onScreen(point),
      remote.call("guardPointer", node, point, press.count),
      expectPopups(),
    ]);
    try {
      for (
        let moves = 0;
        this.trusted && remote.frame.id !== 0 && (await remote.call("pointerState", false)) !== "over";
        moves++
      ) {
        if (moves === MOST_MOVES) throw missed;
        await this.visit.wait(this.trusted.move({ x: place.x + (moves % 2) / 4, y: place.y }));
      }
      await this.send(
        (input) => input.click(place, press),
        () => remote.call("click", point, press),
      );
    } catch (error) {
      remote.frame.send("pointerState", true).catch(ignore);
      throw error;
    }
    const state = (await remote.call("pointerState", true).catch(unlessNavigated)) ?? "landed";
    if (state === "missed") throw missed;
    if (state === "halved") this.visit.tab.note("The first click changed the control, so the second was withheld.");
    else if (state !== "landed")
      this.visit.tab.note("The element did not report the click, so it may not have got it.");
  }

  async key(chord: Chord): Promise<void> {
    if (chord.key === "Enter" || chord.key === " ") await expectPopups();
    await this.send(
      (input) => input.key(chord),
      () => this.remote.call("pressKey", chord),
    );
  }

  /** A line break that is inserted into a one-line field would send its form, unasked. */
  async text(given: string, viaPage = false): Promise<void> {
    const mustBeOneLine = /[\r\n]/.test(given) && !(await this.remote.call("focused", false)).takesLines;
    const text = mustBeOneLine ? given.replace(/[\r\n]+/g, " ") : given;
    if (viaPage) return this.remote.call("insertText", text);
    return this.send(
      (input) => input.insertText(text),
      () => this.remote.call("insertText", text),
    );
  }

  /** The browser's own drag and drop would wait for a real mouse, so that kind is always emulated. */
  async drag(from: Point, to: Point, isNative: boolean): Promise<void> {
    const emulated = (): Promise<void> => this.remote.call("drag", from, to);
    const [start, end] = [await this.onScreen(from), await this.onScreen(to)];
    await this.send((input) => (isNative ? emulated() : input.drag(start, end)), emulated);
  }
}
