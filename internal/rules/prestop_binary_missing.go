package rules

import (
	"cmp"
	"math"

	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/result"
)

var prestopBinaryMissing = Rule{
	ID: "prestop-binary-missing", Severity: result.Warning, check: checkPrestopBinaryMissing,
	Doc: Doc{
		Summary: "The preStop hook runs a program that the image lacks.",
		Symptoms: []string{
			"FailedPreStopHook",
			"exec: \"/bin/sh\": stat /bin/sh: no such file or directory",
		},
		Why: "A hook that fails does not hold the pod: SIGTERM follows at once, as if there were no hook.",
		Fires: "A preStop command starts with sh, bash or sleep, and the image is distroless, chainguard/static, " +
			"coredns/coredns or under registry.k8s.io/sig-storage/.",
		Quiet: "The tag contains \"debug\", the hook runs the application's own binary, or the image's name gives no hint.",
		Fix: "Use the sleep action, which the kubelet runs itself (Kubernetes 1.30 and later), or the application's own " +
			"delay flag.",
		Example: `lifecycle:
  preStop:
    sleep: {seconds: 10}`,
	},
}

func checkPrestopBinaryMissing(p *pass) {
	for w, c := range p.containers() {
		hook := kubelet.PreStopOf(c)
		if hook.Missing == "" {
			continue
		}
		f := p.report(&w.Object, hook.Place, "the preStop hook of %s needs %s, so it fails and SIGTERM comes at once", subject(w, c), hook.Missing).
			label(c.Image.Place, "has no shell and no sleep").help("use the application's own flag to delay its shutdown")
		if p.Cluster.Options.Version.Has(manifest.SleepAction) {
			seconds := cmp.Or(math.Ceil(hook.Sleep), drainSleep)
			f.help("replace exec with `sleep: {seconds: %.0f}`, which needs nothing in the image", seconds)
			if hook.OnlySleeps && seconds < math.MaxInt32 {
				p.fixSleep(f, w, c, int(seconds))
			}
		}
	}
}
