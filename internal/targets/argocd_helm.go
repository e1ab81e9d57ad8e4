package targets

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/rollcast/rollcast/internal/helm"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/origin"
)

// renderArgoChart gives the values in Argo CD's order: valueFiles, values or valuesObject, and parameters.
// A remote chart has no top and no folder.
func (f *finder) renderArgoChart(t *Target, source *origin.Value, chart *helm.Chart, top, folder string) error {
	settings := source.Get("helm")
	release := helm.Release{
		Chart: chart, Name: cmp.Or(settings.Get("releaseName").String(), t.Object.Name), Namespace: cmp.Or(settings.Get("namespace").String(), t.Namespace),
		APIVersions: settings.Get("apiVersions").Strings(), SkipSchema: settings.Get("skipSchemaValidation").IsTrue(),
		Declared: source, Under: []string{"helm", "valuesObject"},
	}
	release.Version, _ = manifest.ParseVersion(settings.Get("kubeVersion").String()) // else it is the cluster's
	files := argoFiles{finder: f, target: t, source: source, chart: chart, top: top, folder: folder}
	for _, name := range settings.Get("valueFiles").Strings() {
		texts, err := files.find(name)
		if err != nil {
			return err
		}
		if len(texts) == 0 && !settings.Get("ignoreMissingValueFiles").IsTrue() {
			return fmt.Errorf("its values file %s does not exist", name)
		}
		for _, text := range texts {
			release.Values = append(release.Values, helm.Layer{Text: text})
		}
	}
	if object := settings.Get("valuesObject"); !object.IsNull() {
		release.Values = append(release.Values, helm.Layer{Value: object})
	} else if inline := settings.Get("values"); inline.String() != "" {
		release.Values = append(release.Values, helm.Layer{Text: inline.Rope().Text("values")})
	}
	for _, parameter := range settings.Get("parameters").List() {
		value := cmp.Or(parameter.Get("value"), parameter)
		text := withBuildEnvironment(t, source, value.String())
		if !strings.HasPrefix(text, "{") || !strings.HasSuffix(text, "}") { // which is a list
			text = strings.ReplaceAll(strings.ReplaceAll(text, `\,`, ","), ",", `\,`)
		}
		release.Parameters = append(release.Parameters, helm.Parameter{
			Key: parameter.Get("name").String(), Value: value.Holding(text), IsString: parameter.Get("forceString").IsTrue(),
		})
	}
	for _, parameter := range settings.Get("fileParameters").List() {
		texts, err := files.find(parameter.Get("path").String())
		if err != nil || len(texts) == 0 {
			return cmp.Or(err, fmt.Errorf("its file %s does not exist", parameter.Get("path")))
		}
		release.Parameters = append(release.Parameters, helm.Parameter{Key: parameter.Get("name").String(), File: texts[0]})
	}
	return f.addRelease(t, release)
}

// useValueFiles keeps the values of a chart that is not to be had from being read as manifests.
func (f *finder) useValueFiles(t *Target, source *origin.Value) {
	for _, name := range source.Get("helm", "valueFiles").Strings() {
		_, _ = argoFiles{finder: f, target: t, source: source}.find(name) // the chart's own error says more
	}
}

// argoFiles finds the files that a source names.
type argoFiles struct {
	finder      *finder
	target      *Target
	source      *origin.Value
	chart       *helm.Chart
	top, folder string
}

// find takes a path from the chart, one from the top if it starts with "/", or $REF/PATH from another source. It may be a glob.
func (a argoFiles) find(name string) ([]*origin.Text, error) {
	from := a.folder
	first, rest, _ := strings.Cut(name, "/")
	sources := argoSources(a.target.declaration.Get("spec"))
	lender := slices.IndexFunc(sources, func(other *origin.Value) bool {
		return other.Get("ref") != nil && "$"+other.Get("ref").String() == first
	})
	if lender >= 0 {
		name = rest
	}
	name = withBuildEnvironment(a.target, a.source, name)
	switch {
	case strings.Contains(name, "://"):
		return nil, remoteValues(name)
	case lender >= 0:
		address := sources[lender].Get("repoURL").String()
		fixed, _ := doublestar.SplitPattern(name)
		from, _ = a.finder.local(a.target, "", strings.Split(fixed, "/")[0])
		if from == "" {
			if a.source.Get("helm", "ignoreMissingValueFiles").IsTrue() {
				return nil, nil
			}
			return nil, notHere(address, name)
		}
	case strings.HasPrefix(name, "/") && a.top != "":
		from = a.top
	case from == "":
		return a.chart.Files(name), nil
	}
	return a.matching(filepath.Join(from, name))
}

func (a argoFiles) matching(pattern string) (texts []*origin.Text, err error) {
	add := func(path string) error {
		text, err := a.finder.read(path)
		if err == nil {
			a.target.uses = append(a.target.uses, text.Path)
			texts = append(texts, text)
		}
		return err
	}
	if a.finder.tree.IsFile(pattern) {
		err = add(pattern)
		return texts, err
	}
	folder, glob := doublestar.SplitPattern(filepath.ToSlash(pattern))
	if !strings.ContainsAny(glob, "*?[") || !a.finder.tree.IsFolder(folder) {
		return nil, nil
	}
	err = a.finder.walk(filepath.FromSlash(folder), func(_, _ string) bool { return strings.Contains(glob, "/") }, func(name, path string) error {
		if doublestar.MatchUnvalidated(glob, name) {
			return add(path)
		}
		return nil
	})
	return texts, err
}
