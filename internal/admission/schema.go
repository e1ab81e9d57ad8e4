package admission

import (
	_ "embed"
	"fmt"
	"strings"
	"sync"
	"time"

	"go.yaml.in/yaml/v4"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/manifest"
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
	object  *manifest.Object
	version manifest.Version
	// strict reports unknown keys too.
	strict bool
	// enclosing holds the mappings above the current value, outermost first.
	enclosing []scope
}

var schemaChecks = sync.Pool{New: func() any { return new(schemaCheck) }}

type scope struct {
	at  document.Cursor
	typ string
}

func (s *schemaCheck) value(c document.Cursor, typ string) {
	if typ == "any" || !c.Written() {
		return
	}
	if want, ok := fits(c, typ); !ok {
		problem := s.object.Reject(c.Place(), typeHelp(c, typ), "%s must be %s, not %s", c.Place().Key(), want, c.Describe())
		if value := retyped(c, typ); value != nil {
			problem.Correct(c.Place(), value)
		}
		return
	}
	s.duplicates(c)
	if element, ok := strings.CutPrefix(typ, "[]"); ok {
		for item := range c.Items() {
			s.value(item, element)
		}
		return
	}
	if c.Node.Kind == yaml.ScalarNode {
		return
	}
	element, isMap := strings.CutPrefix(typ, "{}")
	fields := schema()[typ]
	features := featuresOf()[typ]
	s.enclosing = append(s.enclosing, scope{c, typ})
	for key, child := range c.Entries() {
		if isMap {
			s.value(child, element)
			continue
		}
		feature := s.feature(child, features[key])
		childType, known := fields[key]
		switch {
		case feature != nil && (!known || !s.version.Knows(feature)): // there is no type to hold its value to
		case known:
			s.value(child, childType)
		case key == "sops" && len(s.enclosing) == 1: // decryption removes it
		case s.strict && child.Written() && len(s.object.Problems) < manifest.MostProblems: // kubectl apply drops null keys before it sends
			s.unknown(child, key)
		}
	}
	s.enclosing = s.enclosing[:len(s.enclosing)-1]
}

// fits reports whether the API server can decode a value as typ, and what it wants.
func fits(c document.Cursor, typ string) (want string, ok bool) {
	got := c.Type()
	isWhole := func(bits int) bool {
		_, whole := document.WholeNumber(c.Node.Value, bits)
		return whole && got == document.NumberType
	}
	switch {
	case typ == "string":
		return "a string", got == document.StringType
	case typ == "bool":
		return "true or false", got == document.BoolType
	case typ == "int32" && isWhole(64):
		return "at most 2147483647", isWhole(32)
	case typ == "int32" || typ == "int64":
		return "a whole number", isWhole(64)
	case typ == "count":
		return "a whole number or a string", got == document.StringType || isWhole(32)
	case typ == "quantity":
		_, valid := manifest.DecodeQuantity(c)
		return "a quantity such as 500m or 1Gi", valid
	case strings.HasPrefix(typ, "[]"):
		return "a list", got == document.ListType
	default:
		return "a mapping", got == document.MappingType
	}
}

// retyped is the value with only its quotes or its unit mended, or nil if it needs more than that.
func retyped(c document.Cursor, typ string) any {
	number, isNumber := document.WholeNumber(c.Text(), 32)
	duration, err := time.ParseDuration(c.Text())
	switch got := c.Type(); {
	case typ == "string" && (got == document.NumberType || got == document.BoolType):
		return c.Text()
	case !strings.HasPrefix(typ, "int") || got != document.StringType:
	case isNumber:
		return number
	case err == nil && duration%time.Second == 0 && strings.HasSuffix(c.Path(), "econds"):
		return int(duration.Seconds())
	}
	return nil
}

func typeHelp(c document.Cursor, typ string) string {
	text := c.Text()
	got := c.Type()
	number, isNumber := document.ParseNumber(text)
	_, isBool := document.ParseBool(text)
	duration, durationErr := time.ParseDuration(text)
	isInteger := strings.HasPrefix(typ, "int") || typ == "count"
	switch {
	case typ == "string" && (got == document.NumberType || got == document.BoolType):
		return fmt.Sprintf("quote it: %q", text)
	case got == document.StringType && (isInteger && isNumber || typ == "bool" && isBool):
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

func (s *schemaCheck) duplicates(c document.Cursor) {
	const mostListed = 10
	lost := c.Overwritten()
	for _, o := range lost[:min(len(lost), mostListed)] {
		value := c.Get(o.Lost.Value)
		problem := manifest.Problem{
			Verdict: manifest.Dropped, At: value.PlaceOf(o.Lost), Related: []document.Place{value.PlaceOf(o.Winner)},
			Message: fmt.Sprintf("%s is written twice, and only the last counts: %s", o.Lost.Value, value.Describe()),
			Help:    "remove one of them", Harmless: o.IsSame,
		}
		if o.ByMerge {
			problem.Message = fmt.Sprintf("kubectl lets the merge key below overwrite %s with %s", o.Lost.Value, value.Describe())
			problem.Help = "move the << line to the top of the mapping"
		}
		s.object.Problems = append(s.object.Problems, problem)
	}
}
