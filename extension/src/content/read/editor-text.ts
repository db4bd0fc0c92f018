// The text of an editor, as it is drawn.

import { shownText } from "../sight/secret-text";
import type { Seen, Sight } from "../sight/sight";
import { isEditorRoot, shellOf } from "./role";

/** The line numbers beside an editor, which the page itself marks as no content. */
export function isGutter(seen: Seen): boolean {
  const next = seen.isBlock && seen.attribute("aria-hidden") === "true" && seen.element.nextElementSibling;
  return Boolean(next && isEditorRoot(next) && !/\p{L}/u.test(seen.element.textContent ?? ""));
}

/** The lines of an editor, of which a code editor draws only some, and in any order. */
export function editorLines(editor: Element): Element[] {
  const shell = shellOf(editor);
  if (!shell) return [editor];
  const lines = [...editor.querySelectorAll(shell.line)];
  return lines.sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top);
}

export function editorText(sight: Sight, editor: Seen): string {
  let text = "";
  const endLine = (): void => {
    if (text && !text.endsWith("\n")) text += "\n";
  };
  for (const line of editorLines(editor.element)) {
    if (line !== editor.element && !line.textContent && !line.querySelector("br")) text += "\n";
    sight.walk(
      sight.of(line),
      (seen) => {
        if (seen.tag === "br") text += "\n";
        if (seen.isBlock) endLine();
        return seen.isBlock ? endLine : true;
      },
      (piece) => {
        text += shownText(sight, piece);
      },
    );
  }
  return text.replaceAll("\u00a0", " ").trim();
}
