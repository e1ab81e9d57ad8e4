package manifest

import (
	_ "embed"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/rollcast/rollcast/internal/words"
)

//go:generate go run ./schemagen

//go:embed schema.txt
var schemaText string

// schema maps a type to its fields, and a field to its type.
var schema = sync.OnceValue(func() map[string]map[string]string {
	types := map[string]map[string]string{}
	for line := range strings.Lines(schemaText) {
		parts := strings.Fields(line)
		if parts[0] == "#" {
			continue
		}
		fields := make(map[string]string, len(parts)-1)
		for _, part := range parts[1:] {
			key, typ, _ := strings.Cut(part, ":")
			fields[key] = typ
		}
		types[parts[0]] = fields
	}
	return types
})

// schemaCheck walks one object beside the schema.
type schemaCheck struct {
	object *Object
	// strict reports unknown keys too.
	strict bool
	// enclosing holds the mappings above the current value, outermost first.
	enclosing []scope
}

type scope struct {
	at  cursor
	typ string
}

func (s *schemaCheck) value(c cursor, typ string) {
	if typ == "any" || !c.written() {
		return
	}
	if want, ok := fits(c, typ); !ok {
		s.object.reject(c.place(), typeHelp(c, typ), "%s must be %s, not %s", c.place().Key(), want, c.describe())
		return
	}
	s.duplicates(c)
	if element, ok := strings.CutPrefix(typ, "[]"); ok {
		for item := range c.items() {
			s.value(item, element)
		}
		return
	}
	element, isMap := strings.CutPrefix(typ, "{}")
	s.enclosing = append(s.enclosing, scope{c, typ})
	for key, child := range c.entries() {
		if isMap {
			s.value(child, element)
		} else if childType, known := schema()[typ][key]; known {
			s.value(child, childType)
		} else if s.strict && child.written() { // kubectl apply drops null keys before it sends
			s.unknown(child, key)
		}
	}
	s.enclosing = s.enclosing[:len(s.enclosing)-1]
}

// fits reports whether the API server can decode a value as typ, and what it wants.
func fits(c cursor, typ string) (want string, ok bool) {
	got := typeOf(c.node)
	isWhole := func(bits int) bool {
		_, whole := wholeNumber(c.node.Value, bits)
		return whole && got == numberType
	}
	switch {
	case typ == "string":
		return "a string", got == stringType
	case typ == "bool":
		return "true or false", got == boolType
	case typ == "int32" && isWhole(64):
		return "at most 2147483647", isWhole(32)
	case typ == "int32" || typ == "int64":
		return "a whole number", isWhole(64)
	case typ == "count":
		return "a whole number or a string", got == stringType || isWhole(32)
	case typ == "quantity":
		_, valid := c.quantity()
		return "a quantity such as 500m or 1Gi", valid
	case strings.HasPrefix(typ, "[]"):
		return "a list", got == listType
	default:
		return "a mapping", got == mappingType
	}
}

func typeHelp(c cursor, typ string) string {
	text, got := c.text(), typeOf(c.node)
	number, isNumber := parseNumber(text)
	_, isBool := parseBool(text)
	duration, durationErr := time.ParseDuration(text)
	isInteger := strings.HasPrefix(typ, "int") || typ == "count"
	switch {
	case typ == "string" && (got == numberType || got == boolType):
		return fmt.Sprintf("quote it: %q", text)
	case got == stringType && (isInteger && isNumber || typ == "bool" && isBool):
		return "remove the quotes: " + text
	case isInteger && isNumber:
		return fmt.Sprintf("write %.0f", max(1, min(number, 1<<31-1)))
	case isInteger && durationErr == nil:
		return fmt.Sprintf("write the seconds without a unit: %.0f", max(1, duration.Seconds()))
	case strings.HasPrefix(typ, "[]"):
		return `start each item with "- "`
	default:
		return "correct the value, or check its indentation"
	}
}

func (s *schemaCheck) duplicates(c cursor) {
	for _, o := range c.tree.overwritten[c.node] {
		value := c.get(o.lost.Value)
		problem := Problem{
			Verdict: Dropped, At: value.placeOf(o.lost), Related: []Place{value.placeOf(o.winner)},
			Message: fmt.Sprintf("%s is written twice, and only the last counts: %s", o.lost.Value, value.describe()),
			Help:    "remove one of them",
		}
		if o.byMerge {
			problem.Message = fmt.Sprintf("kubectl lets the merge key below overwrite %s with %s", o.lost.Value, value.describe())
			problem.Help = "move the << line to the top of the mapping"
		}
		s.object.Problems = append(s.object.Problems, problem)
	}
}

func (s *schemaCheck) unknown(c cursor, key string) {
	parent := s.enclosing[len(s.enclosing)-1]
	help, meant := s.intended(key, parent)
	if value, ok := defaults[meant]; ok {
		help += fmt.Sprintf("; until then the default, %v, is in force", value)
	}
	s.object.Problems = append(s.object.Problems, Problem{
		Verdict: Unknown, At: c.placeOf(c.key), Help: help,
		Message: fmt.Sprintf("%s has no field %q, so it is rejected or dropped", scopeName(parent), key),
	})
}

// intended guesses what an unknown key was meant to be: a key of another level, or a misspelling.
func (s *schemaCheck) intended(key string, parent scope) (help, meant string) {
	fields := schema()[parent.typ]
	names := slices.Sorted(maps.Keys(fields))
	if other, ok := otherKindsName[key]; ok && fields[other] != "" {
		return "this kind calls it " + other, other
	}
	for _, outer := range slices.Backward(s.enclosing[:len(s.enclosing)-1]) {
		if schema()[outer.typ][key] != "" {
			return "move it up, to " + outer.at.childPath(key), key
		}
	}
	if nearest, ok := words.Nearest(key, names); ok {
		return "did you mean " + nearest + "?", nearest
	}
	if path := below(parent.typ, key); path != "" {
		return "move it down, to " + parent.at.childPath(path), key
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
	if s.at.path == "" {
		return "a " + s.typ
	}
	return s.at.place().Key()
}

var otherKindsName = map[string]string{"strategy": "updateStrategy", "updateStrategy": "strategy"}

// defaults are what a misplaced or misspelt key leaves in force, where that is the same for every kind.
var defaults = map[string]any{
	"initialDelaySeconds": 0, "periodSeconds": defaultPeriod, "timeoutSeconds": defaultTimeout,
	"failureThreshold": defaultFailures, "successThreshold": 1, "terminationGracePeriodSeconds": defaultGrace,
	"replicas": 1, "minReadySeconds": 0, "progressDeadlineSeconds": defaultDeadline,
	"strategy": RollingUpdate, "updateStrategy": RollingUpdate,
	"readinessProbe": "no probe", "livenessProbe": "no probe", "startupProbe": "no probe", "preStop": "no hook",
}
