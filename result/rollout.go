package result

// Rollouts is one scenario played on each chosen workload.
type Rollouts struct {
	Header
	Rollouts []Rollout `json:"rollouts"`
}

// Outcome is how a rollout, drain or upgrade ends.
type Outcome string

// The values of Outcome.
const (
	Complete         Outcome = "complete"
	DeadlineExceeded Outcome = "deadline-exceeded"
	Paused           Outcome = "paused"
	Stuck            Outcome = "stuck"
	Blocked          Outcome = "blocked"
	// Aborted is for an Argo Rollout that goes back to its stable pods.
	Aborted Outcome = "aborted"
	// NotForecast is for a drain or upgrade that could not be simulated, while some input was unread.
	NotForecast Outcome = "not-forecast"
)

// Failed reports whether the outcome needs someone to act.
func (o Outcome) Failed() bool { return o != Complete && o != Paused }

// Rollout is the forecast of one rollout. Its counts and outcome are those of the typical run.
type Rollout struct {
	Object
	Position
	Target   string `json:"target,omitempty"`
	Strategy string `json:"strategy"`
	// Replicas, MaxSurge and MaxUnavailable are as they stand after the last event, resolved to counts.
	Replicas       int `json:"replicas"`
	MaxSurge       int `json:"maxSurge"`
	MaxUnavailable int `json:"maxUnavailable"`

	Outcome Outcome `json:"outcome"`
	// Reason is one sentence, and is nil when the rollout is complete.
	Reason *string `json:"reason"`
	// Seconds runs until `kubectl rollout status` returns; nil when paused or stuck.
	Seconds *Window `json:"seconds"`
	// LowerBound is set when the start time is unknown. It counts as 0, so the times are the least that they can be.
	LowerBound bool `json:"lowerBound"`
	// WaitsForStart is set when a probe keeps a pod unready until its application is up, so that the start time adds to each wave.
	WaitsForStart bool `json:"waitsForStart"`
	// Unknown is as in a Workload. A failure is then not certain.
	Unknown []string `json:"unknown,omitempty"`
	// FinishesAfter is set when a rollout that is reported as failed goes on to finish.
	FinishesAfter *float64 `json:"finishesAfter"`
	// Waves is how many pod starts follow one another, and so what each second of start time adds.
	Waves int `json:"waves"`

	// These count pods that are not terminating. Ready is what a Service and a budget count,
	// available is ready for minReadySeconds, and serving is ready with the application really up.
	MinReady     int `json:"minReady"`
	MinAvailable int `json:"minAvailable"`
	MinServing   int `json:"minServing"`
	PeakPods     int `json:"peakPods"`
	// PeakWithTerminating is what the nodes must hold.
	PeakWithTerminating int   `json:"peakWithTerminating"`
	Final               Final `json:"final"`

	// Traffic is nil if it gets no requests, and for a first install.
	Traffic *Traffic `json:"traffic"`
	// Measured is present when Pods in the input show a start.
	Measured *Measured `json:"measured,omitempty"`
	// Helm says how `helm upgrade --wait` would judge the last event.
	Helm *HelmWait `json:"helm,omitempty"`
	// Notes explain what is surprising, and name worse outcomes that are within the windows.
	Notes []string `json:"notes,omitempty"`
	// Alternatives are the same scenario with one thing changed.
	Alternatives []Alternative `json:"alternatives,omitempty"`
	Timeline     []Step        `json:"timeline,omitempty"`
	Pods         []Pod         `json:"pods,omitempty"`
	Working      []Figure      `json:"working,omitempty"`
}

// Final is the pods at the end. New ones have the template that was applied last.
type Final struct {
	Old   int `json:"old"`
	New   int `json:"new"`
	Ready int `json:"ready"`
}

// HelmWait is when the wait of each major version of Helm passes. A time is nil if it never would.
type HelmWait struct {
	Timeout    float64  `json:"timeout"`
	Helm3After *float64 `json:"helm3After"`
	Helm4After *float64 `json:"helm4After"`
	// Helm4FailsAfter is when Helm 4.1.1 and later give up, as the progress deadline has passed. Helm4After is then nil.
	Helm4FailsAfter *float64 `json:"helm4FailsAfter,omitempty"`
}

// Alternative is a rollout with one thing changed, for comparison.
type Alternative struct {
	// Change names it, and Flags reproduce it.
	Change     string  `json:"change"`
	Flags      string  `json:"flags"`
	Outcome    Outcome `json:"outcome"`
	Seconds    *Window `json:"seconds"`
	Waves      int     `json:"waves"`
	MinServing int     `json:"minServing"`
	PeakPods   int     `json:"peakPods"`
	// Remark says what the change costs.
	Remark string `json:"remark"`
}

// Step is one thing that happens, with the pods as they stand after it.
type Step struct {
	At float64 `json:"at"`
	// Action is one of: begin, event, scale, wait, create, refuse, pending, place, ready, available,
	// serving, kill, delete, gone, deadline, complete.
	Action  string `json:"action"`
	Message string `json:"message"`
	Reason  string `json:"reason"`
	Pod     string `json:"pod,omitempty"`

	Old         int `json:"old"`
	New         int `json:"new"`
	Ready       int `json:"ready"`
	Available   int `json:"available"`
	Serving     int `json:"serving"`
	Terminating int `json:"terminating"`
}

// Pod is one pod's way through a timeline.
type Pod struct {
	Name string `json:"name"`
	// Revision numbers the templates in the order they first appear, from 1.
	Revision int     `json:"revision"`
	Node     string  `json:"node,omitempty"`
	Phases   []Phase `json:"phases"`
}

// Phase lasts until the next one begins.
type Phase struct {
	At float64 `json:"at"`
	// Name is pending, starting, ready, available, terminating or gone.
	Name    string `json:"name"`
	Serving bool   `json:"serving"`
}
