package result

// Measure is how long the Pods of each workload took to start, as settings.
type Measure struct {
	Header
	Workloads []StartTime `json:"workloads"`
}

// StartTime is what one workload's Pods show of its start.
type StartTime struct {
	Object
	// Container is the main container.
	Container string `json:"container"`
	// SharesName is set if the input has a workload of the same kind and name in another namespace.
	SharesName bool `json:"sharesName"`
	// Measured is nil if no Pod shows a start.
	Measured *Measured `json:"measured"`
	// Startup is the value of the setting, such as "29s-40s". If there is none, Reason says why.
	Startup string `json:"startup,omitempty"`
	Reason  string `json:"reason,omitempty"`
}
