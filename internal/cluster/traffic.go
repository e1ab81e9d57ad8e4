package cluster

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/rollcast/rollcast/internal/lazy"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/result"
)

// Mesh is an injected proxy in front of a pod's containers.
type Mesh struct {
	// Name is empty if there is none.
	Name string
	// IsPlain is set if it is known not to be a native sidecar. It then takes no request ClosesAfter the pod's deletion.
	IsPlain     bool
	ClosesAfter float64
}

// Lags are the path's, for this workload.
func (t *Traffic) Lags() Lags {
	lags := t.Path.Lags
	lags.Leave.Max += float64(t.Draining)
	if t.IsGated {
		lags.Join = result.Window{}
	}
	return lags
}

// findPath takes, of all the ways to a workload, the one that is slowest to let a pod go.
func (c *Cluster) findPath(w *Workload) {
	t := &w.Traffic
	if !t.Served {
		return
	}
	t.Path = throughService
	t.Mesh = c.meshOf(w)
	t.Chain = w.chain()
	take := func(path *Path) {
		if path != nil && path.Leave.Max >= t.Path.Leave.Max {
			t.Path = path
		}
	}
	take(map[string]*Path{"Istio": throughIstio, "Linkerd": throughLinkerd}[t.Mesh.Name])
	for _, s := range w.Services {
		if len(s.RequestPorts(w.Template)) == 0 {
			continue
		}
		if s.Type == "LoadBalancer" {
			take(throughNodes)
		}
		for _, route := range s.Routes {
			take(pathOfRoute(route))
		}
	}
	take(pathOfDirect(t.Direct))
	t.IsGated = t.ThroughAWS() && c.hasReadinessGates(w)
	if t.Service == nil {
		return
	}
	for _, other := range t.Service.Selected {
		if other != w && other.Rolls() {
			t.Others += other.Running
		}
	}
}

// ThroughAWS reports whether a load balancer of AWS sends straight to the pods.
func (t *Traffic) ThroughAWS() bool { return t.Direct.Written && !t.ThroughNEG() }

func pathOfRoute(route *manifest.Route) *Path {
	switch {
	case route.Kind != "Ingress":
		return throughGateway
	case route.Annotations.Get("nginx.ingress.kubernetes.io/service-upstream").Value == "true":
		return throughService
	case strings.Contains(route.Class, "nginx"): // such as nginx-internal
		return throughNginx
	default:
		return cmp.Or(byIngressClass[route.Class], throughIngress)
	}
}

func pathOfDirect(direct manifest.Annotation) *Path {
	switch {
	case !direct.Written:
		return nil
	case direct.Name == negAnnotation:
		return throughNEG
	case strings.HasPrefix(direct.Name, "alb."):
		return throughALB
	default:
		return throughNLB
	}
}

// GateLabel has the AWS Load Balancer Controller add a readiness gate to a namespace's pods.
const GateLabel = "elbv2.k8s.aws/pod-readiness-gate-inject"

func (c *Cluster) hasReadinessGates(w *Workload) bool {
	labels, _ := c.NamespaceLabels(w.Namespace)
	return labels[GateLabel] == "enabled" || w.Template.HasReadinessGates || slices.ContainsFunc(w.Pods, func(p *Pod) bool { return p.Status.Gated })
}

var drainDuration = lazy.Regexp(`terminationDrainDuration"?:\s*"?(\w+)`)

func (c *Cluster) meshOf(w *Workload) Mesh {
	var namespace manifest.Object
	if known := c.NamespaceOf(&w.Object); known != nil {
		namespace = known.Object
	}
	own := w.Template.Annotations
	hasPlain := func(name string) bool {
		return slices.ContainsFunc(w.Pods, func(p *Pod) bool {
			proxy := p.Template.Container(name)
			return proxy != nil && proxy.Role == manifest.Regular && proxy.PreStop == nil
		})
	}
	istio := cmp.Or(w.Template.Labels.Value["sidecar.istio.io/inject"], own.Get("sidecar.istio.io/inject").Value)
	inIstio := namespace.Labels["istio-injection"] == "enabled" || namespace.Labels["istio.io/rev"] != ""
	if namespace.Labels["istio-injection"] != "disabled" && (istio == "true" || istio == "" && inIstio) {
		const defaultDrain = 5
		mesh := Mesh{Name: "Istio", ClosesAfter: defaultDrain}
		mesh.IsPlain = own.Get("sidecar.istio.io/nativeSidecar").Value == "false" || hasPlain("istio-proxy")
		if match := drainDuration().FindStringSubmatch(own.Get("proxy.istio.io/config").Value); match != nil {
			drain, _ := time.ParseDuration(match[1]) // 0 for what Istio would refuse
			mesh.ClosesAfter = drain.Seconds()
		}
		return mesh
	}
	linkerd := func(name string) string { return cmp.Or(own.Get(name).Value, namespace.Annotations.Get(name).Value) }
	if linkerd("linkerd.io/inject") != "enabled" {
		return Mesh{}
	}
	native := cmp.Or(linkerd("config.beta.linkerd.io/proxy-enable-native-sidecar"), linkerd("config.alpha.linkerd.io/proxy-enable-native-sidecar"))
	wait, _ := strconv.Atoi(linkerd("config.alpha.linkerd.io/proxy-wait-before-exit-seconds")) // 0 if it is left out
	return Mesh{Name: "Linkerd", IsPlain: native == "false" || hasPlain("linkerd-proxy"), ClosesAfter: float64(wait)}
}

// chain is the servers, and what one that only passes requests on may pass them to.
func (w *Workload) chain() (names []string) {
	servers := w.Servers()
	isFronted := slices.ContainsFunc(servers, PassesRequestsOn)
	for _, c := range w.Template.Containers {
		takesRequests := slices.ContainsFunc(c.Ports, func(port manifest.Port) bool { return !namedForOperations(port.Name) })
		isBehind := c == w.App.Main && (takesRequests || isFronted) || isFronted && takesRequests && !strings.HasSuffix(c.Repository(), "exporter")
		if slices.Contains(servers, c) || c.Role == manifest.Regular && isBehind {
			names = append(names, c.Name)
		}
	}
	return names
}

// IsWebServer reports whether a container runs nginx, httpd or Caddy.
func IsWebServer(c *manifest.Container) bool {
	return slices.Contains([]string{"nginx", "nginx-unprivileged", "openresty", "httpd", "caddy"}, path.Base(c.Repository()))
}

// PassesRequestsOn reports whether a container is a web server or proxy, behind which any other may be the application.
func PassesRequestsOn(c *manifest.Container) bool {
	return IsKnownProxy(c) || IsWebServer(c) || slices.Contains([]string{"haproxy", "varnish"}, path.Base(c.Repository()))
}

// AnswersItself reports whether a ConfigMap that the pod mounts has its web server give 200 for a path.
func (c *Cluster) AnswersItself(w *Workload, path string) bool {
	return len(w.Template.ConfigMaps) > 0 && slices.ContainsFunc(c.Set.Others, func(o *manifest.Other) bool {
		return slices.Contains(o.OwnAnswers, path) && slices.Contains(w.Template.ConfigMaps, o.Name) && SameNamespace(o.Namespace, w.Namespace)
	})
}
