package result

// Change is one figure of a workload, before and after.
type Change struct {
	Object
	Target string `json:"target,omitempty"`
	// Container is set when the figure is about one.
	Container string `json:"container,omitempty"`
	// Figure is the figure's JSON key in a Check, or "workload" for one that is added or removed.
	Figure string `json:"figure"`
	// Before and After are as in a Check: a window, a number, a word or nil.
	Before any `json:"before"`
	After  any `json:"after"`
	// Text words the change, as in "rollout 4m to 15m".
	Text string `json:"text"`
}

// Diff is what a change of manifests does to the figures and findings.
type Diff struct {
	Header
	// Releases has the verdict of each target that has changed, worst first. The library leaves it to Release.
	Releases      []Sync    `json:"releases,omitempty"`
	Changes       []Change  `json:"changes"`
	NewFindings   []Finding `json:"newFindings"`
	FixedFindings []Finding `json:"fixedFindings"`
	// UnchangedFindings counts those on both sides.
	UnchangedFindings int      `json:"unchangedFindings"`
	Notes             []string `json:"notes"`
}

// Remedy is an edit that clears a finding.
type Remedy struct {
	Summary  string `json:"summary"`
	TradeOff string `json:"tradeOff"`
}

// Fix is the edits that clear findings.
type Fix struct {
	Header
	Fixes []Fixed `json:"fixes"`
	// Unfixed are the findings that remain. Each says in Needs what it would take.
	Unfixed []Finding `json:"unfixed"`
	Edits
}

// Fixed is one finding that was cleared, and what that does to the figures.
type Fixed struct {
	Rule string `json:"rule"`
	Object
	File string `json:"file"`
	// Targets are those in which the finding is cleared.
	Targets []string `json:"targets"`
	Remedy
	// Topic is "probes", "strategy" or empty. The two are best shipped apart.
	Topic   string   `json:"topic,omitempty"`
	Changes []Change `json:"changes"`
}

// Edits are the files that a fix or a tuning changes.
type Edits struct {
	Files []EditedFile `json:"files"`
	// ShipApart is set when both probes and strategy change, so that a regression could not be attributed.
	ShipApart bool `json:"shipApart"`
	// ByHand are changes to rendered objects that are in no file's diff, as the lines to edit could not be established.
	ByHand []ManualEdit `json:"byHand,omitempty"`
}

// ManualEdit is a change to a rendered object, which its author has to carry over to the source.
type ManualEdit struct {
	Object
	Target string `json:"target"`
	// Changes have an empty From for a new field, and an empty To for one that goes.
	Changes []Setting `json:"changes"`
	Reason  string    `json:"reason"`
}

// EditedFile is one file with its edits made.
type EditedFile struct {
	Name string `json:"name"`
	// Diff is a unified diff. It is empty if it would show a Secret.
	Diff string `json:"diff"`
	// Note says why the diff is missing, or cannot be applied as it is.
	Note string `json:"note,omitempty"`
	// Data is the whole file, in its own encoding.
	Data []byte `json:"-"`
}

// Tune is the search for better rollout settings.
type Tune struct {
	Header
	// Proposals has an entry for each workload whose limits can be met, with no changes if it is best as it is.
	Proposals []Proposal `json:"proposals"`
	Unmet     []Unmet    `json:"unmet"`
	Edits
}

// Proposal is the best settings for one workload.
type Proposal struct {
	Object
	Position
	Target  string    `json:"target,omitempty"`
	Changes []Setting `json:"changes"`
	Before  Rollout   `json:"before"`
	After   Rollout   `json:"after"`
	Options []Option  `json:"options"`
	// NotEdited says why the changes are not in the diff, if they are not.
	NotEdited string `json:"notEdited,omitempty"`
	// Needs says what must be known before a faster setting can be picked.
	Needs string `json:"needs,omitempty"`
}

// Setting is one field to change.
type Setting struct {
	Field string `json:"field"`
	From  string `json:"from"`
	To    string `json:"to"`
}

// Option is one row of the trade-off.
type Option struct {
	// Changes is empty for the manifest as written.
	Changes    []Setting `json:"changes"`
	Outcome    Outcome   `json:"outcome"`
	Seconds    *Window   `json:"seconds"`
	MinServing int       `json:"minServing"`
	ExtraPods  int       `json:"extraPods"`
	// ExtraCPU and ExtraMemory are the extra pods' requests, as quantities; empty if the pods request none.
	ExtraCPU    string `json:"extraCPU"`
	ExtraMemory string `json:"extraMemory"`
	// Breaks names the limits that it does not meet.
	Breaks []string `json:"breaks"`
	Picked bool     `json:"picked"`
}

// Unmet is a workload for which no settings meet the limits.
type Unmet struct {
	Object
	Position
	Target string `json:"target,omitempty"`
	// Limit is the one that binds: "keep-available", "max-extra-pods", "within", "lost-requests", or "completes" if no rollout does.
	Limit   string   `json:"limit"`
	Reason  string   `json:"reason"`
	Options []Option `json:"options"`
}
