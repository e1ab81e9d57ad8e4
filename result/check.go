package result

// Check is the figures of every workload, and the findings.
type Check struct {
	Header
	Workloads []Workload `json:"workloads"`
	Budgets   []Budget   `json:"budgets"`
	// Findings come most severe first, and then by rule.
	Findings []Finding `json:"findings"`
	// Ignored counts the findings that an annotation or the settings file silenced.
	Ignored int `json:"ignored"`
}

// Workload is the timing of a Deployment, StatefulSet, DaemonSet, Job, CronJob or bare Pod.
type Workload struct {
	Object
	Position
	// Target names the target that deploys it. It is empty for one that was read from a cluster.
	Target string `json:"target"`
	// Unknown lists the fields that are placeholders and bear on its figures, which are then for a stand-in.
	Unknown []string `json:"unknown,omitempty"`
	// Unshown lists the keys that a fragment, or `kubectl describe`, says nothing of. Figures that need one are for a stand-in.
	Unshown []string `json:"unshown,omitempty"`
	// Variant is set when the input defines this object more than once.
	Variant bool `json:"variant"`
	// Replicas is the autoscaler's floor if there is one, and a DaemonSet's node count.
	Replicas *int `json:"replicas"`
	// ReplicasFrom is "spec", "autoscaler", "flag", "nodes", "status", "assumed" or "placeholder".
	ReplicasFrom string `json:"replicasFrom,omitempty"`
	// Rejected is set when the API server would refuse the object as it stands.
	Rejected bool `json:"rejected"`
	// ReadyAfter runs from the pod's placement to its being ready, init containers included.
	ReadyAfter *Window `json:"readyAfter"`
	// Measured is nil unless Pods in the input show a start.
	Measured   *Measured   `json:"measured"`
	Containers []Container `json:"containers"`
	// Rollout is a plain restart. It has no timeline.
	Rollout *Rollout `json:"rollout"`
	// BrokenRelease is a restart into a version that never gets healthy.
	BrokenRelease *BrokenRelease `json:"brokenRelease"`
	// Budgets names the PodDisruptionBudgets that select the pods.
	Budgets []string `json:"budgets"`
	// DisruptionsAllowed is how many evictions they allow with every replica healthy; nil without a budget.
	DisruptionsAllowed *int `json:"disruptionsAllowed"`
	// RequestsStopAfter is how long after a pod's deletion its path can still send to it; nil if it gets no requests.
	RequestsStopAfter *float64 `json:"requestsStopAfter"`
	// Working is present when it was asked for.
	Working []Figure `json:"working,omitempty"`
}

// Measured is how long a workload's Pods took to start, by their timestamps. It is of the newest revision that has a ready one.
type Measured struct {
	// Pods counts those measured, and LeftOut the ready ones whose timestamps do not describe a start.
	Pods    int `json:"pods"`
	LeftOut int `json:"leftOut"`
	// ToProcess runs from placement to the main container's process, and ToReady from there to ready.
	ToProcess Sample `json:"toProcess"`
	ToReady   Sample `json:"toReady"`
}

// Sample sums up some measured times.
type Sample struct {
	Median  float64 `json:"median"`
	Slowest float64 `json:"slowest"`
}

// Survival says whether a container outlives its probes while it starts.
type Survival string

// The values of Survival.
const (
	SurvivesAlways    Survival = "always"
	SurvivesSometimes Survival = "sometimes"
	SurvivesNever     Survival = "never"
	SurvivesUnknown   Survival = "unknown"
)

// Container is the timing of one container or native sidecar.
type Container struct {
	Name string `json:"name"`
	// Main marks the container that the application's own times describe.
	Main    bool `json:"main"`
	Sidecar bool `json:"sidecar"`
	// Unshown lists the keys that bear on it and are unknown, as for a Workload.
	Unshown []string `json:"unshown,omitempty"`
	// Startup and Shutdown are the application's own times; nil when unknown.
	Startup  *AppTime `json:"startup"`
	Shutdown *AppTime `json:"shutdown"`
	// StartBudget runs from process start to the probe's verdict, if it never gets healthy.
	StartBudget     *Window  `json:"startBudget"`
	SurvivesStartup Survival `json:"survivesStartup"`
	// ReadyAfter runs from process start to ready; nil if it never gets there.
	ReadyAfter *Window `json:"readyAfter"`
	// UnreadyAfter runs from the application failing to the pod leaving its Service.
	UnreadyAfter *Window `json:"unreadyAfter"`
	// WedgedKilledAfter runs from the process hanging to the liveness probe's verdict.
	WedgedKilledAfter *Window `json:"wedgedKilledAfter"`
	// SigtermAfter and SigkillAfter run from the pod's deletion, if the process is still there.
	SigtermAfter *Window `json:"sigtermAfter"`
	SigkillAfter *Window `json:"sigkillAfter"`
	// SecondsToExit is the time between the two signals, which is left for requests in flight.
	SecondsToExit float64 `json:"secondsToExit"`
	// Probes are those that judge its start. They are present with the working.
	Probes []Probe `json:"probes,omitempty"`
}

// Probe is a probe's checks during a typical first start, from process start; of very many, the first and last.
type Probe struct {
	// Name is "startup", "liveness" or "readiness".
	Name   string       `json:"name"`
	Checks []ProbeCheck `json:"checks"`
}

// ProbeCheck is one run of a probe.
type ProbeCheck struct {
	At     float64 `json:"at"`
	Passes bool    `json:"passes"`
}

// AppTime is a time that only the application knows.
type AppTime struct {
	// Seconds is nil for "never".
	Seconds *Window `json:"seconds"`
	// Source is the flag, settings entry or annotation that gave it.
	Source Field `json:"source"`
	// Measured is set when it is only inferred from when Pods turned ready. The real time is at most Seconds.Max.
	Measured bool `json:"measured,omitempty"`
}

// BrokenRelease is what becomes of a version that never gets healthy.
type BrokenRelease struct {
	Outcome Outcome `json:"outcome"`
	// FailsAfter is when the rollout is reported as failed; nil if it never is.
	FailsAfter *float64 `json:"failsAfter"`
	MinServing int      `json:"minServing"`
}

// Budget is a PodDisruptionBudget with every replica healthy.
type Budget struct {
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	Position
	Target             string   `json:"target,omitempty"`
	ExpectedPods       int      `json:"expectedPods"`
	DesiredHealthy     int      `json:"desiredHealthy"`
	DisruptionsAllowed int      `json:"disruptionsAllowed"`
	Workloads          []Object `json:"workloads"`
}

// Severity ranks a finding.
type Severity string

// An error will certainly fail or is rejected, a warning fails under ordinary conditions, and a
// note is a trade-off worth knowing.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Note    Severity = "note"
)

// AtLeast reports whether s is as severe as other.
func (s Severity) AtLeast(other Severity) bool {
	return s == other || s == Error || s == Warning && other == Note
}

// Finding is one cause of a slow or failed rollout, a restart loop, dropped requests or a stalled drain.
type Finding struct {
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	Message  string   `json:"message"`
	Object
	Field string `json:"field"`
	Position
	// Target is that of Object, and Targets are all that share this cause.
	Target  string   `json:"target"`
	Targets []string `json:"targets"`
	// Others are the further objects that the same line of a template or patch gives this finding to,
	// or the further Pods or Jobs of a cluster that have the same containers.
	Others []Object `json:"others,omitempty"`
	// HelmSource is the chart template that `helm template` named for the object.
	HelmSource string `json:"helmSource,omitempty"`
	// Labels point at every field involved, the finding's own first.
	Labels []Label `json:"labels"`
	// Notes state facts, and Help gives advice.
	Notes []string `json:"notes"`
	Help  string   `json:"help"`
	// Fix is set when the manifest and the known times determine one. Needs may say what is missing for that.
	Fix   *Remedy `json:"fix"`
	Needs string  `json:"needs,omitempty"`
}

// Label points at one field in the source.
type Label struct {
	Field string `json:"field"`
	Position
	// Width is the number of characters pointed at.
	Width int `json:"width"`
	// Excerpt is the source line, or the part of it that starts at ExcerptColumn.
	Excerpt       string `json:"excerpt"`
	ExcerptColumn int    `json:"excerptColumn"`
	Text          string `json:"text"`
}
