package release

import "github.com/rollcast/rollcast/internal/whatif"

// KubectlServerSide is Kubectl with --server-side, and without --force-conflicts.
var KubectlServerSide = &Tool{
	Name:     "kubectl-server-side",
	Measured: true,
	manner:   func(Settings) whatif.Manner { return kubectlManner(always) },
	timeout:  noTimeout,
	start:    startKubectl,
}
