package targets

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/helm"
	"github.com/rollcast/rollcast/internal/origin"
	"github.com/rollcast/rollcast/internal/render"
	"github.com/rollcast/rollcast/internal/source"
)

// localChart loads the chart of a folder, with its dependencies. Those that depend on it so far are above.
func (f *finder) localChart(folder string, isForeign bool, above ...string) (*helm.Chart, error) {
	if slices.Contains(above, folder) {
		return nil, fmt.Errorf("the chart %s depends on itself", f.tree.Name(folder))
	}
	// The key has the way here, or two charts that depend on each other would wait for each other.
	return f.charts.Get(fmt.Sprint(folder, isForeign, above), func() (*helm.Chart, error) {
		files, err := f.chartFiles(folder, isForeign)
		if err != nil {
			return nil, err
		}
		chart, err := helm.New(files, func(d helm.Dependency) (*helm.Chart, error) {
			if relative, isLocal := strings.CutPrefix(d.Repository, "file://"); isLocal {
				return f.localChart(f.tree.Follow(folder, relative), isForeign, append(slices.Clone(above), folder)...)
			}
			return f.remoteChart(render.RemoteChart{Repository: d.Repository, Name: d.Name, Version: d.Version})
		})
		if err == nil {
			chart.Folders = append(chart.Folders, folder)
		}
		return chart, err
	})
}

// deployedChart counts as a use of a chart that cannot even be loaded, since that would fail on its own in the same way.
func (f *finder) deployedChart(t *Target, folder string) (*helm.Chart, error) {
	chart, err := f.localChart(folder, false)
	if err != nil {
		t.uses = append(t.uses, folder)
	}
	return chart, err
}

// chartFiles reads all that a template could ask for. The .helmignore is among it, so helm has the last word
// and this only spares the reading of what its plainest lines name.
func (f *finder) chartFiles(folder string, isForeign bool) (map[string]*origin.Text, error) {
	rules, _ := f.tree.Text(filepath.Join(folder, ".helmignore")) // most charts have none
	patterns := strings.Fields(strings.Join(slices.DeleteFunc(strings.Split(string(rules.Data), "\n"), func(line string) bool { return strings.ContainsAny(strings.TrimSpace(line), "# ") }), " "))
	if slices.ContainsFunc(patterns, func(pattern string) bool { return strings.HasPrefix(pattern, "!") }) {
		patterns = nil
	}
	enter := func(name, _ string) bool {
		return !slices.Contains(patterns, path.Base(name)+"/") && !slices.Contains(patterns, path.Base(name))
	}
	files := map[string]*origin.Text{}
	return files, f.walk(folder, enter, func(name, path string) error {
		text, err := f.read(path)
		if err == nil && isForeign {
			text = &origin.Text{Name: text.Name, Data: text.Data, Foreign: true}
		}
		files[name] = text
		return err
	})
}

// localDependencies lists the folders that a chart names with file://.
func (f *finder) localDependencies(folder string) (folders []string) {
	for _, file := range []string{helm.ChartFile, "requirements.yaml"} {
		for _, dependency := range f.root(filepath.Join(folder, file)).Get("dependencies").List() {
			if relative, isLocal := strings.CutPrefix(dependency.Get("repository").String(), "file://"); isLocal {
				folders = append(folders, f.tree.Follow(folder, relative))
			}
		}
	}
	return folders
}

// remoteChart takes a chart from --chart-dir, from the cache, or with --fetch from its repository.
func (f *finder) remoteChart(remote render.RemoteChart) (*helm.Chart, error) {
	if folder := f.suppliedChart(remote.Name); folder != "" {
		return f.localChart(folder, true)
	}
	return f.charts.Get(fmt.Sprint(remote), func() (*helm.Chart, error) {
		if remote.Repository == "" {
			return nil, Unfollowed{
				Reason: "the source of its chart " + remote.Name + " is not in this repository",
				Remedy: "give --chart-dir DIR with a copy of the chart in DIR/NAME; --fetch needs the source's address",
			}
		}
		archive, err := f.renderer.Chart(f.ctx, remote, f.Fetch)
		if err != nil {
			return nil, err
		}
		files, err := helm.Unpack(path.Base(remote.Name), archive)
		if err != nil {
			return nil, fmt.Errorf("the archive of %s: %w", remote.Name, err)
		}
		return helm.New(files, nil)
	})
}

// suppliedChart is the folder that --chart-dir has for a chart, and is empty if there is none.
func (f *finder) suppliedChart(name string) string {
	for _, folder := range f.ChartFolders {
		if chart := filepath.Join(source.Resolve(folder), path.Base(name)); f.tree.IsFile(filepath.Join(chart, helm.ChartFile)) {
			return chart
		}
	}
	return ""
}

// installation is what a chart gets when no Argo CD or Flux object installs it. The flags come on top.
type installation struct {
	values, set, apiVersions []string
	releaseName, namespace   string
}

func (f *finder) install(t *Target, folder string, given installation) error {
	chart, err := f.localChart(folder, false)
	if err != nil {
		return err
	}
	release := helm.Release{Chart: chart, Name: given.releaseName, Namespace: given.namespace, APIVersions: given.apiVersions}
	for _, path := range slices.Concat(given.values, f.Values) {
		if strings.Contains(path, "://") {
			return errors.New("--values takes a file; download " + withoutLogin(path) + " first")
		}
		path = source.Resolve(path)
		text, err := f.tree.Present(path).Text(path)
		if err != nil {
			return fmt.Errorf("%s: %w", text.Name, err)
		}
		release.Values = append(release.Values, helm.Layer{Text: text})
	}
	for _, assignment := range slices.Concat(given.set, f.Set) {
		key, value, _ := strings.Cut(assignment, "=")
		release.Parameters = append(release.Parameters, helm.Parameter{Key: key, Value: origin.New(value, origin.Spot{Text: &origin.Text{Name: "--helm-set"}})})
	}
	return f.addRelease(t, release)
}

// renderRelease counts as a use of the chart and the values only if it succeeds.
func (f *finder) renderRelease(t *Target, release helm.Release) (*origin.Text, error) {
	release.Version = cmp.Or(release.Version, f.Version)
	release.APIVersions = slices.Concat(release.APIVersions, f.APIVersions)
	release.FromSecret = t.fromSecret
	release.WithSecrets = t.withSecrets
	text, err := release.Render(f.ctx, f.renderer)
	if err == nil {
		t.uses = append(t.uses, release.Chart.Folders...)
		t.Placeholders = append(t.Placeholders, release.Placeholders()...)
	}
	return text, err
}

func (f *finder) addRelease(t *Target, release helm.Release) error {
	text, err := f.renderRelease(t, release)
	if err == nil {
		t.Outputs = append(t.Outputs, text)
	}
	return err
}
