package manifest

import (
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"

	"github.com/rollcast/rollcast/internal/document"
)

// Selector picks objects by their labels. The zero value picks nothing.
type Selector struct {
	document.Place
	selector labels.Selector
}

// ParseSelector reads a selector as kubectl's -l takes it.
func ParseSelector(text string) (Selector, error) {
	selector, err := labels.Parse(text)
	return Selector{selector: selector}, err
}

// Matches reports whether the selector picks these labels.
func (s Selector) Matches(set map[string]string) bool {
	return s.selector != nil && s.selector.Matches(labels.Set(set))
}

// SelectsAll reports whether the selector is {}.
func (s Selector) SelectsAll() bool { return s.selector != nil && s.selector.Empty() }

// SelectsNone reports whether the selector is left out or invalid.
func (s Selector) SelectsNone() bool { return s.selector == nil }

// Requirements are the conditions that must all hold.
func (s Selector) Requirements() labels.Requirements {
	if s.selector == nil {
		return nil
	}
	requirements, _ := s.selector.Requirements()
	return requirements
}

// Narrowed also requires the given keys to have, or not to have, their values in set.
func (s Selector) Narrowed(keys []string, set map[string]string, equal bool) Selector {
	operator := selection.NotIn
	if equal {
		operator = selection.In
	}
	for _, key := range keys {
		value, has := set[key]
		if requirement, err := labels.NewRequirement(key, operator, []string{value}); has && err == nil && s.selector != nil {
			s.selector = s.selector.Add(*requirement)
		}
	}
	return s
}

// And picks what both pick.
func (s Selector) And(other Selector) Selector {
	if s.SelectsNone() || other.SelectsNone() {
		return Selector{Place: s.Place}
	}
	s.selector = s.selector.Add(other.Requirements()...)
	return s
}

func (s Selector) String() string {
	switch {
	case s.SelectsNone():
		return "(none)"
	case s.SelectsAll():
		return "{}"
	default:
		return s.selector.String()
	}
}

// equalitySelector reads a plain map of labels, where an empty one selects nothing.
func equalitySelector(c document.Cursor) Selector {
	selector := equalTo(c)
	if selector.Empty() {
		return Selector{Place: c.Place()}
	}
	return Selector{c.Place(), selector}
}

func equalTo(mapping document.Cursor) labels.Selector {
	set := map[string]string{}
	mapping.PutTexts(set)
	return labels.SelectorFromValidatedSet(set)
}

func (d decoder) selector(c document.Cursor) Selector {
	if !c.Written() {
		return Selector{Place: c.Place()}
	}
	return d.withExpressions(Selector{c.Place(), equalTo(c.Get("matchLabels"))},
		c.Get("matchExpressions"))
}

func everythingAt(c document.Cursor) Selector {
	return Selector{Place: c.Place(), selector: labels.Everything()}
}

func (d decoder) selectorOrAll(c document.Cursor) Selector {
	if !c.Written() {
		return everythingAt(c)
	}
	return d.selector(c)
}

// requirements reads a bare list of expressions.
func (d decoder) requirements(c document.Cursor) Selector {
	return d.withExpressions(everythingAt(c), c)
}

var operators = map[string]selection.Operator{
	"In": selection.In, "NotIn": selection.NotIn, "Exists": selection.Exists, "DoesNotExist": selection.DoesNotExist,
	"Gt": selection.GreaterThan, "Lt": selection.LessThan,
}

func (d decoder) withExpressions(s Selector, expressions document.Cursor) Selector {
	for expression := range expressions.Items() {
		operator, known := operators[expression.Get("operator").Text()]
		requirement, err := labels.NewRequirement(expression.Get("key").Text(), operator, expression.Get("values").Texts())
		if !known || err != nil {
			d.object.Reject(expression.Place(), "use In or NotIn with values, or Exists or DoesNotExist without",
				"the expression on %q is not valid", expression.Get("key").Text())
			return Selector{Place: s.Place}
		}
		s.selector = s.selector.Add(*requirement)
	}
	return s
}

// Misses words each requirement that some labels fail.
func (s Selector) Misses(set map[string]string) []string {
	var misses []string
	for _, requirement := range s.Requirements() {
		if requirement.Matches(labels.Set(set)) {
			continue
		}
		has := "no label " + requirement.Key()
		if value, ok := set[requirement.Key()]; ok {
			has = requirement.Key() + "=" + value
		}
		misses = append(misses, "the selector wants "+requirement.String()+", and the pods have "+has)
	}
	return misses
}

// onlyHost is the hostname that it requires, if it does.
func (s Selector) onlyHost() (hostname string, found bool) {
	if s.selector == nil {
		return "", false
	}
	return s.selector.RequiresExactMatch(HostnameLabel)
}
