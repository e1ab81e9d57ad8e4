package source

import (
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"sync"

	"github.com/rollcast/rollcast/internal/origin"
	"github.com/rollcast/rollcast/internal/parallel"
)

// Tree is the files that one run sees. Each is read once. It is safe for concurrent use after List.
type Tree struct {
	*store
	edits map[string]*origin.Text
}

// store is what a tree shares with its edited copies.
type store struct {
	stdin io.Reader
	// revision is nil for the working tree.
	revision *revision
	// typed has the name of each path that the user gave, and of each link that was followed from one.
	typed map[string]string
	// absolute is set if the user gave an absolute path. Names outside what was given are then absolute too.
	absolute bool
	here     func() string
	texts    parallel.Memo[*origin.Text]
}

// NewTree is the files on disk.
func NewTree(stdin io.Reader) *Tree {
	here := sync.OnceValue(func() string { return Resolve(".") })
	return &Tree{store: &store{stdin: stdin, typed: map[string]string{}, here: here}}
}

// Edited is a copy in which some files have other contents.
func (t *Tree) Edited(contents map[string][]byte) *Tree {
	edited := &Tree{store: t.store, edits: map[string]*origin.Text{}}
	maps.Copy(edited.edits, t.edits)
	for path, data := range contents {
		edited.edits[path] = &origin.Text{Name: t.Name(path), Path: path, Data: data}
	}
	return edited
}

// Edits lists the files that are edited, by path.
func (t *Tree) Edits() map[string]*origin.Text { return t.edits }

// Text reads a file. Its errors leave the name to the caller.
func (t *Tree) Text(path string) (*origin.Text, error) {
	if edited := t.edits[path]; edited != nil {
		return edited, nil
	}
	return t.texts.Get(path, func() (*origin.Text, error) {
		if path == Stdin {
			data, err := readAll(t.stdin)
			return &origin.Text{Name: StdinName, Data: data}, err
		}
		data, err := ReadFile(t.onDisk(path))
		return &origin.Text{Name: t.Name(path), Path: path, Data: data}, err
	})
}

// Follow joins a path to a folder unless it is absolute, and follows links.
func (t *Tree) Follow(folder, path string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(folder, path)
	}
	return t.fromDisk(Resolve(t.onDisk(path)))
}

// IsFolder reports whether there is one at a path.
func (t *Tree) IsFolder(path string) bool {
	info, err := os.Stat(t.onDisk(path))
	return err == nil && info.IsDir()
}

// IsFile reports whether there is a regular one at a path.
func (t *Tree) IsFile(path string) bool {
	info, err := os.Stat(t.onDisk(path))
	return err == nil && info.Mode().IsRegular()
}

// Entries lists a folder in the order of the names.
func (t *Tree) Entries(folder string) ([]fs.DirEntry, error) {
	entries, err := os.ReadDir(t.onDisk(folder))
	return entries, cause(err)
}

// Label is how the user would write a path. It is the same at every revision.
func (t *Tree) Label(path string) string {
	if path == Stdin {
		return StdinName
	}
	if typed, isTyped := t.typed[path]; isTyped {
		return filepath.ToSlash(typed)
	}
	for folder := filepath.Dir(path); ; folder = filepath.Dir(folder) {
		if typed, isTyped := t.typed[folder]; isTyped {
			below, _ := Within(folder, path)
			return filepath.ToSlash(filepath.Join(typed, below))
		}
		if folder == filepath.Dir(folder) {
			break
		}
	}
	if relative, err := filepath.Rel(t.here(), path); err == nil && !t.absolute {
		return filepath.ToSlash(relative)
	}
	return filepath.ToSlash(path)
}

// Name is what results call a file.
func (t *Tree) Name(path string) string {
	if t.revision != nil {
		if within, inside := Within(t.revision.top, path); inside {
			return t.Prefix() + filepath.ToSlash(within)
		}
	}
	return t.Label(path)
}

// Prefix starts each name at a revision.
func (t *Tree) Prefix() string {
	if t.revision == nil {
		return ""
	}
	return t.revision.name + ":"
}

// Top is the top of the git repository that a folder is in, and is empty if there is none.
func Top(folder string) string {
	for ; !exists(filepath.Join(folder, ".git")); folder = filepath.Dir(folder) {
		if folder == filepath.Dir(folder) {
			return ""
		}
	}
	return folder
}
