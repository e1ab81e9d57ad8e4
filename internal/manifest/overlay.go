package manifest

import (
	"slices"

	"github.com/rollcast/rollcast/result"
)

// Objects lists those of every kind, but for Events.
func (s *Set) Objects() []*Object {
	return slices.Concat(s.Modelled(), s.SurroundingObjects(), metas(s.Others))
}

// Names lists the objects of a set, of every kind.
func (s *Set) Names() map[result.Object]bool {
	names := map[result.Object]bool{}
	for _, o := range s.Objects() {
		names[o.Ref()] = true
	}
	return names
}

// With is a cluster's objects after some manifests have been applied to it. Neither set is changed.
func (s *Set) With(applied *Set) *Set {
	return &Set{
		Workloads: overlay(s.Workloads, applied.Workloads, applyWorkload),
		Budgets:   overlay(s.Budgets, applied.Budgets, nil), Autoscalers: overlay(s.Autoscalers, applied.Autoscalers, nil),
		Services: overlay(s.Services, applied.Services, nil), Routes: overlay(s.Routes, applied.Routes, nil),
		Nodes: overlay(s.Nodes, applied.Nodes, nil), Quotas: overlay(s.Quotas, applied.Quotas, applyQuota),
		Claims: overlay(s.Claims, applied.Claims, applyClaim), Others: overlay(s.Others, applied.Others, nil),
		Stored:       s,
		Surroundings: s.with(&applied.Surroundings),
		Events:       s.Events, Listed: s.Listed, Newest: s.Newest, Targets: applied.Targets, Pasted: applied.Pasted,
		Unread: slices.Concat(applied.Unread, s.Unread), Files: applied.Files + s.Files, Foreign: applied.Foreign + s.Foreign,
	}
}

// overlay lets each applied object take the place of its namesake. Merge, if given, gets nil for one that is new.
func overlay[T Typed](stored, applied []T, merge func(stored, applied T) T) []T {
	byName := map[result.Object]T{}
	for _, o := range stored {
		byName[o.Meta().Ref()] = o
	}
	all := make([]T, 0, len(stored)+len(applied))
	replaced := map[result.Object]bool{}
	for _, o := range applied {
		replaced[o.Meta().Ref()] = true
		if merge != nil {
			o = merge(byName[o.Meta().Ref()], o)
		}
		all = append(all, o)
	}
	for _, o := range stored {
		if !replaced[o.Meta().Ref()] {
			all = append(all, o)
		}
	}
	return all
}

// applyWorkload keeps what `kubectl apply` leaves alone when a manifest does not mention it.
func applyWorkload(stored, applied *Workload) *Workload {
	merged := applied.Clone()
	merged.Applied = true
	merged.Replaces = stored
	if stored == nil {
		return merged
	}
	if !merged.Replicas.Written {
		merged.Replicas.Value = stored.Replicas.Value
	}
	if !merged.Paused.Written && stored.Paused.Value {
		merged.Paused = stored.Paused
	}
	merged.Scheduled = stored.Scheduled
	merged.Rollout = stored.Rollout
	return merged
}

func applyQuota(stored, applied *Quota) *Quota {
	if stored == nil {
		return applied
	}
	merged := *applied
	merged.Limits = slices.Clone(applied.Limits)
	for i, limit := range merged.Limits {
		if at := slices.IndexFunc(stored.Limits, func(known QuotaLimit) bool { return known.Resource == limit.Resource }); at >= 0 {
			merged.Limits[i].Used = stored.Limits[at].Used
		}
	}
	return &merged
}

// applyClaim keeps the volume that a claim is bound to.
func applyClaim(stored, applied *Claim) *Claim {
	if stored == nil || applied.VolumeName != "" {
		return applied
	}
	merged := *applied
	merged.VolumeName = stored.VolumeName
	return &merged
}
