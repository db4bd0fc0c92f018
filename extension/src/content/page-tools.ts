// The content script's part in a page's own tools. What the hooks tell of them is page text like any other.

import { parseJson } from "../requests/content";
import { redactBody, redactText } from "../secrets/redact";
import { Failure } from "../shared/failure";
import type { FrameCalls } from "../shared/frame-calls";
import type { OfferedTool, ToolResult } from "../shared/page-tools";
import { collapse, shorten, withoutUnseen } from "../shared/text";
import { isPaymentPage } from "./act/intent";
import { surveySecrets } from "./act/script";
import { ask, askFor, onTell } from "./hooks";
import { Sight } from "./sight/sight";

const LIST_MS = 1500;
const MOST_TOOLS = 200;
const LONGEST_DESCRIPTION = 2000;
const LONGEST_SCHEMA = 20_000;
/** As the specification has it. */
const NAME = /^[\w.-]{1,128}$/;

let lastId = 0;

function cleaned({ name, description, schema = "", isConsequential }: OfferedTool): OfferedTool {
  const seen = (text: unknown): string => withoutUnseen(String(text).slice(0, 2 * LONGEST_SCHEMA));
  return {
    name: redactText(name),
    description: shorten(collapse(redactText(seen(description))), LONGEST_DESCRIPTION),
    schema: shorten(redactBody(seen(schema), "application/json"), LONGEST_SCHEMA),
    isConsequential: isConsequential === true,
  };
}

export async function pageTools(): Promise<OfferedTool[]> {
  const id = ++lastId;
  const { promise, resolve } = Promise.withResolvers<unknown>();
  const stop = onTell("tools", (told) => told.id === id && resolve(told.tools));
  if (askFor({ kind: "listTools", id }, "listsTools")) setTimeout(resolve, LIST_MS);
  else resolve([]);
  const tools = await promise;
  stop();
  const all: OfferedTool[] = Array.isArray(tools) ? tools.slice(0, MOST_TOOLS) : [];
  return all.filter((tool) => typeof tool?.name === "string" && NAME.test(tool.name)).map(cleaned);
}

export async function pageTool(name: string): Promise<ReturnType<FrameCalls["pageTool"]>> {
  const tool = (await pageTools()).find((each) => each.name === name);
  if (!tool) throw new Failure("not_found", "the page no longer offers that tool. Take a snapshot.");
  return { ...tool, onPaymentPage: isPaymentPage(new Sight()) };
}

interface McpResult {
  content?: Array<{ type?: unknown; text?: unknown } | null>;
  isError?: boolean;
}

/** Many tools answer as an MCP server would. The detector must see their text without that wrapping. */
function unwrapped(result: ToolResult): ToolResult {
  const value = parseJson(result.text ?? "");
  if (typeof value === "string") return { text: value };
  const { content, isError } = (value ?? {}) as McpResult;
  if (!Array.isArray(content) || !content.every((part) => typeof part?.type === "string")) return result;
  const text = content.map((part) => (typeof part?.text === "string" ? part.text : "(not text)")).join("\n");
  return isError ? { error: text } : { text };
}

export async function callPageTool(name: string, args: string): Promise<ToolResult> {
  const id = ++lastId;
  const { promise, resolve } = Promise.withResolvers<ToolResult>();
  const stop = onTell("toolResult", (told) => told.id === id && resolve(told));
  // A tool can return whatever the page holds, or held before it ran.
  surveySecrets();
  ask({ kind: "callTool", id, name, args });
  const { text, error, awaitsSubmit } = await promise;
  stop();
  surveySecrets();
  return unwrapped({ text: text && String(text), error: error && String(error), awaitsSubmit: awaitsSubmit === true });
}
