package targets

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/rollcast/rollcast/internal/helm"
	"github.com/rollcast/rollcast/internal/kustomize"
	"github.com/rollcast/rollcast/internal/origin"
	"github.com/rollcast/rollcast/internal/render"
	"github.com/rollcast/rollcast/internal/source"
)

// reconcileRelease renders a HelmRelease as helm-controller does.
func (f *finder) reconcileRelease(t *Target) error {
	spec := t.declaration.Get("spec")
	t.Namespace = cmp.Or(spec.Get("targetNamespace").String(), t.Object.Namespace)
	release := helm.Release{
		Name: t.Object.Name, Namespace: t.Namespace, SkipSchema: spec.Get("install", "disableSchemaValidation").IsTrue(),
		Declared: spec, Under: []string{"values"},
	}
	if namespace := spec.Get("targetNamespace").String(); namespace != "" {
		release.Name = namespace + "-" + release.Name
	}
	release.Name = validReleaseName(cmp.Or(spec.Get("releaseName").String(), release.Name))
	if err := f.chartOf(t, &release); err != nil {
		return err
	}
	f.addFluxValues(t, &release)
	text, err := f.renderRelease(t, release)
	for _, renderer := range spec.Get("postRenderers").List() {
		if settings := renderer.Get("kustomize"); err == nil && settings != nil {
			text, err = f.postRender(t, text, settings)
		}
	}
	if err == nil {
		t.Outputs = append(t.Outputs, text)
	}
	return err
}

// validReleaseName stands in for a name that has a placeholder, or that Flux would shorten.
func validReleaseName(name string) string {
	const longest = 53
	name = normalized(name)
	return normalized(name[:min(len(name), longest)])
}

// chartOf follows the references to a release's chart, and adds the values files that come with it.
func (f *finder) chartOf(t *Target, release *helm.Release) (err error) {
	spec := t.declaration.Get("spec")
	template := spec.Get("chart", "spec")
	find := func(reference *origin.Value) *origin.Value {
		return f.lookUp(t, reference.Get("kind").String(), reference.Get("name").String(), reference.Get("namespace").String()).root.Get("spec")
	}
	if reference := spec.Get("chartRef"); reference.Get("kind").String() == "HelmChart" && find(reference) != nil {
		template = find(reference)
	} else if reference != nil {
		artifact := find(reference)
		repository, name := path.Split(artifact.Get("url").String())
		version := cmp.Or(artifact.Get("ref", "semver"), artifact.Get("ref", "tag")).String()
		release.Chart, err = f.remoteChart(render.RemoteChart{Repository: repository, Name: cmp.Or(name, reference.Get("name").String()), Version: version})
		return err
	}
	name := template.Get("chart").String()
	reference := template.Get("sourceRef")
	top := ""
	if reference.Get("kind").String() == "HelmRepository" {
		release.Chart, err = f.remoteChart(render.RemoteChart{Repository: find(reference).Get("url").String(), Name: name, Version: template.Get("version").String()})
	} else {
		release.Chart, top, err = f.chartInSource(t, reference, name)
	}
	if err != nil {
		return err
	}
	// These count from the top of the source, which for a packed chart is the chart.
	for _, file := range template.Get("valuesFiles").Strings() {
		texts := release.Chart.Files(file)
		if top != "" {
			texts, err = argoFiles{finder: f, target: t}.matching(filepath.Join(top, file))
		}
		if len(texts) == 0 && !template.Get("ignoreMissingValuesFiles").IsTrue() {
			return cmp.Or(err, fmt.Errorf("its values file %s does not exist", file))
		}
		for _, text := range texts {
			release.Values = append(release.Values, helm.Layer{Text: text})
		}
	}
	return nil
}

// chartInSource also gives the top of the source. A chart that the user supplies stands in for a source that is not there.
func (f *finder) chartInSource(t *Target, reference *origin.Value, name string) (chart *helm.Chart, top string, err error) {
	top, folder, err := f.inSource(t, reference, name)
	if err == nil {
		chart, err = f.deployedChart(t, folder)
	} else if supplied := f.suppliedChart(name); supplied != "" {
		chart, err = f.localChart(supplied, true)
	}
	return chart, top, err
}

// addFluxValues gives valuesFrom in its order and then the inline values. An entry with a targetPath wins over both.
func (f *finder) addFluxValues(t *Target, release *helm.Release) {
	spec := t.declaration.Get("spec")
	for _, reference := range spec.Get("valuesFrom").List() {
		data, isWhole := f.dataOf(t, reference)
		value := data[cmp.Or(reference.Get("valuesKey").String(), "values.yaml")]
		switch targetPath := reference.Get("targetPath").String(); {
		case value == nil && targetPath != "":
			// Most are passwords, which a chart may insist on.
			release.Parameters = append(release.Parameters, helm.Parameter{Key: targetPath, Value: reference.Holding("<unknown>"), IsString: true})
		case value == nil:
			t.LacksValues = t.LacksValues || !isWhole
		case targetPath != "":
			text := strings.TrimSpace(value.String())
			unquoted := strings.Trim(text, `"'`)
			release.Parameters = append(release.Parameters, helm.Parameter{Key: targetPath, Value: value.Holding(unquoted), IsString: unquoted != text})
		default:
			release.Values = append(release.Values, helm.Layer{Text: value.Rope().Text("valuesFrom")})
		}
	}
	if inline := spec.Get("values"); inline.Map() != nil {
		release.Values = append(release.Values, helm.Layer{Value: inline})
	}
}

func (f *finder) postRender(t *Target, rendered *origin.Text, settings *origin.Value) (*origin.Text, error) {
	const name = "rendered.yaml"
	if len(rendered.Documents()) == 0 {
		return rendered, nil
	}
	return f.build(t, kustomize.Kustomization{
		Folder: source.Resolve("/post-render"), Made: map[string]*origin.Text{name: rendered},
		Spec: withFluxPatches(origin.New(map[string]any{"resources": []string{name}}, origin.Spot{}), settings),
	})
}

func jsonOf(v *origin.Value) string {
	text, _ := json.Marshal(v.Plain()) // it was read from YAML that kubectl takes
	return string(text)
}
