// The page as HTML: the flat tree, with redacted text and attributes, and without what nobody can see.

import type { FrameMarkup, Handle } from "../../shared/frame-calls";
import { collapse } from "../../shared/text";
import { isFrame, isTextInput } from "../dom";
import { valueOfField } from "../edit/value";
import { childFrameId } from "../frames";
import { matches } from "../native";
import { rawValueOf } from "../sight/secret-fields";
import { shownText } from "../sight/secret-text";
import { Seen, Sight } from "../sight/sight";
import { hidesTerminalOutput, PAINTED_TERMINAL } from "../sight/terminals";
import { concealmentOf, isBoxVisible, LEAST_OPACITY, scrolls, stateOf } from "../sight/visibility";
import { attributesOf } from "./attributes";
import { optionLabel } from "./control";
import { editorText } from "./editor-text";
import { findAllSecrets } from "./masks";
import { MOST_CHARACTERS, MOST_ELEMENTS, Outliner } from "./outline";
import { pageTitle } from "./page";
import { isEditorRoot } from "./role";
import { verified } from "./target";

const VOID_TAGS = /^(?:area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;
const DROPPED_TAGS = /^(?:script|style|template|noscript|title|desc|metadata|base)$/;
/** An element that nobody sees keeps only what says which element it is. */
const STRUCTURAL_ATTRIBUTES = /^(?:id|class|name|type|hidden|role|for|rel|property|charset)$/;
/** Parsers refuse deeper nesting. The text below still comes out. */
const DEEPEST = 200;
/** A list that draws more elements is not saving on them. */
const LARGEST_PARTIAL_LIST = 5000;
const ESCAPES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

function escaped(text: string): string {
  return text.replace(/[&<>"]/g, (character) => ESCAPES[character] as string);
}

export function shownAttributes(sight: Sight, seen: Seen): Array<[string, string]> {
  const { element, tag } = seen;
  const isShown =
    seen.rendered &&
    concealmentOf(seen).opacity >= LEAST_OPACITY &&
    (!/^(?:img|input|a|button)$/.test(tag) || isBoxVisible(seen));
  const isLive = (name: string): boolean => (name === "value" && isTextInput(element)) || name === "checked";
  const attributes = attributesOf(sight, element).filter(([name, value]) => {
    if (isShown) return !isLive(name);
    return STRUCTURAL_ATTRIBUTES.test(name) || value === "[redacted]" || tag === "meta" || tag === "link";
  });
  if (isShown && isTextInput(element) && tag === "input") attributes.push(["value", fieldText(sight, seen)]);
  if (matches(element, "input:checked")) attributes.push(["checked", ""]);
  return attributes;
}

function fieldText(sight: Sight, seen: Seen): string {
  const { text, isPartial } = valueOfField(seen, () => editorText(sight, seen));
  if (text === undefined) return rawValueOf(seen.element) ? "[redacted]" : "";
  return isPartial ? `${text}\n(partial: the editor holds more than it draws)` : text;
}

function openTag(sight: Sight, seen: Seen, tag = seen.tag): string {
  const attributes = shownAttributes(sight, seen).filter(([name]) => /^[\w:.-]+$/.test(name));
  return `<${tag}${attributes.map(([name, value]) => (value ? ` ${name}="${escaped(value)}"` : ` ${name}`)).join("")}>`;
}

function headOf(sight: Sight): string {
  const kept = [...(document.head?.querySelectorAll("meta, link[rel=canonical]") ?? [])];
  return `<head><title>${escaped(pageTitle())}</title>${kept.map((element) => openTag(sight, sight.of(element))).join("")}</head>`;
}

/** What stands between the tags of an element whose content is not its children. */
function ownContent(sight: Sight, seen: Seen): string | undefined {
  const { element } = seen;
  if (element instanceof HTMLSelectElement) {
    const options = isBoxVisible(seen) ? [...element.options].filter((option) => !option.hidden) : [];
    return options
      .map((option) => `<option${option.selected ? " selected" : ""}>${escaped(optionLabel(option))}</option>`)
      .join("");
  }
  if (seen.tag === "textarea" || isEditorRoot(element)) {
    const text = isBoxVisible(seen) ? escaped(fieldText(sight, seen)) : "";
    // Parsers drop a line break that follows the opening tag.
    const whole = text.replace(/^\n/, "\n\n");
    return seen.tag === "textarea" || !text ? whole : `<pre>${whole}</pre>`;
  }
  return seen.tag === "svg" && !element.querySelector("text, foreignObject") ? "" : undefined;
}

/** As a snapshot would say of it. */
function isPartlyDrawn(sight: Sight, seen: Seen): boolean {
  const mayBe = seen.attributes.includes("aria-rowcount") || (seen.isBlock && scrolls(seen.style.overflowY));
  if (!mayBe || seen.element.getElementsByTagName("*").length > LARGEST_PARTIAL_LIST) return false;
  const [first] = new Outliner(sight).run(seen);
  const { value, states = [] } = first?.parts[0] ?? {};
  return !value && states.some((state) => state.startsWith("partial"));
}

export function markup(handle: Handle | undefined): FrameMarkup {
  findAllSecrets();
  const sight = new Sight();
  const result: FrameMarkup = { pieces: [], invisible: 0, truncated: false };
  let html = "";
  let depth = 0;
  let elements = 0;

  function enter(seen: Seen): boolean | (() => void) {
    result.truncated ||= ++elements > MOST_ELEMENTS || html.length > MOST_CHARACTERS;
    if (DROPPED_TAGS.test(seen.tag) || result.truncated) return false;
    if (depth > DEEPEST || seen.tag === "slot") return true;
    // Parsers take the content of a frame element for text.
    const tag = isFrame(seen.element)
      ? "section"
      : window !== top && /^(?:html|body)$/.test(seen.tag)
        ? "div"
        : seen.tag;
    if (tag === "canvas" && hidesTerminalOutput(seen.element)) html += `<p>(${PAINTED_TERMINAL})</p>`;
    html += openTag(sight, seen, tag) + (tag === "html" ? headOf(sight) : "");
    if (isFrame(seen.element) && isBoxVisible(seen)) {
      result.pieces.push(html, { frameId: childFrameId(seen.element) });
      html = "";
    }
    const own = ownContent(sight, seen);
    if (own === undefined && isPartlyDrawn(sight, seen))
      html += "<p>(partial: only the rows near the visible ones are drawn)</p>";
    if (VOID_TAGS.test(tag)) return false;
    if (own !== undefined) {
      html += `${own}</${tag}>`;
      return false;
    }
    for (const child of sight.childrenOf(seen)) {
      if (child instanceof Seen && matches(child.element, "input[type=hidden]")) html += openTag(sight, child);
    }
    depth++;
    return () => {
      depth--;
      html += `</${tag}>`;
    };
  }

  sight.walk(handle ? sight.of(verified(sight, handle)) : sight.root, enter, (text) => {
    const shown = shownText(sight, text);
    if (stateOf(sight, text) === "invisible") result.invisible += collapse(text.raw).length;
    html += escaped(
      /\s\s/.test(shown) && text.parent.style.whiteSpaceCollapse === "collapse" ? shown.replace(/\s+/g, " ") : shown,
    );
  });
  result.pieces.push(html);
  return result;
}
