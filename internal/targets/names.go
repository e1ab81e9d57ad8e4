package targets

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/gobwas/glob"

	"github.com/rollcast/rollcast/internal/helm"
	"github.com/rollcast/rollcast/internal/words"
)

// nameApart puts the parent's name in front where names collide, and then the namespace. Parents come first in the list.
func nameApart(all []*Target) {
	shown := slices.DeleteFunc(slices.Clone(all), func(t *Target) bool { return t.isHidden })
	for _, t := range all {
		t.ownName = t.Name
	}
	rename := func(to func(t *Target, nth int) string) {
		counts := map[string]int{}
		for _, t := range shown {
			counts[t.Name]++
		}
		met := map[string]int{}
		for _, t := range shown {
			met[t.Name]++
			if counts[t.Name] > 1 {
				t.Name = to(t, met[t.Name])
			}
		}
	}
	rename(func(t *Target, _ int) string { return t.below(t.ownName) })
	rename(func(t *Target, _ int) string {
		return t.below(path.Join(cmp.Or(t.Namespace, t.Object.Namespace), t.ownName))
	})
	rename(func(t *Target, _ int) string { // a folder can be both a kustomization and a chart
		if t.Kind == Helm {
			return t.Name + ":" + helm.ChartFile
		}
		return t.Name
	})
	rename(func(t *Target, nth int) string { return fmt.Sprintf("%s#%d", t.Name, nth) })
}

// nameFilesApart is for the files that lie unused in the folder of a kustomization.
func nameFilesApart(found *Found) {
	taken := map[string]bool{}
	for _, t := range found.Targets {
		taken[t.Name] = !t.isPlain() || taken[t.Name]
	}
	for i, file := range found.Plain {
		if taken[file.Target.Name] {
			found.Plain[i].Target.Name += ":files"
		}
	}
}

func (t *Target) below(name string) string {
	switch {
	case t.parent == nil:
		return t.Name
	case t.parent.isHidden && path.Base(t.parent.Name) == name: // Flux's bootstrap folder has the name of its Kustomization
		return t.parent.Name
	}
	return path.Join(t.parent.Name, name)
}

// nameOutputs names what was rendered. No result shows these names, unless an origin is wholly unknown.
func (f *finder) nameOutputs(t *Target) {
	for i, text := range t.Outputs {
		if text.Trace != nil {
			text.Name = f.tree.Prefix() + t.Name + strings.Repeat("'", i) + words.Rendered
		}
	}
}

// pick keeps what --target asks for. A target brings those that it deploys.
func (f *finder) pick(found *Found) error {
	if len(f.Only) == 0 {
		return nil
	}
	var names []string
	keptTargets := map[*Target]bool{}
	keptFolders := map[string]bool{}
	for _, pattern := range f.Only {
		compiled, err := glob.Compile(strings.TrimSuffix(strings.TrimPrefix(pattern, "./"), "/"))
		if err != nil {
			return fmt.Errorf("--target: %q is not a valid glob; use * and ?, and close each [ and {", pattern)
		}
		names = nil
		matched := false
		fits := func(name string) bool {
			does := name == pattern || compiled.Match(name)
			matched = matched || does
			return does
		}
		for _, t := range found.Targets {
			names = append(names, t.Name)
			for above := t; above != nil; above = above.parent {
				keptTargets[t] = !above.isPlain() && (fits(above.Name) || fits(above.ownName)) || t == above && fits(t.Name) || keptTargets[t]
			}
		}
		for _, file := range found.Plain {
			names = append(names, file.Target.Name)
			keptFolders[file.Target.Name] = fits(file.Target.Name) || keptFolders[file.Target.Name]
		}
		if !matched && !f.IsOld {
			return fmt.Errorf("--target %s matches no target; %s", pattern, words.Suggest(pattern, slices.Compact(names)))
		}
	}
	found.Targets = slices.DeleteFunc(found.Targets, func(t *Target) bool { return !keptTargets[t] })
	found.Plain = slices.DeleteFunc(found.Plain, func(file PlainFile) bool { return file.InFolder && !keptFolders[file.Target.Name] })
	return nil
}
