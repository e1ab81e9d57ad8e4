// Package result holds rollcast's forecasts. The types are also its JSON output: later releases
// add fields, and never rename or remove them. Times are in seconds, and a figure that does not
// apply is nil.
package result

// SchemaVersion is the version of the JSON documents.
const SchemaVersion = 1

// Header is what every forecast says about its input.
type Header struct {
	SchemaVersion int    `json:"schemaVersion"`
	KubeVersion   string `json:"kubeVersion"`
	Input         Input  `json:"input"`
	// Targets are the sets of objects that are deployed together. Each is forecast apart.
	Targets  []Target `json:"targets"`
	Coverage Coverage `json:"coverage"`
	// Unread is input that could not be understood. The forecast covers the rest.
	Unread      []Unread      `json:"unread"`
	NotAnalysed []NotAnalysed `json:"notAnalysed"`
	// Assumptions are what the forecast took for granted because the input does not say.
	Assumptions []string `json:"assumptions"`
}

// Target is a set of objects that are deployed together.
type Target struct {
	Name string `json:"name"`
	// Kind is "files", "kustomize", "helm", "argocd" or "flux".
	Kind string `json:"kind"`
	// Path is its folder, or for Argo CD and Flux the file that declares it.
	Path string `json:"path"`
}

// Coverage counts what runs pods. A target that could not be rendered counts as one that is not analysed.
type Coverage struct {
	Forecast    int `json:"forecast"`
	NotAnalysed int `json:"notAnalysed"`
}

// Input counts what was read.
type Input struct {
	Files int `json:"files"`
	// Objects counts Kubernetes objects, and Unrelated those of them whose kind has no bearing on timing.
	Objects   int `json:"objects"`
	Unrelated int `json:"unrelated"`
	// NotKubernetes counts the other YAML documents that were skipped.
	NotKubernetes int `json:"notKubernetes"`
	// Partial counts the workloads that were completed from a fragment, or from `kubectl describe`.
	Partial int `json:"partial,omitempty"`
	// Config names the settings file in use, if any.
	Config string `json:"config,omitempty"`
	// Cluster names the running cluster that was read, if any, and Omitted what it did not give.
	Cluster string     `json:"cluster,omitempty"`
	Omitted []Omission `json:"omitted,omitempty"`
}

// Omission is a kind of object that a cluster did not give.
type Omission struct {
	Kind string `json:"kind"`
	// Cause is Forbidden or Absent.
	Cause string `json:"cause"`
	// It is missing in Namespace, or everywhere but in Outside. With neither, it is missing everywhere.
	Namespace string   `json:"namespace,omitempty"`
	Outside   []string `json:"outside,omitempty"`
}

// The causes of an Omission: the credentials may not list the kind, or the cluster has no such kind.
const (
	Forbidden = "forbidden"
	Absent    = "absent"
)

// Unread is a file, document or annotation that could not be understood.
type Unread struct {
	File string `json:"file"`
	// Line is 0 when the file could not be opened.
	Line   int    `json:"line"`
	Reason string `json:"reason"`
	Remedy string `json:"remedy"`
}

// Object identifies a Kubernetes object. Namespace is empty when the manifest gives none.
type Object struct {
	Kind      string `json:"kind"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
}

// Position is a place in the input. Lines and columns count from 1, columns in characters.
// Line is 0 for a rendered value whose origin could not be established.
type Position struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

// NotAnalysed is an object that runs pods, or a target, that got no forecast.
type NotAnalysed struct {
	Object
	Position
	Reason string `json:"reason"`
	// Remedy is the way to get it forecast, if there is one.
	Remedy string `json:"remedy,omitempty"`
	Target string `json:"target,omitempty"`
}

// Window is a time that the manifest does not fix exactly.
type Window struct {
	Min     float64 `json:"min"`
	Typical float64 `json:"typical"`
	Max     float64 `json:"max"`
}

// Figure is the working behind one number.
type Figure struct {
	// Topic is "start", "rollout", "drain" or "shutdown".
	Topic string `json:"topic"`
	// Container is set when the figure is about one.
	Container string `json:"container,omitempty"`
	Name      string `json:"name"`
	Value     string `json:"value"`
	// Sums show how the value follows from the fields, one step each.
	Sums   []string `json:"sums"`
	Fields []Field  `json:"fields"`
}

// Field is a value that a figure or finding rests on.
type Field struct {
	// Path is the field's path in its object, or the name of a flag, which has no position.
	Path  string `json:"path"`
	Value string `json:"value"`
	// Default is set for a field that is not written; its position is then the enclosing key's.
	Default bool `json:"default"`
	Position
}
