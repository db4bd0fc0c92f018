package mcpserver

import (
	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"drawbridge/internal/api"
)

const (
	decision = "decision"
	approve  = "approve"
)

// ask puts an approval to the user. Its field is required, because some clients accept an empty form unasked.
func ask(question api.Question) *mcp.CallToolResult {
	return &mcp.CallToolResult{
		RequestState: question.ID,
		InputRequests: mcp.InputRequestMap{decision: &mcp.ElicitParams{
			Mode: "form", Message: question.Message,
			RequestedSchema: &jsonschema.Schema{
				Type: "object", Required: []string{decision},
				Properties: map[string]*jsonschema.Schema{decision: {Type: "string", Title: "Decision", Enum: []any{"deny", approve}}},
			},
		}},
	}
}

// approved reads the answer. The SDK does not check that anyone asked: the question's single-use id does.
func approved(responses mcp.InputResponseMap) bool {
	answer, ok := responses[decision].(*mcp.ElicitResult)
	return ok && answer != nil && answer.Action == "accept" && answer.Content[decision] == approve
}
