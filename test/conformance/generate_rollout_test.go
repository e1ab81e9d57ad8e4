package conformance

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/rollcast/rollcast/internal/fixture"
	"github.com/rollcast/rollcast/result"
)

// deadline is short, to keep broken releases quick, and longer than any healthy step.
const deadline = 14

func node(index int, cpu, spec string) string {
	return fixture.Node(fmt.Sprintf("%s-n%d", here, index), cpu, fmt.Sprintf("stage: %s, topology.kubernetes.io/zone: z%d", here, index%2), spec)
}

func generateRollout(t *testing.T, d dice) scenario {
	s := &rollout{replicas: d.between(1, 8), minReady: pick(d, 0, 0, 0, 3), files: map[string]string{}}
	s.workload = fixture.Workload{
		Kind: pick(d, "Deployment", "Deployment", "Deployment", "StatefulSet", "DaemonSet"), Pod: onOwnNodes,
		Startup: pick(d, "4s", "5s"), Shutdown: pick(d, "0s", "0s", "2s"), Container: fixture.Probe("readiness", "periodSeconds: 1"),
	}
	if s.workload.Kind != "Deployment" {
		s.replicas = d.between(1, 4)
	}
	s.workload.Spec = fmt.Sprintf("minReadySeconds: %d, %s", s.minReady, strategy(d, s.workload.Kind, s.replicas))
	s.generatePlacement(d)
	s.manifest = s.written(s.workload, s.replicas)
	for range pick(d, 1, 2, 2, 3, 3, 4) {
		s.generateEvent(t, d)
	}
	return s
}

func (s *rollout) written(w fixture.Workload, replicas int) string {
	if w.Kind != "DaemonSet" {
		w.Spec += fmt.Sprintf(", replicas: %d", replicas)
	}
	return w.String()
}

func strategy(d dice, kind string, replicas int) string {
	switch {
	case kind == "StatefulSet":
		return "podManagementPolicy: " + pick(d, "OrderedReady", "Parallel") + ", updateStrategy: " +
			pick(d, "{}", "{}", "{}", "{type: OnDelete}", fmt.Sprintf("{rollingUpdate: {partition: %d}}", d.between(0, replicas)))
	case kind == "DaemonSet":
		return "updateStrategy: {rollingUpdate: {" +
			pick(d, "", "maxUnavailable: 2", "maxUnavailable: 30%", "maxUnavailable: 0, maxSurge: 1", "maxUnavailable: 0, maxSurge: 50%") + "}}"
	case d.oneIn(7):
		return fmt.Sprintf("progressDeadlineSeconds: %d, strategy: {type: Recreate}", deadline)
	}
	surge := pick(d, "0", "1", "2", "25%", "25%", "50%", "100%")
	unavailable := pick(d, "0", "0", "1", "2", "25%", "25%", "50%")
	if surge == "0" && unavailable == "0" {
		unavailable = "10%"
	}
	return fmt.Sprintf("progressDeadlineSeconds: %d, %s", deadline, fixture.Rolling(surge, unavailable))
}

// generatePlacement always leaves room for the pods at the start, and often for few more.
func (s *rollout) generatePlacement(d dice) {
	w := &s.workload
	nodes := 3
	cpu := "64"
	spare := pick(d, 0, 1, 2)
	constraint := pick(d, "", "", "", "", "cpu", "apart", "port", "spread", "quota", "taint")
	if w.Kind == "DaemonSet" {
		nodes = s.replicas
		constraint = pick(d, "", "", "", "daemon port")
	}
	switch constraint {
	case "cpu", "taint":
		nodes = s.replicas + spare
		cpu = "1"
		w.Container += ", resources: {requests: {cpu: 600m}}"
	case "apart":
		nodes = s.replicas + spare
		w.Pod += ", " + fixture.AntiAffinity("kubernetes.io/hostname", pick(d, "", "", "matchLabelKeys: [pod-template-hash]"))
	case "port":
		nodes = s.replicas + spare
		fallthrough
	case "daemon port":
		w.Container += ", ports: [{containerPort: 80, hostPort: 80}]"
	case "spread":
		nodes = 2
		cpu = fmt.Sprint((s.replicas+1)/2 + spare)
		w.Container += `, resources: {requests: {cpu: "1"}}`
		w.Pod += ", topologySpreadConstraints: [{maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule, " +
			"labelSelector: {matchLabels: {app: web}}}]"
	case "quota":
		s.others = fixture.Quota(fmt.Sprintf("pods: %d", s.replicas+spare))
	}
	for i := range nodes {
		s.others += node(i, cpu, "")
	}
	if constraint == "taint" {
		s.others += node(nodes, "64", "taints: [{key: dedicated, effect: NoSchedule}]")
		w.Pod += pick(d, "", ", tolerations: [{key: dedicated, operator: Exists}]")
	}
}

// generateEvent adds an event that kubectl accepts, at a moment when the forecast has nothing happening:
// one that lands on a pod's change would only measure which of the two came first.
func (s *rollout) generateEvent(t *testing.T, d dice) {
	at := 0.0
	if len(s.events) > 0 {
		steps := s.forecast(t).Timeline
		at = s.events[len(s.events)-1].at + pick(d, 2.0, 2, 6, 10)
		for slices.ContainsFunc(steps, func(step result.Step) bool { return math.Abs(step.At-at) < 1.8 }) {
			at += 0.25
		}
	}
	for {
		e := event{at: at, verb: pick(d, "restart", "apply", "apply", "apply", "scale", "scale", "pause", "resume", "resume", "undo", "undo", "create")}
		switch e.verb {
		case "apply":
			next := s.workload
			replicas := pick(d, s.replicas, s.replicas, d.between(1, s.replicas+3))
			next.Image = fmt.Sprintf("example/app:%d", len(s.events)+2)
			next.Startup = pick(d, next.Startup, next.Startup, "never")
			e.value = fmt.Sprintf("v%d.yaml", len(s.events)+2)
			s.files[e.value] = s.written(next, replicas)
		case "scale":
			e.value = fmt.Sprint(d.between(0, s.replicas+4))
		case "pause", "resume":
			if s.paused() == (e.verb == "pause") {
				continue
			}
		}
		s.events = append(s.events, e)
		if _, err := s.simulate(t); err == nil {
			return
		}
		s.events = s.events[:len(s.events)-1]
	}
}

func (s *rollout) paused() (paused bool) {
	for _, e := range s.events {
		paused = e.verb == "pause" || paused && e.verb != "resume"
	}
	return paused
}

func (s *rollout) String() string {
	text := fmt.Sprintf("rollcast rollout in.yaml --pod-start 0s --at %s\n-- in.yaml --\n%s", strings.Join(s.flags(), " --at "), s.others+s.manifest)
	for _, e := range s.events {
		if e.verb == "apply" {
			text += fmt.Sprintf("-- %s --\n%s", e.value, s.files[e.value])
		}
	}
	return text
}
