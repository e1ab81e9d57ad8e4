package rules

import (
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/result"
)

var volumeBlocksRollout = Rule{
	ID: "volume-blocks-rollout", Severity: result.Warning, check: checkVolumeBlocksRollout,
	Doc: Doc{
		Summary: "The new pod waits for a volume that the old pod will not give up.",
		Symptoms: []string{
			"Multi-Attach error for volume ... Volume is already used by pod(s)",
			"the new pod is stuck in ContainerCreating",
		},
		Why: "A ReadWriteOnce volume attaches to one node. A rolling update keeps the old pod until the new one is ready, " +
			"and the new one cannot start on another node. It works only when both happen to land on the same node.",
		Fires: "A RollingUpdate Deployment that must keep a pod available mounts a claim in the input whose only access " +
			"modes are ReadWriteOnce or ReadWriteOncePod.",
		Quiet: "The strategy is Recreate, every replica may be unavailable, a ReadWriteOnce pod is pinned to one node, or " +
			"the claim is not in the input.",
		Fix: "Stop the old pod first, or use a StatefulSet or shared storage. Recreate also waits for the old pod to exit, " +
			"but server-side apply refuses a change to it until the live object's rollingUpdate has been removed.",
		Example: `strategy:
  rollingUpdate: {maxSurge: 0, maxUnavailable: 1}`,
	},
}

func checkVolumeBlocksRollout(p *pass) {
	for w, restart := range p.rollouts() {
		if !isRollingDeployment(w) || restart.MaxUnavailable >= w.Count.Value {
			continue
		}
		for _, mount := range w.SingleNodeClaims {
			effect := "unless the new pod lands on the same node"
			if mount.OnePod {
				effect = "as only one pod can use it"
			} else if staysOnOneNode(w.Template) {
				continue
			}
			f := p.report(&w.Object, mount.Volume, "a rollout of %s hangs on claim %q, %s", name(&w.Object), mount.Name, effect).
				label(mount.AccessModes.Place, "%s", strings.Join(mount.AccessModes.Value, ", ")).limits(w, restart).
				help("use a StatefulSet, which gives each pod a volume, or ReadWriteMany storage")
			f.needs("a volume for each pod, or shared storage")
			if w.Count.Value == 1 {
				// Recreate would do too, but server-side apply refuses it for a Deployment that has rolled by default.
				f.help("set maxSurge: 0 and maxUnavailable: 1 and accept a gap, or use a StatefulSet or ReadWriteMany storage").
					needs("").fixInPlace(w)
			}
			break
		}
	}
}

func staysOnOneNode(t *manifest.Template) bool {
	return t.PinnedToOneNode() || slices.ContainsFunc(t.Affinity, func(term manifest.PodTerm) bool {
		return term.TopologyKey.Value == manifest.HostnameLabel && term.Selector.Matches(t.Labels.Value)
	})
}
