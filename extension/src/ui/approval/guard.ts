import { on } from "../kit/events";

const HOLD_MS = 500;

/** Keeps a click or a key that was meant for something else from answering a question that has just appeared. */
export class InputGuard {
  #holding = true;
  #timer: number | undefined;
  #openedAt = 0;
  /** Whether the latest press began while input was taken. */
  #freshPress = false;
  #interrupted: Element | null = null;
  readonly #onChange: () => void;

  /** `onChange` disables or enables the controls, according to `holding`. */
  constructor(onChange: () => void) {
    this.#onChange = onChange;
    on(window, "focus", () => this.hold());
    on(document, "visibilitychange", () => this.hold());
    // A screen reader's press has no pointerdown, so mousedown is what counts. A touch gets its mousedown only on
    // release, unless its pointerdown was cancelled.
    on(window, "pointerdown", (event) => this.#holding && event.preventDefault(), { capture: true });
    on(window, "mousedown", (event) => this.#press(event, false), { capture: true });
    on(window, "keydown", (event) => this.#press(event, event.repeat), { capture: true });
  }

  get holding(): boolean {
    return this.#holding;
  }

  /** Whether the click that is being handled may answer. */
  get acceptsClick(): boolean {
    return !this.#holding && this.#freshPress;
  }

  /** Starts the wait anew. */
  hold(): void {
    if (!this.#holding) {
      this.#interrupted = document.activeElement;
    }
    this.#holding = true;
    this.#freshPress = false;
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#open(), HOLD_MS);
    this.#onChange();
  }

  #open(): void {
    this.#holding = false;
    this.#openedAt = performance.now();
    this.#onChange();
    // Disabling took the focus away. A field gets it back; a button never does.
    if (this.#interrupted instanceof HTMLInputElement) {
      this.#interrupted.focus({ preventScroll: true });
    }
  }

  #press(event: Event, repeated: boolean): void {
    this.#freshPress = !this.#holding && !repeated && event.timeStamp >= this.#openedAt;
  }
}
