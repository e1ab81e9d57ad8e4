package conformance

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rollcast/rollcast/internal/fixture"
)

// Every node has two slots. Only the pods that take part in preemption ask for any.
const (
	slotsPerNode = 2
	cpuPerSlot   = 2
)

// placed is a workload, and where its pods are when the drain begins. The scheduler does not choose, so a seed is always the same cluster.
type placed struct {
	fixture.Workload
	// on counts its pods on each node.
	on       []int
	minReady time.Duration
}

// podsUpTo counts its pods on the nodes up to and including one.
func (p placed) podsUpTo(node int) int {
	count := 0
	for _, pods := range p.on[:node+1] {
		count += pods
	}
	return count
}

func (p placed) replicas() int { return p.podsUpTo(len(p.on) - 1) }

// scaledTo is the manifest with so many pods.
func (p placed) scaledTo(pods int) string {
	w := p.Workload
	switch w.Kind {
	case "Pod":
		return fixture.Object("v1", "Pod", "name: "+w.Name+", labels: {app: "+w.Name+"}", "spec: {"+w.Pod+", containers: [{name: app, image: app}]}")
	case "DaemonSet":
	case "Job":
		w.Spec = fmt.Sprintf("parallelism: %d, %s", pods, w.Spec)
	default:
		w.Spec = fmt.Sprintf("replicas: %d, minReadySeconds: %.0f, %s", pods, p.minReady.Seconds(), w.Spec)
	}
	w.Spec = strings.TrimSuffix(w.Spec, ", ")
	return w.String()
}

func generateDrain(_ *testing.T, d dice) scenario {
	s := &drain{drained: pick(d, 1, 1, 2), force: !d.oneIn(4), deleteEmptyDir: !d.oneIn(4)}
	s.nodes = d.between(s.drained+1, 4)
	for _, name := range []string{"web", "api"}[:pick(d, 1, 1, 2)] {
		s.addApp(d, name)
	}
	if d.oneIn(2) {
		s.addDatabase(d)
	}
	if d.oneIn(2) {
		s.addPriorities(d)
	}
	if d.oneIn(2) {
		s.addJob(d)
	}
	if d.oneIn(10) {
		s.budgets += fixture.Budget("second", "maxUnavailable: 100%")
	}
	if d.oneIn(4) {
		s.add(fixture.Workload{Kind: "DaemonSet", Name: "agent", Pod: onOwnNodes}, slices.Repeat([]int{1}, s.nodes))
	}
	if d.oneIn(8) {
		s.add(fixture.Workload{Kind: "Pod", Name: "bare", Pod: onOwnNodes}, s.onNode(0, 1))
	}
	return s
}

func (s *drain) add(w fixture.Workload, on []int) {
	s.workloads = append(s.workloads, placed{Workload: w, on: on})
}

func (s *drain) onNode(node, pods int) []int {
	on := make([]int, s.nodes)
	on[node] = pods
	return on
}

// scatter puts some pods on the first few nodes, which are drained, and others on nodes that stay.
func (s *drain) scatter(d dice, leaving, first, staying int) []int {
	on := make([]int, s.nodes)
	for range leaving {
		on[d.IntN(first)]++
	}
	for range staying {
		on[d.between(s.drained, s.nodes-1)]++
	}
	return on
}

// server starts and stops well between two of kubectl's retries, which come every 5 s.
func server(d dice, kind, name string) fixture.Workload {
	return fixture.Workload{
		Kind: kind, Name: name, Pod: onOwnNodes, Container: fixture.Probe("readiness", "periodSeconds: 1"),
		Startup: pick(d, "2s", "2s", "7s"), Shutdown: pick(d, "0s", "1s"),
	}
}

func (s *drain) addApp(d dice, name string) {
	app := placed{
		Workload: server(d, pick(d, "Deployment", "Deployment", "StatefulSet"), name),
		on:       s.scatter(d, d.between(2, 3), s.drained, d.between(0, 3)),
		minReady: pick(d, 0, 0, 0, 7*time.Second),
	}
	mayStayPending := false
	switch trait := d.IntN(12); {
	case trait == 0:
		app.Pod += ", volumes: [{name: cache, emptyDir: {}}]"
	case trait == 1 && app.Kind == "Deployment":
		app.Startup = "never"
	case trait <= 3 && name == "web":
		app.Pod += ", " + fixture.AntiAffinity("kubernetes.io/hostname", "")
		app.on = slices.Repeat([]int{1}, s.nodes)
		app.on[s.nodes-1] = d.IntN(2)
		mayStayPending = true
	}
	if app.Kind == "StatefulSet" {
		app.minReady = 0 // its polling would decide between two retries
		s.choosePodManagement(d, &app, mayStayPending)
	}
	s.addWithBudget(d, app)
}

// choosePodManagement avoids a race: under OrderedReady, a Pending pod keeps later ones from being created only if it is there first.
func (s *drain) choosePodManagement(d dice, set *placed, mayStayPending bool) {
	policy := pick(d, "OrderedReady", "Parallel")
	if mayStayPending && s.drained > 1 {
		policy = "Parallel"
	}
	// A budget remembers an evicted pod by name. If its namesake is there before the controller looks, that counts as gone for 2 minutes.
	set.Shutdown = "1s"
	set.Spec = "podManagementPolicy: " + policy
}

// addWithBudget mostly gives a budget that binds: it allows some of the pods on the drained nodes to go at once, but not all.
func (s *drain) addWithBudget(d dice, p placed) {
	s.workloads = append(s.workloads, p)
	replicas := p.replicas()
	leaving := p.podsUpTo(s.drained - 1)
	var limit string
	switch {
	case d.oneIn(8):
		return
	case leaving < 2 || d.oneIn(5):
		limit = pick(d, "maxUnavailable: 1", "maxUnavailable: 2", "maxUnavailable: 10%", "maxUnavailable: 50%", "maxUnavailable: 0",
			"minAvailable: 1", fmt.Sprint("minAvailable: ", replicas-1), "minAvailable: 50%", "minAvailable: 80%")
	default:
		limit = allowing(d, d.between(1, leaving-1), replicas)
	}
	s.addBudget(p.Name, limit+pick(d, "", "", ", unhealthyPodEvictionPolicy: AlwaysAllow"))
}

// allowing is one of the four ways to allow so many disruptions. Both percentages are rounded up to pods.
func allowing(d dice, allowed, replicas int) string {
	kept := replicas - allowed
	return pick(d,
		fmt.Sprintf("maxUnavailable: %d", allowed), fmt.Sprintf("maxUnavailable: %d%%", 100*allowed/replicas-5),
		fmt.Sprintf("minAvailable: %d", kept), fmt.Sprintf("minAvailable: %d%%", 100*kept/replicas-5))
}

func (s *drain) addBudget(app, spec string) {
	s.budgets += fixture.Budget(app, spec+", selector: {matchLabels: {app: "+app+"}}")
}

// addDatabase adds a StatefulSet whose pods each have a volume that is tied to their zone or their node.
func (s *drain) addDatabase(d dice) {
	const claim = "accessModes: [ReadWriteOnce], storageClassName: '', resources: {requests: {storage: 1Gi}}"
	// The pods that leave are all on one node, or it would matter which of them wins the budget.
	db := placed{Workload: server(d, "StatefulSet", "db"), on: s.scatter(d, d.between(1, 2), 1, d.between(0, 2))}
	s.choosePodManagement(d, &db, true)
	db.Spec += ", volumeClaimTemplates: [{metadata: {name: data}, spec: {" + claim + "}}]"
	local := d.oneIn(3)
	ordinal := 0
	for node, pods := range db.on {
		for range pods {
			name := fmt.Sprintf("data-db-%d", ordinal)
			volume := here + "-" + name
			source := fmt.Sprintf("csi: {driver: disk.example.com, volumeHandle: %s}, %s", volume, tiedTo("topology.kubernetes.io/zone", fmt.Sprint("z", node%2)))
			if local {
				source = "local: {path: /data}, " + tiedTo("kubernetes.io/hostname", nodeName(here, node))
			}
			s.others += fixture.Object("v1", "PersistentVolume", ownName(volume), "spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, "+source+"}")
			s.others += fixture.Object("v1", "PersistentVolumeClaim", "name: "+name, "spec: {"+claim+", volumeName: "+volume+"}")
			ordinal++
		}
	}
	if d.oneIn(3) { // only then can a drain complete and leave several of them Pending
		s.workloads = append(s.workloads, db)
		return
	}
	s.addWithBudget(d, db)
}

func tiedTo(label, value string) string {
	return fmt.Sprintf("nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: %s, operator: In, values: [%s]}]}]}}", label, value)
}

// ownName is the metadata of an object that is in no namespace, and that only this scenario dumps.
func ownName(name string) string { return "name: " + name + ", labels: {stage: " + here + "}" }

// addPriorities fills the nodes that stay, so that a pod from a drained one must preempt. No two priorities are
// equal, at most one slot is free and only one pod preempts at a time, so the scheduler meets no tie.
func (s *drain) addPriorities(d dice) {
	wholeNode := d.oneIn(4)
	fillers := (s.nodes - s.drained) * slotsPerNode
	if !wholeNode && d.oneIn(4) {
		fillers--
	}
	for i, rank := range d.Perm(fillers) {
		name := fmt.Sprint("filler", rank)
		filler := s.withPriority(d, name, 10*(rank+1), 1, wholeNode)
		// Victims of a chain stop in the order they are picked, or replacements would race for the room.
		filler.Shutdown = "1s"
		if rank == 0 {
			filler.Shutdown = "2s"
		}
		s.add(filler, s.onNode(s.drained+i/slotsPerNode, 1))
	}
	if d.oneIn(2) {
		s.addBudget("filler0", "minAvailable: 1")
	}

	slots := 1
	if wholeNode {
		slots = slotsPerNode
	}
	replicas := d.between(1, slotsPerNode/slots)
	urgent := s.withPriority(d, "urgent", pick(d, 1000, 1000, 1000, 25, 15), slots, d.oneIn(6))
	s.add(urgent, s.onNode(0, replicas))
	if replicas > 1 {
		s.addBudget("urgent", "maxUnavailable: 1")
	}
}

// withPriority adds a PriorityClass, and returns a Deployment that has it.
func (s *drain) withPriority(d dice, name string, priority, slots int, neverPreempts bool) fixture.Workload {
	policy := "PreemptLowerPriority"
	if neverPreempts {
		policy = "Never"
	}
	class := here + "-" + name
	s.others += fixture.Object("scheduling.k8s.io/v1", "PriorityClass", ownName(class), fmt.Sprintf("value: %d, preemptionPolicy: %s", priority, policy))
	w := server(d, "Deployment", name)
	w.Pod += ", priorityClassName: " + class
	w.Container += fmt.Sprintf(", resources: {requests: {cpu: %d}}", slots*cpuPerSlot)
	return w
}

func (s *drain) addJob(d dice) {
	const (
		onDisruption = "onPodConditions: [{type: DisruptionTarget}]"
		onSigterm    = "onExitCodes: {operator: In, values: [143]}"
	)
	rules := func(list string) string { return "podFailurePolicy: {rules: [" + list + "]}" }
	job := fixture.Workload{Kind: "Job", Name: "batch", Pod: onOwnNodes, Shutdown: "1s"}
	leaving := 1 // a Job that fails deletes its other pods, which would race their eviction
	switch d.IntN(6) {
	case 0:
		leaving = d.between(1, 2)
	case 1:
		job.Spec = "backoffLimit: 0"
	case 2:
		job.Spec = "backoffLimit: 1"
		leaving = d.between(1, 2)
	case 3:
		job.Spec = "backoffLimit: 0, " + rules("{action: Ignore, "+onDisruption+"}, {action: FailJob, "+onSigterm+"}")
	case 4:
		job.Spec = rules("{action: FailJob, " + onSigterm + "}, {action: Ignore, " + onDisruption + "}")
	case 5:
		job.Spec = "backoffLimit: 0, " + rules("{action: Ignore, onExitCodes: {operator: In, values: [42]}}")
	}
	s.add(job, s.scatter(d, leaving, 1, d.IntN(2)))
}
