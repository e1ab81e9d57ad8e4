package kustomize

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/origin"
	"github.com/rollcast/rollcast/internal/source"
)

// replay builds kustomizations with values that know their spots. It has the steps that move or overwrite the
// fields of a forecast, in kustomize's order. What another step writes has no origin.
type replay struct {
	tree   *source.Tree
	staged map[string]Kustomization
}

// object is one that is being built.
type object struct {
	root *origin.Value
	// names has each that it has had, since a patch may use any of them.
	names []string
	// isGenerated is set if kustomize may end its name with a hash.
	isGenerated bool
}

func (o object) kind() string      { return o.root.Get("kind").String() }
func (o object) name() string      { return o.root.Get("metadata", "name").String() }
func (o object) namespace() string { return o.root.Get("metadata", "namespace").String() }

// apply adds a kustomization's objects to those so far, which only a component is given, and changes them all.
func (s replay) apply(k Kustomization, objects []object) []object {
	for _, entry := range slices.Concat(k.Spec.Get("resources").List(), k.Spec.Get("bases").List()) {
		if base, isFolder := s.staged[s.tree.Follow(k.Folder, entry.String())]; isFolder {
			objects = append(objects, s.apply(base, nil)...)
			continue
		}
		for _, root := range k.documents(s.tree, entry) {
			objects = append(objects, objectsIn(root)...)
		}
	}
	for _, entry := range k.Spec.Get("configMapGenerator").List() {
		objects = s.generate(k, entry, objects)
	}
	for _, name := range k.Spec.Get("components").Strings() {
		if component, isFolder := s.staged[s.tree.Follow(k.Folder, name)]; isFolder {
			objects = s.apply(component, objects)
		}
	}
	for _, entry := range k.Spec.Get("patchesStrategicMerge").List() {
		objects = patched(objects, nil, k.documents(s.tree, entry))
	}
	objects = s.patchAll(k, k.Spec.Get("patches"), objects)
	for i := range objects {
		objects[i].rename(k.Spec)
	}
	objects = s.patchAll(k, k.Spec.Get("patchesJson6902"), objects)
	for _, entry := range k.Spec.Get("replicas").List() {
		for i, o := range objects {
			if slices.Contains(o.names, entry.Get("name").String()) && slices.Contains(scalable, o.kind()) {
				count := entry.Get("count").Holding(entry.Get("count").Plain())
				count.Key.Computed = true // it has another name there
				objects[i].root = o.root.With([]string{"spec", "replicas"}, count)
			}
		}
	}
	return objects
}

var scalable = []string{"Deployment", "StatefulSet", "ReplicaSet", "ReplicationController"}

func objectsIn(root *origin.Value) (objects []object) {
	if !strings.HasSuffix(root.Get("kind").String(), "List") || root.Get("items") == nil {
		return []object{{root: root, names: []string{root.Get("metadata", "name").String()}}}
	}
	for _, item := range root.Get("items").List() {
		objects = append(objects, objectsIn(item)...)
	}
	return objects
}

// generate makes a ConfigMap of files, which is how values often reach a HelmRelease.
func (s replay) generate(k Kustomization, entry *origin.Value, objects []object) []object {
	data := origin.Map{}
	for _, file := range entry.Get("files").List() {
		key, name, hasKey := strings.Cut(file.String(), "=")
		if !hasKey {
			name = key
			key = path.Base(name)
		}
		data[key] = k.text(s.tree, file.Holding(name)).Rope().Value()
	}
	for _, literal := range entry.Get("literals").List() {
		key, value, _ := strings.Cut(literal.String(), "=")
		data[key] = &origin.Value{Data: value, At: literal.At}
	}
	name := entry.Get("name")
	generated := object{names: []string{name.String()}, isGenerated: true, root: entry.Holding(origin.Map{
		"kind": {Data: "ConfigMap"}, "metadata": {Data: origin.Map{"name": name}}, "data": {Data: data},
	})}
	for i, o := range objects {
		if o.kind() == "ConfigMap" && slices.Contains(o.names, name.String()) && entry.Get("behavior") != nil {
			objects[i].root = o.root.With([]string{"data"}, origin.Merge(o.root.Get("data"), generated.root.Get("data")))
			return objects
		}
	}
	return append(objects, generated)
}

func (s replay) patchAll(k Kustomization, entries *origin.Value, objects []object) []object {
	for _, entry := range entries.List() {
		objects = patched(objects, entry.Get("target"), k.documents(s.tree, cmp.Or(entry.Get("path"), entry.Get("patch"))))
	}
	return objects
}

func patched(objects []object, target *origin.Value, patches []*origin.Value) []object {
	for _, patch := range patches {
		for i, o := range objects {
			switch {
			case target == nil && !o.isNamedBy(patch) || target != nil && !o.isPickedBy(target):
			case patch.List() != nil:
				objects[i].root = jsonPatched(o.root, patch.List())
				objects[i].names = append(objects[i].names, objects[i].name())
			default:
				objects[i].root = mergePatched(o.root, patch)
			}
		}
		objects = slices.DeleteFunc(objects, func(o object) bool { return o.root == nil })
	}
	return objects
}

func (o object) isNamedBy(patch *origin.Value) bool {
	namespace := patch.Get("metadata", "namespace").String()
	return patch.Get("kind").String() == o.kind() && slices.Contains(o.names, patch.Get("metadata", "name").String()) &&
		(namespace == "" || o.namespace() == "" || namespace == o.namespace())
}

func (o object) isPickedBy(target *origin.Value) bool {
	fits := func(key string, texts ...string) bool {
		pattern, err := regexp.Compile("^(?:" + cmp.Or(target.Get(key).String(), ".*") + ")$")
		return err == nil && slices.ContainsFunc(texts, pattern.MatchString)
	}
	selects := func(key, field string) bool {
		selector, err := manifest.ParseSelector(target.Get(key).String())
		return err == nil && selector.Matches(o.root.Get("metadata", field).StringMap())
	}
	group, version := path.Split(o.root.Get("apiVersion").String())
	return fits("kind", o.kind()) && fits("name", o.names...) && fits("namespace", o.namespace(), cmp.Or(o.namespace(), "default")) &&
		fits("group", strings.TrimSuffix(group, "/")) && fits("version", version) &&
		selects("labelSelector", "labels") && selects("annotationSelector", "annotations")
}

// rename gives the namespace, prefix, suffix, labels and annotations. The name keeps the spot that it had.
func (o *object) rename(spec *origin.Value) {
	if namespace := spec.Get("namespace"); namespace.String() != "" {
		o.root = o.root.With([]string{"metadata", "namespace"}, namespace)
	}
	if name := spec.Get("namePrefix").String() + o.name() + spec.Get("nameSuffix").String(); name != o.name() {
		renamed := o.root.Get("metadata", "name").Holding(name)
		renamed.At.Computed = true
		o.root = o.root.With([]string{"metadata", "name"}, renamed)
		o.names = append(o.names, name)
	}
	add := func(field string, pairs *origin.Value) {
		for key, value := range pairs.Map() {
			o.root = o.root.With([]string{"metadata", field, key}, value)
		}
	}
	add("labels", spec.Get("commonLabels"))
	for _, entry := range spec.Get("labels").List() {
		add("labels", entry.Get("pairs"))
	}
	add("annotations", spec.Get("commonAnnotations"))
}
