package targets

import "slices"

// Recreates reports whether Flux or Argo CD is told to replace an object whose update is refused.
func (t *Target) Recreates() bool {
	if t.declaration == nil {
		return false
	}
	spec := t.declaration.Get("spec")
	if t.Object.Kind == "Kustomization" {
		return spec.Get("force").IsTrue()
	}
	return slices.Contains(spec.Get("syncPolicy", "syncOptions").Strings(), "Force=true")
}
