// The gate's own table of what each command does. Nothing that the daemon says changes it.

import type { Commands, Step } from "../../protocol.gen";
import type { Switch } from "./decide";
import type { Handlers } from "./permit";

export interface Effect {
  /** "change" commands keep the pace. */
  kind: "read" | "change";
  needs?: Switch;
  /** What the dashboard says of it. */
  label: string;
}

const EFFECTS: Record<keyof Handlers, Effect> = {
  readMarkup: { kind: "read", label: "Read the page" },
  readRows: { kind: "read", label: "Read rows" },
  turnPage: { kind: "change", label: "Turn the page" },
  report: { kind: "read", label: "Inspect the page" },
  openFile: { kind: "read", label: "Open a file" },
  screen: { kind: "read", label: "Read a file" },
  readConsole: { kind: "read", label: "Read the console" },
  listRequests: { kind: "read", label: "List requests" },
  readRequest: { kind: "read", label: "Read a request" },
  emulateMedia: { kind: "read", label: "Emulate media" },
  cookies: { kind: "change", label: "Use cookies", needs: "data" },
  storage: { kind: "change", label: "Use stored data", needs: "data" },
  clipboard: { kind: "change", label: "Use the clipboard", needs: "data" },
  logins: { kind: "change", label: "Use a saved sign-in", needs: "data" },
  history: { kind: "read", label: "Search your history", needs: "history" },
  bookmarks: { kind: "read", label: "Search your bookmarks", needs: "history" },
  listSecrets: { kind: "read", label: "List vault labels" },
  captureSecret: { kind: "read", label: "Capture a secret" },
  releaseSecrets: { kind: "read", label: "Ask for a secret for a program" },
  beginRun: { kind: "read", label: "Ask to start a run" },
  renewRunKey: { kind: "read", label: "Renew the key of its model" },
  listTabs: { kind: "read", label: "List its tabs" },
  selectTab: { kind: "read", label: "Switch tabs" },
  closeTabs: { kind: "read", label: "Close tabs" },
  borrowTab: { kind: "read", label: "Ask for a tab" },
  askUser: { kind: "read", label: "Ask for your help" },
  listDownloads: { kind: "read", label: "List its downloads" },
  observe: { kind: "read", label: "Read the page" },
  screenshot: { kind: "read", label: "Take a screenshot" },
  resize: { kind: "read", label: "Resize the page" },
  openTab: { kind: "change", label: "Open a tab" },
  navigate: { kind: "change", label: "Navigate" },
  act: { kind: "change", label: "" },
  handleDialog: { kind: "change", label: "Answer a dialog" },
  callPageTool: { kind: "change", label: "Use a tool of the page" },
  evaluate: { kind: "change", label: "Run a script", needs: "evaluate" },
};

// biome-ignore format: a table
const STEP_LABELS: Record<Step["do"], string> = {
  click: "Click", hover: "Hover", scroll: "Scroll", type: "Type", fill: "Fill in a form", select: "Choose an option",
  press: "Press a key", drag: "Drag", drop: "Drop data", upload: "Upload files",
  edit: "Edit", keys: "Type",
};

function onlyLooks(step: Step): boolean {
  return step.do === "scroll" || step.do === "hover";
}

export function effectOf(command: keyof Handlers, args: unknown): Effect {
  const { action = "" } = args as { action?: string };
  if (command !== "act")
    return ["list", "get", "read"].includes(action) ? { ...EFFECTS[command], kind: "read" } : EFFECTS[command];
  const { steps } = args as Commands["act"]["args"];
  return { kind: steps.every(onlyLooks) ? "read" : "change", label: STEP_LABELS[steps[0]?.do ?? "click"] };
}
