package source

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rollcast/rollcast"
)

// ReadAt gathers the paths as they were at a git revision. One that did not exist then gives nothing.
func ReadAt(ctx context.Context, revision string, paths []string, helm Helm) ([]rollcast.File, error) {
	if slices.Contains(paths, Stdin) {
		return nil, errors.New("standard input has no history; give files or folders")
	}
	found, err := output(ctx, nil, "git", "-C", folderOf(paths[0]), "rev-parse", "--show-toplevel")
	if err != nil {
		return nil, err
	}
	top := filepath.FromSlash(strings.TrimRight(string(found), "\r\n"))
	scratch, err := os.MkdirTemp("", "rollcast-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }() // a leftover does no harm
	tree := filepath.Join(scratch, "tree")
	if err := export(ctx, top, revision, tree); err != nil {
		return nil, err
	}
	var then []string
	for _, path := range paths {
		within, inside := relativeTo(top, path)
		if !inside {
			return nil, fmt.Errorf("%s is outside the repository at %s", path, top)
		}
		if old := filepath.Join(tree, within); exists(old) {
			then = append(then, old)
		}
	}
	helm.Values = slices.Clone(helm.Values)
	for i, path := range helm.Values {
		if within, inside := relativeTo(top, path); inside && exists(filepath.Join(tree, within)) {
			helm.Values[i] = filepath.Join(tree, within)
		}
	}
	files := slices.DeleteFunc(Read(ctx, then, nil, helm), func(f rollcast.File) bool { return errors.Is(f.Err, errNoManifests) })
	for i := range files {
		files[i].Name = revision + ":" + strings.TrimPrefix(files[i].Name, filepath.ToSlash(tree)+"/")
	}
	return files, nil
}

// export writes out the whole revision, since a kustomization can reach any of it. It uses an index of
// its own, so the repository is not changed.
func export(ctx context.Context, repository, revision, folder string) error {
	ownIndex := []string{"GIT_INDEX_FILE=" + folder + ".index"}
	if _, err := output(ctx, ownIndex, "git", "-C", repository, "read-tree", "--", revision); err != nil {
		return err
	}
	_, err := output(ctx, ownIndex, "git", "-C", repository, "checkout-index", "--all", "--prefix="+filepath.ToSlash(folder)+"/")
	return err
}

func relativeTo(folder, path string) (within string, inside bool) {
	target, err := realPath(path)
	if err != nil {
		target, _ = filepath.Abs(path) // if this fails too, so does Rel
	}
	within, err = filepath.Rel(folder, target)
	return within, err == nil && filepath.IsLocal(within)
}
