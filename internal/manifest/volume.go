package manifest

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/document"
)

// Claim is a PersistentVolumeClaim.
type Claim struct {
	Object
	AccessModes document.Field[[]string]
	Class       document.Field[string]
	// VolumeName is empty until it is bound.
	VolumeName string
}

// Volume is a PersistentVolume.
type Volume struct {
	Object
	// NodeAffinity is met when any one of its terms is.
	NodeAffinity document.Field[[]NodeTerm]
	// Zones come from the labels that volumes had before nodeAffinity, and are nil without those.
	Zones []string
	// ClaimNamespace and ClaimName are its claimRef.
	ClaimNamespace string
	ClaimName      string
}

const oldZoneLabel = "failure-domain.beta.kubernetes.io/zone"

// IsBound reports whether only some nodes can mount the volume.
func (v *Volume) IsBound() bool { return len(v.NodeAffinity.Value) > 0 || v.Zones != nil }

// Reaches reports whether a node can mount the volume.
func (v *Volume) Reaches(node *Node) bool {
	if v.Zones != nil {
		zone := cmp.Or(node.Labels[ZoneLabel], node.Labels[oldZoneLabel])
		if zone != "" && !slices.Contains(v.Zones, zone) {
			return false
		}
	}
	return len(v.NodeAffinity.Value) == 0 || anyTermMatches(v.NodeAffinity.Value, node.Name, node.Labels)
}

// IsOnOneNode reports whether its affinity names a single host.
func (v *Volume) IsOnOneNode() bool {
	return (&Placement{Constraints: &Constraints{NodeAffinity: v.NodeAffinity}}).PinnedToOneNode()
}

func (d decoder) claim(c document.Cursor) *Claim {
	modes := c.Get("spec", "accessModes")
	d.object.Frozen = d.freeze(c.Get("spec"), "storageClassName", "accessModes", "volumeMode")
	return &Claim{
		Object:      *d.object,
		AccessModes: document.Field[[]string]{Value: modes.Texts(), Place: modes.Place()},
		Class:       c.Get("spec", "storageClassName").TextOr(""),
		VolumeName:  c.Get("spec", "volumeName").Text(),
	}
}

func (d decoder) volume(c document.Cursor) Typed {
	spec := c.Get("spec")
	v := &Volume{
		Object:         d.clusterScoped(),
		NodeAffinity:   d.nodeTerms(spec.Get("nodeAffinity", "required", "nodeSelectorTerms")),
		ClaimNamespace: spec.Get("claimRef", "namespace").Text(),
		ClaimName:      spec.Get("claimRef", "name").Text(),
	}
	if zones := cmp.Or(v.Labels[ZoneLabel], v.Labels[oldZoneLabel]); zones != "" {
		v.Zones = strings.Split(zones, "__") // as a regional disk lists them
	}
	return v
}

// OnlyHost is the hostname label that a node must have to mount it, if there is one.
func (v *Volume) OnlyHost() (hostname string, found bool) {
	if len(v.NodeAffinity.Value) != 1 {
		return "", false
	}
	return v.NodeAffinity.Value[0].Labels.onlyHost()
}
