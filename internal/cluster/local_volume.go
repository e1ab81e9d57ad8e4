package cluster

import (
	"slices"

	"github.com/rollcast/rollcast/internal/document"
)

var (
	localProvisioners = []string{"rancher.io/local-path", "kubernetes.io/no-provisioner", "openebs.io/local", "topolvm.io", "topolvm.cybozu.com"}
	localClassNames   = []string{"local-path", "local-storage"}
)

// findClasses says of each StorageClass in the input whether it is node-local. The default one is also under "".
func (c *Cluster) findClasses() map[string]bool {
	isLocal := map[string]bool{}
	for _, class := range c.Set.Others {
		if class.Provisioner == "" {
			continue
		}
		isLocal[class.Name] = slices.Contains(localProvisioners, class.Provisioner)
		if class.IsDefaultClass {
			isLocal[""] = isLocal[class.Name]
		}
	}
	return isLocal
}

// LocalVolumeOf finds the field by which a workload gets a volume that lives on one node.
func (c *Cluster) LocalVolumeOf(w *Workload) (at document.Place, found bool) {
	if bound := c.BoundVolumes(w, w.Template, 0); len(bound) > 0 {
		i := slices.IndexFunc(bound, func(b BoundVolume) bool { return b.Volume.IsOnOneNode() })
		return bound[max(i, 0)].Claim.Place, i >= 0
	}
	classes := slices.Clone(w.ClaimClasses)
	for _, mounted := range w.Template.Claims {
		for _, claim := range joined(c, &w.Object, c.claims.get(w.Namespace, mounted.Value)) {
			// A claim that names its volume may have any class, and one that many nodes can mount is not local.
			if claim.VolumeName == "" && !slices.Contains(claim.AccessModes.Value, "ReadWriteMany") || claim.UID != "" {
				classes = append(classes, claim.Class)
			}
		}
	}
	for _, class := range classes {
		isLocal, isKnown := c.localClasses()[class.Value]
		hasNone := class.Written && class.Value == ""
		if isLocal && !hasNone || !isKnown && slices.Contains(localClassNames, class.Value) {
			return class.Place, true
		}
	}
	return at, false
}
