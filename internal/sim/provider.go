package sim

import (
	"fmt"
	"slices"

	"github.com/rollcast/rollcast/internal/sim/nodepool"
	"github.com/rollcast/rollcast/internal/words"
)

// Provider is how a platform replaces a pool of nodes.
type Provider = nodepool.Provider

// DefaultNodeStartup is the seconds that a new node is taken to need.
const DefaultNodeStartup = nodepool.DefaultNodeStartup

// ProviderNames lists the providers' names.
func ProviderNames() []string {
	var names []string
	for _, provider := range nodepool.Providers {
		names = append(names, provider.Name)
	}
	return names
}

// FindProvider looks a provider up. The empty name gives nil, which leaves each pool to its own.
func FindProvider(name string) (*Provider, error) {
	i := slices.Index(ProviderNames(), name)
	switch {
	case name == "":
		return nil, nil
	case i < 0:
		return nil, fmt.Errorf("there is no provider %q; %s", name, words.Suggest(name, ProviderNames()))
	}
	return nodepool.Providers[i], nil
}

// DrainLimitsPassed names the providers whose default drain timeout is shorter than a time.
func DrainLimitsPassed(seconds float64) []string {
	var passed []string
	for _, provider := range nodepool.Providers {
		if provider.DrainTimeout > 0 && seconds > provider.DrainTimeout {
			passed = append(passed, fmt.Sprintf("%s (%s)", provider.Title, words.Seconds(provider.DrainTimeout)))
		}
	}
	return passed
}
