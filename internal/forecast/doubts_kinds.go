package forecast

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// neededKind is a kind that can decide a drain.
type neededKind struct {
	name string
	// effect says what the run could get wrong without the kind, and is empty if nothing.
	effect func(*reach) string
	// isRare is set if many clusters have none, and nothing else shows whether this one does. That a dump
	// has none is then an assumption, and only a refusal to list it is a doubt.
	isRare bool
	// isImplied is set if effect finds a reference to an object that is not there, which holds though others of the kind are.
	isImplied bool
}

var neededKinds = []neededKind{
	{name: manifest.PodKind, effect: func(*reach) string { return "nothing shows what runs on the nodes, or whether it is ready" }},
	{name: manifest.NodeKind, effect: ifEvicting("nothing shows whether the replacements fit anywhere")},
	{name: "PodDisruptionBudget", effect: ifEvicting("every eviction is taken to be allowed")},
	{name: "PersistentVolumeClaim", effect: (*reach).withoutClaims, isImplied: true},
	{name: "PersistentVolume", effect: (*reach).withoutVolumes, isImplied: true},
	{name: manifest.Deployment, effect: withoutOwners(manifest.Deployment), isImplied: true},
	{name: "StatefulSet", effect: withoutOwners("StatefulSet"), isImplied: true},
	{name: "Job", effect: withoutOwners("Job"), isImplied: true},
	{name: "DaemonSet", effect: (*reach).withoutDaemonSets, isImplied: true},
	{name: "PriorityClass", effect: (*reach).withoutPriorities, isImplied: true},
	{name: "CustomResourceDefinition", effect: (*reach).withoutDefinitions, isImplied: true},
	{name: "NodePool", effect: (*reach).withoutNodePools, isImplied: true},
	{name: "NodeClaim", effect: (*reach).withoutNodeClaims},
	{name: "Service", effect: (*reach).withoutBackends, isImplied: true},
	{name: "Namespace", effect: (*reach).withoutNamespaces, isImplied: true},
	{name: "ResourceQuota", effect: ifEvicting("no quota is taken to refuse a replacement"), isRare: true},
	{name: "LimitRange", effect: ifEvicting("no replacement is taken to get other requests, or to be refused for its own"), isRare: true},
	{name: "ValidatingWebhookConfiguration", effect: ifEvicting("no such webhook is taken to refuse an eviction or a replacement"), isRare: true},
	{name: "MutatingWebhookConfiguration", effect: ifEvicting("no such webhook is taken to refuse an eviction or a replacement"), isRare: true},
}

// missingKinds are those that a dump lacks or a role may not list, where that could change this outcome.
// Plain manifests are taken as the whole of what is asked about.
func (r *reach) missingKinds() []result.Doubt {
	if !r.isOfRealCluster() {
		return nil
	}
	present := r.presentKinds()
	var doubts []result.Doubt
	for _, kind := range neededKinds {
		omitted, isWithheld := r.withheld(kind.name)
		isLacking := !present[kind.name] && !kind.isRare
		if !isWithheld && !isLacking && !kind.isImplied {
			continue
		}
		effect := kind.effect(r)
		if effect == "" {
			continue
		}
		doubt := result.Doubt{Cause: kindMissing, Object: result.Object{Kind: kind.name}}
		switch {
		case isWithheld:
			doubt.Reason = fmt.Sprintf("You may not list %s%s, so %s.", plural(kind.name), where(omitted), effect)
			doubt.Remedy = fmt.Sprintf("Use a role that may list %s in the whole cluster.", resource(kind.name))
		case present[kind.name]:
			doubt.Reason = fmt.Sprintf("The input lacks some %s, so %s.", plural(kind.name), effect)
			doubt.Remedy = addToDump(kind.name)
		default:
			doubt.Reason = fmt.Sprintf("The input has no %s, so %s.", plural(kind.name), effect)
			doubt.Remedy = addToDump(kind.name)
		}
		doubts = append(doubts, doubt)
	}
	return doubts
}

func addToDump(kind string) string {
	return fmt.Sprintf("Add the output of `kubectl get %s -A -o yaml`. `rollcast snapshot` and --live read every kind, and know when there are none.", resource(kind))
}

func resource(kind string) string { return strings.ToLower(plural(kind)) }

func where(o result.Omission) string {
	switch {
	case o.Outside != nil:
		return " outside " + words.List(o.Outside, len(o.Outside))
	case o.Namespace != "":
		return " in namespace " + o.Namespace
	}
	return ""
}

// isOfRealCluster reports whether the input is a dump or a live cluster. Nodes alone can be nothing else.
func (r *reach) isOfRealCluster() bool {
	set := r.cluster.Set
	isStored := func(w *manifest.Workload) bool { return w.UID != "" || w.Status.Phase != "" }
	return r.cluster.Options.Live != nil || len(set.Workloads) == 0 || slices.ContainsFunc(set.Workloads, isStored) ||
		slices.ContainsFunc(set.Nodes, func(node *manifest.Node) bool { return node.UID != "" })
}

// presentKinds are those that the input has, or shows that the cluster has none of.
func (r *reach) presentKinds() map[string]bool {
	set := r.cluster.Set
	present := map[string]bool{manifest.NodeKind: r.cluster.Options.NodeCount > 0}
	for _, kind := range set.Listed {
		present[kind] = kind != manifest.PodKind // an empty list of Pods is of the wrong namespace
	}
	for _, o := range slices.Concat(set.Modelled(), set.SurroundingObjects()) {
		present[o.Kind] = true
	}
	if r.cluster.Options.Live != nil {
		for _, kind := range neededKinds {
			_, isWithheld := r.withheld(kind.name)
			present[kind.name] = present[kind.name] || !isWithheld
		}
	}
	return present
}

func (r *reach) withheld(kind string) (result.Omission, bool) {
	if live := r.cluster.Options.Live; live != nil {
		for _, o := range live.Omitted {
			if o.Kind == kind && o.Cause == result.Forbidden {
				return o, true
			}
		}
	}
	return result.Omission{}, false
}

// lackingKinds names what a dump has none of, where that is no doubt. It leaves out the kinds that other objects would give away.
func (r *reach) lackingKinds() []string {
	if !r.isOfRealCluster() || r.cluster.Options.Live != nil {
		return nil
	}
	present := r.presentKinds()
	for _, doubt := range r.played.Doubts {
		present[doubt.Object.Kind] = present[doubt.Object.Kind] || doubt.Cause == kindMissing
	}
	var lacking []string
	for _, kind := range neededKinds {
		isOwner := func(w *cluster.Workload) bool { return w.Kind == kind.name && kind.isImplied }
		if !present[kind.name] && (kind.isRare || slices.ContainsFunc(r.cluster.Foreign, isOwner)) {
			lacking = append(lacking, plural(kind.name))
		}
	}
	if len(lacking) == 0 {
		return nil
	}
	return []string{"The dump lacks " + words.List(lacking, len(lacking)) + ", so none is taken to hold a drain. `rollcast snapshot` has every kind."}
}
