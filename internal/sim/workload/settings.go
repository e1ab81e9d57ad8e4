package workload

import "github.com/rollcast/rollcast/internal/manifest"

// Settings are all that a controller sees of a workload's spec. They can be compared, and runs are
// cached by them, so a field that is added here is in the cache's key.
type Settings struct {
	Kind             *manifest.WorkloadKind
	MinReadySeconds  int
	Replicas         int
	Strategy         string
	MaxSurge         manifest.Count
	MaxUnavailable   manifest.Count
	ProgressDeadline int
	Paused           bool

	Partition     int
	FirstOrdinal  int
	PodManagement string
	// UnavailableGate is whether a StatefulSet's controller paces updates by maxUnavailable.
	UnavailableGate bool

	// Argo is nil unless it is an Argo Rollout, and InvalidSpec unless that controller refuses it.
	Argo        *manifest.Argo
	InvalidSpec *manifest.Problem

	// KubeMinor is the cluster's minor release.
	KubeMinor int
}

// SettingsOf reads a workload, which is to run so many pods.
func SettingsOf(w *manifest.Workload, replicas int, version manifest.Version) Settings {
	return Settings{
		Kind:             w.Descriptor(),
		Replicas:         replicas,
		Strategy:         w.Strategy.Value,
		MaxSurge:         w.MaxSurge.Value,
		MaxUnavailable:   w.MaxUnavailable.Value,
		MinReadySeconds:  w.MinReady.Value,
		ProgressDeadline: w.Deadline.Value,
		Paused:           w.Paused.Value,
		Partition:        w.Partition.Value,
		FirstOrdinal:     w.FirstOrdinal.Value,
		PodManagement:    w.PodManagement.Value,
		UnavailableGate:  w.UnavailableGate,
		Argo:             w.Argo,
		InvalidSpec:      w.InvalidSpec,
		KubeMinor:        version.Minor,
	}
}

// fenceposts rounds surge up and unavailable down, as ResolveFenceposts does.
func (s *Settings) fenceposts() (maxSurge, maxUnavailable int) {
	maxSurge = s.MaxSurge.Up(s.Replicas)
	maxUnavailable = s.MaxUnavailable.Down(s.Replicas)
	if maxSurge == 0 && maxUnavailable == 0 {
		maxUnavailable = 1
	}
	return maxSurge, min(maxUnavailable, s.Replicas)
}
