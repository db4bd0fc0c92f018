// What the background asks of the content script in one document, over that document's port.

import type { Block, Box, Code, Dialog, Page, Point, ReportArgs, Step, StorageArgs, Target } from "../protocol.gen";
import type { ConsoleLevel, Replacement, SocketMessage } from "./hook-messages";
import type { Chord, Modifiers } from "./keys";
import type { OfferedTool, ToolResult } from "./page-tools";
import type { RowCalls } from "./row-calls";

export const FRAME_PORT = "frame:";

/** A node, with the name under which the agent knows it. */
export interface Handle {
  node: number;
  name?: string;
}

export interface OutlineOptions {
  root?: Handle;
  urls?: boolean;
  boxes?: boolean;
  depth?: number;
}

export interface Outline extends Omit<Page, "tab" | "document"> {
  loading?: boolean;
  /** Which blocks stand for child frames. A frame's id is known once it has introduced itself. */
  frames: Array<{ index: number; frameId?: number }>;
}

export interface FrameMarkup {
  /** Text, and between the pieces the id of each child frame whose markup belongs there. */
  pieces: Array<string | { frameId?: number }>;
  invisible: number;
  truncated: boolean;
}

export interface FormValue {
  /** Under which it is sent. */
  name: string;
  label: string;
  value: string;
}

/** What an action would really do, read from the page. The gate judges it. */
export interface Intent {
  node: number;
  role: string;
  name: string;
  /** Everything that the control says, by name, text or tooltip. */
  labels: string[];
  /** The row that it stands in. */
  context: string;
  box: Box;
  editable?: "line" | "message";
  isSecret?: boolean;
  isButton?: boolean;
  /** The address of a link that leads to another page. */
  href?: string;
  /** The seal changes with any value, hidden and secret ones too. */
  form?: { address: string; values: FormValue[]; seal?: string };
  /** It sends `form` on Enter. */
  submits?: boolean;
  opensSomething?: boolean;
  /** The labels of a native dropdown's options. */
  options?: string[];
  confirmsModal?: boolean;
  onPaymentPage?: boolean;
}

export interface Aim {
  node: number;
  point: Point;
  /** The page moved to bring it into view. */
  scrolled: boolean;
  intent?: Intent;
}

export interface Field {
  node: number;
  /** "value" is set directly, like a date or a range. "popup" is a dropdown that the page draws itself. */
  kind: "text" | "editor" | "value" | "select" | "toggle" | "popup" | "slider" | "file" | "other";
  checked?: boolean;
  /** One box of a row that takes a code digit by digit. */
  takesOneCharacter?: boolean;
  suggests?: boolean;
  /** It shows a pattern to fill in, and may take nothing but keys. */
  hasMask?: boolean;
  /** Why replacing its text would destroy more than the agent means to. */
  loss?: "formatted" | "unseen";
}

/** Puts `text` in the place of `old`, or at one end. */
export interface Edit {
  old?: string;
  text: string;
  at?: Step["edge"];
}

/** With digests of the field's text before and after it. */
export interface EditStep extends Replacement {
  before: string;
  after: string;
}

export interface EditPlan {
  kind: "value" | "model" | "rich";
  line: number;
  steps: EditStep[];
}

export interface Press extends Modifiers {
  button: NonNullable<Step["button"]>;
  count: number;
}

/** Maps a child frame's viewport into its parent's. */
export interface FramePlace extends Box {
  scaleX: number;
  scaleY: number;
}

export interface Viewport extends Box {
  pageWidth: number;
  pageHeight: number;
  pixelRatio: number;
}

export interface Masks {
  boxes: Box[];
  frames: Array<{ frameId?: number; place: FramePlace }>;
}

export interface Settled {
  /** The document has begun to unload. */
  leaving?: boolean;
  busy?: string;
}

/** What a command may ask of a page that it may read. None of it gives the page input. */
export interface ReadCalls extends RowCalls {
  pageTools(): OfferedTool[];
  pageTool(name: string): OfferedTool & Pick<Intent, "onPaymentPage">;
  outline(options: OutlineOptions): Outline;
  markup(root: Handle | undefined): FrameMarkup;
  report(args: Omit<ReportArgs, "target">, handle: Handle | undefined): Block[];
  title(): string;
  awaitChange(): void;
  /** One block for each element that matches. */
  match(target: Target, limit: number): { count: number; blocks: Block[]; truncated?: boolean };
  /** Also describes an only match as a field. */
  matchField(target: Target, limit: number): Result<"match"> & { field?: Field };
  show(handle: Handle): Block[];
  childFrame(handle: Handle): { frameId?: number } | undefined;
  placeOfChild(frameId: number, point?: Point): FramePlace;
  viewport(): Viewport;
  /** Scrolls the element into view first. */
  boxOf(handle: Handle): Box;
  /** What can be pointed at in the viewport, each with its box. */
  marks(): Block[];
  /** Whether the page shows a picture that is painted over in a screenshot. */
  showsSecretPicture(): boolean;
  scrollTo(point: Point): void;
  scroll(handle: Handle | undefined, direction: Step["direction"], pixels: number | undefined): string | undefined;
  surveySecrets(): void;

  aim(handle: Handle, options: { enabled: boolean; describe: boolean }): Aim;
  elementAt(point: Point): { node: number; isFrame: boolean; frameId?: number };
  describe(handle: Handle): Intent;
  focused(describe: boolean): {
    isFrame: boolean;
    frameId?: number;
    intent?: Intent;
    editable: boolean;
    takesLines?: boolean;
  };

  field(handle: Handle): Field;
  isChecked(node: number): boolean;
  isOpen(node: number): boolean;
  staysOpen(opener: number, option: number): boolean;
  /** Only of a code editor. */
  drawnLines(node: number): number | undefined;
  holds(node: number, text: string): boolean;
  /** Whether a drawn dropdown still holds the option that was last found in it. */
  holdsChoice(node: number): boolean;
  /** A digest of what a field that is set or chosen in holds. */
  settingOf(node: number): string;
  isEmptyTextarea(node: number): boolean;
  /** Undefined unless the focus is in a field that takes text. */
  focusedField(): number | undefined;
  /** Throws what planEdit would, and refuses a secret field. */
  checkEdit(node: number, edit: Edit): void;
  planEdit(node: number, edit: Edit): EditPlan;
  wasEdited(node: number, step: EditStep): boolean;
  labelsOfOptions(node: number, values: string[]): string[];
  findOption(opener: number, value: string, whole: boolean): { node: number; selected: boolean; toggles: boolean };
  sliderValue(node: number): number;
  selectedText(): string;
  requireNoSecret(node: number): void;
  isNativeDrag(node: number): boolean;
  fileInput(handle: Handle | undefined): number | undefined;
}

/** Input that enters a value into one field. */
export interface EntryCalls {
  /** Returns whether the field holds anything. */
  focusField(node: number, secrets: string[], selection: "all" | "keep"): boolean;
  /** Returns whether the selection has stayed where the step needs it. */
  selectForEdit(node: number, step: EditStep): boolean;
  replaceInModel(node: number, step: EditStep): void;
  paste(text: string): boolean;
  /** Returns whether the row has such a box. */
  fillBox(node: number, index: number, character: string): boolean;
  resetBlock(node: number): void;
  leaveIfHolds(node: number, text: string): boolean;
  /** These two return whether the page kept what was set. */
  setValue(node: number, value: string): boolean;
  selectOptions(node: number, values: string[]): boolean;
}

export interface InputCalls extends EntryCalls {
  movePointer(point: Point): void;
  click(point: Point, press: Press): void;
  pressKey(chord: Chord): void;
  insertText(text: string): void;
  drag(route: Point[]): void;
  drop(point: Point, data: Record<string, string>): boolean;
  setFiles(node: number): void;
  addScript(source: string): void;
  /** `args` is a JSON object. */
  callPageTool(name: string, args: string): ToolResult;
}

/** With the calls that only the gate and the tab's own bookkeeping make. */
export interface FrameCalls extends ReadCalls, InputCalls {
  ping(): void;
  /** The addresses of the links that it has not told of yet. */
  takeLinks(): string[];
  learnSecrets(values: string[]): void;
  introduce(nonce: string): void;
  awaitChild(nonce: string, frameId: number): void;
  /** Whether one of the document's frame elements names that very address. */
  embeds(address: string): boolean;

  readStorage(area: StorageArgs["area"]): Array<[name: string, value: string]>;
  /** A null value removes the item. */
  writeStorage(area: StorageArgs["area"], items: Array<[name: string, value: string | null]>): void;
  /** For the vault alone. */
  secretOf(handle: Handle): string;
  /** With `reuse`, the secrets of the last call are measured again, unless the document has changed since. */
  masks(region: Box, reuse: boolean): Masks;

  /** With `guards`, the page's sockets wait for the gate from now on, even while it is away. */
  begin(guards: boolean): void;
  answerMessage(id: number, mayGo: boolean): void;
  settle(afterScroll: boolean): Settled;
  /** Ends the waiting, and says what the page is still doing. */
  end(): Settled;
  mayLeave(): boolean;
  answerLeave(leave: boolean): void;

  guardPointer(node: number, point: Point, presses: number): void;
  pointerState(disarm: boolean): "waiting" | "over" | "landed" | "missed" | "halved";
  /** The files for the next drop or setFiles. Their bytes follow in pieces of base64. */
  stageFiles(files: Array<{ name: string; mimeType: string }>): void;
  stageBytes(file: number, base64: string): void;
  prepareScript(handle: Handle | undefined): string;
  scriptResult(nonce: string): { json?: string; error?: string };
}

export type Args<Name extends keyof FrameCalls> = Parameters<FrameCalls[Name]>;
export type Result<Name extends keyof FrameCalls> = ReturnType<FrameCalls[Name]>;

export interface FrameRequest {
  id: number;
  call: keyof FrameCalls;
  args: unknown[];
}

export type FrameEvent =
  | { event: "here" | "userInput" | "popupBlocked" | "fileChooser" | "queues" }
  | { event: "download"; url: string }
  | { event: "pdf"; url: string; base64: string | undefined }
  | ({ event: "message" } & SocketMessage)
  | { event: "delivered"; id: number; isLost: boolean }
  | { event: "secrets"; values: string[] }
  | { event: "dialog"; dialog: Dialog; ticket?: string }
  | { event: "console"; level: ConsoleLevel; text: string };

export interface FrameReply {
  id: number;
  /** As JSON text, which crosses to the background several times faster than an object does. */
  result?: string;
  error?: { code: Code; message: string; blocks?: Block[] };
  /** Values that were found to be secret since the last reply, for the last filter. */
  secrets?: string[];
}

/** Without a debugger, a dialog blocks its page by a synchronous request that the background holds and answers. */
export const DIALOG_URL = "https://dialog.drawbridge.invalid/";
