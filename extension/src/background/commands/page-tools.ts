// Calls a tool that a page offers through WebMCP.

import type { Commands, Outcome } from "../../protocol.gen";
import { Failure, ignore } from "../../shared/failure";
import type { ToolResult } from "../../shared/page-tools";
import type { Permit, Reader, Visit } from "../gate/permit";
import { errorOfPage, valueOfPage } from "./evaluate";
import { watching } from "./observe";

/** The first frame that offers it, as in a snapshot. */
async function ownerOf(visit: Visit, name: string): Promise<Reader> {
  for (const reader of await visit.readAll()) {
    const tools = await reader.call("pageTools").catch(reader.frameId === 0 ? undefined : ignore);
    if (tools?.some((tool) => tool.name === name)) return reader;
  }
  throw new Failure("not_found", "the page offers no tool of that name. A snapshot names those that it has.");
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
    const { text, error } = result ?? {};
    // The notes say what it had sent by then.
    const failed = ["the page's tool ran, and failed with the words below.", ...(outcome.notes ?? [])].join("\n");
    if (error !== undefined) throw errorOfPage("tool_error", failed, error);
    return { ...outcome, value: valueOfPage(text) };
  });
}
