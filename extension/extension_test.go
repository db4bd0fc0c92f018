package extension

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"drawbridge/internal/protocol"
)

func TestTheGeneratedTypesAreCurrent(t *testing.T) {
	if committed, _ := source.ReadFile("src/protocol.gen.ts"); string(committed) != protocol.TypeScript() {
		t.Fatal("src/protocol.gen.ts is out of date; run make generate")
	}
}

// The bundler names each file that it includes.
func TestEachScriptHoldsOnlyWhatMayRunThere(t *testing.T) {
	forbidden := map[string]map[string]string{
		"content.js":    {"src/background/": "a page's process must have no code for the vault or the policy"},
		"hooks.js":      {"src/background/": "they run in the page's own world", "src/content/": "they run in the page's own world", "chrome.": "they have no extension API"},
		"ui.js":         {"src/background/": "pages ask the background", "innerHTML": "text from pages and agents stays text"},
		"background.js": {"src/content/": "the background has no DOM", "node_modules": "the extension ships no third-party code"},
	}
	for _, family := range []string{"chromium", "firefox"} {
		bundles, err := bundle(family)
		if err != nil || !bytes.Contains(bundles["content.js"], []byte("src/content/")) {
			t.Fatal(err)
		}
		for script, rules := range forbidden {
			for text, why := range rules {
				if bytes.Contains(bundles[script], []byte(text)) {
					t.Errorf("%s for %s holds %q, but %s", script, family, text, why)
				}
			}
		}
	}
}

func TestWritingAgainDropsTheOldWorker(t *testing.T) {
	dir := t.TempDir()
	_ = os.WriteFile(filepath.Join(dir, "background-0.js"), nil, 0o600)
	if err := Write(dir, "chromium", protocol.Install{Secret: "s"}); err != nil {
		t.Fatal(err)
	}
	if workers, _ := filepath.Glob(filepath.Join(dir, "background-*.js")); len(workers) != 1 || filepath.Base(workers[0]) == "background-0.js" {
		t.Fatal(workers)
	}
}
