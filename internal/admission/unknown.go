package admission

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/words"
)

func (s *schemaCheck) unknown(c document.Cursor, key string) {
	parent := s.enclosing[len(s.enclosing)-1]
	help, meant := s.intended(key, parent)
	if value, ok := defaults[document.Place{Path: meant}.Key()]; ok {
		help += fmt.Sprintf(" (until then the default, %v, is in force)", value)
	}
	s.object.Problems = append(s.object.Problems, manifest.Problem{
		Verdict: manifest.Unknown, At: c.KeyPlace(), Help: help, Correction: s.moved(c, key, meant),
		Message: fmt.Sprintf("%s has no field %q, so it is rejected or dropped", scopeName(parent), key),
	})
}

// moved is the edits that take a key to the path that was meant, unless that is unclear or already taken.
func (s *schemaCheck) moved(c document.Cursor, key, meant string) []manifest.Edit {
	if meant == "" || strings.Contains(meant, "[]") || strings.ContainsAny(key, ".[") {
		return nil
	}
	for _, outer := range slices.Backward(s.enclosing) {
		rest, within := strings.CutPrefix(meant, outer.at.PathTo(""))
		switch {
		case !within:
		case outer.at.Get(strings.Split(rest, ".")...).Node != nil:
			return nil
		case outer.at.PathTo(key) == c.Path() && !strings.Contains(rest, "."):
			return []manifest.Edit{{Path: c.Path(), RenameTo: rest}}
		default:
			return []manifest.Edit{{Path: meant, Value: manifest.CopyOf(c.Path())}, {Path: c.Path()}}
		}
	}
	return nil
}

// intended guesses the path that an unknown key was meant to have: a key of another level, or a misspelling.
func (s *schemaCheck) intended(key string, parent scope) (help, meant string) {
	fields := schema()[parent.typ]
	names := slices.Sorted(maps.Keys(fields))
	if other, ok := otherKindsName[key]; ok && fields[other] != "" {
		return "this kind calls it " + other, parent.at.PathTo(other)
	}
	for _, outer := range slices.Backward(s.enclosing[:len(s.enclosing)-1]) {
		if schema()[outer.typ][key] != "" {
			return "move it up, to " + outer.at.PathTo(key), outer.at.PathTo(key)
		}
	}
	if nearest, ok := words.Nearest(key, names); ok {
		return "did you mean " + nearest + "?", parent.at.PathTo(nearest)
	}
	if path := below(parent.typ, key); path != "" {
		return "move it down, to " + parent.at.PathTo(path), parent.at.PathTo(path)
	}
	return "remove it, or check its indentation", ""
}

// below finds the shortest path from a type down to a key.
func below(typ, key string) string {
	const deepest = 3
	type step struct{ path, typ string }
	level := []step{{"", typ}}
	for range deepest {
		var next []step
		for _, at := range level {
			fields := schema()[at.typ]
			for _, name := range slices.Sorted(maps.Keys(fields)) {
				child, isList := strings.CutPrefix(fields[name], "[]")
				path := at.path + name + "."
				if isList {
					path = at.path + name + "[]."
				}
				if schema()[child][key] != "" {
					return path + key
				}
				next = append(next, step{path, child})
			}
		}
		level = next
	}
	return ""
}

func scopeName(s scope) string {
	if s.at.Path() == "" {
		return "a " + s.typ
	}
	return s.at.Place().Key()
}

var otherKindsName = map[string]string{"strategy": "updateStrategy", "updateStrategy": "strategy"}

// defaults are what a misplaced or misspelt key leaves in force, where that is the same for every kind.
var defaults = map[string]any{
	"initialDelaySeconds": 0, "periodSeconds": manifest.DefaultPeriod, "timeoutSeconds": manifest.DefaultTimeout,
	"failureThreshold": manifest.DefaultFailures, "successThreshold": 1, "terminationGracePeriodSeconds": manifest.DefaultGrace,
	"replicas": 1, "minReadySeconds": 0, "progressDeadlineSeconds": manifest.DefaultDeadline,
	"strategy": manifest.RollingUpdate, "updateStrategy": manifest.RollingUpdate,
	"readinessProbe": "no probe", "livenessProbe": "no probe", "startupProbe": "no probe", "preStop": "no hook",
}
