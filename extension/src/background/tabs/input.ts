// Mouse and keyboard for one frame: trusted where the browser offers that, and emulated where it does not.
// Only the gate's Actor may use this.

import { platform } from "#platform";
import type { File, Point } from "../../protocol.gen";
import { Failure, ignore, messageOf, unlessNavigated } from "../../shared/failure";
import type { Args, FrameCalls, Press, Result } from "../../shared/frame-calls";
import type { Chord } from "../../shared/keys";
import type { TrustedInput } from "../platform/types";
import type { Frame } from "./frame";
import type { Turn } from "./turn";

/** A frame in another process learns of a scroll a little later than its parent. */
const MOST_MOVES = 15;
/** Browsers limit a message to a content script to 64 MB. */
const PIECE = 8 << 20;
const SCRIPT_MS = 30_000;

export class Input {
  constructor(
    private readonly turn: Turn,
    private readonly frame: Frame,
    /** Maps a point of the frame to the tab's viewport. */
    private readonly onScreen: (point: Point) => Promise<Point>,
  ) {}

  call<Name extends keyof FrameCalls>(name: Name, ...args: Args<Name>): Promise<Result<Name>> {
    return this.turn.givingInput(() => this.turn.send(this.frame, name, ...args));
  }

  async move(point: Point): Promise<void> {
    const place = await this.onScreen(point);
    await this.#send(
      (input) => input.move(place),
      () => this.call("movePointer", point),
    );
  }

  /** Throws `moving` if the press would have hit anything but that node, in which case nothing got it. */
  async click(node: number, point: Point, press: Press): Promise<void> {
    const { turn, frame } = this;
    const missed = new Failure(
      "moving",
      "that element keeps moving or changing, so the click was withheld. Wait for it to rest.",
    );
    const [place] = await Promise.all([this.onScreen(point), this.call("guardPointer", node, point, press.count)]);
    try {
      for (
        let moves = 0;
        this.#trusted && frame.id !== 0 && (await this.call("pointerState", false)) !== "over";
        moves++
      ) {
        if (moves === MOST_MOVES) throw missed;
        await turn.wait(this.#trusted.move({ x: place.x + (moves % 2) / 4, y: place.y }));
      }
      await this.#send(
        (input) => input.click(place, press),
        () => this.call("click", point, press),
      );
    } catch (error) {
      frame.send("pointerState", true).catch(ignore);
      throw error;
    }
    const state = (await this.call("pointerState", true).catch(unlessNavigated)) ?? "landed";
    if (state === "missed") throw missed;
    if (state === "halved") turn.tab.note("The first click changed the control, so the second was withheld.");
    else if (state !== "landed") turn.tab.note("The element did not report the click, so it may not have got it.");
  }

  key(chord: Chord): Promise<void> {
    return this.#send(
      (input) => input.key(chord),
      () => this.call("pressKey", chord),
    );
  }

  /** A line break that is inserted into a one-line field would send its form, unasked. */
  async text(given: string, viaPage = false): Promise<void> {
    const mustBeOneLine = /[\r\n]/.test(given) && !(await this.call("focused", false)).takesLines;
    const text = mustBeOneLine ? given.replace(/[\r\n]+/g, " ") : given;
    if (viaPage) return this.call("insertText", text);
    return this.#send(
      (input) => input.insertText(text),
      () => this.call("insertText", text),
    );
  }

  /** The browser's own drag and drop would wait for a real mouse, so that kind is always emulated. */
  async drag(route: Point[], isNative: boolean): Promise<void> {
    const emulated = (): Promise<void> => this.call("drag", route);
    const places = await Promise.all(route.map(this.onScreen));
    await this.#send((input) => (isNative ? emulated() : input.drag(places)), emulated);
  }

  /** Brings files to the content script, which the page cannot see until they are dropped or set. */
  async stage(files: File[]): Promise<void> {
    await this.call(
      "stageFiles",
      files.map(({ name, mimeType = "" }) => ({ name, mimeType })),
    );
    for (const [index, { data }] of files.entries()) {
      for (let at = 0; at < data.length; at += PIECE) await this.call("stageBytes", index, data.slice(at, at + PIECE));
    }
  }

  /** Undefined if the page went away first. */
  async script(source: string, nonce: string): Promise<Result<"scriptResult"> | undefined> {
    const { turn, frame } = this;
    const running = platform.runScript(turn.tab.id, frame, source, () => frame.send("addScript", source));
    await turn.wait(running, SCRIPT_MS).catch(unlessNavigated);
    return turn.wait(frame.send("scriptResult", nonce), SCRIPT_MS).catch(unlessNavigated);
  }

  tool(name: string, args: string): Promise<Result<"callPageTool"> | undefined> {
    this.turn.check();
    return this.turn.wait(this.frame.send("callPageTool", name, args), SCRIPT_MS).catch(unlessNavigated);
  }

  get #trusted(): TrustedInput | undefined {
    return platform.trustedInput(this.turn.tab.id);
  }

  async #send(viaBrowser: (input: TrustedInput) => Promise<unknown>, viaPage: () => Promise<unknown>): Promise<void> {
    this.turn.check();
    const trusted = this.#trusted;
    if (!trusted) return void (await viaPage().catch(unlessNavigated));
    const sending = this.turn.givingInput(() => this.turn.wait(viaBrowser(trusted)));
    await sending.catch((error) => {
      // The input itself may have called up a frame that threw the debugger out. It is not sent twice.
      if (/detached while/i.test(messageOf(error))) return undefined;
      if (error instanceof Failure || this.#trusted) throw error;
      return viaPage().catch(unlessNavigated);
    });
  }
}
