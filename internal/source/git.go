package source

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/render"
)

// revision is a commit that is written out to a scratch folder. Its paths stay those of the working tree.
type revision struct{ name, top, folder string }

// git never starts a file monitor, which a repository's own settings could name.
func git(ctx context.Context, environment []string, folder string, args ...string) (string, error) {
	said, err := render.Output(ctx, environment, "git", append([]string{"-c", "core.fsmonitor=false", "-C", folder}, args...)...)
	return string(said), err
}

// TreeAt is the repository of some paths as it was at a git revision. A path that did not exist then gives nothing.
func TreeAt(ctx context.Context, name string, paths []string) (_ *Tree, remove func(), err error) {
	if slices.Contains(paths, Stdin) {
		return nil, nil, errors.New("standard input has no history; give files or folders")
	}
	found, err := git(ctx, nil, folderOf(paths[0]), "rev-parse", "--show-toplevel")
	if err != nil {
		return nil, nil, err
	}
	top := Resolve(filepath.FromSlash(strings.TrimRight(found, "\r\n")))
	for _, path := range paths {
		if _, inside := Within(top, Resolve(path)); !inside {
			return nil, nil, fmt.Errorf("%s is outside the repository at %s", path, top)
		}
	}
	scratch, err := os.MkdirTemp("", "rollcast-")
	if err != nil {
		return nil, nil, err
	}
	remove = func() { _ = os.RemoveAll(scratch) } // a leftover does no harm
	tree := NewTree(nil)
	tree.revision = &revision{name: name, top: top, folder: filepath.Join(Resolve(scratch), "tree")}
	if err := tree.revision.export(ctx); err != nil {
		remove()
		return nil, nil, err
	}
	return tree, remove, nil
}

// export writes out the whole revision, since a kustomization can reach any of it. It uses an index of
// its own, so the repository is not changed.
func (r *revision) export(ctx context.Context) error {
	ownIndex := []string{"GIT_INDEX_FILE=" + r.folder + ".index"}
	if _, err := git(ctx, ownIndex, r.top, "read-tree", "--", r.name); err != nil {
		return err
	}
	_, err := git(ctx, ownIndex, r.top, "checkout-index", "--all", "--prefix="+filepath.ToSlash(r.folder)+"/")
	return err
}

// IsPast reports whether it is a revision.
func (t *Tree) IsPast() bool { return t.revision != nil }

func (t *Tree) onDisk(path string) string {
	if t.revision == nil {
		return path
	}
	return moved(path, t.revision.top, t.revision.folder)
}

func (t *Tree) fromDisk(path string) string {
	if t.revision == nil {
		return path
	}
	return moved(path, t.revision.folder, t.revision.top)
}

func moved(path, from, to string) string {
	if within, inside := Within(from, path); inside {
		return filepath.Join(to, within)
	}
	return path
}

// Present is the working tree's copy of a file that a revision does not have, such as values that are not committed.
func (t *Tree) Present(path string) *Tree {
	if t.revision == nil || t.IsFile(path) {
		return t
	}
	return NewTree(nil)
}

// ignoredBelow lists the untracked files and folders that git ignores. Outside a repository, or without git, there are none.
func (t *Tree) ignoredBelow(ctx context.Context, folder string) (paths []string) {
	if t.revision != nil || Top(folder) == "" {
		return nil
	}
	listed, _ := git(ctx, nil, folder, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
	for name := range strings.SplitSeq(listed, "\x00") {
		if name == "./" { // the folder is itself ignored, and was named all the same
			return nil
		}
		if name != "" {
			paths = append(paths, filepath.Join(folder, name))
		}
	}
	return paths
}

// Remotes lists the addresses of a repository's remotes.
func Remotes(ctx context.Context, top string) (addresses []string) {
	listed, _ := git(ctx, nil, top, "config", "--get-regexp", `^remote\..*\.url$`) // it fails if there are none
	for line := range strings.Lines(listed) {
		_, address, _ := strings.Cut(strings.TrimSpace(line), " ")
		addresses = append(addresses, address)
	}
	return addresses
}
