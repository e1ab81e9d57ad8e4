package targets

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"

	"github.com/rollcast/rollcast/internal/kustomize"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/origin"
)

// reconcileKustomization builds the path of a Flux Kustomization as kustomize-controller does.
func (f *finder) reconcileKustomization(t *Target) error {
	spec := t.declaration.Get("spec")
	_, folder, err := f.inSource(t, spec.Get("sourceRef"), cmp.Or(spec.Get("path").String(), "."))
	if err != nil {
		return err
	}
	k, err := f.kustomizationFor(folder)
	if err != nil {
		t.uses = append(t.uses, folder)
		return err
	}
	k.Spec = overriding(k.Spec, "namespace", spec.Get("targetNamespace"))
	k.Spec = overriding(k.Spec, "namePrefix", spec.Get("namePrefix"))
	k.Spec = overriding(k.Spec, "nameSuffix", spec.Get("nameSuffix"))
	k.Spec = appending(k.Spec, "components", slices.DeleteFunc(slices.Clone(spec.Get("components").List()), func(component *origin.Value) bool {
		return spec.Get("ignoreMissingComponents").IsTrue() && !f.tree.IsFolder(filepath.Join(folder, component.String()))
	}))
	k.Spec = withFluxPatches(k.Spec, spec)
	if len(k.Spec.Map()) == 1 && k.Spec.Get("resources") != nil && len(k.Spec.Get("resources").List()) == 0 {
		return nil // an empty folder deploys nothing
	}
	text, err := f.build(t, k)
	if err == nil {
		t.Outputs = append(t.Outputs, f.substitute(t, text, spec.Get("postBuild")))
	}
	return err
}

// withFluxPatches adds the patches and images of a Kustomization or a post-renderer.
func withFluxPatches(spec, settings *origin.Value) *origin.Value {
	asText := func(patch *origin.Value) *origin.Value { return origin.Dumped(jsonOf(patch), patch).Value() }
	var patches origin.List
	for _, patch := range settings.Get("patchesStrategicMerge").List() {
		patches = append(patches, patch.Holding(origin.Map{"patch": asText(patch)}))
	}
	for _, entry := range settings.Get("patchesJson6902").List() {
		patches = append(patches, entry.With([]string{"patch"}, asText(cmp.Or(entry.Get("patch"), entry))))
	}
	spec = appending(spec, "patches", slices.Concat(settings.Get("patches").List(), patches))
	return replacing(spec, "images", settings.Get("images").List())
}

// kustomizationFor makes one for a folder that has none, of every YAML file and kustomization below it.
func (f *finder) kustomizationFor(folder string) (kustomize.Kustomization, error) {
	if kustomize.FileIn(f.tree, folder) != "" {
		return kustomize.Read(f.tree, folder)
	}
	resources := origin.List{}
	enter := func(name, below string) bool {
		if f.isLeftOut(below) || path.Base(name)[0] == '.' {
			return false
		}
		isKustomization := kustomize.FileIn(f.tree, below) != ""
		if isKustomization {
			resources = append(resources, &origin.Value{Data: name})
		}
		return !isKustomization
	}
	err := f.walk(folder, enter, func(name, file string) error {
		if ending := path.Ext(name); ending != ".yaml" && ending != ".yml" || f.isLeftOut(file) {
			return nil
		}
		text, err := f.read(file)
		// Flux would stop at any other YAML, so a .sourceignore or its defaults must be keeping that from it.
		if err == nil && manifest.LooksLikeKubernetes(text.File()) {
			resources = append(resources, &origin.Value{Data: name})
		}
		return err
	})
	return kustomize.Kustomization{Folder: folder, Spec: &origin.Value{Data: origin.Map{"resources": {Data: resources}}}}, err
}
