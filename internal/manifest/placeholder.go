package manifest

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
)

// A placeholder stands for a value that a pipeline fills in before the apply. It is unknown, and never a mistake.

var (
	placeholder = lazyPattern(`\$\{[^}\n]+\}+|\$\([^)\n]+\)|\$[A-Z_][A-Z0-9_]+|\{\{.*?\}\}|<%=.*?%>|<[A-Za-z][^<>\n]*>|ENC\[[^\]]*\]|__[A-Z][A-Z0-9_]*__|` +
		`#\{[^}\n]+\}#?|^(\(\(.+\)\)|<[+<].+>|%\w+%|@[\w.]+@|\[\[ ?\..+\]\])$`)
	// bracketed are those that YAML takes for its own syntax, unless they are quoted.
	bracketed = lazyPattern(`\$\{[^}\n]+\}|\{\{.*?\}\}|\{%.*?%\}|#\{[\w. :-]+\}#?|%[A-Za-z_]\w*%|@[\w.]+@|\[\[ ?\.[^\]\n]+\]\]`)
	// disguised are those that parse all the same, as a comment or a list.
	disguised   = lazyPattern(`: +(#\{[\w. :-]+\}|\[\[ ?\.)`)
	capitals    = lazyPattern(`^[A-Z][A-Z0-9_]+$`)
	numberField = lazyPattern(`([rR]eplicas|[pP]ort|Seconds|Threshold|\.storage|\.cpu|\.memory|/gpu|minAvailable|maxUnavailable|maxSurge)$`)
	// figureField matches the paths that times and counts are worked out from.
	figureField = lazyPattern(`[rR]eplica|[sS]trategy|Seconds$|Threshold$|Probe$|lifecycle|\.paused$|podManagementPolicy|\.ordinals|` +
		`minAvailable|maxUnavailable|nodeSelector|nodeName|nodeAffinity|tolerations|maxSkew|(spec|template|ontainers)$`)
)

// HasPlaceholder reports whether some of a value is still to be filled in.
func HasPlaceholder(text string) bool {
	mayBe := strings.ContainsAny(text, "${<[") || strings.Contains(text, "__") || text != "" && strings.IndexByte("(%@", text[0]) >= 0
	return mayBe && placeholder().MatchString(text)
}

func hasDisguisedPlaceholder(text []byte) bool {
	return (bytes.Contains(text, []byte("#{")) || bytes.Contains(text, []byte("[["))) && disguised().Match(text)
}

func (c cursor) isPlaceholder() bool {
	return c.node != nil && c.node.Kind == yaml.ScalarNode &&
		(HasPlaceholder(c.node.Value) || isInCapitals(c.node.Value) && numberField().MatchString(c.path.String()))
}

// isInCapitals reports whether a word such as REPLICA_COUNT could be there for sed to replace. That is only
// so in a field that takes a number. A port may have a name, and HTTP there is a mistake of another sort.
func isInCapitals(text string) bool {
	return len(text) > 3 && text[1] >= 'A' && text[1] <= '_' && capitals().MatchString(text) && !slices.Contains([]string{"HTTP", "HTTPS", "GRPC"}, text)
}

// maskBase starts a private use area. A masked character is its ASCII code above that, so columns stay true.
const maskBase = 0xF0000

// mask hides placeholders from the parser. It returns nil if there is none to hide.
func mask(text []byte) []byte {
	if !bracketed().Match(text) {
		return nil
	}
	return bracketed().ReplaceAllFunc(text, func(match []byte) []byte {
		return bytes.Map(func(r rune) rune {
			if r < utf8.RuneSelf {
				return maskBase + r
			}
			return r
		}, match)
	})
}

func unmask(node *yaml.Node) {
	node.Value = strings.Map(func(r rune) rune {
		if r >= maskBase && r < maskBase+utf8.RuneSelf {
			return r - maskBase
		}
		return r
	}, node.Value)
	for _, child := range node.Content {
		unmask(child)
	}
}

// placeholders lists those of an object. It leaves out what a container or another program
// expands for itself, and what no forecast reads.
func placeholders(c cursor, found []Field[string]) []Field[string] {
	if c.isPlaceholder() {
		at := c.place()
		at.Unknown = true
		texts := placeholder().FindAllString(c.node.Value, -1)
		if texts == nil {
			texts = []string{c.node.Value}
		}
		for _, text := range texts {
			if strings.HasPrefix(text, "ENC[") {
				text = "ENC[...]"
			}
			found = append(found, Field[string]{text, at})
		}
	}
	for item := range c.items() {
		found = placeholders(item, found)
	}
	for key, value := range c.entries() {
		isOthersAnnotation := strings.HasSuffix(c.path.String(), "annotations") && !strings.HasPrefix(key, "rollcast/")
		if !isOthersAnnotation && !slices.Contains([]string{"command", "args", "env", "httpHeaders", "subPathExpr", "status", "sops"}, key) {
			found = placeholders(value, found)
		}
	}
	return found
}

// mayHoldPlaceholder spares most objects the walk.
func mayHoldPlaceholder(node *yaml.Node) bool {
	return HasPlaceholder(node.Value) || isInCapitals(node.Value) || slices.ContainsFunc(node.Content, mayHoldPlaceholder)
}

// UnknownFigures are the object's placeholders that its times or counts depend on.
func (o *Object) UnknownFigures() (unknown []Field[string]) {
	for _, p := range o.Placeholders {
		if figureField().MatchString(p.Path) {
			unknown = append(unknown, p)
		}
	}
	return unknown
}

// IsPlaceholder reports whether the field at a path is a placeholder, or lies inside one.
func (o *Object) IsPlaceholder(path string) bool {
	return slices.ContainsFunc(o.Placeholders, func(p Field[string]) bool { return isWithin(path, p.Path) })
}

// HoldsPlaceholder reports whether there is one at or below a path.
func (o *Object) HoldsPlaceholder(path string) bool {
	return slices.ContainsFunc(o.Placeholders, func(p Field[string]) bool { return isWithin(p.Path, path) })
}

func isWithin(path, outer string) bool {
	rest, found := strings.CutPrefix(path, outer)
	return found && (rest == "" || rest[0] == '.' || rest[0] == '[')
}

// excusePlaceholders drops the problems that filling in a placeholder could end.
func (o *Object) excusePlaceholders() {
	unknown := func(at Place) bool {
		comparesLabels := strings.HasSuffix(at.Path, "labels") || strings.HasSuffix(at.Path, "selector") || strings.Contains(at.Path, "matchExpressions")
		return o.IsPlaceholder(at.Path) || comparesLabels && o.HoldsPlaceholder(at.Path)
	}
	o.Problems = slices.DeleteFunc(o.Problems, func(p Problem) bool {
		if p.Verdict == Unknown {
			return HasPlaceholder(p.At.Path) // a misspelt key is wrong whatever its value
		}
		return p.Verdict == Rejected && (unknown(p.At) || slices.ContainsFunc(p.Related, unknown))
	})
}
