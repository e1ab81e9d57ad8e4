package rules

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/result"
)

var readinessMissing = Rule{
	ID: "readiness-missing", Severity: result.Warning, check: checkReadinessMissing,
	Doc: Doc{
		Summary: "A pod gets requests before it can serve them.",
		Symptoms: []string{
			"502 Bad Gateway or connection refused during every deploy",
		},
		Why: "Without a readiness probe a pod is Ready as soon as its process starts. The Service sends it requests, and " +
			"the rollout removes an old pod for it, so a whole rollout can finish before any new pod is up. A version " +
			"that never comes up is reported as a success.",
		Fires: "A served workload's container that declares the Service's target port, or else its main container, has no " +
			"readiness probe. It is only a note if a startup probe guards the start, if the only pod is stopped before " +
			"its replacement starts, or for a metrics exporter or a cache without a volume. Also a container behind nginx, httpd or " +
			"Caddy, whose own probe is TCP or a path that a mounted ConfigMap answers with return 200.",
		Quiet: "No Service sends it requests, or it is a Job or a CronJob.",
		Fix:   "Add a readiness probe. Never remove one to speed up a rollout: raise maxSurge.",
		Example: `readinessProbe:
  httpGet: {path: /ready, port: 8080}
  periodSeconds: 5`,
	},
}

func checkReadinessMissing(p *pass) {
	for w := range p.served() {
		c, port := unprobedServer(w)
		if p.fired(p.rule, &w.Object) {
			continue
		}
		if c == nil {
			p.onlyTheFrontIsProbed(w)
			continue
		}
		effect := "it gets requests as soon as its process starts"
		if c.Startup != nil {
			effect = "it keeps its traffic if it fails after starting"
		}
		f := p.report(&w.Object, c.At, "%s has no readiness probe, so %s", subject(w, c), effect).traffic(w).
			help("add a readinessProbe; the least that helps is `tcpSocket: {port: %s}`", port)
		f.needs("an endpoint or command that passes only when the application can serve")
		if c.Liveness != nil {
			f.help("add a readinessProbe; it can use the same check as the liveness probe")
		}
		switch restart := p.Restarts[w]; {
		case c.Startup != nil:
			f.Severity = result.Note
		case hasGapAnyway(restart) || listensAtOnce(w, c):
			f.Severity = result.Note
		case restart != nil && restart.MinServing < restart.MinReady:
			f.note("in a rollout, serving pods fall to %d of %d while %d count as ready", restart.MinServing, restart.Replicas, restart.MinReady)
			p.noteLoss(f, w)
		}
	}
}

// onlyTheFrontIsProbed is for a web server that passes its probe whatever the state of the application behind it.
func (p *pass) onlyTheFrontIsProbed(w *cluster.Workload) {
	for _, front := range w.Servers() {
		probe := front.Readiness
		if !cluster.IsWebServer(front) || probe == nil || probe.Handler() != "tcpSocket" && !p.Cluster.AnswersItself(w, probe.Path.Value) {
			continue
		}
		for _, c := range w.Template.Containers {
			isAsked := c.Declares(probe.Port.Value)
			if c != front && !c.ProbedForReady() && !isAsked && len(c.Ports) > 0 && slices.Contains(w.Traffic.Chain, c.Name) {
				p.report(&w.Object, c.At, "%s has no readiness probe, and the one on %q passes without it", subject(w, c), front.Name).
					label(probe.At, "the web server answers this itself").
					help("add a readinessProbe; the least that helps is `tcpSocket: {port: %d}`", c.Ports[0].Number).
					needs("an endpoint or command that passes only when the application can serve")
				return
			}
		}
	}
}

// hasGapAnyway reports whether the only pod stops before its replacement starts, which no probe or hook changes.
func hasGapAnyway(restart *result.Rollout) bool {
	return restart != nil && restart.Replicas == 1 && restart.MinReady == 0
}

// listensAtOnce knows the caches that have nothing to load, and the exporters, whose clients only miss a scrape.
func listensAtOnce(w *cluster.Workload, c *manifest.Container) bool {
	program := path.Base(c.Repository())
	isCache := slices.Contains([]string{"redis", "valkey", "memcached"}, program) && len(w.Template.Claims) == 0 && !w.Descriptor().Ordinals
	return (isCache || strings.HasSuffix(program, "exporter")) && !w.App.Times(c).Startup.Written
}

// unprobedServer finds a container that takes requests and has no readiness probe, with its port.
func unprobedServer(w *cluster.Workload) (*manifest.Container, string) {
	var targets []intstr.IntOrString
	for _, s := range w.Services {
		for _, port := range s.RequestPorts(w.Template) {
			targets = append(targets, port.Target)
		}
	}
	declared := false
	for _, c := range w.Template.Containers {
		for _, target := range targets {
			if !c.Declares(target) {
				continue
			}
			declared = true
			if c.Readiness == nil && c.Role == manifest.Regular {
				return c, target.String()
			}
		}
	}
	if declared || w.App.Main.Readiness != nil {
		return nil, ""
	}
	if len(targets) == 0 {
		return w.App.Main, fmt.Sprint(w.Traffic.Port.Number)
	}
	return w.App.Main, targets[0].String()
}
