package cluster

import (
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/manifest"
)

// WorkloadsByNeed files each workload under the names by which rollcast/needs can mean it: NAME and KIND/NAME, in lower case.
func (c *Cluster) WorkloadsByNeed() map[string][]*Workload {
	named := map[string][]*Workload{}
	for _, w := range c.Workloads {
		kind := w.Descriptor()
		for _, prefix := range []string{"", kind.Name + "/", kind.ShortName + "/"} {
			name := strings.ToLower(prefix + w.Name)
			named[name] = append(named[name], w)
		}
	}
	return named
}

// Needed finds what a workload waits for: the others of a name, in its own namespace if that has any.
// It is only the workload itself if nothing else has the name.
func Needed(byNeed map[string][]*Workload, waiter *Workload, name string) []*Workload {
	found := byNeed[strings.ToLower(name)]
	for _, isFarther := range []func(*Workload) bool{
		func(w *Workload) bool { return w == waiter },
		func(w *Workload) bool { return !SameNamespace(w.Namespace, waiter.Namespace) },
	} {
		if nearer := slices.DeleteFunc(slices.Clone(found), isFarther); len(nearer) > 0 {
			found = nearer
		}
	}
	return found
}

// Dependency is an object of the same target without which a pod does not get ready, or a Job's does not end.
type Dependency struct {
	On *manifest.Object
	At document.Place
}

// releaseIndex finds what pods can depend on.
type releaseIndex struct {
	byNeed    map[string][]*Workload
	postHooks []*Workload
	objects   index[*manifest.Object]
}

func (c *Cluster) indexRelease() *releaseIndex {
	x := &releaseIndex{}
	hasHooks := false
	for _, w := range c.Workloads {
		hasHooks = hasHooks || w.IsHook()
		if w.Kind == manifest.Job && w.RunsAfterInstall() {
			x.postHooks = append(x.postHooks, w)
		}
	}
	if !hasHooks {
		return x
	}
	x.byNeed = c.WorkloadsByNeed()
	for _, o := range c.Set.Objects() {
		x.objects.add(o.Namespace, o.Kind+"/"+o.Name, o)
	}
	return x
}

// DependenciesOf lists what is declared and what is shown, where the input has a hook to which that could matter.
func (c *Cluster) DependenciesOf(w *Workload) (all []Dependency) {
	byNeed := c.release().byNeed
	if byNeed == nil {
		return nil
	}
	for _, name := range c.WorkOf(w).Needs {
		for _, needed := range joined(c, &w.Object, Needed(byNeed, w, name.Value)) {
			all = append(all, Dependency{On: &needed.Object, At: name.Place})
		}
	}
	return append(all, c.ShownDependencies(w)...)
}

// ShownDependencies are the objects that a hook's pod refers to, and the later hooks that an init container names.
func (c *Cluster) ShownDependencies(w *Workload) (all []Dependency) {
	x := c.release()
	for _, used := range w.Template.Uses {
		for _, o := range joined(c, &w.Object, x.objects.get(w.Namespace, used.Kind+"/"+used.Name.Value)) {
			all = append(all, Dependency{On: o, At: used.Name.Place})
		}
	}
	for _, container := range w.Template.Containers {
		if container.Role != manifest.Init || !w.Rolls() {
			continue
		}
		for _, hook := range joined(c, &w.Object, x.postHooks) {
			// A name that a Service has too is more likely its host name.
			isService := len(x.objects.get(hook.Namespace, "Service/"+hook.Name)) > 0
			if word := container.CommandNames(hook.Name); word != nil && !isService && SameNamespace(w.Namespace, hook.Namespace) {
				all = append(all, Dependency{On: &hook.Object, At: word.Place})
			}
		}
	}
	return all
}
