package extension

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"drawbridge/internal/home"
	"drawbridge/internal/protocol"
)

// staticDir holds the pages, styles and icons, which go into the folder as they are.
const staticDir = "src/ui/static"

// Files returns the unpaired extension for a browser family.
func Files(family string) (map[string][]byte, error) {
	files, err := bundle(family)
	if err != nil {
		return nil, err
	}
	entries, err := source.ReadDir(staticDir)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if files[entry.Name()], err = fs.ReadFile(source, staticDir+"/"+entry.Name()); err != nil {
			return nil, err
		}
	}
	// A reused Chromium profile goes on running the old worker unless its file has a new name.
	hash := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		hash.Write(files[name])
	}
	background := fmt.Sprintf("background-%.6x.js", hash.Sum(nil))
	files[background] = files["background.js"]
	delete(files, "background.js")
	files["manifest.json"], err = manifest(family, background)
	return files, err
}

// PairedFiles adds to Files what the extension needs to reach one daemon.
func PairedFiles(family string, install protocol.Install) (map[string][]byte, error) {
	files, err := Files(family)
	if err != nil {
		return nil, err
	}
	files["install.json"], err = json.Marshal(install)
	return files, err
}

// Write makes dir a paired extension of this build. The folder stays, because Chromium derives the
// extension's id, and with it the place of its stored data, from the path.
func Write(dir, family string, install protocol.Install) error {
	files, err := PairedFiles(family, install)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	for name, data := range files {
		if name == "manifest.json" {
			continue
		}
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o600); err != nil {
			return err
		}
	}
	// Last and in one step, so that a browser never finds a manifest without its files.
	if err := home.WritePrivate(filepath.Join(dir, "manifest.json"), files["manifest.json"]); err != nil {
		return err
	}
	old, _ := filepath.Glob(filepath.Join(dir, "background-*.js"))
	for _, path := range old {
		if files[filepath.Base(path)] == nil {
			_ = os.Remove(path)
		}
	}
	return nil
}

// Zip packs files as a store, or Firefox, takes them. Equal files give equal bytes.
func Zip(files map[string][]byte) ([]byte, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		entry, err := archive.Create(name)
		if err == nil {
			_, err = entry.Write(files[name])
		}
		if err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return packed.Bytes(), err
}
