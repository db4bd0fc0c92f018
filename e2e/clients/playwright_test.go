package clients

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	h "drawbridge/e2e/harness"
)

// omitted runs the agent's code on the host, where no gate could check it.
var omitted = []string{"browser_run_code_unsafe"}

const controlsPage = `<h1>Controls</h1><input id="field" aria-label="Field"> <button id="button">Press</button>
<select id="size" aria-label="Size"><option>Small<option>Large</select> <input id="file" type="file" aria-label="File">
<div id="zone" ondragover="return false" ondrop="return false">Zone</div>
<script>fetch("/hit/data", { method: "POST", body: "hello" })</script>`

// usage is what Playwright's schema leaves unsaid about one tool.
type usage struct {
	// samples replace the common ones.
	samples h.Args
	// oneOf lists arguments of which Playwright, too, needs one. The first is added to a call that has none.
	oneOf []string
	// lacks is the code of a failure that is about the browser's state, not the call's shape.
	lacks string
}

var usages = map[string]usage{
	"click":           {samples: h.Args{"target": "#button"}},
	"drop":            {samples: h.Args{"target": "#zone"}, oneOf: []string{"data", "paths"}},
	"find":            {oneOf: []string{"text", "regex"}},
	"handle_dialog":   {lacks: "no_dialog"},
	"file_upload":     {lacks: "no_dialog"},
	"navigate_back":   {lacks: "no_history"},
	"select_option":   {samples: h.Args{"target": "#size"}},
	"tabs":            {lacks: "no_tab"},
	"take_screenshot": {samples: h.Args{"filename": "saved.png"}},
	"wait_for":        {oneOf: []string{"text", "textGone"}},
}

func commonSamples(page, upload string) h.Args {
	return h.Args{
		"url": page, "paths": upload, "filename": "saved.txt", "data": h.Args{"text/plain": "hello"},
		"target": "#field", "element": "a field", "name": "Field", "value": "true", "values": "Large",
		"startTarget": "#button", "startElement": "a button", "endTarget": "#zone", "endElement": "a zone",
		"text": "Controls", "textGone": "Loading", "regex": "Con.*ls", "filter": "/hit/", "promptText": "yes",
		"function": "() => 1", "key": "a", "width": 900, "height": 700, "depth": 3, "index": 1, "time": 1,
	}
}

// complete makes a generated call obey the rules between arguments.
func (u usage) complete(call, samples h.Args) {
	if u.oneOf != nil && !slices.ContainsFunc(u.oneOf, func(name string) bool { return call[name] != nil }) {
		call[u.oneOf[0]] = samples[u.oneOf[0]]
	}
	if call["action"] == "select" {
		call["index"] = samples["index"]
	}
}

// playwrightTools only lists, for which Playwright opens no browser.
func playwrightTools(t *testing.T) []*mcp.Tool {
	t.Helper()
	server := exec.Command("node", filepath.Join(h.Root(), "node_modules", "@playwright", "mcp", "cli.js"))
	server.Dir, server.Env, server.Stderr = t.TempDir(), append(os.Environ(), quiet...), os.Stderr
	client := mcp.NewClient(&mcp.Implementation{Name: "tester", Version: "1"}, nil)
	session := must(client.Connect(t.Context(), &mcp.CommandTransport{Command: server}, nil))(t)
	defer session.Close()
	return listTools(t, session)
}

func TestCallsWrittenForPlaywrightAreAccepted(t *testing.T) {
	w := shared.World(t)
	ours := namesOf(everyTool(t, w))
	var lacking []string
	for _, tool := range playwrightTools(t) {
		if !slices.Contains(ours, tool.Name) {
			lacking = append(lacking, tool.Name)
			continue
		}
		t.Run(tool.Name, func(t *testing.T) { makeEachCall(t, w, tool) })
	}
	if slices.Sort(lacking); !slices.Equal(lacking, omitted) {
		t.Errorf("of Playwright's tools we lack %v, not %v", lacking, omitted)
	}
}

// makeEachCall uses a real page, because the extension checks arguments too.
func makeEachCall(t *testing.T, w *h.World, tool *mcp.Tool) {
	root := t.TempDir()
	upload := filepath.Join(root, "note.txt")
	if err := os.WriteFile(upload, []byte("hello"), 0o600); err != nil {
		t.Fatal(err)
	}
	agent, page := w.Agent(t, "--caps", "all", "--root", root), h.NewSite(t).Add(controlsPage)
	agent.Must("navigate", "url", page)

	name := strings.TrimPrefix(tool.Name, "browser_")
	u, samples := usages[name], commonSamples(page, upload)
	maps.Copy(samples, u.samples)
	for _, call := range (generator{t, samples}).objects(schemaOf(t, tool)) {
		u.complete(call, samples)
		var pairs []any
		for argument, value := range call {
			pairs = append(pairs, argument, value)
		}
		if result := agent.Call(name, pairs...); result.IsError && !strings.HasPrefix(result.Text, u.lacks+": ") {
			t.Errorf("%s\n%.300s", encode(t, call), result.Text)
		}
	}
}
