package result

// The outcomes of a release, beside Complete.
const (
	// TimedOut is also for a release that has no timeout, and never ends.
	TimedOut Outcome = "timed-out"
	Failed   Outcome = "failed"
	// Rejected means that the API server refuses an object. Others may be applied all the same.
	Rejected Outcome = "rejected"
)

// Release is the forecast of deploying a new version. Of several targets, the Sync is that of the worst.
type Release struct {
	Header
	Sync
	Findings []Finding `json:"findings"`
	// Releases has an entry for each target, worst first, if there are several.
	Releases []Sync `json:"releases,omitempty"`
}

// Sync is one run of a deploy tool on one target. Its counts and outcome are those of the typical run.
type Sync struct {
	Target string `json:"target"`
	// Tool is as --with names it. Measured is set if its model was checked against recordings.
	Tool     string `json:"tool"`
	Measured bool   `json:"measured"`
	Install  bool   `json:"install"`

	// Outcome is Complete, TimedOut, Failed or Rejected; or NotForecast if no target could be read.
	Outcome Outcome `json:"outcome"`
	// Reason is nil when it is complete.
	Reason *string `json:"reason"`
	// Seconds runs until the tool exits, or for Argo CD until all is healthy. It is nil if that never happens.
	Seconds *Window `json:"seconds"`
	// LowerBound is set when a start time or a Job's runtime is unknown, and counts as 0.
	LowerBound bool `json:"lowerBound"`
	// Unknown names what a failure rests on, if that is a placeholder or a value that the input lacks. It is then not certain.
	Unknown []Object `json:"unknown,omitempty"`
	// Timeout applies to each step afresh, and is nil if there is none.
	Timeout *float64 `json:"timeout"`
	// LongestStep is the least timeout with which it completes; nil if none would do.
	LongestStep *float64 `json:"longestStep"`
	// BreakEvens are the tightest of the unknown times, the least first.
	BreakEvens []BreakEven `json:"breakEvens"`

	// Workloads are those of both sides. Their counts run until the pods settle, which can be after the tool exits.
	Workloads []SyncedWorkload `json:"workloads"`
	// Jobs are the hooks and plain Jobs that run, or that the release ends before.
	Jobs     []SyncedJob     `json:"jobs"`
	Services []SyncedService `json:"services"`
	// Refused are the objects that the API server turns down.
	Refused  []Object    `json:"refused"`
	Timeline []SyncEvent `json:"timeline"`
	Notes    []string    `json:"notes"`
}

// BreakEven is the longest start, or run of a Job, with which a release still completes.
type BreakEven struct {
	Object
	Seconds float64 `json:"seconds"`
	// Outcome is what a longer one leads to.
	Outcome Outcome `json:"outcome"`
	// Killed is set if that is because a probe then kills it.
	Killed bool `json:"killed"`
}

// Activity is when something is at work in a release.
type Activity struct {
	// Stage is the hook's event or the sync wave that it belongs to, if any.
	Stage string `json:"stage,omitempty"`
	// From is nil if the release leaves it alone, and To if it never finishes.
	From *float64 `json:"from"`
	To   *float64 `json:"to"`
	// Critical is set if the release would end sooner, or otherwise, but for it.
	Critical bool `json:"critical"`
	// Trouble says why it does not finish.
	Trouble string `json:"trouble,omitempty"`
}

// SyncedWorkload is what a release does to one workload.
type SyncedWorkload struct {
	Object
	Position
	// Action is one of: restart, create, scale, delete, none, held (it has a new template, and keeps its pods),
	// refused, not-reached, left (it has left the release, and keeps running).
	Action string `json:"action"`
	// Restarted is set if it had pods, and gets one of a new template. Change says what differs in that.
	Restarted bool   `json:"restarted"`
	Change    string `json:"change,omitempty"`
	Activity

	// PodsBefore counts its pods at the start, and Replicas those that it wants at the end.
	PodsBefore int `json:"podsBefore"`
	Replicas   int `json:"replicas"`
	MinReady   int `json:"minReady"`
	MinServing int `json:"minServing"`
	PeakPods   int `json:"peakPods"`
	FinalReady int `json:"finalReady"`
	// Down is set if it falls from some pods serving to none, and is still wanted. DownFor is nil if it never recovers.
	Down    bool     `json:"down"`
	DownFor *float64 `json:"downFor"`
	// Traffic is nil unless it gets requests, and the release changes its pods.
	Traffic *Traffic `json:"traffic"`
}

// SyncedJob is one run of a Job, or of a Pod that is a hook.
type SyncedJob struct {
	Object
	Position
	// Outcome is Complete, Failed or Stuck, and empty if the release ends before it or is refused it.
	Outcome  Outcome `json:"outcome"`
	Failures int     `json:"failures"`
	Activity
}

// SyncedService is a Service that selects pods of a release.
type SyncedService struct {
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	// EndpointsBefore and MinEndpoints count ready pods.
	EndpointsBefore int  `json:"endpointsBefore"`
	MinEndpoints    int  `json:"minEndpoints"`
	SelectorMoves   bool `json:"selectorMoves"`
	// Down is set if it had endpoints, and is left with none. DownFor is nil if it never recovers.
	Down    bool     `json:"down"`
	DownFor *float64 `json:"downFor"`
}

// SyncEvent is one thing that happens in a release.
type SyncEvent struct {
	At float64 `json:"at"`
	// Action is one of: begin, step, apply, refuse, delete, done, end.
	Action  string  `json:"action"`
	Object  *Object `json:"object,omitempty"`
	Message string  `json:"message"`
}
