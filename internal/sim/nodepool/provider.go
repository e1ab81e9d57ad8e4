// Package nodepool replaces a pool of nodes as a platform does, with a file for each provider.
//
// What must stay true:
//   - A provider only orders the work. Launching, draining and removing a node are the same for all.
//   - Its defaults are those of its documentation, and what that leaves open is said in Assumed.
//   - It calls Complete exactly when the last old node has been replaced.
package nodepool

import (
	"time"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim/engine"
	"github.com/rollcast/rollcast/result"
)

// Providers lists the platforms, the default first.
var Providers = []*Provider{
	generic,
	eks,
	aks,
	gke,
	karpenter,
}

// Provider is how a platform replaces a pool of nodes.
type Provider struct {
	Name  string
	Title string
	// Assumed says what the documentation leaves open, and what stands in for it.
	Assumed string
	// Measured is set if its behaviour was recorded, and not only read.
	Measured bool
	// DrainTimeout is 0 for none. AtTimeout applies when there is one, by default or by a flag.
	DrainTimeout float64
	AtTimeout    string
	// Soak is the wait between a node's drain and its removal.
	Soak float64

	// poolLabel is the node label whose value names a pool. A node with one of spotLabels is a spot node.
	poolLabel  string
	spotLabels map[string]string
	// adjust, if set, changes the resolved plan for what is particular to a pool.
	adjust func(*cluster.Cluster, *Pool, Settings, *result.Plan) []Note
	// limits turns what was asked for into counts of nodes.
	limits func(asked Limits, pool []*engine.Node, version manifest.Version) (surge, unavailable int)
	// retry is how long after a number of refusals an eviction is tried again.
	retry func(refusals int) float64
	// start takes the pool's nodes through the upgrade.
	start func(*Upgrade)
}

// NoteCause is something about a pool that a reader should know.
type NoteCause int

// Each comment names the fields of the Note that are set.
const (
	SpotWithoutSurge  NoteCause = iota // Pool
	SpotWithoutWait                    // Pool
	GraceFromNodePool                  // NodePool
	BelowBudget                        // Pool, Nodes
	ScheduledBudget                    // NodePool, Budget, Start
)

// Note is what is assumed of one pool.
type Note struct {
	Cause    NoteCause
	Pool     string
	NodePool *manifest.NodePool
	Budget   *manifest.NodeBudget
	Nodes    int
	// Start is zero if the input has no time of day.
	Start time.Time
}

// Limits are --max-surge and --max-unavailable. Nil takes the provider's default.
type Limits struct {
	Surge       *manifest.Count
	Unavailable *manifest.Count
}

const (
	minute = 60
	hour   = 60 * minute
)

var (
	none       = manifest.Count{}
	one        = manifest.Count{Number: 1}
	tenPercent = manifest.Count{Number: 10, Percent: true}
)

// countOf resolves a limit or its default. Percentages round up, and no count passes the pool's size.
func countOf(asked *manifest.Count, byDefault manifest.Count, pool []*engine.Node) int {
	if asked == nil {
		asked = &byDefault
	}
	return min(asked.Up(len(pool)), len(pool))
}

// eitherLimit is for a provider that does not add the two up: the surge counts unless it is 0 or only the other is given.
func eitherLimit(asked Limits, defaultSurge manifest.Count, pool []*engine.Node) (surge, unavailable int) {
	unavailable = countOf(asked.Unavailable, none, pool)
	if unavailable > 0 {
		defaultSurge = none
	}
	surge = countOf(asked.Surge, defaultSurge, pool)
	if surge > 0 {
		return surge, 0
	}
	return 0, unavailable
}
