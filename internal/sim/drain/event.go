package drain

import "github.com/rollcast/rollcast/internal/sim/engine"

// A Recorder is told what happens to nodes and to the pods that leave them.
type Recorder interface {
	// NodePhase notes the phase that a node is in from now on.
	NodePhase(node *engine.Node, phase Phase)
	Record(Event)
}

// Phase is a node's part in maintenance, as results name it.
type Phase string

// The phases.
const (
	Starting Phase = "starting"
	Ready    Phase = "ready"
	Cordoned Phase = "cordoned"
	Draining Phase = "draining"
	Waiting  Phase = "waiting"
	Blocked  Phase = "blocked"
	Drained  Phase = "drained"
	Gone     Phase = "gone"
)

// Reason is what an Event is about.
type Reason int

// Each comment names the fields of the Event that are set.
const (
	DrainBegan         Reason = iota // Node, Pods to evict
	DrainEnded                       // Node, Seconds taken
	DrainTimedOut                    // Seconds allowed
	PodEvicted                       // Pod
	PodForcedOut                     // Pod
	PodPreempted                     // Pod, by the Other
	EvictionRefused                  // Pod
	ReplacementPending               // Pod
	ReplacementReady                 // Pod
	NodesLaunched                    // Node, the first of so many Nodes; Seconds that they take
	NodesJoined                      // Node, the first of so many Nodes
	NodeRemoved                      // Node, with so many Nodes of the Pool replaced
)

// Event is one step of maintenance.
type Event struct {
	Reason  Reason
	Node    *engine.Node
	Pod     *engine.Pod
	Other   *engine.Pod
	Pods    int
	Nodes   int
	Pool    int
	Seconds float64
}

// Unrecorded is the Recorder of a run that is played only for its figures.
type Unrecorded struct{}

// NodePhase implements Recorder.
func (Unrecorded) NodePhase(*engine.Node, Phase) {}

// Record implements Recorder.
func (Unrecorded) Record(Event) {}
