package result

// The causes of lost requests. A request fails by the first that fits.
const (
	NoEndpoints    = "no-endpoints"
	ReadyTooSoon   = "ready-too-soon"
	StoppedTooSoon = "stopped-too-soon"
	CutOff         = "cut-off"
)

// Traffic is what becomes of a workload's requests: first attempts, on new connections, at an even rate.
type Traffic struct {
	// Path is an id, which docs/requests.md lists, and Through its name in a sentence.
	Path    string `json:"path"`
	Through string `json:"through"`
	// Measured is set if the path's lags were, and are not only documented or assumed.
	Measured bool `json:"measured"`
	// LostSeconds is the length of a total outage that would lose as many requests.
	LostSeconds Window `json:"lostSeconds"`
	// LostRequests is that at Rate requests a second, if one was given.
	LostRequests *Window `json:"lostRequests,omitempty"`
	Rate         float64 `json:"rate,omitempty"`
	// If is the condition that a part of the loss rests on, such as "it stops accepting at SIGTERM".
	If string `json:"if,omitempty"`
	// LowerBound is set when an unknown start time adds to it, and Lasts when requests still fail at the end.
	LowerBound bool `json:"lowerBound"`
	Lasts      bool `json:"lasts"`
	// Causes come largest first.
	Causes []LossCause `json:"causes"`
	// Failing is present with a timeline.
	Failing []FailingSpan `json:"failing,omitempty"`
}

// LossCause is one way in which requests are lost.
type LossCause struct {
	Cause string `json:"cause"`
	// Seconds is its part of the typical loss. It is 0 for one that shows only within the window, or rests on an unknown.
	Seconds float64 `json:"seconds"`
	Reason  string  `json:"reason"`
	Remedy  string  `json:"remedy"`
}

// FailingSpan is a time during which some requests fail.
type FailingSpan struct {
	From  float64 `json:"from"`
	To    float64 `json:"to"`
	Cause string  `json:"cause"`
}
