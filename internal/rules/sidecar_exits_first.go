package rules

import (
	"math"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

var sidecarExitsFirst = Rule{
	ID: "sidecar-exits-first", Severity: result.Warning, check: checkSidecarExitsFirst,
	Doc: Doc{
		Summary: "A proxy stops while the application still needs it.",
		Symptoms: []string{
			"dial tcp 127.0.0.1:5432: connect: connection refused, during shutdown",
		},
		Why: "All the regular containers of a pod are stopped at once. A proxy that exits promptly takes the database or " +
			"the mesh away from an application that is still finishing its requests.",
		Fires: "A known proxy (cloud-sql-proxy, gce-proxy, alloydb-auth-proxy, envoy, proxyv2, pgbouncer, oauth2-proxy) is a " +
			"regular container, and sleeps less than the main container's sleep plus shutdown time.",
		Quiet: "It is a native sidecar, has a hook of unknown length or one that prestop-binary-missing reports, or its command, args or env mention min-sigterm-delay " +
			"or min_sigterm_delay.",
		Fix: "Make it a native sidecar, which starts first and stops last (on by default from Kubernetes 1.29). On older " +
			"clusters, give it the longer sleep, or its own delay flag if its image is distroless.",
		Example: `initContainers:
  - name: db-proxy
    restartPolicy: Always`,
	},
}

func checkSidecarExitsFirst(p *pass) {
	for w, proxy := range p.containers() {
		main := w.App.Main
		own := kubelet.PreStopOf(proxy)
		if proxy == main || proxy.Role != manifest.Regular || !cluster.IsKnownProxy(proxy) ||
			own.Written && !own.OnlySleeps || own.Missing != "" || delaysSigterm(proxy) {
			continue
		}
		hook := kubelet.PreStopOf(main)
		shutdown := w.App.Times(main).Shutdown
		if shutdown.Inferred { // sigterm-ignored has the cause
			continue
		}
		needed := min(hook.Seconds()+shutdown.Max, p.pod(w).Grace())
		if own.Seconds() >= needed {
			continue
		}
		f := p.report(&w.Object, proxy.At, "proxy %q of %s gets SIGTERM at %s, while %q runs until %s",
			proxy.Name, name(&w.Object), words.Seconds(own.Seconds()), main.Name, words.Seconds(needed)).
			help("give the proxy a preStop sleep of %.0fs", math.Ceil(needed))
		switch {
		case p.Cluster.Options.Version.Has(manifest.Sidecars):
			f.help("move it to initContainers with `restartPolicy: Always`, so that it starts first and stops last")
		case p.cannotSleep(proxy):
			f.help("%s", delayWithoutSleep(proxy, int(math.Ceil(needed))))
		}
		for _, sleep := range []kubelet.PreStop{own, hook} {
			if sleep.Seconds() > 0 {
				f.label(sleep.Place, "sleeps %s", words.Seconds(sleep.Sleep))
			}
		}
		if shutdown.Written {
			f.label(shutdown.Place, "shutdown time %s", shutdown)
		}
	}
}

func delaysSigterm(c *manifest.Container) bool {
	return c.Shows(manifest.DelaysSigterm) != nil
}
