package targets

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/rollcast/rollcast/internal/config"
	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/helm"
	"github.com/rollcast/rollcast/internal/kustomize"
	"github.com/rollcast/rollcast/internal/source"
)

// declaredTargets are those of the settings file that are in a folder that was named.
func (f *finder) declaredTargets() (all []*candidate) {
	for _, declared := range f.Declared {
		path := f.tree.Follow(f.SettingsFolder, declared.Path)
		isAskedFor := slices.ContainsFunc(f.listing.Folders, func(folder string) bool {
			_, inside := source.Within(folder, path)
			return inside
		})
		exists := f.tree.IsFolder(path) || f.tree.IsFile(path)
		if isAskedFor && !f.listing.Excludes(f.tree, path) && (exists || !f.tree.IsPast()) {
			all = append(all, f.declaredTarget(declared, path))
		}
	}
	return all
}

func (f *finder) declaredTarget(declared config.Target, path string) (c *candidate) {
	chartFile := filepath.Join(path, helm.ChartFile)
	kustomization := kustomize.FileIn(f.tree, path)
	given := installation{
		set: declared.Set, apiVersions: declared.APIVersions,
		releaseName: cmp.Or(f.ReleaseName, declared.Release), namespace: cmp.Or(declared.Namespace, f.Namespace),
	}
	for _, values := range declared.Values {
		given.values = append(given.values, f.tree.Follow(f.SettingsFolder, values))
	}
	isForChart := len(declared.Values)+len(declared.Set)+len(declared.APIVersions) > 0 || declared.Release != ""
	switch {
	case f.tree.IsFile(chartFile) && (kustomization == "" || isForChart):
		c = f.folderCandidate(Helm, path, chartFile)
		c.deploy = func(t *Target) error { return f.install(t, path, given) }
	case kustomization != "":
		c = f.folderCandidate(Kustomize, path, kustomization)
		c.deploy = func(t *Target) error { return f.buildFolder(t, path, nil) }
	default:
		c = f.folderCandidate(document.PlainFiles, path, path)
		c.At.Line = 0
		c.deploy = func(t *Target) error { return f.applyDeclared(t, path) }
	}
	if c.Kind != Helm && isForChart {
		c.deploy = func(*Target) error {
			return fmt.Errorf("%s gives it values, set, release or apiVersions, and it has no %s", declared.At, helm.ChartFile)
		}
	}
	c.Name = cmp.Or(declared.Name, c.Name)
	c.Object.Name = c.Name
	c.Namespace = given.namespace
	c.isDeclared = true
	c.isCertain = true
	c.mayDeploy = true
	return c
}

func (f *finder) applyDeclared(t *Target, path string) error {
	if !f.tree.IsFolder(path) {
		return f.applyFile(t, path)
	}
	for _, entry := range f.manifests {
		if _, inside := source.Within(path, entry.Path); inside {
			if err := f.applyFile(t, entry.Path); err != nil {
				return err
			}
		}
	}
	return nil
}
