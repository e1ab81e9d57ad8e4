package config

// Times are one container's own times.
type Times struct {
	Startup, Shutdown Time
	// Listening and AliveAfter run from process start: to an open port, and to a passing liveness check.
	Listening, AliveAfter Time
	// Accepting runs from SIGTERM to the last new request that it takes.
	Accepting      Time
	LongestRequest Time
}

// TimeNames are the keys of the Times, in annotations, settings and flags alike.
var TimeNames = []string{"startup", "shutdown", "listening", "alive-after", "accepting", "longest-request"}

// Each has the times in the order of TimeNames.
func (t *Times) Each() [6]*Time {
	return [...]*Time{&t.Startup, &t.Shutdown, &t.Listening, &t.AliveAfter, &t.Accepting, &t.LongestRequest}
}

// IsEmpty reports whether none is known.
func (t *Times) IsEmpty() bool {
	for _, time := range t.Each() {
		if time.Written {
			return false
		}
	}
	return true
}

// FillIn takes from a fallback those that are not known.
func (t *Times) FillIn(fallback *Times) {
	others := fallback.Each()
	for i, time := range t.Each() {
		*time = time.Or(*others[i])
	}
}
