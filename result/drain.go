package result

// Maintenance is what a drain and an upgrade have in common. Its counts and outcome are those of the typical run.
type Maintenance struct {
	// Outcome is Complete, Blocked or NotForecast. For the last, Reason says why.
	Outcome Outcome `json:"outcome"`
	Reason  string  `json:"reason,omitempty"`
	// Seconds is nil when blocked.
	Seconds *Window `json:"seconds"`
	// LowerBound is set when the start time of an evicted workload that a budget waits for is unknown, and so counts as 0.
	LowerBound bool `json:"lowerBound"`
	// Unknown names the workloads whose counts, budgets or times are placeholders. The outcome is then for stand-ins.
	Unknown []Object `json:"unknown,omitempty"`
	// Blockers stop it with the cluster as it is now.
	Blockers []Blocker `json:"blockers"`
	// BlockersAtFloor do not, but will once an autoscaler has scaled down to its floor.
	BlockersAtFloor []Blocker `json:"blockersAtFloor"`
	// Doubts are what could change the outcome and is not modelled.
	Doubts []Doubt `json:"doubts"`
	// GroupBy is ByNamespace or the key of a label, if that was asked for. Each entry's Group is then its value, or empty if it has none.
	GroupBy string `json:"groupBy,omitempty"`
	// Evictions counts the pods that are evicted or forced out.
	Evictions int          `json:"evictions"`
	Workloads []Disruption `json:"workloads"`
	// Lost lists what does not come back: bare pods, emptyDir data, and pods that are forced out or left Pending.
	Lost []Blocker `json:"lost"`
	// Nodes are those that take part, in name order and then in the order they are added.
	Nodes []Node `json:"nodes"`
	// Timeline leaves out the steps about single pods in a cluster of more than 5,000 of them.
	Timeline []NodeStep `json:"timeline"`
}

// ByNamespace is the GroupBy that is no label.
const ByNamespace = "namespace"

// Doubt is a reason why the real outcome may differ from the forecast.
type Doubt struct {
	// Cause is an id; docs/maintenance.md lists them.
	Cause string `json:"cause"`
	// Object has only a Kind when it is a whole kind that is missing.
	Object Object `json:"object"`
	Reason string `json:"reason"`
	// Remedy says what to check.
	Remedy string `json:"remedy"`
	// Target is set when several were rehearsed apart.
	Target string `json:"target,omitempty"`
	Group  string `json:"group,omitempty"`
}

// Drain is the forecast of `kubectl drain --ignore-daemonsets`.
type Drain struct {
	Header
	// EachNode is set when every node was rehearsed on its own. The figures are then the worst of
	// all the rehearsals, and there is no timeline.
	EachNode bool `json:"eachNode"`
	Maintenance
}

// Upgrade is the forecast of replacing a pool of nodes.
type Upgrade struct {
	Header
	Plan
	Maintenance
	// Pools are in the order that they are replaced, one after another. Plan has the settings of the largest, and the totals of all.
	Pools []Pool `json:"pools"`
	// LeftAlone are the nodes that are in no pool, such as the control plane's.
	LeftAlone []string `json:"leftAlone"`
	// Comparisons is present when several surges were given. The rest of the document is then about the recommended one, or else the first.
	Comparisons []Comparison `json:"comparisons,omitempty"`
}

// Pool is one group of nodes that its provider replaces together.
type Pool struct {
	// Name is empty for nodes that no provider's label groups.
	Name     string `json:"name"`
	Provider string `json:"provider"`
	Nodes    int    `json:"nodes"`
	Spot     bool   `json:"spot"`
	// Outcome is Complete or Blocked, and Seconds the typical time, or nil when blocked.
	Outcome Outcome  `json:"outcome"`
	Seconds *float64 `json:"seconds"`
	// MaxSurge and MaxUnavailable are resolved to counts of nodes.
	MaxSurge       int `json:"maxSurge"`
	MaxUnavailable int `json:"maxUnavailable"`
}

// Plan is how a pool is replaced, and what that takes.
type Plan struct {
	Provider  string `json:"provider"`
	PoolNodes int    `json:"poolNodes"`
	// MaxSurge and MaxUnavailable are resolved to counts of nodes.
	MaxSurge       int     `json:"maxSurge"`
	MaxUnavailable int     `json:"maxUnavailable"`
	NodeStartup    float64 `json:"nodeStartup"`
	Soak           float64 `json:"soak"`
	// DrainTimeout is nil if there is none. AtTimeout is "fail", "force" or "wait".
	DrainTimeout *float64 `json:"drainTimeout"`
	AtTimeout    string   `json:"atTimeout"`

	// NodesReplaced is how far it gets, and FailsAfter is set if the provider gives up.
	NodesReplaced int      `json:"nodesReplaced"`
	FailsAfter    *float64 `json:"failsAfter"`
	// ExtraNodes is the most that exist beyond the pool's size.
	ExtraNodes int `json:"extraNodes"`
	// PodsMovedTwice counts the pods that are evicted more than once.
	PodsMovedTwice int `json:"podsMovedTwice"`
	// Unlucky is the same upgrade with the scheduler's ties going to nodes that are still to be drained.
	Unlucky *Unlucky `json:"unlucky"`
}

// Unlucky is an upgrade in which replacements land badly.
type Unlucky struct {
	Outcome        Outcome  `json:"outcome"`
	Seconds        *float64 `json:"seconds"`
	PodsMovedTwice int      `json:"podsMovedTwice"`
}

// Comparison is an upgrade at one surge.
type Comparison struct {
	// Surge is the setting as it was given, and MaxSurge what it resolves to.
	Surge          string  `json:"surge"`
	MaxSurge       int     `json:"maxSurge"`
	Outcome        Outcome `json:"outcome"`
	Seconds        *Window `json:"seconds"`
	ExtraNodes     int     `json:"extraNodes"`
	PodsMovedTwice int     `json:"podsMovedTwice"`
	// Down are the workloads with a moment of nothing serving, and Lucky those that are spared that by luck of placement.
	Down  []Object `json:"down"`
	Lucky []Object `json:"lucky"`
	// Recommended marks the fastest that completes and keeps every workload serving. A workload
	// of one pod goes down at any surge, and is left out of that choice.
	Recommended bool `json:"recommended"`
}

// Blocker is a pod that holds a node, or is lost with it.
type Blocker struct {
	Node      string `json:"node"`
	Namespace string `json:"namespace"`
	// Pod is named as in the input, also when what holds the node is its replacement.
	Pod string `json:"pod"`
	// Workload names the pod's owner, and WorkloadKind is its kind.
	Workload     string `json:"workload"`
	WorkloadKind string `json:"workloadKind"`
	// Cause is an id; docs/maintenance.md lists them.
	Cause  string `json:"cause"`
	Reason string `json:"reason"`
	// Object and Field are what is responsible.
	Object Object `json:"object"`
	Field  *Field `json:"field"`
	Remedy string `json:"remedy"`
	// Target is set when several were rehearsed apart.
	Target string `json:"target,omitempty"`
	Group  string `json:"group,omitempty"`
	// WaitsFor names the operator that is expected to let the pod go, which the run does not model.
	WaitsFor string `json:"waitsFor,omitempty"`
	// ProviderOwned is set when the cluster's provider installs the workload, so that it is not the user's to edit.
	ProviderOwned bool `json:"providerOwned,omitempty"`
}

// Disruption is what a drain or upgrade does to one workload.
type Disruption struct {
	Object
	// Target is set when several were rehearsed apart.
	Target string `json:"target,omitempty"`
	Group  string `json:"group,omitempty"`
	// ProviderOwned is set when the cluster's provider installs it, so that it is not the user's to edit.
	ProviderOwned bool `json:"providerOwned,omitempty"`
	// Replicas is the number of its pods at the start.
	Replicas  int `json:"replicas"`
	Evictions int `json:"evictions"`

	MinReady     int `json:"minReady"`
	MinAvailable int `json:"minAvailable"`
	MinServing   int `json:"minServing"`
	// These are the times spent at each least value: 0 if it never fell, and nil if it never recovers.
	MinReadyFor     *float64 `json:"minReadyFor"`
	MinAvailableFor *float64 `json:"minAvailableFor"`
	MinServingFor   *float64 `json:"minServingFor"`
	// Down is set when it falls from some pods serving to none. A Job, a DaemonSet or a bare Pod never counts as down.
	Down bool `json:"down"`

	// HoldsFor is the time that drains spend with one of its pods as the last to leave.
	HoldsFor float64 `json:"holdsFor"`
	// Traffic is nil if it gets no requests or loses no pod. Of several rehearsals it is the worst.
	Traffic *Traffic `json:"traffic"`
	// Causes say why a count falls to 0, or could.
	Causes []Cause `json:"causes"`
	// Luck is set when it keeps serving only because of where its pods happen to be.
	Luck bool `json:"luck"`
}

// Cause is one reason why a budget did not keep a workload up.
type Cause struct {
	// Cause is an id; docs/maintenance.md lists them.
	Cause  string `json:"cause"`
	Reason string `json:"reason"`
	Field  *Field `json:"field"`
	Remedy string `json:"remedy"`
}

// Node is one node's way through a drain or upgrade.
type Node struct {
	Name string `json:"name"`
	// Outcome and Seconds are those of its drain. They are empty for a node that is not drained.
	Outcome   Outcome     `json:"outcome,omitempty"`
	Seconds   *float64    `json:"seconds"`
	Evictions int         `json:"evictions"`
	Phases    []NodePhase `json:"phases"`
}

// NodePhase lasts until the next one begins.
type NodePhase struct {
	At float64 `json:"at"`
	// Name is starting, ready, cordoned, draining, waiting (for a budget), blocked, drained or gone.
	Name string `json:"name"`
}

// NodeStep is one thing that happens in a drain or upgrade.
type NodeStep struct {
	At float64 `json:"at"`
	// Action is one of: launch, join, cordon, evict, refuse, force, preempt, pending, ready, drained, remove, blocked.
	Action    string `json:"action"`
	Node      string `json:"node,omitempty"`
	Namespace string `json:"namespace,omitempty"`
	Pod       string `json:"pod,omitempty"`
	Message   string `json:"message"`
	Reason    string `json:"reason"`
}
