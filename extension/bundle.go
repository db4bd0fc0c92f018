// Package extension holds the browser extension's source and turns it into a folder that a browser can load.
// Nothing here needs Node.
package extension

import (
	"embed"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

//go:embed src
var source embed.FS

// scripts maps each bundle to its entry point.
var scripts = map[string]string{
	"background": "src/background/main.ts",
	"content":    "src/content/main.ts",
	"hooks":      "src/hooks/main.ts",
	"ui":         "src/ui/main.ts",
	"clipboard":  "src/ui/clipboard.ts",
}

// bundle returns the scripts by name. They are not minified, so that users and reviewers can read what runs.
func bundle(family string) (map[string][]byte, error) {
	options := api.BuildOptions{
		Bundle: true, Format: api.FormatIIFE, Target: api.ES2024, Outdir: "out", Charset: api.CharsetASCII,
		TsconfigRaw: `{"compilerOptions": {"alwaysStrict": true}}`,
		Define:      map[string]string{"HAS_DEBUGGER": "true"},
		Plugins:     []api.Plugin{embedded(family)},
	}
	if family == "firefox" {
		// Only under that name do Firefox's APIs return promises.
		options.Define = map[string]string{"HAS_DEBUGGER": "false", "chrome": "browser", "chrome.dom": "undefined"}
	}
	for name, entry := range scripts {
		options.EntryPointsAdvanced = append(options.EntryPointsAdvanced, api.EntryPoint{InputPath: entry, OutputPath: name})
	}
	result := api.Build(options)
	if len(result.Errors) > 0 {
		messages := api.FormatMessages(result.Errors, api.FormatMessagesOptions{Kind: api.ErrorMessage})
		return nil, fmt.Errorf("bundle the extension: %s", strings.Join(messages, ""))
	}
	bundles := map[string][]byte{}
	for _, file := range result.OutputFiles {
		bundles[filepath.Base(file.Path)] = file.Contents
	}
	return bundles, nil
}

// embedded resolves imports within the binary, and "#platform" to the one layer that knows the browser.
func embedded(family string) api.Plugin {
	return api.Plugin{Name: "embedded", Setup: func(build api.PluginBuild) {
		build.OnResolve(api.OnResolveOptions{Filter: "."}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
			file := path.Join(path.Dir(args.Importer), args.Path)
			if args.Path == "#platform" {
				file = "src/background/platform/" + family + "/index"
			}
			return api.OnResolveResult{Path: strings.TrimSuffix(file, ".ts") + ".ts", Namespace: "drawbridge"}, nil
		})
		build.OnLoad(api.OnLoadOptions{Filter: "."}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
			data, err := source.ReadFile(args.Path)
			return api.OnLoadResult{Contents: new(string(data)), Loader: api.LoaderTS}, err
		})
	}}
}
