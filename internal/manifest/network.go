package manifest

import (
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/rollcast/rollcast/internal/document"
)

// Service is a Service.
type Service struct {
	Object
	Selector        Selector
	Type            string
	Headless        bool
	PublishNotReady document.Field[bool]
	// Affinity is sessionAffinity.
	Affinity document.Field[string]
	Ports    []ServicePort
}

// ServicePort is one port of a Service.
type ServicePort struct {
	Name   string
	Number int
	Target intstr.IntOrString
}

// Route is an Ingress or a Gateway API route.
type Route struct {
	Object
	// Class is an Ingress's, or empty.
	Class    string
	Backends []Backend
}

// Backend is a Service that a route sends traffic to. Namespace is empty for the route's own.
type Backend struct{ Namespace, Name string }

func (d decoder) service(c document.Cursor) *Service {
	spec := c.Get("spec")
	s := &Service{
		Object: *d.object, Type: spec.Get("type").Text(), Headless: spec.Get("clusterIP").Text() == "None",
		PublishNotReady: spec.Get("publishNotReadyAddresses").Flag(), Affinity: spec.Get("sessionAffinity").TextOr(""),
	}
	s.Frozen = d.freeze(spec, "clusterIP", "type")
	if s.Type != "ExternalName" {
		s.Selector = equalitySelector(spec.Get("selector"))
	}
	for port := range spec.Get("ports").Items() {
		target := port.Get("targetPort")
		if !target.Written() {
			target = port.Get("port")
		}
		s.Ports = append(s.Ports, ServicePort{Name: port.Get("name").Text(), Number: port.Get("port").IntOr(0).Value, Target: decodePort(target).Value})
	}
	return s
}

func (d decoder) route(c document.Cursor) *Route {
	spec := c.Get("spec")
	r := &Route{Object: *d.object, Class: spec.Get("ingressClassName").TextOr(d.object.Annotations.Get("kubernetes.io/ingress.class").Value).Value}
	addIngressBackend := func(backend document.Cursor) {
		for _, name := range []document.Cursor{backend.Get("service", "name"), backend.Get("serviceName")} {
			if name.Written() {
				r.Backends = append(r.Backends, Backend{Name: name.Text()})
			}
		}
	}
	addIngressBackend(spec.Get("defaultBackend"))
	addIngressBackend(spec.Get("backend"))
	for rule := range spec.Get("rules").Items() {
		for path := range rule.Get("http", "paths").Items() {
			addIngressBackend(path.Get("backend"))
		}
		for ref := range rule.Get("backendRefs").Items() {
			if ref.Get("kind").TextOr("Service").Value == "Service" {
				r.Backends = append(r.Backends, Backend{ref.Get("namespace").Text(), ref.Get("name").Text()})
			}
		}
	}
	return r
}
