// Calls a tool that a page offers through WebMCP.

import type { Commands, Outcome } from "../../protocol.gen";
import { parseJson } from "../../requests/content";
import { Failure, ignore } from "../../shared/failure";
import type { ToolResult } from "../../shared/page-tools";
import type { Permit, Reader, Visit } from "../gate/permit";
import { errorOfPage, valueOfPage } from "./evaluate";
import { watching } from "./observe";

interface McpResult {
  content?: Array<{ type?: unknown; text?: unknown } | null>;
  isError?: boolean;
}

/** The first frame that offers it, as in a snapshot. */
async function ownerOf(visit: Visit, name: string): Promise<Reader> {
  for (const reader of await visit.readAll()) {
    const tools = await reader.call("pageTools").catch(reader.frameId === 0 ? undefined : ignore);
    if (tools?.some((tool) => tool.name === name)) return reader;
  }
  throw new Failure("not_found", "the page offers no tool of that name. A snapshot names those that it has.");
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

export function callPageTool(permit: Permit, { name, args }: Commands["callPageTool"]["args"]): Promise<Outcome> {
  return permit.visit(async (visit) => {
    const reader = await ownerOf(visit, name);
    let result: ToolResult | undefined;
    const outcome = await watching(visit, async (stage) => {
      result = await (await stage.act(reader)).callTool(name, args);
      if (!result) visit.note("The page went away before its tool returned.");
      if (result?.awaitsSubmit) visit.note("The tool has filled in a form, and left it for you to send.");
    });
    await visit.learnCookies(reader);
    const { text, error } = unwrapped(result ?? {});
    // The notes say what it had sent by then.
    const failed = ["the page's tool ran, and failed with the words below.", ...(outcome.notes ?? [])].join("\n");
    if (error !== undefined) throw errorOfPage("tool_error", failed, error);
    return { ...outcome, value: valueOfPage(text) };
  });
}
