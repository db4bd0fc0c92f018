package clients

import (
	"archive/zip"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	h "drawbridge/e2e/harness"
)

// secretShape is that of the token and of every pairing secret.
var secretShape = regexp.MustCompile(`\b[A-Z2-7]{52}\b`)

func TestStorePackages(t *testing.T) {
	// They are built beside a paired browser, so that there are real secrets to leak.
	w, out := shared.World(t), t.TempDir()
	if !secretShape.MatchString(bearer(t, w)) {
		t.Fatal("secrets have a new shape, which this test must look for")
	}
	must(try(t, w, h.Root(), "go", "run", "./packaging", "-out", out, "extension"))(t)
	built := func(pattern string) string {
		found := must(filepath.Glob(filepath.Join(out, pattern)))(t)
		if len(found) != 1 {
			t.Fatalf("want one %s, got %v", pattern, found)
		}
		return found[0]
	}

	t.Run("web-ext finds nothing", func(t *testing.T) {
		output, err := try(t, w, out, npmProgram("web-ext"), "lint", "--no-config-discovery", "--output", "json", "--source-dir", built("*.xpi"))
		type finding struct{ Code, Message, Description, File string }
		report := decode[struct{ Errors, Warnings []finding }](t, output)
		for _, f := range append(report.Errors, report.Warnings...) {
			t.Errorf("%s: %s: %s. %s", f.File, f.Code, f.Message, f.Description)
		}
		if err != nil && !t.Failed() {
			t.Error(err)
		}
	})
	for _, pattern := range []string{"*chromium.zip", "*firefox.xpi"} {
		t.Run(pattern[1:]+" holds no secret", func(t *testing.T) { mustHoldNoSecret(t, built(pattern)) })
	}
}

func mustHoldNoSecret(t *testing.T, file string) {
	archive := must(zip.OpenReader(file))(t)
	defer archive.Close()
	must(fs.Stat(archive, "manifest.json"))(t)
	for _, entry := range archive.File {
		if entry.Name != "manifest.json" && !slices.Contains([]string{".js", ".html", ".css", ".png", ".svg"}, path.Ext(entry.Name)) {
			t.Errorf("%s is neither code nor a page or picture", entry.Name)
		}
		if secretShape.Match(must(fs.ReadFile(archive, entry.Name))(t)) {
			t.Errorf("%s holds what looks like a token or pairing secret", entry.Name)
		}
	}
}
