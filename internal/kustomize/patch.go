package kustomize

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/rollcast/rollcast/internal/origin"
)

// mergeKeys name the lists of the built-in kinds that a patch merges item by item, with the key that pairs the items.
var mergeKeys = map[string][]string{
	"containers": {"name"}, "initContainers": {"name"}, "env": {"name"}, "volumes": {"name"}, "imagePullSecrets": {"name"},
	"volumeMounts": {"mountPath"}, "ports": {"containerPort", "port"}, "topologySpreadConstraints": {"topologyKey"}, "hostAliases": {"ip"},
}

// counterpart is the index of the item of a list that has the same merge key as another, or -1.
func counterpart(list origin.List, field string, item *origin.Value) int {
	for _, key := range mergeKeys[field] {
		if wanted := item.Get(key); wanted != nil {
			return slices.IndexFunc(list, func(other *origin.Value) bool { return other.Get(key).String() == wanted.String() })
		}
	}
	return -1
}

// mergePatched applies a strategic merge patch. It gives nil if that deletes the object.
func mergePatched(root, patch *origin.Value) *origin.Value {
	group, _, _ := strings.Cut(root.Get("apiVersion").String(), "/")
	isBuiltIn := !strings.Contains(group, ".") || strings.HasSuffix(group, ".k8s.io")
	// These only say which object is meant.
	for _, steps := range [][]string{{"apiVersion"}, {"kind"}, {"metadata", "name"}, {"metadata", "namespace"}} {
		patch = patch.With(steps, nil)
	}
	return merged(root, patch, "", isBuiltIn)
}

// merged keeps the spots of the base's mappings and lists, as that is where an unwritten field belongs.
func merged(base, patch *origin.Value, field string, mergesLists bool) *origin.Value {
	switch directive := patch.Get("$patch").String(); {
	case patch.IsNull() || directive == "delete":
		return nil
	case directive == "replace":
		return patch.With([]string{"$patch"}, nil)
	case base.Map() != nil && patch.Map() != nil:
		entries := maps.Clone(base.Map())
		for key, child := range patch.Map() {
			entries[key] = merged(entries[key], child, key, mergesLists)
			if entries[key] == nil {
				delete(entries, key)
			}
		}
		return base.Holding(entries)
	case base.List() != nil && patch.List() != nil && mergesLists && mergeKeys[field] != nil:
		return base.Holding(mergedItems(base.List(), patch.List(), field))
	}
	return patch
}

func mergedItems(base, patch origin.List, field string) origin.List {
	items := slices.Clone(base)
	for _, item := range patch {
		i := counterpart(items, field, item)
		if i < 0 {
			items = append(items, item)
			continue
		}
		for _, key := range mergeKeys[field] {
			item = item.With([]string{key}, nil)
		}
		items[i] = merged(items[i], item, field, true)
	}
	return slices.DeleteFunc(items, func(item *origin.Value) bool { return item == nil })
}

// jsonPatched applies the operations of RFC 6902.
func jsonPatched(root *origin.Value, operations origin.List) *origin.Value {
	for _, operation := range operations {
		value := operation.Get("value")
		verb := operation.Get("op").String()
		if verb == "move" || verb == "copy" {
			from := stepsTo(root, operation.Get("from").String())
			value = root.Get(from...)
			if verb == "move" {
				root = root.With(from, nil)
			}
		}
		steps := stepsTo(root, operation.Get("path").String())
		switch {
		case verb == "test" || len(steps) == 0:
		case verb == "remove" || value == nil:
			root = root.With(steps, nil)
		default:
			written := *value
			written.Key = operation.Get("path").At
			written.Key.Computed = true // the line names the key, and is no such key itself
			root = put(root, steps, &written, verb != "replace")
		}
	}
	return root
}

func put(root *origin.Value, steps []string, value *origin.Value, inserts bool) *origin.Value {
	above := steps[:len(steps)-1]
	list := root.Get(above...)
	if i, isIndex := origin.IndexOf(steps[len(steps)-1]); isIndex && inserts && i <= len(list.List()) {
		return root.With(above, list.Holding(slices.Insert(slices.Clone(list.List()), i, value)))
	}
	return root.With(steps, value)
}

// stepsTo reads a JSON pointer.
func stepsTo(root *origin.Value, pointer string) (steps []string) {
	for _, step := range strings.Split(pointer, "/")[1:] {
		step = strings.NewReplacer("~1", "/", "~0", "~").Replace(step)
		if list := root.Get(steps...).List(); list != nil {
			step = "[" + strings.Replace(step, "-", strconv.Itoa(len(list)), 1) + "]"
		}
		steps = append(steps, step)
	}
	return steps
}
