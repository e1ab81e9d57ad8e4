package cluster

import (
	"maps"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/config"
	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/manifest"
)

// Where a workload's count comes from.
const (
	FromSpec       = "spec"
	FromAutoscaler = "autoscaler"
	FromFlag       = "flag"
	FromNodes      = "nodes"
	FromStatus     = "status"
	FromAssumption = "assumed"
	// FromPlaceholder marks a stand-in.
	FromPlaceholder = "placeholder"
)

// assumedNodes is a DaemonSet's count when nothing says.
const assumedNodes = 3

// Workload is a workload with everything that bears on it.
type Workload struct {
	*manifest.Workload
	App App
	// Count is the number of pods to forecast for: the autoscaler's floor, the replicas or the nodes.
	Count     document.Field[int]
	CountFrom string
	// DeclaredCount is Count without the what-if.
	DeclaredCount int
	// Running is the number of pods now, which under an autoscaler can be above Count.
	Running int
	Scale   Scale

	Autoscaler *manifest.Autoscaler
	// OtherAutoscalers name it too, and are set aside.
	OtherAutoscalers []*manifest.Autoscaler
	Budgets          []*Budget
	Services         []*Service
	Quotas           []*Quota
	// SingleNodeClaims are the mounted claims that only one node can attach.
	SingleNodeClaims []Mount
	// Pods are its Pods in the input, by name, and Sets its ReplicaSets, oldest first.
	Pods []*Pod
	Sets []*manifest.Workload
	// Measured is nil if no Pod shows a start.
	Measured *Measured
	// Before is what runs in the cluster that the workload is applied to, or nil.
	Before *App

	// Foreign is set when the workload only stands for the owner of some Pods.
	Foreign bool
	Traffic Traffic
}

// Pod is a Pod in the input.
type Pod struct {
	*manifest.Workload
	App App
	// Job is the one that made it, or nil.
	Job *manifest.Workload
}

func (c *Cluster) gatherWorkloads() {
	var sets index[*manifest.Workload]
	for _, w := range c.Set.Workloads {
		if w.Descriptor().HoldsRevision {
			sets.add(w.Namespace, w.Name, w)
		}
	}
	// Owners first, so that what they own can find them.
	top := map[*manifest.Workload]*Workload{}
	var mayBeOwned []*manifest.Workload
	for _, w := range c.Set.Workloads {
		switch kind := w.Descriptor(); {
		case kind.FoldsIntoOwner:
			mayBeOwned = append(mayBeOwned, w)
		case !kind.Bare && !kind.HoldsRevision && !w.OnlyLends:
			c.addWorkload(w, top)
		}
	}
	type jobKey struct{ namespace, kind, name string }
	jobs := map[jobKey]*manifest.Workload{}
	for _, w := range mayBeOwned {
		jobs[jobKey{w.Namespace, w.Kind, w.Name}] = w
		c.addWorkload(w, top)
	}
	for _, w := range c.Set.Workloads {
		switch kind := w.Descriptor(); {
		case kind.Bare && w.Owner == nil:
			top[w] = c.newWorkload(w)
			top[w].Pods = []*Pod{{Workload: w, App: top[w].App}}
		case kind.Bare:
			owner := c.ownerOf(w, &sets)
			owner.Pods = append(owner.Pods, &Pod{Workload: w, App: c.podApp(owner, w), Job: jobs[jobKey{w.Namespace, w.Owner.Kind, w.Owner.Name}]})
		case kind.HoldsRevision && w.Owner == nil:
			c.foreignOwner(w, manifest.Owner{Group: "apps", Kind: w.Kind, Name: w.Name})
		}
	}
	for _, w := range c.Set.Workloads {
		if joined := top[w]; joined != nil {
			c.Workloads = append(c.Workloads, joined)
			c.byName.add(w.Namespace, "", joined)
		}
	}
	for _, w := range slices.Concat(c.Workloads, c.Foreign) {
		slices.SortStableFunc(w.Pods, func(a, b *Pod) int { return strings.Compare(a.Name, b.Name) })
	}
	for _, w := range c.Foreign {
		w.Count.Value = len(w.ActivePods())
		w.DeclaredCount = w.Count.Value
		w.Running = w.Count.Value
	}
}

func (c *Cluster) addWorkload(w *manifest.Workload, top map[*manifest.Workload]*Workload) {
	if w.Descriptor().FoldsIntoOwner && w.Owner != nil {
		if owners := c.named(&w.Object, w.Owner.Kind, w.Owner.Name); len(owners) > 0 {
			c.byName.add(w.Namespace, w.Kind+"/"+w.Name, owners[0]) // its Pods belong to the CronJob
			return
		}
	}
	top[w] = c.newWorkload(w)
	c.byName.add(w.Namespace, w.Kind+"/"+w.Name, top[w])
}

func (c *Cluster) newWorkload(w *manifest.Workload) *Workload {
	return &Workload{Workload: w, App: c.app(&w.Object, w.Template, c.flagsFor(&w.Object), c.annotated[&w.Object])}
}

// podApp shares the owner's times unless the Pod has annotations of its own, which can differ from its template's.
func (c *Cluster) podApp(owner *Workload, pod *manifest.Workload) App {
	return c.appWith(owner, pod.Template, c.annotated[&pod.Object])
}

func (c *Cluster) appWith(owner *Workload, t *manifest.Template, own config.Annotated) App {
	if own.Times == nil {
		return owner.App.WithTemplate(t)
	}
	return c.app(&owner.Object, t, c.flagsFor(&owner.Object), own, c.annotated[&owner.Object])
}

// WithoutFlags is a workload's pod with only the start time that the input gives.
func (c *Cluster) WithoutFlags(w *Workload) App {
	flags := *c.flagsFor(&w.Object)
	flags.Startup = config.Time{}
	return c.WithMeasured(c.app(&w.Object, w.Template, &flags, c.annotated[&w.Object]), w.Measured)
}

func (c *Cluster) flagsFor(o *manifest.Object) *config.Times {
	if c.Options.Only == nil || c.Options.Only(o) {
		return &c.Options.Times
	}
	return &noTimes
}

// ownerOf follows a Pod's owner references up to a workload, also where the dump lacks ReplicaSets.
func (c *Cluster) ownerOf(pod *manifest.Workload, sets *index[*manifest.Workload]) *Workload {
	owner := *pod.Owner
	if owner.Kind == manifest.ReplicaSet {
		found := joined(c, &pod.Object, sets.get(pod.Namespace, owner.Name))
		switch {
		case len(found) == 0:
			owner = ownerBySetName(pod)
		case found[0].Owner != nil:
			owner = *found[0].Owner
		}
	}
	if owners := c.named(&pod.Object, owner.Kind, owner.Name); len(owners) > 0 && owners[0].Group() == owner.Group {
		return owners[0]
	}
	return c.foreignOwner(pod, owner)
}

// ownerBySetName knows a ReplicaSet's owner by the hash that ends its name. Without one, it is the set itself.
func ownerBySetName(pod *manifest.Workload) manifest.Owner {
	for _, owner := range []manifest.Owner{{Group: "apps", Kind: manifest.Deployment}, {Group: manifest.ArgoGroup, Kind: manifest.ArgoRollout}} {
		hash := pod.Labels[manifest.KindNamed(owner.Kind).RevisionLabel]
		if name, hashed := strings.CutSuffix(pod.Owner.Name, "-"+hash); hashed {
			owner.Name = name
			return owner
		}
	}
	return *pod.Owner
}

// foreignOwner finds or makes the stand-in for an owner, taking one of its pods as its template.
func (c *Cluster) foreignOwner(example *manifest.Workload, owner manifest.Owner) *Workload {
	key := "foreign/" + owner.Group + "/" + owner.Kind + "/" + owner.Name
	if known := c.byName.get(example.Namespace, key); len(known) > 0 {
		return known[0]
	}
	object := manifest.Object{Kind: owner.Kind, Namespace: example.Namespace, Name: owner.Name, At: example.At, UID: example.UID}
	object.APIVersion.Value = owner.Group + "/"
	w := &Workload{Workload: manifest.NewWorkload(object, unplaced(example.Template)), Foreign: true}
	w.App = c.app(&w.Object, w.Template, c.flagsFor(&w.Object), c.annotated[&example.Object])
	c.byName.add(example.Namespace, key, w)
	c.Foreign = append(c.Foreign, w)
	return w
}

// IsHeldByKEDA reports whether its count is the one at which KEDA is paused.
func (w *Workload) IsHeldByKEDA() bool {
	return w.CountFrom == FromAutoscaler && w.Autoscaler.PausedAt.Written
}

// NeedsPlacing reports whether the input leaves open where the workload's pods are.
func (w *Workload) NeedsPlacing() bool {
	stored := w.Replaces
	outdated := stored != nil && (stored.Replicas.Value != w.Replicas.Value || !maps.Equal(stored.Template.Labels.Value, w.Template.Labels.Value))
	return w.Rolls() && !w.Foreign && (len(w.Pods) == 0 || outdated || w.Scales() && w.CountFrom == FromFlag)
}

// ActivePods are its Pods in the input that are neither finished nor terminating.
func (w *Workload) ActivePods() []*Pod {
	return slices.DeleteFunc(slices.Clone(w.Pods), func(p *Pod) bool { return p.Status.Finished() || p.Status.Terminating })
}

func (c *Cluster) count(w *Workload) {
	w.Count = w.Replicas
	w.CountFrom = FromSpec
	switch {
	case w.Descriptor().OnEachNode:
		w.Count, w.CountFrom = c.daemonCount(w)
	case w.Autoscaler != nil:
		w.Count = w.Autoscaler.Min
		w.CountFrom = FromAutoscaler
		if !w.Autoscaler.PausedAt.Written {
			w.Count.Value = max(w.Count.Value, 1)
		}
	}
	w.Count.Value = max(w.Count.Value, 0)
	w.DeclaredCount = w.Count.Value
	w.Running = w.Count.Value
	mayBeHigher := w.Autoscaler != nil && !w.Autoscaler.PausedAt.Written
	if mayBeHigher && (w.Replaces != nil || w.Replicas.Written && (w.UID != "" || w.Replicas.Value > w.Running)) {
		w.Running = w.Replicas.Value
	}
	if whatIf := c.Options.Replicas; whatIf.Written && w.Scales() && (c.Options.Only == nil || c.Options.Only(&w.Object)) {
		w.Count = whatIf
		w.CountFrom = FromFlag
		w.Running = whatIf.Value
	}
}
