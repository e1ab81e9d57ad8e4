// Package cluster joins objects as a cluster would: a workload to its budgets, Services, autoscaler,
// quotas and pods. Every join goes through an index, so the cost grows with the input and not its square.
package cluster

import (
	"slices"
	"sync"
	"time"

	"github.com/rollcast/rollcast/internal/config"
	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/parallel"
	"github.com/rollcast/rollcast/result"
)

// Options are what the user says beside the manifests.
type Options struct {
	Version manifest.Version
	// Namespace, if set, leaves the objects of other namespaces out of reports. They still fill nodes.
	Namespace string
	Config    config.File
	// Times come from flags.
	Times config.Times
	// Runtime and Needs do too. Needs are by the name of what waits, and under "" for any workload.
	Runtime config.Runtime
	Needs   map[string][]document.Field[string]
	// Rate is the requests a second that each workload gets, or 0.
	Rate float64
	// Replicas is a what-if, when it is Written.
	Replicas document.Field[int]
	// Only limits Times and Replicas to the workloads that it accepts. Nil accepts all.
	Only func(*manifest.Object) bool
	// NodeCount and ZoneCount describe the nodes to assume when the input has none.
	NodeCount, ZoneCount int
	// PodStart is the time from a pod's placement to its first process.
	PodStart document.Field[float64]
	RuleIDs  []string
	// Focus, if set, holds the objects that are applied to a cluster. The rest are only their surroundings.
	Focus map[result.Object]bool
	// Live describes the cluster that was read, or is nil.
	Live *Live
}

// Live is what is known about a cluster beside its objects.
type Live struct {
	Name string
	At   time.Time
	// Omitted names what could not be read from it.
	Omitted []result.Omission
	// Only is the namespace that a snapshot is limited to, or empty.
	Only string
}

// Omits reports whether one of these kinds could not be read in a namespace that is reported.
func (l *Live) Omits(kinds ...string) bool {
	return l != nil && slices.ContainsFunc(l.Omitted, func(o result.Omission) bool {
		return o.Cause == result.Forbidden && o.Outside == nil && slices.Contains(kinds, o.Kind)
	})
}

// OmitsWorkloads reports whether a kind that rolls out pods could not be read.
func (l *Live) OmitsWorkloads() bool {
	return slices.ContainsFunc(manifest.WorkloadKinds(), func(kind *manifest.WorkloadKind) bool { return kind.Rolls() && l.Omits(kind.Name) })
}

// Cluster is the joined objects.
type Cluster struct {
	Options Options
	Set     *manifest.Set
	// Workloads are the objects that are reported; Jobs and Pods that belong to one are left out.
	Workloads []*Workload
	// Foreign stands for each owner of Pods that is not modelled or not in the input.
	Foreign  []*Workload
	Budgets  []*Budget
	Services []*Service
	Gates    []*Gate
	// ConditionalGates have matchConditions, so which pods they refuse is not known.
	ConditionalGates []*Gate
	// Unread holds the Set's, and the settings and annotations that could not be understood.
	Unread []document.Unread

	variants       variants
	folders        folders
	annotated      map[*manifest.Object]config.Annotated
	byName         index[*Workload]
	backendConfigs index[*manifest.Other]
	// podsByLabel has an index for each label that an operator's budget has asked about.
	podsByLabel map[string]*index[*Pod]
	ownsPods    index[*manifest.Object]
	quotas      map[quotaKey]*Quota

	priorities        *priorities
	limitRanges       index[*manifest.LimitRange]
	quotasByNamespace index[*manifest.Quota]
	volumeOfClaim     index[*manifest.Volume]
	claims            index[*manifest.Claim]
	// These are worked out when first asked for.
	evictors     func() evictors
	localClasses func() map[string]bool
	release      func() *releaseIndex

	namespaces      map[string]*manifest.Namespace
	namespaceLabels map[string]map[string]string
}

// New joins a set of objects. It does not change the set.
func New(set *manifest.Set, options Options) *Cluster {
	objects := set.Modelled()
	c := &Cluster{Options: options, Set: set, Unread: slices.Concat(options.Config.Mistakes, set.Unread)}
	c.evictors = sync.OnceValue(c.findEvictors)
	c.localClasses = sync.OnceValue(c.findClasses)
	c.release = sync.OnceValue(c.indexRelease)
	c.folders = findFolders(set)
	parallel.Both(func() { c.variants = findVariants(objects) }, func() { c.readAnnotations(objects) })
	c.gatherWorkloads()
	c.joinSets()
	c.measureAll()
	c.joinAutoscalers()
	for _, w := range c.Workloads {
		c.count(w)
	}
	c.indexNamespaces()
	parallel.Both(c.joinServices, c.joinBudgets)
	for _, w := range c.Workloads {
		w.standInForCount()
	}
	c.joinOperators()
	c.joinScales()
	c.indexAdmission()
	c.joinQuotas()
	c.indexVolumes()
	c.joinGates()
	c.joinClaims()
	for _, w := range set.Workloads {
		if w.Hides("labels") {
			c.ownsPods.add(w.Namespace, "", &w.Object)
		}
	}
	for _, other := range set.Others {
		if other.MayOwnPods() {
			c.ownsPods.add(other.Namespace, "", &other.Object)
		}
	}
	return c
}

func (c *Cluster) readAnnotations(objects []*manifest.Object) {
	c.annotated = map[*manifest.Object]config.Annotated{}
	for i, object := range objects {
		var template *manifest.Template
		if i < len(c.Set.Workloads) { // Modelled lists them first
			template = c.Set.Workloads[i].Template
		}
		annotated, unread := config.ReadAnnotations(object, template, c.Options.RuleIDs)
		if !annotated.IsEmpty() {
			c.annotated[object] = annotated
		}
		if object.Owner == nil && c.Shows(object) && c.InFocus(object) { // an owned object only repeats its owner's mistakes
			c.Unread = append(c.Unread, unread...)
		}
	}
}

// Now is when the cluster was read: the server's time, or the newest timestamp if that is later. It is zero for manifests.
func (c *Cluster) Now() time.Time {
	now := c.Set.Newest.Truncate(time.Second)
	if live := c.Options.Live; live != nil && live.At.After(now) {
		return live.At
	}
	return now
}

// Shows reports whether an object is in the namespace that was asked for.
func (c *Cluster) Shows(o *manifest.Object) bool {
	return SameNamespace(c.Options.Namespace, o.Namespace)
}

// Reports reports whether an object is in the namespace, and is the workload, that was asked for.
func (c *Cluster) Reports(o *manifest.Object) bool {
	return c.Shows(o) && (c.Options.Only == nil || c.Options.Only(o))
}

// InFocus reports whether an object is more than the surroundings of what is applied.
func (c *Cluster) InFocus(o *manifest.Object) bool {
	return c.Options.Focus == nil || c.Options.Focus[o.Ref()]
}

// Concerns reports whether a workload is in focus, or has a budget or an autoscaler that is.
func (c *Cluster) Concerns(w *Workload) bool {
	return c.InFocus(&w.Object) || w.Autoscaler != nil && c.InFocus(&w.Autoscaler.Object) ||
		slices.ContainsFunc(w.Budgets, func(b *Budget) bool { return c.InFocus(&b.Object) })
}

// Ignores reports whether an annotation on the object silences a rule.
func (c *Cluster) Ignores(o *manifest.Object, rule string) bool {
	return slices.Contains(c.annotated[o].Ignored, rule)
}

// InNamespace lists the workloads that can meet an object of a namespace.
func (c *Cluster) InNamespace(namespace string) []*Workload { return c.byName.get(namespace, "") }

// MayHaveUnseenPods reports whether a namespace might hold pods that no template in the input describes.
func (c *Cluster) MayHaveUnseenPods(namespace string) bool {
	return len(c.Set.Unread) > 0 || len(c.ownsPods.get(namespace, "")) > 0 || c.Options.Live.OmitsWorkloads()
}

// named finds the workloads that an object refers to.
func (c *Cluster) named(from *manifest.Object, kind, name string) []*Workload {
	return joined(c, from, c.byName.get(from.Namespace, kind+"/"+name))
}

func joined[T interface{ Meta() *manifest.Object }](c *Cluster, from *manifest.Object, candidates []T) []T {
	if !c.HasVariants() && c.folders == nil {
		return candidates
	}
	return slices.DeleteFunc(slices.Clone(candidates), func(candidate T) bool { return !c.joins(from, candidate.Meta()) })
}
