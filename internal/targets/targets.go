// Package targets finds what a repository deploys, and renders each target as its tool would.
//
// Charts, kustomizations and files are candidates. One that another includes, or that an Argo CD or Flux
// object deploys, is not a target of its own. A target that fails carries its error, and hides no other.
package targets

import (
	"context"
	"path/filepath"
	"slices"
	"sync"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/config"
	"github.com/rollcast/rollcast/internal/helm"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/origin"
	"github.com/rollcast/rollcast/internal/parallel"
	"github.com/rollcast/rollcast/internal/render"
	"github.com/rollcast/rollcast/internal/source"
	"github.com/rollcast/rollcast/result"
)

// The kinds of target beside plain files.
const (
	Kustomize = "kustomize"
	Helm      = "helm"
	ArgoCD    = "argocd"
	Flux      = "flux"
)

// Options say where to look, and what the repository does not.
type Options struct {
	Paths []string
	// Only has globs of the targets' names.
	Only     []string
	Excludes []source.Exclude
	// Declared are the targets of the settings file, which is in SettingsFolder.
	Declared       []config.Target
	SettingsFolder string
	// ChartFolders hold remote charts by their names, and Fetch allows the network.
	ChartFolders []string
	Fetch        bool

	// These go to a chart that no Argo CD or Flux object installs.
	Values, Set            []string
	ReleaseName, Namespace string
	// These go to every chart.
	Version     manifest.Version
	APIVersions []string

	// IsOld marks the old side of a diff, which may lack what the options name.
	IsOld bool
	// Progress, if set, is told how many of the targets that are known so far have been rendered.
	Progress func(done, known int)
}

// Found is what some paths deploy.
type Found struct {
	// Plain are the files that no target uses.
	Plain   []PlainFile
	Targets []*Target
	// Followed has the Argo CD and Flux objects that became targets, by the name of their text.
	Followed map[string][]result.Object
}

// PlainFile is a file with its path, which is empty unless it is on disk.
type PlainFile struct {
	rollcast.File
	Path string
}

// Target is a set of objects that a tool deploys together.
type Target struct {
	result.Target
	// Object is what declares it, or stands for its chart or kustomization. At is where.
	Object result.Object
	At     origin.Spot
	// Namespace is given to objects that have none.
	Namespace string
	// Outputs are what was rendered, and any files that it applies as they stand.
	Outputs []*origin.Text
	// Err is why it, or one of its sources, did not render.
	Err error
	// Named is set when the user asked for this very one.
	Named bool
	// Lacks names the sources of its values that are not in the repository, or are encrypted.
	Lacks []string
	// Placeholders are those among a chart's values. A template may have turned them into anything.
	Placeholders []string
	// LacksValues is set when one of those could set any of a chart's values.
	LacksValues bool

	// ownName is the name before any parent's is put in front.
	ownName  string
	parent   *Target
	children []*Target
	// uses has the paths of the files and folders that it reads.
	uses []string
	// deploy renders it. It may be called again on a copy, to get at the Secrets.
	deploy func(*Target) error
	// waits orders it after those with a lower number, which may hold what it refers to.
	waits int
	// fromSecret and withSecrets are as in a render.Job.
	fromSecret, withSecrets bool
	// isHidden is set when it only leads to other targets.
	isHidden, isRendered bool
	// declaration is the Argo CD or Flux object, if there is one.
	declaration *origin.Value
	deployers   []deployer
	referents   func() []referent
}

// finder is one search.
type finder struct {
	Options
	ctx      context.Context
	tree     *source.Tree
	renderer *render.Renderer
	listing  *source.Listing
	layout

	charts  parallel.Memo[*helm.Chart]
	remotes parallel.Memo[[]string]
	// filesBeside has the files with Argo CD or Flux objects by their folders. Those of one folder are for one cluster.
	filesBeside map[string][]*Target
	// inFiles has every object of the repository's files that a Flux object can refer to.
	inFiles func() []referent

	mu          sync.Mutex
	done, known int
}

// Find renders every target that the paths deploy. It fails only for options that make no sense there.
func Find(ctx context.Context, tree *source.Tree, renderer *render.Renderer, options Options) (*Found, error) {
	f := &finder{Options: options, ctx: ctx, tree: tree, renderer: renderer, listing: tree.List(ctx, options.Paths, options.Excludes)}
	f.inFiles = sync.OnceValue(f.referentsInFiles)
	f.layout = f.sortEntries()
	candidates, err := f.candidates()
	if err != nil {
		return nil, err
	}
	f.filesBeside = map[string][]*Target{}
	for _, c := range candidates {
		if c.isHidden {
			f.filesBeside[filepath.Dir(c.path)] = append(f.filesBeside[filepath.Dir(c.path)], c.Target)
		}
	}
	roots, used := f.expandUnused(candidates)
	found := &Found{Plain: f.plainFiles(used), Followed: map[string][]result.Object{}}
	all := flatten(roots)
	nameApart(all)
	for _, t := range all {
		f.nameOutputs(t)
	}
	for _, t := range all {
		for _, d := range t.deployers {
			found.Followed[d.text.Name] = append(found.Followed[d.text.Name], d.object())
		}
	}
	found.Targets = slices.DeleteFunc(all, func(t *Target) bool { return t.isHidden })
	nameFilesApart(found)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return found, f.pick(found)
}

// flatten lists each target before its children.
func flatten(roots []*Target) (all []*Target) {
	for _, t := range roots {
		all = append(append(all, t), flatten(t.children)...)
	}
	return all
}

// Reads reports whether it is known to read a file, even if it did not render.
func (t *Target) Reads(path string) bool { return slices.Contains(t.uses, path) }

// MayLackVariables reports whether it, or a target above it, has a source of values that could not be read.
func (t *Target) MayLackVariables() bool {
	return t != nil && (len(t.Lacks) > 0 || t.parent.MayLackVariables())
}

func (t *Target) root() *Target {
	for t.parent != nil {
		t = t.parent
	}
	return t
}
