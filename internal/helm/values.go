package helm

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/rollcast/rollcast/internal/origin"
)

// scope is a chart or subchart in one release, with the values that its templates see.
type scope struct {
	chart *Chart
	// folder is how helm names it above a document, and under the path of its values among those of the release.
	folder string
	under  []string
	values *origin.Value
}

// scopes lists the subcharts before their parents, whose named templates win.
func (r Release) scopes() []scope {
	given := &origin.Value{Data: origin.Map{}}
	for _, layer := range r.Values {
		given = Overlay(given, layer.root())
	}
	// Helm applies all of one flag before the next, whatever their order.
	rank := func(p Parameter) int {
		return slices.Index([]bool{p.File == nil && !p.IsString, p.File == nil, true}, true)
	}
	for _, p := range slices.SortedStableFunc(slices.Values(r.Parameters), func(a, b Parameter) int { return rank(a) - rank(b) }) {
		given = p.SetIn(given)
	}
	return coalesce(scope{chart: r.Chart, folder: r.Chart.Name(), values: given})
}

// Overlay merges the values of a later file. A null stays, to remove the chart's default later.
func Overlay(base, over *origin.Value) *origin.Value {
	if over.Map() == nil {
		return base
	}
	entries := origin.Map{}
	maps.Copy(entries, base.Map())
	for key, child := range over.Map() {
		if child.Map() != nil {
			child = Overlay(entries[key], child)
		}
		entries[key] = child
	}
	return over.Holding(entries)
}

// coalesce adds the chart's defaults to what it is given. A subchart gets its own key and the globals, and its parent sees the result.
func coalesce(s scope) (all []scope) {
	s.values = origin.Merge(s.chart.root("values.yaml"), s.values)
	for _, subchart := range s.chart.subcharts {
		for _, name := range s.chart.namesOf(subchart) {
			given := cmp.Or(s.values.Get(name), &origin.Value{Data: origin.Map{}})
			given = given.With([]string{"global"}, origin.Merge(given.Get("global"), s.values.Get("global")))
			below := coalesce(scope{chart: subchart, folder: path.Join(s.folder, "charts", name), under: append(slices.Clone(s.under), name), values: given})
			s.values = s.values.With([]string{name}, below[len(below)-1].values)
			all = append(all, below...)
		}
	}
	return append(all, s)
}

// namesOf lists a subchart's aliases, or its own name.
func (c *Chart) namesOf(subchart *Chart) (names []string) {
	for _, d := range c.dependencies() {
		if d.Get("name").String() == subchart.Name() {
			names = append(names, cmp.Or(d.Get("alias").String(), subchart.Name()))
		}
	}
	if len(names) == 0 {
		return []string{subchart.Name()}
	}
	return names
}

// SetIn gives values with the parameter set, typed as --set types it.
func (p Parameter) SetIn(values *origin.Value) *origin.Value {
	var value *origin.Value
	if p.File != nil {
		value = p.File.Rope().Value()
	} else {
		text, more, hasMore := cutUnescaped(p.Value.String(), ',')
		if hasMore && !strings.HasPrefix(text, "{") {
			key, rest, _ := strings.Cut(more, "=")
			values = Parameter{Key: key, Value: p.Value.Holding(rest), IsString: p.IsString}.SetIn(values)
		}
		value = &origin.Value{Data: text, Key: p.Value.At, At: p.Value.At}
		if !p.IsString {
			value.Data = typed(text)
		}
	}
	var steps []string
	for rest, more := p.Key, true; more; {
		var step string
		step, rest, more = cutUnescaped(rest, '.')
		steps = append(steps, strings.Split(strings.ReplaceAll(step, "[", "\x00["), "\x00")...)
	}
	return values.With(steps, value)
}

// cutUnescaped cuts at the first separator that has no backslash before it, and drops the backslashes up to there.
func cutUnescaped(text string, separator byte) (before, after string, found bool) {
	var kept []byte
	for i := 0; i < len(text); i++ {
		if text[i] == separator {
			return string(kept), text[i+1:], true
		}
		if text[i] == '\\' && i+1 < len(text) {
			i++
		}
		kept = append(kept, text[i])
	}
	return string(kept), "", false
}

func typed(text string) any {
	switch strings.ToLower(text) {
	case "true":
		return true
	case "false":
		return false
	case "null":
		return nil
	}
	if number, err := strconv.ParseInt(text, 10, 64); err == nil && (text == "0" || text[0] != '0') {
		return number
	}
	return text
}
