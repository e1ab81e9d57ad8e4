package source

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/rollcast/rollcast"
)

func TestReplace(t *testing.T) {
	folder := t.TempDir()
	target := filepath.Join(folder, "target")
	link := filepath.Join(folder, "link")
	if err := errors.Join(os.WriteFile(target, []byte("old"), 0o640), os.Symlink(target, link)); err != nil {
		t.Fatal(err)
	}
	read := rollcast.File{Name: link, Data: []byte("old")}
	if err := Replace(read, []byte("new")); err != nil {
		t.Fatal(err)
	}
	if Replace(read, []byte("newer")) == nil {
		t.Error("a file that changed meanwhile was replaced")
	}
	data, _ := os.ReadFile(target)
	info, _ := os.Stat(target)
	entries, _ := os.ReadDir(folder)
	if string(data) != "new" || info.Mode() != 0o640 || len(entries) != 2 || entries[0].Type() != os.ModeSymlink {
		t.Errorf("%q with mode %v, among %v", data, info.Mode(), entries)
	}
}
