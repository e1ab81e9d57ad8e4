package nodepool

import (
	"cmp"
	"slices"

	"github.com/rollcast/rollcast/internal/sim/engine"
)

// Pool is a group of nodes that one provider replaces together.
type Pool struct {
	// Name is empty for nodes that no provider's label groups.
	Name     string
	Provider *Provider
	// Nodes are in name order.
	Nodes []*engine.Node
	Spot  bool
}

// FindPools groups nodes, given in name order, by their providers' labels. A provider that is given replaces those found.
func FindPools(nodes []*engine.Node, given *Provider) (pools []*Pool, leftAlone []*engine.Node) {
	// A small cluster runs its workloads on the control plane's nodes.
	hasWorkers := slices.ContainsFunc(nodes, func(node *engine.Node) bool { return !isServerless(node) && !IsControlPlane(node) })
	type poolID struct {
		provider *Provider
		name     string
	}
	byID := map[poolID]*Pool{}
	for _, node := range nodes {
		if isServerless(node) || hasWorkers && IsControlPlane(node) {
			leftAlone = append(leftAlone, node)
			continue
		}
		provider := providerOf(node)
		id := poolID{provider: provider, name: node.Labels[provider.poolLabel]}
		if byID[id] == nil {
			byID[id] = &Pool{Name: id.name, Provider: cmp.Or(given, provider), Spot: true}
			pools = append(pools, byID[id])
		}
		pool := byID[id]
		pool.Nodes = append(pool.Nodes, node)
		pool.Spot = pool.Spot && pool.Provider.isSpot(node)
	}
	slices.SortStableFunc(pools, func(a, b *Pool) int { return cmp.Compare(a.Name, b.Name) })
	return pools, leftAlone
}

// providerOf asks the providers from the last. Karpenter comes last in the list, as its nodes can carry a platform's label too.
func providerOf(node *engine.Node) *Provider {
	for _, provider := range slices.Backward(Providers) {
		if node.Labels[provider.poolLabel] != "" {
			return provider
		}
	}
	return Providers[0]
}

func (p *Provider) isSpot(node *engine.Node) bool {
	for key, value := range p.spotLabels {
		if node.Labels[key] == value {
			return true
		}
	}
	return false
}

// IsControlPlane reports whether a node is upgraded by a procedure of its own.
func IsControlPlane(node *engine.Node) bool {
	_, controlPlane := node.Labels["node-role.kubernetes.io/control-plane"]
	_, master := node.Labels["node-role.kubernetes.io/master"]
	return controlPlane || master
}

// isServerless is true of the nodes that no upgrade drains.
func isServerless(node *engine.Node) bool {
	computeType := node.Labels["eks.amazonaws.com/compute-type"]
	return computeType == "fargate" || computeType == "hybrid" || node.Labels["type"] == "virtual-kubelet"
}
