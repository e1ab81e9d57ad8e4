package targets

import (
	"cmp"
	"reflect"
	"strings"

	"github.com/rollcast/rollcast/internal/origin"
	"github.com/rollcast/rollcast/result"
)

// deployer is an Argo CD or Flux object that deploys something.
type deployer struct {
	root *origin.Value
	text *origin.Text
}

func (d deployer) object() result.Object { return objectOf(d.root, "") }

func objectOf(root *origin.Value, namespace string) result.Object {
	meta := root.Get("metadata")
	return result.Object{
		Kind: root.Get("kind").String(), Namespace: cmp.Or(meta.Get("namespace").String(), namespace),
		Name: cmp.Or(meta.Get("name"), meta.Get("generateName")).String(),
	}
}

func groupKindOf(root *origin.Value) string {
	group, _, _ := strings.Cut(root.Get("apiVersion").String(), "/")
	return group + "/" + root.Get("kind").String()
}

// largestObject is over what etcd stores. A larger document is a dump.
const largestObject = 2 << 20

// childrenOf makes a target of each Argo CD and Flux object among a target's own.
func (f *finder) childrenOf(parent *Target) (children []*Target) {
	for _, text := range parent.Outputs {
		if !namesDeployerGroup(text.File().Text()) {
			continue
		}
		for _, doc := range text.Documents() {
			if len(doc.Text()) > largestObject || !namesDeployerGroup(doc.Text()) {
				continue
			}
			roots := origin.List{doc.Root()}
			if doc.Root().Get("kind").String() == "List" {
				roots = doc.Root().Get("items").List()
			}
			for _, root := range roots {
				if made, isDeployer := f.deployedBy(parent, root); isDeployer {
					parent.deployers = append(parent.deployers, deployer{root: root, text: text})
					children = append(children, made...)
				}
			}
		}
	}
	return children
}

// deployedBy gives no target for an object that says too little to be more than a patch.
func (f *finder) deployedBy(parent *Target, root *origin.Value) (made []*Target, isDeployer bool) {
	spec := root.Get("spec")
	add := func(kind string, object *origin.Value, waits int, deploy func(*Target) error) {
		if t := f.newChild(parent, kind, object); t != nil {
			t.waits = waits
			t.deploy = deploy
			made = append(made, t)
		}
	}
	if root.Get("metadata", "uid") != nil { // in a dump, what it has deployed is there itself
		return nil, false
	}
	switch groupKindOf(root) {
	case "argoproj.io/Application":
		if len(argoSources(spec)) > 0 {
			add(ArgoCD, root, 0, f.syncApplication)
		}
	case "argoproj.io/ApplicationSet":
		applications, err := f.generateApplications(parent, root)
		for _, application := range applications {
			add(ArgoCD, application, 0, f.syncApplication)
		}
		if err != nil {
			add(ArgoCD, root, 0, func(*Target) error { return err })
		}
	case "kustomize.toolkit.fluxcd.io/Kustomization":
		if spec.Get("sourceRef") != nil {
			add(Flux, root, min(len(spec.Get("postBuild", "substituteFrom").List()), 1), f.reconcileKustomization)
		}
	case "helm.toolkit.fluxcd.io/HelmRelease":
		if spec.Get("chart", "spec", "chart") != nil || spec.Get("chartRef") != nil {
			add(Flux, root, 2, f.reconcileRelease)
		}
	default:
		return nil, false
	}
	return made, true
}

// newChild is nil for an object that deploys itself again, directly or not.
func (f *finder) newChild(parent *Target, kind string, root *origin.Value) *Target {
	const deepest = 20
	object := objectOf(root, parent.Namespace)
	depth := 0
	for above := parent; above != nil; above = above.parent {
		isSame := above.Object.Kind == object.Kind && above.Object.Name == object.Name &&
			reflect.DeepEqual(sourcesOf(above.declaration), sourcesOf(root))
		depth++
		if isSame || depth > deepest {
			return nil
		}
	}
	name := cmp.Or(root.Get("metadata", "name"), root.Get("kind"))
	t := &Target{
		Target: result.Target{Name: cmp.Or(object.Name, object.Kind), Kind: kind, Path: parent.Path}, Object: object, At: name.At,
		parent: parent, declaration: root, fromSecret: parent.fromSecret,
	}
	if file := root.Get("kind").Key.Source().Text; file != nil && file.Path != "" {
		t.Path = f.tree.Label(file.Path)
	}
	return t
}

// sourcesOf is the part of an object that says what it deploys.
func sourcesOf(root *origin.Value) []any {
	spec := root.Get("spec")
	return []any{spec.Get("path").Plain(), spec.Get("chart").Plain(), spec.Get("source").Plain(), spec.Get("sources").Plain()}
}
