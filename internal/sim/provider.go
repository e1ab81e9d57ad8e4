package sim

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/words"
)

// What a provider does when a drain reaches its timeout.
const (
	Fail  = "fail"
	Force = "force"
	Wait  = "wait"
)

// DefaultNodeStartup is within the 2 to 5 minutes that providers give for a new node.
const DefaultNodeStartup = 180

// Provider is how a platform replaces a pool of nodes, as its documentation says. None of it is measured.
type Provider struct {
	Name, Title string
	// Surge and Unavailable are the defaults. Percentages round up, and no count passes the pool's size or Most.
	Surge, Unavailable manifest.Count
	Most               int
	// OneLimit is set where surge and unavailable are not added up: the surge counts unless it is 0 or only the other is given.
	OneLimit bool
	// SurgeFrom is the Kubernetes minor release from which Surge is the default; before it, the default is 1.
	SurgeFrom int
	// SurgePerZone replaces Surge as the default: so many nodes for each zone, and at least Unavailable.
	SurgePerZone int
	// DrainTimeout is 0 for none. AtTimeout applies when there is one, by default or by a flag.
	DrainTimeout float64
	AtTimeout    string
	// Soak is the wait between a node's drain and its removal.
	Soak float64
	// order takes the pool's nodes through the upgrade.
	order func(*upgrade)
	// retry is how long after a number of refusals an eviction is tried again.
	retry func(refusals int) float64
	// Assumed says what the documentation leaves open, and what stands in for it.
	Assumed string
}

func one() manifest.Count { return manifest.Count{Number: 1} }

func tenPercent() manifest.Count { return manifest.Count{Number: 10, Percent: true} }

// providers lists the platforms, the default first.
var providers = sync.OnceValue(listProviders)

func listProviders() []Provider {
	const minute, hour = 60, 3600
	return []Provider{
		{
			Name: "generic", Title: "A generic upgrade", order: (*upgrade).inBatches, retry: kubectlRetry,
			Surge: one(), AtTimeout: Fail,
		},
		{
			Name: "eks", Title: "EKS", order: (*upgrade).cordoningAll, retry: kubectlRetry,
			SurgePerZone: 2, Unavailable: one(), Most: 100, DrainTimeout: 15 * minute, AtTimeout: Fail, Soak: minute,
			Assumed: "nodes go in name order, evictions are retried every 5s, and a drain does not wait for the last node's successor",
		},
		{
			Name: "aks", Title: "AKS", order: (*upgrade).reimaging, retry: kubectlRetry,
			Surge: tenPercent(), OneLimit: true, SurgeFrom: 32, DrainTimeout: 30 * minute, AtTimeout: Fail,
			Assumed: "nodes go in name order, evictions are retried every 5s, and a reimage takes as long as a new node",
		},
		{
			Name: "gke", Title: "GKE", order: (*upgrade).zoneByZone, retry: kubectlRetry,
			Surge: one(), Most: 100, DrainTimeout: hour, AtTimeout: Force,
			Assumed: "zones and nodes go in name order, and evictions are retried every 5s",
		},
		{
			Name: "karpenter", Title: "Karpenter", order: (*upgrade).asDrift, retry: doublingRetry,
			Surge: tenPercent(), OneLimit: true, AtTimeout: Force,
			Assumed: "nodes go in name order, and each replacement is a copy of the node that it replaces",
		},
	}
}

// ProviderNames lists the providers' names.
func ProviderNames() []string {
	var names []string
	for _, p := range providers() {
		names = append(names, p.Name)
	}
	return names
}

// FindProvider looks a provider up. The empty name is the default.
func FindProvider(name string) (Provider, error) {
	i := slices.Index(ProviderNames(), cmp.Or(name, "generic"))
	if i < 0 {
		return Provider{}, fmt.Errorf("there is no provider %q; %s", name, words.Suggest(name, ProviderNames()))
	}
	return providers()[i], nil
}

// DrainRetry is how many seconds kubectl waits after a refused eviction.
const DrainRetry = 5

func kubectlRetry(int) float64 { return DrainRetry }

// doublingRetry backs off from 100 ms to 10 s.
func doublingRetry(refusals int) float64 { return min(0.1*float64(int(1)<<min(refusals-1, 7)), 10) }

// DrainLimitsPassed names the providers whose default drain timeout is shorter than a time.
func DrainLimitsPassed(seconds float64) []string {
	var passed []string
	for _, p := range providers() {
		if p.DrainTimeout > 0 && seconds > p.DrainTimeout {
			passed = append(passed, fmt.Sprintf("%s (%s)", p.Title, words.Seconds(p.DrainTimeout)))
		}
	}
	return passed
}
