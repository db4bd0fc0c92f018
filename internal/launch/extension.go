package launch

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

const (
	manifestFile = "manifest.json"
	digestFile   = "drawbridge.digest"
)

// pack zips the extension without dates, so that equal content gives equal bytes.
func pack(extensionDir string) ([]byte, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	files := os.DirFS(extensionDir)
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		w, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store})
		if err != nil {
			return err
		}
		_, err = w.Write(content)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("read the extension: %w", err)
	}
	err = archive.Close()
	return packed.Bytes(), err
}

// dropStaleCaches removes the named parts of the profile if it last ran another extension than
// packed. Browsers go by the version number at best, and would keep running the old code.
func dropStaleCaches(profileDir string, packed []byte, caches ...string) error {
	path := filepath.Join(profileDir, digestFile)
	digest := fmt.Appendf(nil, "%x\n", sha256.Sum256(packed))
	if last, err := os.ReadFile(path); err == nil && bytes.Equal(last, digest) {
		return nil
	}
	for _, cache := range caches {
		if err := os.RemoveAll(filepath.Join(profileDir, cache)); err != nil {
			return err
		}
	}
	return os.WriteFile(path, digest, 0o600)
}

func geckoID(extensionDir string) (string, error) {
	path := filepath.Join(extensionDir, manifestFile)
	data, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	var manifest struct {
		Settings struct {
			Gecko struct{ ID string }
		} `json:"browser_specific_settings"`
	}
	if err := json.Unmarshal(data, &manifest); err != nil {
		return "", fmt.Errorf("read %s: %w", path, err)
	}
	if manifest.Settings.Gecko.ID == "" {
		return "", fmt.Errorf("%s has no browser_specific_settings.gecko.id; use the extension built for Firefox", path)
	}
	return manifest.Settings.Gecko.ID, nil
}
