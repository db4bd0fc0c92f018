package clients

import (
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	h "drawbridge/e2e/harness"
	"drawbridge/internal/tools"
)

// mostListTokens bounds what every conversation pays for having the server at all.
const mostListTokens = 3000

func listTools(t *testing.T, session *mcp.ClientSession) []*mcp.Tool {
	t.Helper()
	return must(session.ListTools(t.Context(), nil))(t).Tools
}

func everyTool(t *testing.T, w *h.World) []*mcp.Tool {
	t.Helper()
	return listTools(t, w.Agent(t, "--caps", strings.Join(tools.Groups, ",")).Session)
}

func namesOf(list []*mcp.Tool) (names []string) {
	for _, tool := range list {
		names = append(names, tool.Name)
	}
	slices.Sort(names)
	return names
}

func schemaOf(t *testing.T, tool *mcp.Tool) *jsonschema.Schema {
	t.Helper()
	return decode[*jsonschema.Schema](t, encode(t, tool.InputSchema))
}

func TestDefaultToolListIsCheap(t *testing.T) {
	list := listTools(t, h.MustWorld(t, "").Agent(t).Session)
	tokens := h.Tokens(encode(t, list))
	t.Logf("%d tools in %d tokens", len(list), tokens)
	if tokens > mostListTokens {
		t.Errorf("the default tools cost %d tokens, more than %d", tokens, mostListTokens)
	}
}

// Model providers reject a whole request over one union, list of types or reference in any tool.
func TestSchemasAreFlat(t *testing.T) {
	var check func(path string, s *jsonschema.Schema)
	check = func(path string, s *jsonschema.Schema) {
		switch {
		case s.Type == "":
			t.Errorf("%s does not have exactly one type", path)
		case s.AnyOf != nil, s.OneOf != nil, s.AllOf != nil, s.Not != nil, s.If != nil, s.Ref != "", s.Defs != nil:
			t.Errorf("%s is not flat: %s", path, encode(t, s))
		case s.Type == "array" && s.Items == nil:
			t.Errorf("%s does not say what its items are", path)
		case s.Type == "array":
			check(path+"[]", s.Items)
		}
		for name, property := range s.Properties {
			check(path+"."+name, property)
		}
	}
	for _, tool := range everyTool(t, h.MustWorld(t, "")) {
		check(tool.Name, schemaOf(t, tool))
	}
}

func TestOpenAPIIsValidAndHasEveryTool(t *testing.T) {
	w := shared.World(t)
	request := must(http.NewRequest(http.MethodGet, "http://"+w.Home.Address()+"/v1/openapi.json", nil))(t)
	request.Header.Set("Authorization", bearer(t, w))
	status, text := h.Fetch(t, request)
	if status != http.StatusOK {
		t.Fatalf("%d %s", status, text)
	}
	file := filepath.Join(t.TempDir(), "openapi.json")
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	h.Contains(t, mustRun(t, w, python, "-m", "openapi_spec_validator", file), "OK")

	paths := decode[struct {
		Paths map[string]map[string]struct{ OperationID string }
	}](t, text).Paths
	for _, name := range namesOf(everyTool(t, w)) {
		if path := "/v1/tools/" + strings.TrimPrefix(name, tools.Prefix); paths[path]["post"].OperationID != name {
			t.Errorf("the document lacks %s as POST %s", name, path)
		}
	}
}
