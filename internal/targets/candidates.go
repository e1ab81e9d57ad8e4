package targets

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/helm"
	"github.com/rollcast/rollcast/internal/kustomize"
	"github.com/rollcast/rollcast/internal/origin"
	"github.com/rollcast/rollcast/internal/parallel"
	"github.com/rollcast/rollcast/internal/source"
	"github.com/rollcast/rollcast/result"
)

// candidate is a target unless another uses it.
type candidate struct {
	*Target
	// path is that of its file or folder, and isCertain is set if it is a target whoever uses that.
	path      string
	isCertain bool
	// isDeclared is set for a target of the settings file.
	isDeclared bool
	// mayDeploy is set if it may render Argo CD or Flux objects, and so use other candidates.
	mayDeploy bool
}

// candidates also marks what is used whatever is rendered: by a kustomization, by a chart, or by a declared target.
func (f *finder) candidates() ([]*candidate, error) {
	declared := f.declaredTargets()
	included := map[string]bool{}
	kustomizations := f.kustomizationCandidates(included)
	charts := f.chartCandidates(included)
	found := slices.Concat(kustomizations, charts, f.foreignToolCandidates())
	found = slices.DeleteFunc(slices.Concat(f.fileCandidates(), found), func(c *candidate) bool {
		// A declared folder of plain files does not take in the charts and kustomizations below it.
		return included[c.path] && !c.isCertain || slices.ContainsFunc(declared, func(d *candidate) bool {
			return d.holds(c.path) && (!d.isPlain() || c.isHidden)
		})
	})
	f.manifests = slices.DeleteFunc(f.manifests, func(entry source.Entry) bool { return included[entry.Path] && entry.Folder != "" })
	f.undeclared = slices.DeleteFunc(slices.Clone(f.manifests), func(entry source.Entry) bool {
		return slices.ContainsFunc(declared, func(d *candidate) bool { return d.holds(entry.Path) })
	})
	all := slices.Concat(declared, found)
	takesValues := slices.ContainsFunc(all, func(c *candidate) bool { return c.Kind == Helm })
	if len(f.Values)+len(f.Set) > 0 && !takesValues && !f.IsOld {
		return nil, errors.New("--values and --helm-set need a chart folder, and no path is one")
	}
	return all, nil
}

func (c *candidate) holds(path string) bool {
	_, inside := source.Within(c.path, path)
	return inside
}

// folderCandidate is a chart or a kustomization. Its marker is the file that says so.
func (f *finder) folderCandidate(kind, folder, marker string) *candidate {
	label := f.tree.Label(folder)
	text, _ := f.tree.Text(marker) // only its name is wanted here
	named := slices.Contains(f.listing.Folders, folder)
	objectKind := map[string]string{Helm: "Chart", Kustomize: "Kustomization"}[kind]
	return &candidate{path: folder, isCertain: named, Target: &Target{
		Target: result.Target{Name: label, Kind: kind, Path: label}, Object: result.Object{Kind: objectKind, Name: label},
		At: origin.Spot{Text: text, Line: 1, Column: 1}, Named: named,
	}}
}

func (f *finder) kustomizationCandidates(included map[string]bool) []*candidate {
	all := make([]*candidate, len(f.kustomizationFolders))
	uses := make([][]string, len(all))
	parallel.For(len(all), func(i int) {
		folder := f.kustomizationFolders[i]
		k, _ := kustomize.Read(f.tree, folder) // the build says what is wrong with it
		k.Folder = folder
		uses[i] = k.Uses(f.tree)[1:]
		if k.IsComponent() && !slices.Contains(f.listing.Folders, folder) {
			return
		}
		all[i] = f.folderCandidate(Kustomize, folder, kustomize.FileIn(f.tree, folder))
		all[i].mayDeploy = slices.ContainsFunc(uses[i], f.mentionsDeployers)
		all[i].deploy = func(t *Target) error { return f.buildFolder(t, folder, nil) }
	})
	for _, path := range slices.Concat(uses...) {
		included[path] = true
	}
	for i, c := range all { // those that include each other would else all go unmentioned
		for j, other := range f.kustomizationFolders {
			if c != nil && included[c.path] && slices.Contains(uses[i], other) && slices.Contains(uses[j], c.path) {
				c.isCertain = true
			}
		}
	}
	return slices.DeleteFunc(all, func(c *candidate) bool { return c == nil })
}

func (f *finder) chartCandidates(included map[string]bool) (all []*candidate) {
	for _, folder := range f.chartFolders {
		marker := filepath.Join(folder, helm.ChartFile)
		templates := filepath.Join(folder, "templates")
		for _, dependency := range f.localDependencies(folder) {
			included[dependency] = true
		}
		if f.root(marker).Get("type").String() == "library" && !slices.Contains(f.listing.Folders, folder) {
			continue
		}
		mayDeploy := slices.ContainsFunc(f.listing.Files, func(entry source.Entry) bool {
			return strings.HasPrefix(entry.Path, templates) && f.mentionsDeployers(entry.Path)
		})
		for _, values := range append([]string{""}, f.valuesBeside(folder)...) {
			c := f.folderCandidate(Helm, folder, marker)
			c.mayDeploy = mayDeploy
			given := installation{namespace: f.Namespace, releaseName: f.ReleaseName}
			if values != "" {
				c.Name += ":" + filepath.Base(values)
				c.Object.Name = c.Name
				given.values = []string{values}
				included[f.tree.Follow("", values)] = true
			}
			c.Namespace = f.Namespace
			c.deploy = func(t *Target) error { return f.install(t, folder, given) }
			all = append(all, c)
		}
	}
	return all
}

// valuesBeside lists a chart's values for its environments. There are none once --values says which to use.
func (f *finder) valuesBeside(chart string) (paths []string) {
	for _, entry := range f.besideCharts {
		name := filepath.Base(entry.MetAs)
		stem, isYAML := strings.CutSuffix(strings.Replace(name, ".yml", ".yaml", 1), ".yaml")
		isValues := strings.HasPrefix(stem, "values-") || strings.HasPrefix(stem, "values.") && stem != "values.schema"
		if len(f.Values) == 0 && isYAML && isValues && filepath.Dir(entry.MetAs) == chart {
			paths = append(paths, entry.MetAs)
		}
	}
	return paths
}

// fileCandidates are the files with Argo CD or Flux objects. They only lead to targets, as their other objects stay plain.
func (f *finder) fileCandidates() []*candidate {
	entries := slices.Concat(f.manifests, f.besideCharts)
	all := make([]*candidate, len(entries))
	parallel.For(len(all), func(i int) {
		entry := entries[i]
		if entry.Err != nil || entry.IsRepeat || !f.mentionsDeployers(entry.Path) {
			return
		}
		text, _ := f.tree.Text(entry.Path) // it has just been read
		folder := path.Dir(f.tree.Label(entry.Path))
		all[i] = &candidate{path: entry.Path, isCertain: entry.Folder == "", mayDeploy: true, Target: &Target{
			Target: result.Target{Name: folder, Kind: document.PlainFiles, Path: folder}, At: origin.Spot{Text: text}, isHidden: true,
			deploy: func(t *Target) error {
				t.Outputs = []*origin.Text{text}
				return nil
			},
		}}
	})
	return slices.DeleteFunc(all, func(c *candidate) bool { return c == nil })
}

func (f *finder) mentionsDeployers(path string) bool {
	if f.tree.IsFolder(path) {
		return false
	}
	text, _ := f.tree.Text(path) // one that cannot be read mentions nothing
	return namesDeployerGroup(document.Decode(text.Data))
}

// namesDeployerGroup looks for argoproj.io and fluxcd.io from the slash after them, as few bytes are that.
func namesDeployerGroup(text []byte) bool {
	for before := range bytes.SplitSeq(text, []byte("/v")) {
		if bytes.HasSuffix(before, []byte("argoproj.io")) || bytes.HasSuffix(before, []byte("fluxcd.io")) {
			return true
		}
	}
	return false
}

func (f *finder) foreignToolCandidates() (all []*candidate) {
	for _, entry := range f.foreignTools {
		tool := foreignToolOf(entry.Path)
		c := f.folderCandidate(document.PlainFiles, filepath.Dir(entry.Path), entry.Path)
		c.path = entry.Path
		c.Named = false
		c.Object.Kind = tool.name
		c.deploy = func(*Target) error {
			return Unfollowed{Reason: "rollcast does not run " + tool.name, Remedy: fmt.Sprintf("pipe in the output of %s", tool.command)}
		}
		all = append(all, c)
	}
	return all
}

// root is the first document of a file, and is nil if that is missing or broken.
func (f *finder) root(path string) *origin.Value {
	text, _ := f.tree.Text(path)
	root, _ := text.Root()
	return root
}
