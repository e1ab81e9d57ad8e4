package cluster

import (
	"fmt"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/manifest"
)

// BoundVolume is a volume that only some nodes can mount, and the claim by which a pod gets it.
type BoundVolume struct {
	Volume *manifest.Volume
	Claim  document.Field[string]
}

// indexVolumes files each volume under its claim. Either of the two can name the other.
func (c *Cluster) indexVolumes() {
	byName := map[string]*manifest.Volume{}
	for _, volume := range c.Set.Volumes {
		byName[volume.Name] = volume
	}
	for _, claim := range c.Set.Claims {
		if volume := byName[claim.VolumeName]; volume != nil {
			c.volumeOfClaim.add(claim.Namespace, claim.Name, volume)
			delete(byName, volume.Name)
		}
	}
	for _, volume := range c.Set.Volumes {
		if byName[volume.Name] == volume && volume.ClaimName != "" {
			c.volumeOfClaim.add(volume.ClaimNamespace, volume.ClaimName, volume)
		}
	}
}

// BoundVolumes lists the volumes that tie one of a workload's pods to some nodes. Ordinal counts from 0.
func (c *Cluster) BoundVolumes(w *Workload, t *manifest.Template, ordinal int) []BoundVolume {
	if len(c.Set.Volumes) == 0 {
		return nil
	}
	var bound []BoundVolume
	follow := func(claim document.Field[string]) {
		if volumes := c.volumeOfClaim.get(w.Namespace, claim.Value); len(volumes) > 0 && volumes[0].IsBound() {
			bound = append(bound, BoundVolume{Volume: volumes[0], Claim: claim})
		}
	}
	for _, claim := range t.Claims {
		follow(claim)
	}
	if t.Admitted {
		return bound // a Pod lists the claims that its StatefulSet gave it
	}
	for _, claim := range w.ClaimTemplates {
		claim.Value = fmt.Sprintf("%s-%s-%d", claim.Value, w.Name, w.FirstOrdinal.Value+ordinal)
		follow(claim)
	}
	return bound
}
