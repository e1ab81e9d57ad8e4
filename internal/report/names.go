package report

import (
	"fmt"
	"strings"

	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// ShortName is KIND/NAME as kubectl and --workload take it.
func ShortName(o result.Object) string {
	if short := KindOf(o).short; short != "" {
		return short + "/" + o.Name
	}
	return strings.ToLower(o.Kind) + "/" + o.Name
}

// FullName is KIND NAMESPACE/NAME.
func FullName(o result.Object) string {
	if o.Namespace == "" {
		return o.Kind + " " + o.Name
	}
	return o.Kind + " " + o.Namespace + "/" + o.Name
}

// FileLine is FILE:LINE, or the file alone if the line is not known.
func FileLine(file string, line int) string {
	if line == 0 {
		return file
	}
	return fmt.Sprintf("%s:%d", file, line)
}

// InTarget follows an object's name, if objects need their target's.
func InTarget(target string, namesTargets bool) string {
	if !namesTargets || target == "" {
		return ""
	}
	return " in " + target
}

// Capitalise changes only an ASCII letter.
func Capitalise(s string) string {
	if s == "" || s[0] < 'a' || s[0] > 'z' {
		return s
	}
	return strings.ToUpper(s[:1]) + s[1:]
}

func namespacedName(o result.Object) string {
	if o.Namespace == "" {
		return ShortName(o)
	}
	return o.Namespace + "/" + ShortName(o)
}

func objectNames(objects []result.Object) string {
	const mostNamed = 3
	var all []string
	for _, o := range objects {
		all = append(all, o.Name)
	}
	return words.List(all, mostNamed)
}

// ShortPath drops the part of a field's path that the heading already gives.
func ShortPath(full string) string {
	if at := strings.Index(full, "ontainers["); at >= 0 {
		if _, inside, ok := strings.Cut(full[at:], "]."); ok {
			return inside
		}
	}
	for _, prefix := range []string{"annotations.", "rollingUpdate.", "template.spec."} {
		if _, inside, ok := strings.Cut(full, prefix); ok {
			return inside
		}
	}
	return strings.TrimPrefix(full, "spec.")
}
