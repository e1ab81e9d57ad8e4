package sim

// DrainLimitsPassed names the managed platforms whose default drain limit is shorter than a time.
func DrainLimitsPassed(seconds float64) []string {
	var passed []string
	for _, limit := range []struct {
		name    string
		seconds float64
	}{{"EKS (15m)", 900}, {"AKS (30m)", 1800}, {"GKE (1h)", 3600}} {
		if seconds > limit.seconds {
			passed = append(passed, limit.name)
		}
	}
	return passed
}
