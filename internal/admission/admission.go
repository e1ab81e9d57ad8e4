// Package admission holds what the API server rejects.
package admission

import "github.com/rollcast/rollcast/internal/manifest"

// ValidateWorkload adds what the API server would reject among the fields that forecasts read.
func ValidateWorkload(w *manifest.Workload, version manifest.Version) { w.Validate(version) }
