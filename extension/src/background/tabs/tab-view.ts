import { platform } from "#platform";
import type { HeldTab, PageMarks } from "./held-tab";
import { comesToHold, patiently } from "./patience";
import type { Turn } from "./turn";

/** What a handler may know and do of its tab with no right to any site. */
export class TabView {
  readonly #turn: Turn;
  readonly #tab: HeldTab;

  constructor(turn: Turn) {
    this.#turn = turn;
    this.#tab = turn.tab;
  }

  get number(): number {
    return this.#tab.number;
  }

  get isLoading(): boolean {
    return this.#tab.navigation.isLoading;
  }

  get pageStatus(): number | undefined {
    return this.#tab.requests.findLast(({ isTopLevel }) => isTopLevel)?.status;
  }

  get showsPdf(): boolean {
    return this.#tab.pdfs.shown !== undefined;
  }

  get hasDialog(): boolean {
    return this.#tab.dialog !== undefined;
  }

  get marks(): Readonly<PageMarks> {
    return this.#tab.marks;
  }

  mark(changes: Partial<Pick<PageMarks, "chooserFrame" | "pictureScale">>): void {
    this.#tab.mark(changes);
  }

  /** For a page that draws its content only once it has been measured. */
  animate(): void {
    platform.animate?.(this.#tab.id);
  }

  note(text: string): void {
    this.#tab.note(text);
  }

  /** Says which PDFs the page holds. */
  notePdfs(): void {
    for (const note of this.#tab.pdfs.notes) this.note(note);
  }

  takeNotes(): string[] {
    return this.#tab.takeNotes();
  }

  until(holds: () => unknown, ms: number): Promise<boolean> {
    return this.#turn.until(holds, ms);
  }

  patiently<T>(attempt: () => Promise<T>, ms?: number): Promise<T> {
    return patiently(this.#turn.call, attempt, ms);
  }

  comesToHold(holds: () => Promise<boolean>, ms?: number): Promise<boolean> {
    return comesToHold(this.#turn.call, holds, ms);
  }

  async isEmpty(): Promise<boolean> {
    return (await chrome.tabs.get(this.#tab.id)).url === "about:blank" && !this.#tab.frames.get(0)?.url.hostname;
  }
}
