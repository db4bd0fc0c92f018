package clients

import (
	"net/http/httptest"
	"net/http/httputil"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	h "drawbridge/e2e/harness"
)

var applicable = []string{"server-initialize", "ping", "tools-list", "server-sse-multiple-streams"}

// inapplicable gives, by the start of their names, why the other scenarios say nothing about this server.
var inapplicable = map[string]string{
	"tools-call-":         "they call tools that only the suite's example server has",
	"elicitation-":        "they call tools that only the suite's example server has",
	"json-schema-2020-12": "it looks for a tool that only the suite's example server has",
	"server-sse-polling":  "it needs the example server's tool that drops its stream",
	"dns-rebinding-":      "it wants a request with a loopback web Origin served, and the daemon refuses every web Origin",
	"resources-":          "the server declares no resources",
	"prompts-":            "the server declares no prompts",
	"completion-":         "the server declares no completions",
	"logging-":            "the server declares no logging",
}

func TestEveryConformanceScenarioAppliesOrHasAReason(t *testing.T) {
	listing := mustRun(t, shared.World(t), npmProgram("conformance"), "list", "--server")
	h.Contains(t, listing, applicable...)
	for _, line := range regexp.MustCompile(`(?m)^\s*- (\S+)`).FindAllStringSubmatch(listing, -1) {
		scenario := line[1]
		known := slices.Contains(applicable, scenario)
		for start := range inapplicable {
			known = known || strings.HasPrefix(scenario, start)
		}
		if !known {
			t.Errorf("run the scenario %s, or say why it does not apply", scenario)
		}
	}
}

func TestConformance(t *testing.T) {
	w := shared.World(t)
	// The suite cannot send a token. Host and Origin reach the daemon as the suite sent them.
	proxy := httptest.NewServer(&httputil.ReverseProxy{
		Rewrite:   func(r *httputil.ProxyRequest) { r.Out.URL.Scheme, r.Out.URL.Host = "http", w.Home.Address() },
		Transport: authorizing(bearer(t, w)),
	})
	t.Cleanup(proxy.Close)
	for _, scenario := range applicable {
		t.Run(scenario, func(t *testing.T) {
			t.Parallel()
			out := t.TempDir()
			_, err := try(t, w, out, npmProgram("conformance"), "server", "--url", proxy.URL+"/mcp", "--scenario", scenario, "--output-dir", out)
			reports := must(filepath.Glob(filepath.Join(out, "*", "checks.json")))(t)
			if len(reports) != 1 {
				t.Fatalf("the suite wrote %d reports: %v", len(reports), err)
			}
			passed := 0
			for _, check := range decode[[]struct{ ID, Status, ErrorMessage string }](t, string(must(os.ReadFile(reports[0]))(t))) {
				switch check.Status {
				case "SUCCESS":
					passed++
				case "INFO":
				default:
					t.Errorf("%s: %s %s", check.ID, check.Status, check.ErrorMessage)
				}
			}
			if passed == 0 {
				t.Error("no check passed")
			}
		})
	}
}
