// Package simtest sets a simulated cluster up for the tests of the simulator's parts.
package simtest

import (
	"fmt"
	"strings"

	"github.com/rollcast/rollcast/internal/admission"
	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim/engine"
)

// Cluster has the nodes and budgets of some manifests, and a template for each workload. It has no pod yet.
type Cluster struct {
	*engine.State
	Templates []*engine.PodTemplate
}

// New panics if a manifest cannot be read.
func New(manifests ...any) Cluster {
	var text strings.Builder
	for _, part := range manifests {
		fmt.Fprint(&text, part)
	}
	set := admission.Load([]document.Input{{Name: "in.yaml", Data: []byte(text.String())}}, manifest.Options{Version: manifest.DefaultVersion})
	if len(set.Unread) > 0 {
		panic(set.Unread[0])
	}
	input := cluster.New(set, cluster.Options{Version: manifest.DefaultVersion})
	c := Cluster{State: engine.NewState(input)}
	for _, node := range set.Nodes {
		c.AddNode(&engine.Node{Node: node})
	}
	for _, budget := range input.Budgets {
		c.AddBudget(budget)
	}
	for _, w := range input.Workloads {
		c.Templates = append(c.Templates, c.NewTemplate(c.Workload(w), w.Namespace, w.App, w.Template.Labels.Value))
	}
	c.Commit()
	return c
}

// PodOf makes a pod of the workload at an index.
func (c Cluster) PodOf(workload int) *engine.Pod {
	return c.NewPod(c.Workloads[workload], c.Templates[workload], 0)
}
