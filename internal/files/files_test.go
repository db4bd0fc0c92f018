package files

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"drawbridge/internal/api"
	"drawbridge/internal/home"
	"drawbridge/internal/protocol"
)

func TestTheRootIsNeverAllOfTheUsersFiles(t *testing.T) {
	user, h := t.TempDir(), home.Home{Dir: t.TempDir()}
	t.Setenv("HOME", user)
	for _, dir := range []string{"/", user} {
		t.Chdir(dir)
		if root, err := NewRoot("", h); err != nil || root.Dir != h.Path("files") {
			t.Errorf("in %s: %v, %v", dir, root.Dir, err)
		}
	}
}

func TestNothingIsSavedOutsideTheRootOrOverAFile(t *testing.T) {
	dir, outside := t.TempDir(), t.TempDir()
	root, _ := NewRoot(dir, home.Home{Dir: filepath.Join(dir, "state")})
	_ = os.Symlink(outside, filepath.Join(dir, "link"))
	_ = os.Symlink(filepath.Join(outside, "new"), filepath.Join(dir, "dangling"))
	save := func(name, content string) api.Result {
		return root.SaveFiles(api.Result{Files: []protocol.File{{Name: name, Data: []byte(content)}}})
	}
	for _, name := range []string{"../x", "link/x", ".git/hooks/x", "state/token", filepath.Join(outside, "x"), "."} {
		if result := save(name, "x"); result.Code == "" {
			t.Errorf("%s: %s", name, result.Text)
		}
	}
	save("dangling", "x")
	if left, _ := os.ReadDir(outside); len(left) > 0 {
		t.Error(left)
	}
	save("a.txt", "first")
	second := save("a.txt", "second")
	if first, _ := os.ReadFile(filepath.Join(dir, "a.txt")); string(first) != "first" || !strings.Contains(second.Text, "a-2.txt") {
		t.Error(second.Text)
	}
}

func TestPathsBecomeBytesInsideABatchToo(t *testing.T) {
	dir := t.TempDir()
	_ = os.WriteFile(filepath.Join(dir, "a.txt"), []byte("hi"), 0o600)
	root, _ := NewRoot(dir, home.Home{Dir: t.TempDir()})
	got, err := root.Prepare([]byte(`{"steps": [{"tool": "browser_file_upload", "args": {"paths": ["a.txt"]}}]}`))
	if want := `{"steps":[{"args":{"files":[{"name":"a.txt","mimeType":"text/plain","data":"aGk="}]},"tool":"browser_file_upload"}]}`; string(got) != want {
		t.Fatalf("%s, %v", got, err)
	}
}
