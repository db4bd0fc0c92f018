package protocol

// Commands for the tools that a page offers through WebMCP.
var CallPageTool = declare[PageToolArgs, Outcome]("callPageTool")

// CodeToolError says that a page's tool ran and failed.
var CodeToolError = code("tool_error")

// PageTool is a page's own account of a tool, with secrets removed.
type PageTool struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	// Schema is the JSON Schema of its arguments, as text.
	Schema string `json:"schema,omitempty"`
}

// PageToolArgs calls a tool. Args is a JSON object.
type PageToolArgs struct {
	Name string `json:"name"`
	Args string `json:"args"`
}
