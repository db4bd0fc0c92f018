import { on } from "../kit/events";

/** Input counts only once there has been none for this long. */
const QUIET_MS = 600;
/** A pointer that has come no further than this from where the window found it has not been aimed. */
const RESTING_PIXELS = 8;

const IGNORED = {
  resting: "That click was ignored, as the pointer has not moved since this appeared. Move it, then click.",
  early: "That click came too early and was ignored. Click again.",
  keys: "Those keys were ignored, as they may have been meant for another window. Pause, then go on with Tab.",
};

/** Keeps keys and clicks that were meant for something else from answering a question. */
export class InputGuard {
  #holding = true;
  #timer: number | undefined;
  /** Keys go on for a while after the focus has come here under a typist's hands. */
  #keysFrom = 0;
  /** Where the pointer was clicking when the question appeared. */
  #restingAt: { x: number; y: number } | undefined;
  /** Whether the latest press began while input was taken. */
  #freshPress = false;
  #interrupted: Element | null = null;
  #isFirst = true;
  #ignored = "";
  readonly #onChange: () => void;

  /** `onChange` disables or enables the controls, according to `holding`. */
  constructor(onChange: () => void) {
    this.#onChange = onChange;
    on(window, "focus", () => this.#holdKeys());
    on(document, "visibilitychange", () => this.hold());
    on(window, "pointermove", (event) => this.#move(event), { capture: true });
    on(window, "pointerdown", (event) => this.#touch(event), { capture: true });
    // A screen reader's press has no pointerdown, so mousedown is what counts. A touch gets its mousedown only on
    // release, unless its pointerdown was cancelled.
    on(window, "mousedown", () => this.#press(true), { capture: true });
    on(window, "keydown", (event) => this.#key(event), { capture: true });
  }

  get holding(): boolean {
    return this.#holding;
  }

  /** Why the latest input had no effect, if it had none. */
  get ignored(): string {
    return this.#ignored;
  }

  /** Whether the click that is being handled may answer. */
  get acceptsClick(): boolean {
    return !this.#holding && this.#freshPress;
  }

  /** Starts the wait anew. */
  hold(ignored = ""): void {
    this.#ignored = ignored;
    if (!this.#holding) {
      this.#interrupted = document.activeElement;
    }
    this.#holding = true;
    this.#freshPress = false;
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#open(), QUIET_MS);
    this.#onChange();
  }

  #open(): void {
    this.#holding = this.#isFirst = false;
    this.#onChange();
    // Disabling took the focus away. A field gets it back; a button never does.
    if (this.#interrupted instanceof HTMLInputElement) {
      this.#interrupted.focus({ preventScroll: true });
    }
  }

  #holdKeys(): void {
    this.#keysFrom = performance.now() + QUIET_MS;
  }

  #press(isMeant: boolean): void {
    this.#freshPress = isMeant && !this.#holding;
  }

  #move({ screenX: x, screenY: y }: PointerEvent): void {
    const resting = this.#restingAt;
    if (this.#isFirst) this.#restingAt ??= { x, y };
    if (resting && Math.hypot(x - resting.x, y - resting.y) > RESTING_PIXELS) this.#restingAt = undefined;
  }

  #touch(event: PointerEvent): void {
    this.#move(event);
    if (!this.#holding && !this.#restingAt) return;
    event.preventDefault();
    this.hold(this.#restingAt ? IGNORED.resting : IGNORED.early);
  }

  #key(event: KeyboardEvent): void {
    const isInField = event.target instanceof HTMLInputElement && /^(?:text|password)$/.test(event.target.type);
    // Nothing here takes a letter, so whoever types one believes that they are somewhere else.
    const isAstray = !isInField && /^\S$/u.test(event.key) && !event.ctrlKey && !event.metaKey && !event.altKey;
    const isEarly = !isInField && performance.now() < this.#keysFrom;
    this.#press(!event.repeat);
    if (!this.#holding && !isAstray && !isEarly) return;
    event.preventDefault();
    this.#holdKeys();
    this.hold(IGNORED.keys);
  }
}
