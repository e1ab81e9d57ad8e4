package cluster

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/manifest"
)

// Service is a Service in one environment, as a Budget is.
type Service struct {
	*manifest.Service
	Selected []*Workload
	Routes   []*manifest.Route
}

// Traffic says how requests reach a workload.
type Traffic struct {
	// Served is set when a Service sends it requests, or when one is assumed to.
	Served bool
	// Service is the Service that does, or nil when it is assumed because the input has none.
	Service *Service
	// Port is the declared port behind that assumption.
	Port manifest.Port
	// Exposed is set when the requests come from outside the cluster.
	Exposed bool
	// Direct is Written when a cloud load balancer sends straight to the pods. It is that annotation.
	Direct manifest.Annotation
	// Draining is the drain timeout in seconds of a network endpoint group.
	Draining int
	// Path is nil unless it is Served. Mesh is what a sidecar adds to it.
	Path *Path
	Mesh Mesh
	// Chain names the containers that must all be up for a request to be answered.
	Chain []string
	// IsGated is set if a pod is Ready only once its load balancer sends to it.
	IsGated bool
	// Others counts the pods of other workloads behind the same Service.
	Others int
}

const negAnnotation = "cloud.google.com/neg"

// ThroughNEG reports whether Direct is a network endpoint group of Google's.
func (t Traffic) ThroughNEG() bool { return t.Direct.Name == negAnnotation }

// RequestPorts are the ports that carry requests to a pod, and not metrics or probes.
func (s *Service) RequestPorts(t *manifest.Template) []manifest.ServicePort {
	if s.Headless {
		return nil
	}
	carriesNone := func(port manifest.ServicePort) bool {
		// kube-rbac-proxy guards metrics, on a port that is usually just named https.
		guardsMetrics := func(c *manifest.Container) bool {
			return c.Declares(port.Target) && path.Base(c.Repository()) == "kube-rbac-proxy"
		}
		// A name that the pod does not declare gives its endpoint no port.
		isUndeclared := port.Target.Type == intstr.String && !document.HasPlaceholder(port.Target.StrVal) &&
			!slices.ContainsFunc(t.Containers, func(c *manifest.Container) bool { return c.Declares(port.Target) })
		return isUndeclared || namedForOperations(port.Name, "monitor", "profil", "pprof", "telemetry") || slices.ContainsFunc(t.Containers, guardsMetrics)
	}
	if !slices.ContainsFunc(s.Ports, carriesNone) {
		return s.Ports
	}
	return slices.DeleteFunc(slices.Clone(s.Ports), carriesNone)
}

func namedForOperations(port string, also ...string) bool {
	has := func(word string) bool { return strings.Contains(port, word) }
	return has("metrics") || has("prom") || has("health") || has("probe") || slices.ContainsFunc(also, has)
}

func (c *Cluster) joinServices() {
	selectors := newNearbySelectors[*manifest.Service](c)
	for _, s := range c.Set.Services {
		selectors.add(s, s.Selector)
	}
	selected := map[*manifest.Service][]*Workload{}
	for _, w := range c.Workloads {
		for _, s := range selectors.matching(&w.Object, w.Template.Labels.Value) {
			selected[s] = append(selected[s], w)
		}
	}
	for _, other := range c.Set.Others {
		if other.Draining > 0 {
			c.backendConfigs.add(other.Namespace, "", other)
		}
	}
	var routes index[*manifest.Route]
	for _, route := range c.Set.Routes {
		for _, backend := range route.Backends {
			if backend.Namespace == "" {
				backend.Namespace = route.Namespace
			}
			routes.add(backend.Namespace, backend.Name, route)
		}
	}
	for _, s := range c.Set.Services {
		for _, workloads := range c.environments(selected[s]) {
			service := &Service{Service: s, Selected: workloads, Routes: joined(c, &s.Object, routes.get(s.Namespace, s.Name))}
			c.Services = append(c.Services, service)
			for _, w := range workloads {
				w.Services = append(w.Services, service)
			}
		}
	}
	for _, w := range c.Workloads {
		if w.Rolls() {
			w.Traffic = c.traffic(w)
			c.findPath(w)
		}
	}
}

func (c *Cluster) traffic(w *Workload) Traffic {
	var t Traffic
	// Loose files may be only a part of an application. What a tool renders is all of it, as is a snapshot.
	if len(c.Set.Services) == 0 && c.Set.Snapshot == nil && w.At.File.Target.Kind == document.PlainFiles {
		for _, container := range w.Template.Containers {
			for _, port := range container.Ports {
				if container.Role != manifest.Init && !namedForOperations(port.Name) {
					return Traffic{Served: true, Port: port}
				}
			}
		}
	}
	for _, s := range w.Services {
		if len(s.RequestPorts(w.Template)) == 0 {
			continue
		}
		exposed := s.Type == "LoadBalancer" || len(s.Routes) > 0
		if !t.Served || exposed && !t.Exposed {
			t.Served = true
			t.Service = s
			t.Exposed = exposed
		}
		if direct := s.directAnnotation(); direct.Written {
			t.Direct = direct
			t.Draining = max(t.Draining, c.draining(s))
		}
	}
	return t
}

// draining is the longest drain timeout among the BackendConfigs that a Service names.
func (c *Cluster) draining(s *Service) (seconds int) {
	const longest = 3600 // that Google accepts
	named := cmp.Or(s.Annotations.Get("cloud.google.com/backend-config").Value, s.Annotations.Get("beta.cloud.google.com/backend-config").Value)
	for _, config := range joined(c, &s.Object, c.backendConfigs.get(s.Namespace, "")) {
		if strings.Contains(named, `"`+config.Name+`"`) {
			seconds = max(seconds, min(config.Draining, longest))
		}
	}
	return seconds
}

func (s *Service) directAnnotation() manifest.Annotation {
	annotations := s.Annotations
	// The Service's target type overrides its Ingress's.
	if !annotations.Get("alb.ingress.kubernetes.io/target-type").Written {
		for _, route := range s.Routes {
			annotations = slices.Concat(annotations, route.Annotations)
		}
	}
	for _, a := range annotations {
		switch a.Name {
		case "alb.ingress.kubernetes.io/target-type", "service.beta.kubernetes.io/aws-load-balancer-nlb-target-type":
			if a.Value == "ip" {
				return a
			}
		case "service.beta.kubernetes.io/aws-load-balancer-type":
			if a.Value == "nlb-ip" {
				return a
			}
		case negAnnotation:
			// GKE writes {"ingress":true} on every Service it stores; that makes no NEG until an Ingress uses it.
			compact := strings.Join(strings.Fields(a.Value), "")
			if strings.Contains(compact, "exposed_ports") || strings.Contains(compact, `"ingress":true`) && (len(s.Routes) > 0 || s.UID == "") {
				return a
			}
		}
	}
	return manifest.Annotation{}
}

// Servers are the containers that take the workload's requests: those that declare a port that a Service sends to, or else the main one.
func (w *Workload) Servers() []*manifest.Container {
	var servers []*manifest.Container
	for _, c := range w.Template.Containers {
		if c.Role == manifest.Regular && w.sendsTo(c) {
			servers = append(servers, c)
		}
	}
	if len(servers) == 0 && w.App.Main != nil {
		servers = append(servers, w.App.Main)
	}
	return servers
}

func (w *Workload) sendsTo(c *manifest.Container) bool {
	if w.Traffic.Service == nil {
		return w.Traffic.Served && slices.Contains(c.Ports, w.Traffic.Port)
	}
	return slices.ContainsFunc(w.Traffic.Service.RequestPorts(w.Template), func(port manifest.ServicePort) bool { return c.Declares(port.Target) })
}
