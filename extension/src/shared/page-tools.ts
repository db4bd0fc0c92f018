// The tools that a page offers through WebMCP, as the hooks tell of them. All of it is the page's own word.

import type { PageTool } from "../protocol.gen";

export interface OfferedTool extends PageTool {
  /** The page says that it does something grave. That it only reads is never taken on trust. */
  isConsequential?: boolean;
}

export interface ToolResult {
  text?: string;
  error?: string;
  /** The tool is a form, which it fills in and leaves to be sent. */
  awaitsSubmit?: boolean;
}
