package cluster_test

import (
	"strings"
	"testing"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/fixture"
)

func TestEachPathIsRecognised(t *testing.T) {
	service := fixture.Service("")
	annotated := func(annotation string) string {
		return strings.Replace(fixture.Service("type: LoadBalancer"), "name: web", "name: web, annotations: {"+annotation+"}", 1)
	}
	ingress := func(class, annotation string) string {
		return service + fixture.Object("networking.k8s.io/v1", "Ingress", "name: web, annotations: {"+annotation+"}",
			"spec: {ingressClassName: "+class+", defaultBackend: {service: {name: web}}}")
	}
	meshed := func(meta string) string { return service + fixture.Object("v1", "Namespace", "name: shop, "+meta, "") }
	for _, c := range []struct{ want, input string }{
		{"service", service},
		{"traefik", ingress("traefik", "")},
		{"ingress-nginx", ingress("nginx-internal", "")},
		{"service", ingress("nginx", "nginx.ingress.kubernetes.io/service-upstream: 'true'")},
		{"ingress", ingress("contour", "")},
		{"load-balancer", ingress("alb", "")},
		{"aws-alb", ingress("alb", "alb.ingress.kubernetes.io/target-type: ip")},
		{"azure-application-gateway", ingress("azure-application-gateway", "")},
		{"aws-nlb", annotated("service.beta.kubernetes.io/aws-load-balancer-nlb-target-type: ip")},
		{"gke-neg", annotated(`cloud.google.com/neg: '{"ingress": true}'`)},
		{"gateway", service + fixture.Object("gateway.networking.k8s.io/v1", "HTTPRoute", "name: web", "spec: {rules: [{backendRefs: [{name: web}]}]}")},
		{"istio", meshed("labels: {istio-injection: enabled}")},
		{"linkerd", meshed("annotations: {linkerd.io/inject: enabled}")},
	} {
		text := fixture.Workload{Meta: "namespace: shop"}.String() + c.input
		manifests, err := rollcast.Load([]rollcast.File{{Name: "in.yaml", Data: []byte(text)}}, rollcast.Options{})
		if err != nil {
			t.Fatal(err)
		}
		check, err := manifests.Check(t.Context(), rollcast.CheckOptions{})
		if err != nil {
			t.Fatal(err)
		}
		got := check.Workloads[0].Rollout.Traffic
		if isMeasured := c.want == "service" || c.want == "traefik"; got.Path != c.want || got.Measured != isMeasured {
			t.Errorf("want %s, got %+v for\n%s", c.want, got, c.input)
		}
	}
}
