import { messageOf } from "../../shared/failure";
import { h, setText } from "./dom";

/** Work that the user started. A string that it returns is shown as its result. */
export type Task = () => unknown;

/** Takes back what the controls within an element said, once it no longer holds. */
export function clearFeedback(within: HTMLElement): void {
  for (const line of within.querySelectorAll<HTMLElement>(".feedback")) setText(line, "");
}

/** The line beside a control that says how its last use ended. */
export class Feedback {
  readonly element: HTMLElement;

  constructor(id?: string) {
    this.element = h("p", { id, class: "feedback", role: "status" });
  }

  /** Starts the task at once, so that it still counts as part of the user's click. */
  async run(task: Task): Promise<void> {
    this.say("");
    try {
      const result = await task();
      if (typeof result === "string") {
        this.say(result);
      }
    } catch (error) {
      this.fail(error);
    }
  }

  say(text: string): void {
    this.element.dataset.tone = "good";
    setText(this.element, text);
  }

  fail(error: unknown): void {
    this.element.dataset.tone = "bad";
    setText(this.element, messageOf(error));
  }
}
