package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/config"
	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/render"
	"github.com/rollcast/rollcast/internal/repository"
	"github.com/rollcast/rollcast/internal/rules"
	"github.com/rollcast/rollcast/internal/source"
	"github.com/rollcast/rollcast/internal/targets"
)

// searchFlags say which targets are wanted, and how they are rendered.
type searchFlags struct {
	options  targets.Options
	excludes []string
	strict   bool
}

func addSearch(command *cobra.Command, s *searchFlags) {
	flags := command.Flags()
	flags.StringArrayVar(&s.options.Only, "target", nil, "only the targets whose name fits this `GLOB`; may be repeated")
	flags.StringArrayVar(&s.excludes, "exclude", nil, "leave out the paths that fit this `GLOB`; may be repeated")
	flags.BoolVar(&s.strict, "strict", false, "exit 2 if anything that runs pods is not analysed")
	flags.BoolVar(&s.options.Fetch, "fetch", false, "let helm and kustomize download remote charts and bases")
	flags.StringArrayVar(&s.options.ChartFolders, "chart-dir", nil, "a `DIR` that has remote charts, as DIR/NAME; may be repeated")
	flags.StringArrayVar(&s.options.Values, "values", nil, "a values `FILE` for a Helm chart; may be repeated")
	flags.StringArrayVar(&s.options.Set, "helm-set", nil, "`KEY=VALUE` for a Helm chart; may be repeated")
	flags.StringVar(&s.options.ReleaseName, "release-name", "", "the `NAME` of a Helm chart's release")
	flags.StringSliceVar(&s.options.APIVersions, "api-versions", nil, "an API `VERSION` that charts are told the cluster has")
	cobra.CheckErr(command.MarkFlagDirname("chart-dir"))
}

// newRenderer works without a cache if the user has no folder for one.
func newRenderer() *render.Renderer {
	folder, err := os.UserCacheDir()
	if err != nil {
		return render.New("")
	}
	return render.New(filepath.Join(cmp.Or(os.Getenv("XDG_CACHE_HOME"), folder), "rollcast"))
}

// open finds and renders the targets of some paths.
func (a *app) open(ctx context.Context, s *commonFlags, tree *source.Tree, paths []string) (*repository.Repository, error) {
	// Bad options are refused before anything is rendered.
	probe := s.options
	probe.Cluster = nil
	if _, err := rollcast.Load(nil, probe); repository.UnlessNoMatch(err) != nil {
		return nil, err
	}
	search := s.search.options
	search.Paths = paths
	search.Namespace = s.options.Namespace
	search.Version = manifest.DefaultVersion
	if version, err := manifest.ParseVersion(s.options.KubeVersion); err == nil {
		search.Version = version
	}
	search.Progress = func(done, known int) { a.progress.set(fmt.Sprintf("rendering, %d of %d targets", done, known)) }
	for _, folder := range search.ChartFolders {
		if info, err := os.Stat(folder); err != nil || !info.IsDir() {
			return nil, fmt.Errorf("--chart-dir: there is no folder %s", folder)
		}
	}
	for _, glob := range s.search.excludes {
		if problem, remedy := config.CheckGlob(glob); problem != "" {
			return nil, fmt.Errorf("--exclude: %s; %s", problem, remedy)
		}
		search.Excludes = append(search.Excludes, source.Exclude{Glob: glob})
	}
	if file := s.options.Config; file != nil {
		// The library reports its mistakes.
		settings := config.Parse(document.Input{Name: file.Name, Data: file.Data, Err: file.Err}, rules.IDs())
		search.Declared = settings.Targets
		search.SettingsFolder = source.Resolve(filepath.Dir(file.Name))
		for _, glob := range settings.Excludes {
			search.Excludes = append(search.Excludes, source.Exclude{Glob: glob, Folder: search.SettingsFolder})
		}
	}
	return repository.Open(ctx, tree, a.renderer, search, s.options)
}
