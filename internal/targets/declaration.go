package targets

import "encoding/json"

// Declaration is the Argo CD or Flux object with only what it says of how to deploy, as JSON. It is nil if there is none.
func (t *Target) Declaration() []byte {
	if t.declaration == nil {
		return nil
	}
	spec := map[string]any{}
	for _, key := range []string{
		"syncPolicy", "ignoreDifferences", "dependsOn", "install", "upgrade", "timeout", "interval", "prune", "force", "wait", "healthChecks",
	} {
		spec[key] = t.declaration.Get("spec", key).Plain()
	}
	data, err := json.Marshal(map[string]any{"kind": t.declaration.Get("kind").String(), "spec": spec})
	if err != nil { // such as for .inf, which no API server would take
		return nil
	}
	return data
}
