// The table of what the background may ask of this document.

import { Failure } from "../shared/failure";
import type { FrameCalls } from "../shared/frame-calls";
import { aim, guardPointer, intentAt, pointerState, requireOnTop } from "./act/aim";
import { holdsChoice } from "./act/choices";
import { fillBox } from "./act/code-boxes";
import {
  drawnLines,
  field,
  focusedField,
  focusField,
  holds,
  isChecked,
  leaveIfHolds,
  matchField,
  paste,
  requireNoSecret,
  resetBlock,
  secretOf,
  selectedText,
  settingOf,
  setValue,
  sliderValue,
} from "./act/fields";
import { drop, fileInput, setFiles, stageBytes, stageFiles } from "./act/files";
import { intentOf } from "./act/intent";
import { findOption, labelsOfOptions, selectOptions, staysOpen } from "./act/options";
import { addScript, prepareScript, scriptResult, surveySecrets } from "./act/script";
import { revealElement, scroll } from "./act/scroll";
import { awaitChange, begin, end, settle } from "./act/settle";
import { elementAt, focusedElement, isEditable, isFrame, toBox } from "./dom";
import { checkEdit, planEdit, replaceInModel, selectForEdit, wasEdited } from "./edit/edit";
import { drag, draggableAround } from "./emulate/drag";
import { insertText, pressKey } from "./emulate/keyboard";
import { click, movePointer } from "./emulate/pointer";
import { awaitChild, childFrameId, embeds, frameElementOf, introduce, placeOf, revealInChild } from "./frames";
import { ask, askFor } from "./hooks";
import { knownSecrets } from "./identity";
import { matches } from "./native";
import { elementOf, registerPlain } from "./nodes";
import { callPageTool, pageTool, pageTools } from "./page-tools";
import { takeLinks } from "./read/links";
import { marks } from "./read/marks";
import { markup } from "./read/markup";
import { masks, showsSecretPicture } from "./read/masks";
import { outline, pageTitle } from "./read/page";
import { report } from "./read/reports";
import { match, showInContext, verified } from "./read/target";
import { rowCalls } from "./rows/calls";
import { Sight } from "./sight/sight";

type Implementation = {
  [Name in keyof FrameCalls]: (
    ...args: Parameters<FrameCalls[Name]>
  ) => ReturnType<FrameCalls[Name]> | Promise<ReturnType<FrameCalls[Name]>>;
};

/** A PDF that was copied as it loaded is never asked for here. */
function requireNoViewer(): void {
  if (document.contentType !== "application/pdf") return;
  throw new Failure(
    "unreadable",
    "the tab shows a PDF that was not copied as it loaded. browser_reload loads it again.",
  );
}

export const calls: Implementation = {
  ping() {},
  learnSecrets(values) {
    for (const value of values) knownSecrets.add(value);
  },
  takeLinks,
  introduce,
  awaitChild,
  embeds,

  ...rowCalls,
  async outline(options) {
    requireNoViewer();
    const tools = options.root ? [] : await pageTools();
    return { ...outline(options), tools: tools.map(({ isConsequential: _, ...tool }) => tool) };
  },
  pageTools,
  pageTool,
  callPageTool,
  markup(root) {
    requireNoViewer();
    return markup(root);
  },
  report,
  title: pageTitle,
  readStorage: (area) => Object.entries(window[`${area}Storage`]),
  writeStorage(area, items) {
    const storage = window[`${area}Storage`];
    for (const [name, value] of items) {
      if (value === null) storage.removeItem(name);
      else storage.setItem(name, value);
    }
  },
  secretOf,
  awaitChange,
  match,
  matchField,
  show: ({ node }) => showInContext(new Sight(), elementOf(node)),
  childFrame({ node }) {
    const element = elementOf(node);
    return isFrame(element) ? { frameId: childFrameId(element) } : undefined;
  },
  placeOfChild(frameId, point) {
    const frame = frameElementOf(frameId);
    if (point) requireOnTop(revealInChild(frame, point), frame);
    return placeOf(frame);
  },
  viewport() {
    const { scrollWidth, scrollHeight } = document.scrollingElement ?? document.documentElement;
    const size = { width: innerWidth, height: innerHeight, pixelRatio: devicePixelRatio };
    return {
      x: scrollX,
      y: scrollY,
      ...size,
      pageWidth: Math.max(scrollWidth, innerWidth),
      pageHeight: Math.max(scrollHeight, innerHeight),
    };
  },
  boxOf(handle) {
    const element = verified(new Sight(), handle);
    const { top, bottom } = element.getBoundingClientRect();
    if (top < 0 || bottom > innerHeight) revealElement(element);
    return toBox(element.getBoundingClientRect());
  },
  masks,
  marks,
  showsSecretPicture,
  scrollTo: ({ x, y }) => window.scrollTo({ left: x, top: y, behavior: "instant" }),

  begin,
  answerMessage: (id, mayGo) => ask({ kind: "verdict", id, mayGo }),
  settle,
  end,
  mayLeave: () => askFor({ kind: "mayLeave" }, "objects") === undefined,
  answerLeave: (leave) => ask({ kind: leave ? "leave" : "stay" }),

  aim,
  elementAt(point) {
    const element = elementAt(point);
    if (!element)
      throw new Failure(
        "bad_arguments",
        `that point is outside the viewport of ${innerWidth} by ${innerHeight} CSS pixels.`,
      );
    return { node: registerPlain(element), isFrame: isFrame(element), frameId: childFrameId(element) };
  },
  describe({ node }) {
    const element = elementOf(node);
    return intentAt(element, element);
  },
  focused(describe) {
    const element = focusedElement() ?? document.documentElement;
    if (isFrame(element)) return { isFrame: true, frameId: childFrameId(element), editable: false };
    return {
      isFrame: false,
      editable: isEditable(element),
      takesLines: isEditable(element) && element.localName !== "input",
      intent: describe ? intentOf(new Sight(), element) : undefined,
    };
  },
  guardPointer,
  pointerState,
  scroll,

  field,
  focusField,
  isChecked: (node) => isChecked(elementOf(node)),
  isOpen: (node) => matches(elementOf(node), "[aria-expanded=true], [role=listbox]"),
  staysOpen,
  paste,
  drawnLines,
  holds,
  holdsChoice,
  settingOf,
  isEmptyTextarea(node) {
    const element = elementOf(node);
    return element instanceof HTMLTextAreaElement && element.value === "";
  },
  focusedField,
  checkEdit,
  planEdit,
  selectForEdit,
  replaceInModel,
  wasEdited,
  resetBlock,
  leaveIfHolds,
  setValue,
  labelsOfOptions,
  selectOptions,
  findOption,
  sliderValue,
  selectedText,
  requireNoSecret,

  movePointer,
  click,
  pressKey,
  insertText,
  fillBox,
  drag,
  isNativeDrag: (node) => draggableAround(elementOf(node)) !== undefined,
  stageFiles,
  stageBytes,
  drop,
  fileInput,
  setFiles,

  surveySecrets,
  prepareScript,
  addScript,
  scriptResult,
};
