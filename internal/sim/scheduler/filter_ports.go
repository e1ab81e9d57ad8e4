package scheduler

import (
	"strconv"

	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim/engine"
)

var portTaken = &Cause{Phrase: "with host port %s taken"}

// nodePorts models the NodePorts plugin.
func nodePorts(pod *engine.Pod, node *engine.Node) Refusal {
	for i := range pod.Template.HostPorts {
		wanted := &pod.Template.HostPorts[i]
		for j := range node.HostPorts {
			if clash(wanted, &node.HostPorts[j]) {
				return Refusal{Cause: portTaken, Detail: strconv.Itoa(wanted.Host.Value), Field: &wanted.Host.Place}
			}
		}
	}
	return fits
}

func clash(a, b *manifest.Port) bool {
	sameAddress := a.HostIP == b.HostIP || onAnyAddress(a) || onAnyAddress(b)
	return a.Host.Value == b.Host.Value && a.Protocol == b.Protocol && sameAddress
}

func onAnyAddress(port *manifest.Port) bool { return port.HostIP == "" || port.HostIP == "0.0.0.0" }
