package test

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/rollcast/rollcast/internal/fixture"
)

// These write the objects of a dump of the workload "web". Times are seconds before the dump was made.

func ago(seconds int) string {
	return time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC).Add(-time.Duration(seconds) * time.Second).Format(time.RFC3339)
}

var readiness = fixture.Probe("readiness", "")

// stored is a workload with a status, and an event that dates the dump.
func stored(w fixture.Workload, status string) string {
	w.Meta = strings.Trim("uid: web, namespace: shop, creationTimestamp: "+ago(86400)+", "+w.Meta, ", ")
	return strings.TrimSuffix(w.String(), "}\n") + ", status: {observedGeneration: 1, " + status + "}}\n" + event("other", "Clock", "", 0, 1)
}

func progressing(reason string, since int) string {
	return fmt.Sprintf("conditions: [{type: Progressing, status: \"True\", reason: %s, lastUpdateTime: %s}]", reason, ago(since))
}

type pod struct {
	name, revision, kind, node string
	// placed, process and ready are when that happened, or 0 if it has not.
	placed, process, ready int
	// meta, container, status and state are added to the metadata, the container, the status and the container's status.
	meta, container, status, state string
}

func (p pod) String() string {
	owner := "kind: ReplicaSet, name: web-" + p.revision
	label := "pod-template-hash"
	if p.kind != "" {
		owner = "kind: " + p.kind + ", name: web"
		label = "controller-revision-hash"
	}
	phase := "Pending"
	state := p.state
	if p.process > 0 {
		state += ", state: {running: {startedAt: " + ago(p.process) + "}}"
	}
	if p.process > 0 || strings.Contains(state, "terminated") {
		phase = "Running"
	}
	spec := ""
	status := p.status
	if p.status == "" {
		spec = "nodeName: " + cmp.Or(p.node, "n1") + ", "
		status = fmt.Sprintf(`conditions: [{type: PodScheduled, status: "True", lastTransitionTime: %s}, {type: Ready, status: %q, lastTransitionTime: %s}],
  containerStatuses: [{name: app, ready: %t, %s}]`, ago(p.placed), map[bool]string{true: "True", false: "False"}[p.ready > 0],
			ago(cmp.Or(p.ready, p.placed)), p.ready > 0, strings.TrimPrefix(state, ", "))
	}
	return fixture.Object("v1", "Pod",
		fmt.Sprintf("name: %s, uid: %[1]s, namespace: shop, creationTimestamp: %s, labels: {app: web, %s: %s}, ownerReferences: [{apiVersion: apps/v1, controller: true, %s}], %s",
			p.name, ago(p.placed), label, p.revision, owner, p.meta),
		fmt.Sprintf("spec: {%scontainers: [{name: app, image: \"app:2\", %s}]}, status: {phase: %s, %s}", spec, cmp.Or(p.container, readiness), phase, status))
}

// started is a pod that took 1 s to its process and so long from there to ready, an hour ago.
func started(name, revision string, took int) pod {
	return pod{name: name, revision: revision, placed: 3601, process: 3600, ready: 3600 - took}
}

func ended(restarts, code int, reason string, age, finished int) string {
	return fmt.Sprintf("restartCount: %d, lastState: {terminated: {exitCode: %d, reason: %s, startedAt: %s, finishedAt: %s}}",
		restarts, code, reason, ago(finished+age), ago(finished))
}

func deleted(since, grace int) string {
	return fmt.Sprintf("deletionTimestamp: %s, deletionGracePeriodSeconds: %d", ago(since-grace), grace)
}

func event(pod, reason, message string, last, count int) string {
	return fixture.Object("v1", "Event", "name: e, namespace: shop", fmt.Sprintf(
		`involvedObject: {kind: Pod, namespace: shop, name: %s, uid: %[1]s, fieldPath: "spec.containers{app}"}, reason: %s, message: %q, lastTimestamp: %s, count: %d`,
		pod, reason, message, ago(last), count))
}

func joined(parts ...any) (all string) {
	for _, part := range parts {
		all += fmt.Sprint(part)
	}
	return all
}
