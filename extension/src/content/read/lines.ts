// Collects text and controls into the lines of a page.

import type { Block, Part } from "../../protocol.gen";

/** Neighbours share a line only while that stays easy to read. */
const LONGEST_JOINED = 400;
const LONGEST_TABLE_ROW = 1000;
export const CELL_BORDER: Part = { role: "|" };

export type LineStyle = Pick<Block, "kind" | "level" | "main">;

export class Lines {
  readonly blocks: Block[] = [];
  /** What the next line is. */
  style: LineStyle = {};
  /** Counts controls, so that a container can tell whether it holds any. */
  controls = 0;
  private open?: Block;

  private line(): Block {
    if (!this.open) {
      // Lines of one shape are much faster to make and to read.
      const { kind, level, main } = this.style;
      this.open = { kind, level, main, inView: undefined, parts: [] };
      this.blocks.push(this.open);
      // Only the first line of a list item has its bullet.
      if (this.style.kind === "item") this.style = { main: this.style.main };
    }
    return this.open;
  }

  text(text: string, inView = false, preformatted = false): void {
    const last = this.open?.parts.at(-1);
    const isAfterGap = !last || (!last.role && last.text?.endsWith(" "));
    const added = isAfterGap && !preformatted && text.startsWith(" ") ? text.slice(1) : text;
    if (!added) return;
    const line = this.line();
    if (inView) line.inView = true;
    if (last && !last.role) last.text += added;
    else line.parts.push({ text: added });
  }

  part(part: Part, inView: boolean): Block {
    const line = this.line();
    if (inView) line.inView = true;
    line.parts.push(part);
    if (part.node) this.controls++;
    return line;
  }

  break(): void {
    const parts = this.open?.parts;
    const last = parts?.at(-1);
    if (last && !last.role) {
      last.text = last.text?.trimEnd();
      if (!last.text) parts?.pop();
    }
    if (parts?.length === 0) this.blocks.pop();
    this.open = undefined;
  }

  /** Ends the line, and returns where the next one will stand. */
  mark(): number {
    this.break();
    return this.blocks.length;
  }

  /** Continues with lines that were collected apart. */
  append(inner: Lines): void {
    const [first, ...rest] = inner.blocks;
    if (first && this.open && !first.kind && !isFrameLine(first)) {
      this.open.parts.push(...first.parts);
      if (first.inView) this.open.inView = true;
    } else if (first) rest.unshift(first);
    if (rest.length > 0) this.break();
    for (const block of rest) this.blocks.push(block);
    this.controls += inner.controls;
  }

  /** Makes one line of those since `start`, which stand side by side on the screen. */
  joinSince(start: number): void {
    if (this.mark() - start < 2) return;
    // The lines within a heading are that one heading.
    const isHeading = this.style.kind === "heading";
    for (const block of isHeading ? this.blocks.slice(start + 1) : [])
      if (block.kind === "heading") block.kind = undefined;
    if (!this.areShort(start, LONGEST_JOINED, 1)) return;
    this.join(start, [], this.blocks[start]?.kind);
  }

  /** Makes a table row of the cells that start at the given lines, unless the table only lays the page out. */
  joinRow(cellStarts: number[]): void {
    const start = cellStarts[0] ?? 0;
    if (cellStarts.length === 0 || this.mark() === start || !this.areShort(start, LONGEST_TABLE_ROW, 0)) return;
    this.join(start, cellStarts.slice(1), "row");
  }

  private areShort(start: number, limit: number, firstMayDiffer: number): boolean {
    let size = 0;
    for (let i = start; i < this.blocks.length; i++) {
      const block = this.blocks[i] as Block;
      const standsApart =
        (block.kind === "heading" && this.style.kind !== "heading") ||
        block.kind === "row" ||
        (firstMayDiffer && block.kind && i > start);
      if (standsApart || isFrameLine(block)) return false;
      for (const part of block.parts) size += part.text?.length ?? 0;
      if (size > limit) return false;
    }
    return true;
  }

  private join(start: number, borders: number[], kind: Block["kind"]): void {
    const joined = this.blocks.splice(start);
    const parts: Part[] = [];
    for (let i = 0; i <= joined.length; i++) {
      for (; borders[0] === start + i; borders.shift()) parts.push(CELL_BORDER);
      const last = parts.at(-1);
      if (last && !last.role && i < joined.length) last.text += " ";
      for (const part of joined[i]?.parts ?? []) parts.push(part);
    }
    const { level, main } = joined[0] ?? {};
    this.blocks.push({ kind, level, main, inView: joined.some((block) => block.inView) || undefined, parts });
  }

  toString(): string {
    return this.blocks.map((block) => block.parts.map((part) => part.text ?? "").join("")).join("\n");
  }
}

function isFrameLine(block: Block): boolean {
  return block.parts[0]?.role === "frame";
}
