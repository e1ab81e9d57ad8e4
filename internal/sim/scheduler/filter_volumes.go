package scheduler

import (
	"slices"

	"github.com/rollcast/rollcast/internal/sim/engine"
)

var volumeOutOfReach = &Cause{Phrase: "out of reach of the volume of claim %s"}

// volumeBinding models the VolumeBinding and VolumeZone plugins, for claims that are bound.
func volumeBinding(pod *engine.Pod, node *engine.Node) Refusal {
	volumes := pod.Volumes()
	for i := range volumes {
		bound := &volumes[i]
		if !node.Assumed && !bound.Volume.Reaches(node.Node) {
			return Refusal{Cause: volumeOutOfReach, Detail: bound.Claim.Value, Field: &bound.Claim.Place}
		}
	}
	return fits
}

// ReachesVolumes reports whether a node can mount all of a pod's volumes.
func ReachesVolumes(pod *engine.Pod, node *engine.Node) bool { return volumeBinding(pod, node) == fits }

// VolumeBound reports whether some node has room for the pod, and is ruled out by its volume.
func (d Diagnosis) VolumeBound() bool {
	return slices.ContainsFunc(d.Refusals, func(counted Counted) bool { return counted.Refusal.Cause == volumeOutOfReach })
}
