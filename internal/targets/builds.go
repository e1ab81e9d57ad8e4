package targets

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/helm"
	"github.com/rollcast/rollcast/internal/kustomize"
	"github.com/rollcast/rollcast/internal/origin"
	"github.com/rollcast/rollcast/internal/render"
)

// buildFolder builds a folder's kustomization, after any change that a deploy tool makes to it.
func (f *finder) buildFolder(t *Target, folder string, change func(spec *origin.Value) *origin.Value) error {
	k, err := kustomize.Read(f.tree, folder)
	if err != nil {
		t.uses = append(t.uses, folder)
		return err
	}
	if change != nil {
		k.Spec = change(k.Spec)
	}
	text, err := f.build(t, k)
	if err == nil {
		t.Outputs = append(t.Outputs, text)
	}
	return err
}

// build counts as a use even if it fails, since the kustomization would fail on its own as well.
func (f *finder) build(t *Target, k kustomize.Kustomization) (*origin.Text, error) {
	t.uses = append(t.uses, k.Uses(f.tree)...)
	builder := kustomize.Builder{
		Tree: f.tree, Renderer: f.renderer, Fetch: f.Fetch, FromSecret: t.fromSecret, WithSecrets: t.withSecrets,
		Inflate: func(k kustomize.Kustomization, entry *origin.Value) (*origin.Text, error) {
			return f.inflate(t, k, entry)
		},
	}
	return builder.Build(f.ctx, k)
}

// inflate renders an entry of a kustomization's helmCharts.
func (f *finder) inflate(t *Target, k kustomize.Kustomization, entry *origin.Value) (*origin.Text, error) {
	release := helm.Release{
		Name: cmp.Or(entry.Get("releaseName"), entry.Get("nameTemplate")).String(), Namespace: cmp.Or(entry.Get("namespace"), k.Spec.Get("namespace")).String(),
		APIVersions: entry.Get("apiVersions").Strings(), Declared: entry, Under: []string{"valuesInline"},
	}
	var err error
	if folder := k.LocalChart(f.tree, entry); folder != "" {
		release.Chart, err = f.localChart(folder, false)
	} else {
		release.Chart, err = f.remoteChart(render.RemoteChart{
			Repository: entry.Get("repo").String(), Name: entry.Get("name").String(), Version: entry.Get("version").String(),
		})
	}
	if err != nil {
		return nil, err
	}
	layer := func(name string) (helm.Layer, error) {
		if strings.Contains(name, "://") {
			return helm.Layer{}, remoteValues(name)
		}
		text, err := f.read(filepath.Join(k.Folder, name))
		return helm.Layer{Text: text}, err
	}
	if name := entry.Get("valuesFile").String(); name != "" && entry.Get("valuesMerge").String() != "replace" {
		file, err := layer(name)
		if err != nil {
			return nil, err
		}
		release.Values = append(release.Values, file)
	}
	if inline := entry.Get("valuesInline"); inline.Map() != nil {
		release.Values = append(release.Values, helm.Layer{Value: inline})
	}
	if entry.Get("valuesMerge").String() == "merge" { // the file then wins
		slices.Reverse(release.Values)
	}
	for _, name := range entry.Get("additionalValuesFiles").Strings() {
		file, err := layer(name)
		if err != nil {
			return nil, err
		}
		release.Values = append(release.Values, file)
	}
	return f.renderRelease(t, release)
}

func remoteValues(address string) error {
	return Unfollowed{Reason: "its values are at " + withoutLogin(address), Remedy: "keep a copy in the repository, or pipe in what is deployed"}
}

// overriding sets a key of a kustomization, if there is a value for it.
func overriding(spec *origin.Value, key string, value *origin.Value) *origin.Value {
	if value.String() == "" {
		return spec
	}
	return spec.With([]string{key}, value)
}

// appending adds to a list of a kustomization.
func appending(spec *origin.Value, key string, items origin.List) *origin.Value {
	if len(items) == 0 {
		return spec
	}
	return spec.With([]string{key}, &origin.Value{Data: slices.Concat(spec.Get(key).List(), items)})
}

// replacing adds to a list of a kustomization, and drops the items that had the same names.
func replacing(spec *origin.Value, key string, items origin.List) *origin.Value {
	kept := slices.DeleteFunc(slices.Clone(spec.Get(key).List()), func(old *origin.Value) bool {
		return slices.ContainsFunc(items, func(item *origin.Value) bool { return item.Get("name").String() == old.Get("name").String() })
	})
	return appending(spec.With([]string{key}, nil), key, append(kept, items...))
}
