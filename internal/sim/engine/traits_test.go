package engine_test

import (
	"testing"

	"github.com/rollcast/rollcast/internal/fixture"
	"github.com/rollcast/rollcast/internal/sim/simtest"
)

func TestOnlyPodsThatArePlacedAlikeShareTheirTraits(t *testing.T) {
	pod := func(name, meta, spec, container string) string {
		return fixture.Object("v1", "Pod", "name: "+name+meta, "spec: {"+spec+"containers: [{name: app, image: app"+container+"}]}")
	}
	const hostPort = ", ports: [{containerPort: 80, hostPort: 80}]"
	first := pod("a", "", "", "")
	for name, c := range map[string]struct {
		first, second string
		shared        bool
	}{
		"another name":   {first, pod("b", "", "", ""), true},
		"namespace":      {first, pod("b", ", namespace: other", "", ""), false},
		"labels":         {first, pod("b", ", labels: {app: b}", "", ""), false},
		"finalizer":      {first, pod("b", ", finalizers: [example.com/keep]", "", ""), false},
		"annotation":     {first, pod("b", `, annotations: {karpenter.sh/do-not-disrupt: "true"}`, "", ""), false},
		"requests":       {first, pod("b", "", "", ", resources: {requests: {cpu: 1}}"), false},
		"priority":       {first, pod("b", "", "priorityClassName: system-node-critical, ", ""), false},
		"toleration":     {first, pod("b", "", "tolerations: [{operator: Exists}], ", ""), false},
		"node selector":  {first, pod("b", "", "nodeSelector: {disk: ssd}, ", ""), false},
		"anti-affinity":  {first, pod("b", "", fixture.AntiAffinity("topology.kubernetes.io/zone", "")+", ", ""), false},
		"same host port": {pod("a", "", "", hostPort), pod("b", "", "", hostPort), false}, // a refusal points at each one's own line
	} {
		templates := simtest.New(fixture.Node("n", "1", "", ""), c.first, c.second).Templates
		if shared := templates[0].Traits == templates[1].Traits; shared != c.shared {
			t.Errorf("%s: shared is %t", name, shared)
		}
	}
}
