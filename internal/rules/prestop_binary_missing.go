package rules

import (
	"cmp"
	"fmt"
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
			"coredns/coredns, under registry.k8s.io/sig-storage/, or a plain tag of the Cloud SQL proxy, the AlloyDB proxy or " +
			"oauth2-proxy from 7.6. Or its first word is a whole command line, such as \"sleep 10\".",
		Quiet: "The tag contains \"debug\" or names a distribution such as alpine, the hook runs the application's own binary, or the image's name gives no hint.",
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
		seconds := cmp.Or(math.Ceil(hook.Sleep), drainSleep)
		f := p.report(&w.Object, hook.Place, "the preStop hook of %s needs %s, so it fails and SIGTERM comes at once", subject(w, c), hook.Missing).
			label(c.Image.Place, "has no shell and no sleep").help("%s", delayWithoutSleep(c, int(min(seconds, math.MaxInt32))))
		if kubelet.IsUnsplit(hook.Missing) {
			f.Message = fmt.Sprintf("the preStop command of %s is one word, so it fails and SIGTERM comes at once", subject(w, c))
			f.Labels = f.Labels[:1]
			f.help("no shell splits it, so give each word as an item of the list")
			if !hook.OnlySleeps {
				continue
			}
		}
		if p.Cluster.Options.Version.Has(manifest.SleepAction) {
			f.help("replace exec with `sleep: {seconds: %.0f}`, which needs nothing in the image", seconds)
			if hook.OnlySleeps && seconds < math.MaxInt32 {
				p.fixSleep(f, w, c, int(seconds))
			}
		}
	}
}
