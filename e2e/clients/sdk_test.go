package clients

import (
	"bytes"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	h "drawbridge/e2e/harness"
)

const orderPage = `<title>Shop</title><h1>Lanterns</h1><form method="post" action="/hit/order">
<label>Name <input name="name"></label>
<label>Size <select name="size"><option>Small<option>Large</select></label>
<button>Order</button></form>`

const newestVersion = "2026-07-28"

// job tells a script in testdata how to reach the server, by a command or at an endpoint, and where to order.
type job struct {
	Command  string            `json:"command,omitempty"`
	Args     []string          `json:"args,omitempty"`
	Endpoint string            `json:"endpoint,omitempty"`
	Headers  map[string]string `json:"headers,omitempty"`
	Page     string            `json:"page"`
}

func overStdio(flags ...string) job {
	return job{Command: h.Binary, Args: append([]string{"mcp"}, flags...)}
}

func overHTTP(t *testing.T, w *h.World) job {
	return job{Endpoint: "http://" + w.Home.Address() + "/mcp", Headers: map[string]string{"Authorization": bearer(t, w)}}
}

// mustOrder has a script place an order, and checks both what it saw and what the site got.
func mustOrder(t *testing.T, w *h.World, interpreter, script string, j job) {
	t.Helper()
	site := h.NewSite(t)
	j.Page = site.Add(orderPage)
	saw := decode[struct {
		Version, Text string
		Tools         []string
		Image         []byte
	}](t, mustRun(t, w, interpreter, filepath.Join(here, "testdata", script), encode(t, j)))

	h.Contains(t, site.Log(), "POST 127.0.0.1/hit/order name=Ada&size=Large")
	h.Contains(t, saw.Text, "Arrived")
	mustBePicture(t, saw.Image)
	mustBeDefaultTools(t, w, saw.Tools)
	if saw.Version != newestVersion {
		t.Errorf("the client agreed on protocol %s, not %s", saw.Version, newestVersion)
	}
}

func mustBePicture(t *testing.T, data []byte) {
	t.Helper()
	if size := must(png.Decode(bytes.NewReader(data)))(t).Bounds().Size(); min(size.X, size.Y) < 200 {
		t.Fatalf("the screenshot has only %v pixels", size)
	}
}

// mustBeDefaultTools catches a client that drops a tool whose schema it dislikes.
func mustBeDefaultTools(t *testing.T, w *h.World, names []string) {
	t.Helper()
	want := namesOf(listTools(t, w.Agent(t).Session))
	if slices.Sort(names); !slices.Equal(names, want) {
		t.Errorf("the client lists\n%v, not\n%v", names, want)
	}
}

func TestTypeScriptClientOrdersOverStdio(t *testing.T) {
	for _, family := range h.Families {
		t.Run(family, func(t *testing.T) {
			t.Parallel()
			w := h.MustWorld(t, family)
			policy := filepath.Join(w.Dir, "policy.json")
			if err := os.WriteFile(policy, []byte(unattended), 0o600); err != nil {
				t.Fatal(err)
			}
			mustOrder(t, w, "node", "order.mjs", overStdio("--launch", family, "--temp", "--policy", policy))
		})
	}
}

func TestTypeScriptClientOrdersOverHTTP(t *testing.T) {
	w := shared.World(t)
	mustOrder(t, w, "node", "order.mjs", overHTTP(t, w))
}

func TestPythonClientOrdersOverStdio(t *testing.T) {
	mustOrder(t, shared.World(t), python, "order.py", overStdio())
}

func TestPythonClientOrdersOverHTTP(t *testing.T) {
	w := shared.World(t)
	mustOrder(t, w, python, "order.py", overHTTP(t, w))
}

func TestInspectorListsToolsAndNavigates(t *testing.T) {
	w := shared.World(t)
	inspect := func(args ...string) string {
		// It looks for its own package.json from the working folder.
		dir := filepath.Join(nodeModules, "@modelcontextprotocol", "inspector-cli", "build")
		return must(try(t, w, dir, npmProgram("mcp-inspector-cli"), append([]string{"--cli", h.Binary, "mcp"}, args...)...))(t)
	}
	listing := decode[mcp.ListToolsResult](t, inspect("--method", "tools/list"))
	mustBeDefaultTools(t, w, namesOf(listing.Tools))

	page := h.NewSite(t).Add(orderPage)
	reply := decode[mcp.CallToolResult](t, inspect("--method", "tools/call", "--tool-name", "browser_navigate", "--tool-arg", "url="+page))
	h.Contains(t, textOf(t, &reply), "# Lanterns", `button "Order"`)
}

// textOf fails the test unless the call succeeded.
func textOf(t *testing.T, reply *mcp.CallToolResult) (text string) {
	t.Helper()
	for _, content := range reply.Content {
		if content, isText := content.(*mcp.TextContent); isText {
			text += content.Text
		}
	}
	if reply.IsError {
		t.Fatal(text)
	}
	return text
}
