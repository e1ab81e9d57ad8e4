package targets

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/origin"
	"github.com/rollcast/rollcast/internal/source"
)

// read is a file that a target cannot do without.
func (f *finder) read(path string) (*origin.Text, error) {
	text, err := f.tree.Text(f.tree.Follow("", path))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.tree.Name(path), err)
	}
	return text, nil
}

// walk visits the files below a folder by their slash-separated paths from there. A folder is entered if enter says so.
func (f *finder) walk(folder string, enter func(name, path string) bool, visit func(name, path string) error) error {
	return f.walkBelow("", folder, enter, visit)
}

func (f *finder) walkBelow(prefix, folder string, enter func(name, path string) bool, visit func(name, path string) error) error {
	const deepest = 40 // ends a cycle of links
	entries, err := f.tree.Entries(folder)
	if err != nil {
		return fmt.Errorf("%s: %w", f.tree.Name(folder), err)
	}
	for _, entry := range entries {
		name := prefix + entry.Name()
		path := filepath.Join(folder, entry.Name())
		isFolder := entry.IsDir()
		isFile := entry.Type().IsRegular()
		if !isFolder && !isFile {
			path = f.tree.Follow("", path)
			_, leadsUp := source.Within(path, folder)
			isFolder = f.tree.IsFolder(path) && !leadsUp
			isFile = f.tree.IsFile(path)
		}
		if isFile {
			err = visit(name, path)
		} else if isFolder && entry.Name() != ".git" && strings.Count(name, "/") < deepest && enter(name, path) {
			err = f.walkBelow(name+"/", path, enter, visit)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// isLeftOut reports whether a path is not to be deployed: git does not have it, or the user has excluded it.
func (f *finder) isLeftOut(path string) bool {
	return f.listing.Ignores(path) || f.listing.Excludes(f.tree, path)
}

// applyFolder gives a target the files of a folder as they stand.
func (f *finder) applyFolder(t *Target, folder string, recurse bool, wanted func(name string) bool) error {
	return f.walk(folder, func(_, _ string) bool { return recurse }, func(name, path string) error {
		if !wanted(name) || f.isLeftOut(path) {
			return nil
		}
		return f.applyFile(t, path)
	})
}

func (f *finder) applyFile(t *Target, path string) error {
	text, err := f.read(path)
	if err == nil {
		t.uses = append(t.uses, path)
		t.Outputs = append(t.Outputs, text)
	}
	return err
}

// tops lists the folders that the paths of a target's objects may count from: the top of its git repository, and
// the folder that was named, which may be a copy of one.
func (f *finder) tops(t *Target) []string {
	file := t.root().At.Text.Path
	if file == "" {
		file = source.Resolve(source.StdinName)
	}
	tops := []string{source.Top(filepath.Dir(file))}
	for _, folder := range append(slices.Clone(f.listing.Folders), source.Resolve(".")) {
		if _, inside := source.Within(folder, file); inside && (tops[0] == "" || strings.HasPrefix(folder, tops[0])) {
			tops = append(tops, folder)
		}
	}
	return slices.DeleteFunc(tops, func(top string) bool { return top == "" })
}

// local finds a path of a git source in this repository. Both results are empty if it is not there.
// The top itself is in every repository, so there the address has to show that ours is meant.
func (f *finder) local(t *Target, address, path string) (top, found string) {
	path = filepath.Clean(strings.TrimLeft(path, "/"))
	for _, top := range f.tops(t) {
		found := f.tree.Follow(top, path)
		if filepath.IsLocal(path) && (f.tree.IsFolder(found) || f.tree.IsFile(found)) && (path != "." || f.isOurs(top, address)) {
			return top, found
		}
	}
	return "", ""
}

// isOurs goes by the repository's name alone, since a fork or a mirror has another owner or host.
func (f *finder) isOurs(top, address string) bool {
	nameOf := func(address string) string {
		address = strings.TrimSuffix(strings.TrimRight(address, "/"), ".git")
		return strings.ToLower(address[strings.LastIndexAny(address, `/:\`)+1:])
	}
	remotes, _ := f.remotes.Get(top, func() ([]string, error) { return append(source.Remotes(f.ctx, top), top), nil })
	return address == "" || slices.ContainsFunc(remotes, func(remote string) bool { return nameOf(remote) == nameOf(address) })
}

func notHere(address, path string) error {
	reason := fmt.Sprintf("its path %s is not in this repository", path)
	if address != "" {
		reason += " (its source is " + withoutLogin(address) + ")"
	}
	return Unfollowed{Reason: reason, Remedy: "correct the path, or run rollcast in the repository that has it"}
}

// withoutLogin drops a user and password from an address.
func withoutLogin(address string) string {
	scheme, rest, hasScheme := strings.Cut(address, "://")
	host, _, _ := strings.Cut(rest, "/")
	if at := strings.LastIndexByte(host, '@'); hasScheme && at >= 0 {
		return scheme + "://" + rest[at+1:]
	}
	return address
}
