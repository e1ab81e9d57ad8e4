package cluster

import (
	"strings"

	"github.com/rollcast/rollcast/internal/config"
	"github.com/rollcast/rollcast/internal/manifest"
)

// Scale is what the disruption controller learns from a workload's scale subresource.
type Scale struct {
	Replicas int
	// Missing is set if it has none, so that a budget that needs the count fails.
	Missing bool
	// Unknown is set for a custom kind whose definition is not in the input. A budget's own status then tells.
	Unknown bool
}

// joinScales gives each workload its Scale.
func (c *Cluster) joinScales() {
	definitions := map[string]*manifest.Definition{}
	for _, definition := range c.Set.Definitions {
		definitions[definition.DefinesGroup+"/"+definition.DefinesKind] = definition
	}
	var resources index[*manifest.Other]
	for _, other := range c.Set.Others {
		if other.Counts != nil {
			resources.add(other.Namespace, other.Kind+"/"+other.Name, other)
		}
	}
	for _, w := range c.Workloads {
		w.Scale.Missing = w.Descriptor().HasNoScale()
		if w.Scales() {
			w.Scale.Replicas = w.Running
		}
		if w.Argo != nil && !w.NeedsPlacing() {
			w.Scale.Replicas = w.sizeOfSets()
		}
	}
	for _, w := range c.Foreign {
		w.Scale = Scale{Replicas: w.Running}
		definition := definitions[w.Group()+"/"+w.Kind]
		switch {
		case !strings.Contains(w.Group(), "."):
			w.Scale.Missing = w.Descriptor().HasNoScale()
		case definition == nil:
			w.Scale.Missing = w.Descriptor().HasNoScale()
			w.Scale.Unknown = true
		case definition.ReplicasPath == "":
			w.Scale.Missing = true
		default:
			for _, resource := range resources.get(w.Namespace, w.Kind+"/"+w.Name) {
				if count, written := resource.Counts[definition.ReplicasPath]; written {
					w.Scale.Replicas = count
				}
			}
		}
	}
}

// CannotCount reports whether a budget that needs a replica count fails on a workload's pods.
func (b *Budget) CannotCount(w *Workload) bool {
	return w.Scale.Missing || w.Scale.Unknown && b.SyncFailed
}

// Successor is what a pod's owner would make in its place, going by the pod alone.
func (p *Pod) Successor() App { return p.App.WithTemplate(unplaced(p.Template)) }

// unplaced is a Pod's template without what the cluster has given it.
func unplaced(t *manifest.Template) *manifest.Template {
	fresh := *t
	fresh.NodeName.Value = ""
	fresh.NodeName.Written = false
	fresh.Admitted = false
	return &fresh
}

// AppOfRevision finds the template of one of a workload's revisions: in its ReplicaSet or its
// ControllerRevision, or else in a Pod. It reports false if the input has none of those.
func (c *Cluster) AppOfRevision(w *Workload, revision string) (App, bool) {
	withOwnTimes := func(o *manifest.Object, t *manifest.Template) App {
		annotated, _ := config.ReadAnnotations(o, t, c.Options.RuleIDs)
		return c.appWith(w, t, annotated)
	}
	for _, set := range w.Sets {
		if w.RevisionOf(set) == revision {
			return withOwnTimes(&manifest.Object{Kind: set.Kind}, set.Template), true
		}
	}
	for _, stored := range c.Set.Revisions {
		if stored.Name == revision && stored.Namespace == w.Namespace && stored.Template != nil {
			return withOwnTimes(&manifest.Object{Kind: w.Kind}, stored.Template), true
		}
	}
	for _, pod := range w.Pods {
		if w.RevisionOf(pod.Workload) == revision {
			app := pod.Successor()
			if w.Descriptor().Ordinals {
				app.Template = app.WithClaims(w.Template.Claims) // the rest are of this one ordinal
			}
			return app, true
		}
	}
	return App{}, false
}

// sizeOfSets is what a budget expects of an Argo Rollout, since the disruption controller looks no further than a
// ReplicaSet that is not a Deployment's.
func (w *Workload) sizeOfSets() (size int) {
	if len(w.Sets) == 0 {
		return len(w.ActivePods())
	}
	for _, rs := range w.Sets {
		size += rs.Replicas.Value
	}
	return size
}
