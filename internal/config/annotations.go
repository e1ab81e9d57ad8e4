package config

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/words"
)

const timeRemedy = "write a duration such as 45s, a range such as 40s-70s, or never"

// annotationKeys starts with the times, in the order of TimeNames.
var annotationKeys = func() (keys []string) {
	for _, name := range slices.Concat(TimeNames, []string{"runtime", "needs", "ignore"}) {
		keys = append(keys, "rollcast/"+name)
	}
	return keys
}()

// Annotated is what an object's rollcast/ annotations say.
type Annotated struct {
	// Times are by container name, and under "" for the main container.
	Times   map[string]*Times
	Work    Work
	Ignored []string
}

// ReadAnnotations reads an object's annotations, and its pod template's, which win. The template may be nil.
func ReadAnnotations(object *manifest.Object, template *manifest.Template, ruleIDs []string) (Annotated, []document.Unread) {
	all := object.Annotations
	if template != nil && !manifest.KindNamed(object.Kind).Bare {
		all = slices.Concat(all, template.Annotations)
	}
	var read Annotated
	var unread []document.Unread
	for _, annotation := range all {
		if !meantForUs(annotation.Name) {
			continue
		}
		if reason, remedy := read.add(annotation, template, ruleIDs); reason != "" {
			unread = append(unread, document.UnreadAt(annotation.Place, "annotation "+annotation.Name+": "+reason, remedy))
		}
	}
	return read, unread
}

// meantForUs also catches a slip in the prefix, which would else be ignored in silence.
func meantForUs(name string) bool {
	prefix, key, _ := strings.Cut(name, "/")
	if strings.HasPrefix(strings.ToLower(prefix), "rollcast") {
		return true
	}
	key, _, _ = strings.Cut(key, ".")
	if !slices.Contains(annotationKeys, "rollcast/"+key) {
		return false
	}
	_, likely := words.Nearest(prefix, []string{"rollcast"})
	return likely
}

func (a *Annotated) add(annotation manifest.Annotation, template *manifest.Template, ruleIDs []string) (reason, remedy string) {
	key, container, named := strings.Cut(annotation.Name, ".")
	switch {
	case annotation.Name == "rollcast/ignore":
		for _, id := range splitNames(annotation.Value) {
			if slices.Contains(ruleIDs, id) {
				a.Ignored = append(a.Ignored, id)
			} else {
				reason, remedy = UnknownRule(id, ruleIDs)
			}
		}
		return reason, remedy
	case annotation.Name == "rollcast/needs":
		a.Work.Needs = ParseNeeds(annotation.Value, annotation.Place)
		return "", ""
	case annotation.Name == "rollcast/runtime":
		return a.addRuntime(annotation)
	case !slices.Contains(annotationKeys[:len(TimeNames)], key):
		return "there is no such key", words.Suggest(annotation.Name, annotationKeys)
	case template == nil:
		return "", "" // charts often give every object the same annotations
	case named && template.Container(container) == nil:
		var names []string
		for _, c := range template.Containers {
			names = append(names, c.Name)
		}
		return fmt.Sprintf("the pod has no container %q", container), words.Suggest(container, names)
	}
	if document.HasPlaceholder(annotation.Value) {
		return "", ""
	}
	parsed, err := ParseTime(annotation.Value, annotation.Place)
	if err != nil {
		return err.Error(), timeRemedy
	}
	if a.Times == nil {
		a.Times = map[string]*Times{}
	}
	times := cmp.Or(a.Times[container], &Times{})
	*times.Each()[slices.Index(annotationKeys, key)] = parsed
	a.Times[container] = times
	return "", ""
}

func (a *Annotated) addRuntime(annotation manifest.Annotation) (reason, remedy string) {
	if document.HasPlaceholder(annotation.Value) {
		return "", ""
	}
	runtime, err := ParseRuntime(annotation.Value, annotation.Place)
	if err != nil {
		return err.Error(), runtimeRemedy
	}
	a.Work.Runtime = runtime
	return "", ""
}

// IsEmpty reports whether they say nothing.
func (a Annotated) IsEmpty() bool {
	return a.Times == nil && a.Ignored == nil && a.Work.Needs == nil && !a.Work.Runtime.Written
}

// UnknownRule words a mistyped rule id.
func UnknownRule(id string, ruleIDs []string) (reason, remedy string) {
	remedy = "`rollcast explain` lists the rules"
	if nearest, likely := words.Nearest(id, ruleIDs); likely {
		remedy = "did you mean " + nearest + "?"
	}
	return fmt.Sprintf("there is no rule %q", id), remedy
}
