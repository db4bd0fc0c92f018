// Lists and calls the tools of document.modelContext, which is the browser's own or one that the page has brought.

import { post, TELL_EVENT } from "../shared/hook-messages";
import type { OfferedTool, ToolResult } from "../shared/page-tools";

interface RegisteredTool {
  name: string;
  description?: string;
  /** Text in earlier drafts. */
  inputSchema?: object | string | null;
  annotations?: { consequentialHint?: boolean } | null;
  /** The window that registered it, by its newer and its older name. */
  source?: Window;
  window?: Window;
}

interface ModelContext {
  getTools(): Promise<RegisteredTool[]>;
  executeTool(tool: RegisteredTool, input: object): Promise<unknown>;
}

const FILL_MS = 300;

const { stringify, parse } = JSON;

function modelContext(): ModelContext | undefined {
  const context = (document as { modelContext?: ModelContext }).modelContext;
  return typeof context?.getTools === "function" ? context : undefined;
}

/** A frame's tools are called in that frame, under the rules of its own site. */
async function ownTools(): Promise<RegisteredTool[]> {
  const all = (await modelContext()?.getTools()) ?? [];
  return all.filter((tool) => (tool.source ?? tool.window ?? window) === window);
}

function offered({ name, description = "", inputSchema, annotations }: RegisteredTool): OfferedTool {
  const schema = typeof inputSchema === "object" && inputSchema ? stringify(inputSchema) : (inputSchema ?? "");
  return { name, description, schema, isConsequential: annotations?.consequentialHint };
}

/** Says at once whether a list will follow, so that other pages cost no wait. */
export function listTools(id: number): void {
  if (!modelContext()) return;
  post(TELL_EVENT, { kind: "listsTools" });
  const tell = (tools: OfferedTool[]): void => post(TELL_EVENT, { kind: "tools", id, tools });
  ownTools()
    .then((tools) => tell(tools.map(offered)))
    .catch(() => tell([]));
}

/** The current draft takes an object, and earlier ones its JSON. This is both, so that no call is tried twice. */
function inputOf(json: string): object {
  return Object.defineProperty(parse(json), Symbol.toPrimitive, { value: () => json });
}

async function execute(name: string, args: string): Promise<ToolResult> {
  const tool = (await ownTools()).find((each) => each.name === name);
  if (!tool) return { error: "The tool is no longer offered." };
  const running = Promise.resolve(modelContext()?.executeTool(tool, inputOf(args)));
  if (!document.querySelector(`form[toolname="${CSS.escape(name)}"]:not([toolautosubmit])`)) {
    const result = await running;
    return { text: typeof result === "string" ? result : stringify(result ?? undefined) };
  }
  // Such a call ends only when the form is sent, unless its arguments are refused.
  await Promise.race([running, new Promise((resolve) => setTimeout(resolve, FILL_MS))]);
  return { awaitsSubmit: true };
}

export function callTool(id: number, name: string, args: string): void {
  void execute(name, args)
    .catch((error): ToolResult => ({ error: String(error) }))
    .then((result) => post(TELL_EVENT, { kind: "toolResult", id, ...result }));
}
