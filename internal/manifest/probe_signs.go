package manifest

import (
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/document"
)

// The signs that a probe and the rest of its container show together.
var (
	// ReadyOnceLeader is the file that operator-sdk before 0.4 wrote only once it held its lock.
	ReadyOnceLeader = Sign{Variable: signPrefix + "ready-once-leader", find: (*Container).readyOnceLeader}
	// ListensOnceLeader is leader election, with a readiness probe of a port that may open only with the lease.
	ListensOnceLeader = Sign{Variable: signPrefix + "listens-once-leader", find: (*Container).listensOnceLeader}
	// ProbedWithoutTLS is a plain HTTP probe of a port that serves TLS.
	ProbedWithoutTLS = Sign{Variable: signPrefix + "probed-without-tls", find: (*Container).probedWithoutTLS}

	electsLeader = signOf("", `^--(enable-)?leader-elect(ion)?(=true)?$`, "leader")
	servesTLS    = signOf("", `(?i)^(--|\w+_)?(server|https?|web)[-_.](tls|ssl)([-_.]enabled?)?=true$`, "tls", "ssl")
)

func (c *Container) readyOnceLeader() *document.Field[string] {
	if c.Readiness == nil || !slices.Contains(c.Readiness.Command.Value, "/tmp/operator-sdk-ready") {
		return nil
	}
	return &document.Field[string]{Place: c.Readiness.Command.Place}
}

func (c *Container) listensOnceLeader() *document.Field[string] {
	if c.Readiness == nil || c.Readiness.Handler() != "tcpSocket" && c.Readiness.Handler() != "grpc" {
		return nil
	}
	return c.Shows(electsLeader)
}

func (c *Container) probedWithoutTLS() *document.Field[string] {
	for _, probe := range c.Probes() {
		if probe.Handler() != "httpGet" || probe.HasScheme {
			continue
		}
		if port := probe.Port; port.Value.StrVal == "https" || port.Value.IntVal == 443 {
			return &document.Field[string]{Place: port.Place}
		}
		// With a second port, or a setting that names one for health checks, the probe may have a plain one.
		hasOwnPort := func(setting document.Field[string]) bool {
			text := strings.ToLower(setting.Value)
			return strings.Contains(text, "health") || strings.Contains(text, "management")
		}
		if len(c.Ports) != 1 || !c.Declares(probe.Port.Value) {
			continue
		}
		if setting := c.Shows(servesTLS); setting != nil && !slices.ContainsFunc(c.settings, hasOwnPort) {
			return setting
		}
	}
	return nil
}
