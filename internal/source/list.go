package source

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/rollcast/rollcast/internal/document"
)

// Listing is what some paths lead to.
type Listing struct {
	// Folders are those that were named.
	Folders []string
	// Files come in the order of the paths and then of their names.
	Files    []Entry
	excludes []Exclude
	ignored  map[string]bool
}

// Entry is a file of any sort, or a folder that could not be read.
type Entry struct {
	Path string
	// MetAs differs from Path for a link. Its name and folder say what the file is for.
	MetAs string
	// IsRepeat is set if the file was met before, under another name.
	IsRepeat bool
	// Folder is the named one in which it was met. It is empty for a file that was named itself.
	Folder string
	Err    error
}

// Exclude is a glob of paths to leave out, relative to a folder. Without one it is relative to
// the working folder and to each named one.
type Exclude struct{ Glob, Folder string }

// List walks the paths. It leaves out what is hidden, excluded or ignored by git, unless that is itself named.
func (t *Tree) List(ctx context.Context, paths []string, excludes []Exclude) *Listing {
	w := walker{tree: t, listing: &Listing{excludes: excludes, ignored: map[string]bool{}}, seen: map[string]bool{}}
	var resolved []string
	for _, typed := range paths {
		path := typed
		if typed != Stdin {
			path = Resolve(typed)
			t.absolute = t.absolute || filepath.IsAbs(typed)
		}
		if t.IsFolder(path) && typed != Stdin {
			typed = filepath.Clean(typed)
			w.listing.Folders = append(w.listing.Folders, path)
		}
		if _, known := t.typed[path]; !known {
			t.typed[path] = typed
		}
		resolved = append(resolved, path)
	}
	for _, path := range resolved {
		switch {
		case w.seen[path]:
		case slices.Contains(w.listing.Folders, path):
			for _, ignored := range t.ignoredBelow(ctx, path) {
				w.listing.ignored[ignored] = true
			}
			w.enter(path, path)
		case t.revision == nil || exists(t.onDisk(path)):
			w.seen[path] = true
			w.listing.Files = append(w.listing.Files, Entry{Path: path, MetAs: path})
		}
	}
	return w.listing
}

type walker struct {
	tree    *Tree
	listing *Listing
	// seen holds real paths, which also ends a cycle of links.
	seen map[string]bool
}

func (w walker) enter(folder, named string) {
	w.seen[folder] = true
	entries, err := w.tree.Entries(folder)
	if err != nil {
		w.listing.Files = append(w.listing.Files, Entry{Path: folder, MetAs: folder, Folder: named, Err: err})
	}
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		if !document.InFolder(entry.Name(), true) || w.listing.ignored[path] || w.listing.matches(w.tree, path) {
			continue
		}
		metAs := path
		mode := entry.Type()
		if mode&fs.ModeSymlink != 0 {
			path, mode = w.followLink(path, named)
		}
		switch {
		case mode.IsDir() && !w.seen[path]:
			w.enter(path, named)
		case mode.IsRegular():
			w.listing.Files = append(w.listing.Files, Entry{Path: path, MetAs: metAs, IsRepeat: w.seen[path], Folder: named})
			w.seen[path] = w.seen[path] || document.InFolder(entry.Name(), false)
		}
	}
}

// followLink takes a broken link for a file, so that reading it gives the error.
func (w walker) followLink(link, named string) (path string, mode fs.FileMode) {
	info, err := os.Stat(w.tree.onDisk(link))
	if err != nil {
		return link, 0
	}
	path = w.tree.Follow("", link)
	_, inside := Within(named, path)
	// A link's own name says whether it is a manifest, and one that leads outside has no other that the user knows.
	if !w.seen[path] && (!inside || !info.IsDir() && !document.InFolder(filepath.Base(path), false)) {
		w.tree.typed[path] = w.tree.Label(link)
	}
	return path, info.Mode()
}

// Excludes reports whether a path, or a folder above it, is excluded.
func (l *Listing) Excludes(t *Tree, path string) bool {
	for ; len(l.excludes) > 0 && path != filepath.Dir(path) && !slices.Contains(l.Folders, path); path = filepath.Dir(path) {
		if l.matches(t, path) {
			return true
		}
	}
	return false
}

// matches reads a glob as git does: without a slash it fits a name at any depth.
func (l *Listing) matches(t *Tree, path string) bool {
	for _, exclude := range l.excludes {
		glob := strings.TrimSuffix(exclude.Glob, "/")
		if !strings.Contains(glob, "/") {
			glob = "**/" + glob
		} else if doublestar.MatchUnvalidated(glob, filepath.ToSlash(path)) || exclude.Folder == "" && doublestar.MatchUnvalidated(glob, t.Label(path)) {
			return true
		}
		glob = strings.TrimPrefix(strings.TrimPrefix(glob, "./"), "/")
		folders := []string{exclude.Folder}
		if exclude.Folder == "" {
			folders = append([]string{t.here()}, l.Folders...)
		}
		for _, folder := range folders {
			if below, inside := Within(folder, path); inside && doublestar.MatchUnvalidated(glob, filepath.ToSlash(below)) {
				return true
			}
		}
	}
	return false
}

// Ignores reports whether git ignores a path, or a folder above it.
func (l *Listing) Ignores(path string) bool {
	for ; path != filepath.Dir(path) && !slices.Contains(l.Folders, path); path = filepath.Dir(path) {
		if l.ignored[path] {
			return true
		}
	}
	return false
}
