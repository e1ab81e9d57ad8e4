package cluster

import (
	"slices"
	"strings"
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
