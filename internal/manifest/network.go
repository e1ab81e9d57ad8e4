package manifest

import "k8s.io/apimachinery/pkg/util/intstr"

// Service is a Service.
type Service struct {
	Object
	Selector        Selector
	Type            string
	Headless        bool
	PublishNotReady Field[bool]
	Ports           []ServicePort
}

// ServicePort is one port of a Service.
type ServicePort struct {
	Name   string
	Target intstr.IntOrString
}

// Route is an Ingress or a Gateway API route.
type Route struct {
	Object
	Backends []Backend
}

// Backend is a Service that a route sends traffic to. Namespace is empty for the route's own.
type Backend struct{ Namespace, Name string }

func (d decoder) service(c cursor) *Service {
	spec := c.get("spec")
	s := &Service{
		Object: *d.object, Type: spec.get("type").text(), Headless: spec.get("clusterIP").text() == "None",
		PublishNotReady: spec.get("publishNotReadyAddresses").flag(),
	}
	if s.Type != "ExternalName" {
		s.Selector = equalitySelector(spec.get("selector"))
	}
	for port := range spec.get("ports").items() {
		target := port.get("targetPort")
		if !target.written() {
			target = port.get("port")
		}
		s.Ports = append(s.Ports, ServicePort{port.get("name").text(), target.port().Value})
	}
	return s
}

func (d decoder) route(c cursor) *Route {
	spec := c.get("spec")
	r := &Route{Object: *d.object}
	addIngressBackend := func(backend cursor) {
		for _, name := range []cursor{backend.get("service", "name"), backend.get("serviceName")} {
			if name.written() {
				r.Backends = append(r.Backends, Backend{Name: name.text()})
			}
		}
	}
	addIngressBackend(spec.get("defaultBackend"))
	addIngressBackend(spec.get("backend"))
	for rule := range spec.get("rules").items() {
		for path := range rule.get("http", "paths").items() {
			addIngressBackend(path.get("backend"))
		}
		for ref := range rule.get("backendRefs").items() {
			if ref.get("kind").textOr("Service").Value == "Service" {
				r.Backends = append(r.Backends, Backend{ref.get("namespace").text(), ref.get("name").text()})
			}
		}
	}
	return r
}
