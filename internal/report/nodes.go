package report

import (
	"cmp"
	"slices"

	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// NodesWorstFirst has the nodes that would block first, and then the slowest.
func NodesWorstFirst(nodes []result.Node) []result.Node {
	nodes = slices.Clone(nodes)
	slices.SortStableFunc(nodes, func(a, b result.Node) int {
		if a.Seconds == nil || b.Seconds == nil {
			return cmp.Compare(a.Outcome, b.Outcome) // "blocked" sorts before "complete"
		}
		return cmp.Compare(*b.Seconds, *a.Seconds)
	})
	return nodes
}

// NodeTable has a row for each node that was drained on its own, with the causes that block it.
func NodeTable(nodes []result.Node, blockers []result.Blocker) Table {
	causes := map[string][]string{}
	isCertain := map[string]bool{}
	for _, b := range blockers {
		if !slices.Contains(causes[b.Node], b.Cause) {
			causes[b.Node] = append(causes[b.Node], b.Cause)
		}
		isCertain[b.Node] = isCertain[b.Node] || !waits(b)
	}
	t := Table{Header: []string{"NODE", "EVICTED", "TAKES", ""}, LeftFrom: 3}
	for _, n := range nodes {
		takes := Red.Is("blocked")
		why := words.List(causes[n.Name], len(causes[n.Name]))
		switch {
		case n.Seconds != nil:
			takes = Plain.Is(words.Seconds(*n.Seconds))
		case why != "" && !isCertain[n.Name]:
			takes = Yellow.Is("cannot tell")
			why = "waits for the operator"
		}
		t.Add(Plain.Is(n.Name), Plain.Of("%d", n.Evictions), takes, Plain.Is(why))
	}
	return t
}

// PoolTable has a row for each pool, in the order that they are replaced.
func PoolTable(u *result.Upgrade) Table {
	t := Table{Header: []string{"POOL", "PROVIDER", "NODES", "SURGE", "UNAVAILABLE", "TAKES"}}
	blocked := Red.Is("blocked")
	if len(awaited(u.Maintenance)) > 0 {
		blocked = Yellow.Is("cannot tell")
	}
	for _, pool := range u.Pools {
		name := cmp.Or(pool.Name, "(no pool label)")
		if pool.Spot {
			name += " (spot)"
		}
		takes := blocked
		if pool.Seconds != nil {
			takes = BoundCell(Plain, *pool.Seconds, u.LowerBound)
		}
		t.Add(Plain.Is(name), Plain.Is(pool.Provider), Plain.Of("%d", pool.Nodes), Plain.Of("%d", pool.MaxSurge), Plain.Of("%d", pool.MaxUnavailable), takes)
	}
	return t
}
