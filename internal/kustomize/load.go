// Package kustomize finds the files of a kustomization, has the user's kustomize build it, and finds where each
// built value was written.
//
// What is forecast is always kustomize's own output. To find origins, the patches are merged once more in this
// process with values that know their spots, and that replay counts only where it has the same value.
package kustomize

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/origin"
	"github.com/rollcast/rollcast/internal/source"
)

// FileNames mark a kustomization's folder.
var FileNames = []string{"kustomization.yaml", "kustomization.yml", "Kustomization"}

// FileIn is the path of a folder's kustomization, and is empty if it has none.
func FileIn(tree *source.Tree, folder string) string {
	for _, name := range FileNames {
		if path := filepath.Join(folder, name); tree.IsFile(path) {
			return path
		}
	}
	return ""
}

// Kustomization is one folder's.
type Kustomization struct {
	Folder string
	// Spec is its content. A deploy tool may put another in its place.
	Spec *origin.Value
	// Made has resources that are not on disk, by the name that Spec gives them.
	Made map[string]*origin.Text
}

// Read reads the kustomization of a folder.
func Read(tree *source.Tree, folder string) (Kustomization, error) {
	path := FileIn(tree, folder)
	if path == "" {
		return Kustomization{}, fmt.Errorf("%s has no kustomization.yaml", tree.Name(folder))
	}
	text, err := tree.Text(tree.Follow("", path))
	if err != nil {
		return Kustomization{}, fmt.Errorf("%s: %w", tree.Name(path), err)
	}
	spec, err := text.Root()
	return Kustomization{Folder: folder, Spec: spec}, err
}

// IsComponent reports whether it only changes the objects of another.
func (k Kustomization) IsComponent() bool { return k.Spec.Get("kind").String() == "Component" }

// These keys list files, folders and addresses. The last three may also hold a plugin's settings as text.
var (
	resourceKeys = []string{"resources", "bases", "components"}
	pluginKeys   = []string{"generators", "transformers", "validators"}
)

// Uses lists the files and folders that a build reads, its own folder included. It runs nothing.
func (k Kustomization) Uses(tree *source.Tree) []string {
	u := pathCollector{tree: tree, seen: map[string]bool{}}
	u.visit(k)
	return u.paths
}

type pathCollector struct {
	tree  *source.Tree
	seen  map[string]bool
	paths []string
}

func (u *pathCollector) visit(k Kustomization) {
	u.seen[k.Folder] = true
	u.paths = append(u.paths, k.Folder)
	for _, name := range k.files(u.tree) {
		u.paths = append(u.paths, u.tree.Follow(k.Folder, name))
	}
	for _, chart := range k.Spec.Get("helmCharts").List() {
		if folder := k.LocalChart(u.tree, chart); folder != "" {
			u.paths = append(u.paths, folder)
		}
	}
	for _, key := range slices.Concat(resourceKeys, pluginKeys) {
		for _, name := range k.Spec.Get(key).Strings() {
			if folder := u.tree.Follow(k.Folder, name); !u.seen[folder] && u.tree.IsFolder(folder) {
				included, _ := Read(u.tree, folder) // the build says what is wrong with it
				included.Folder = folder
				u.visit(included)
			}
		}
	}
}

// files lists every value that names a file. Many fields can, and one too many does no harm.
func (k Kustomization) files(tree *source.Tree) []string {
	names := k.filesIn(tree, k.Spec)
	for _, key := range pluginKeys {
		for _, entry := range k.Spec.Get(key).List() {
			for _, settings := range k.documents(tree, entry) {
				names = append(names, k.filesIn(tree, settings)...)
			}
		}
	}
	return names
}

func (k Kustomization) filesIn(tree *source.Tree, v *origin.Value) (names []string) {
	v.Transformed(func(scalar *origin.Value) *origin.Value {
		text := scalar.String()
		_, afterKey, _ := strings.Cut(text, "=") // a generator's KEY=FILE
		for _, name := range []string{text, afterKey} {
			isPath := name != "" && !strings.Contains(name, "\n") && !filepath.IsAbs(name)
			if isPath && !slices.Contains(FileNames, name) && tree.IsFile(filepath.Join(k.Folder, name)) {
				names = append(names, name)
			}
		}
		return scalar
	})
	return names
}

// text gives what an entry names or, if it names no file, what it holds.
func (k Kustomization) text(tree *source.Tree, entry *origin.Value) *origin.Text {
	if made := k.Made[entry.String()]; made != nil {
		return made
	}
	if path := tree.Follow(k.Folder, entry.String()); tree.IsFile(path) {
		text, _ := tree.Text(path) // one that cannot be read is empty, and fails the build
		return text
	}
	return entry.Rope().Text("")
}

func (k Kustomization) documents(tree *source.Tree, entry *origin.Value) (roots []*origin.Value) {
	for _, doc := range k.text(tree, entry).Documents() {
		if root := doc.Root(); !root.IsNull() && !root.IsScalar() {
			roots = append(roots, root)
		}
	}
	return roots
}

// LocalChart is the folder that has the chart of an entry of helmCharts, and is empty if it has to be pulled.
func (k Kustomization) LocalChart(tree *source.Tree, entry *origin.Value) string {
	home := "charts"
	if written := k.Spec.Get("helmGlobals", "chartHome").String(); written != "" {
		home = written
	}
	name := entry.Get("name").String()
	for _, below := range []string{filepath.Join(name+"-"+entry.Get("version").String(), name), name} {
		if folder := tree.Follow(k.Folder, filepath.Join(home, below)); tree.IsFile(filepath.Join(folder, "Chart.yaml")) {
			return folder
		}
	}
	return ""
}

// isRemote tells an address from a path, by the forms that kustomize takes for a download or a git repository.
func isRemote(name string) bool {
	name = strings.ToLower(name)
	first, _, _ := strings.Cut(name, "/")
	return !strings.Contains(name, "\n") &&
		(strings.Contains(name, "://") || strings.HasPrefix(name, "git::") || strings.HasPrefix(first, "github.com") || strings.Contains(first, "@") && strings.Contains(name, ":"))
}

func missing(entry *origin.Value) error {
	return fmt.Errorf("%s names %s, which does not exist", entry.At.Source(), entry)
}
