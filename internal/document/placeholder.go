package document

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/rollcast/rollcast/internal/lazy"
)

// A placeholder stands for a value that a pipeline fills in before the apply. It is unknown, and never a mistake.

var (
	placeholder = lazy.Regexp(`\$\{[^}\n]+\}+|\$\([^)\n]+\)|\$[A-Z_][A-Z0-9_]+|\{\{.*?\}\}|<%=.*?%>|<[A-Za-z][^<>\n]*>|ENC\[[^\]]*\]|__[A-Z][A-Z0-9_]*__|` +
		`#\{[^}\n]+\}#?|^(\(\(.+\)\)|<[+<].+>|%\w+%|@[\w.]+@|\[\[ ?\..+\]\])$`)
	// bracketed are those that YAML takes for its own syntax, unless they are quoted.
	bracketed = lazy.Regexp(`\$\{[^}\n]+\}|\{\{.*?\}\}|\{%.*?%\}|#\{[\w. :-]+\}#?|%[A-Za-z_]\w*%|@[\w.]+@|\[\[ ?\.[^\]\n]+\]\]`)
	// disguised are those that parse all the same, as a comment or a list.
	disguised   = lazy.Regexp(`: +(#\{[\w. :-]+\}|\[\[ ?\.)`)
	capitals    = lazy.Regexp(`^[A-Z][A-Z0-9_]+$`)
	numberField = lazy.Regexp(`([rR]eplicas|[pP]ort|Seconds|Threshold|\.storage|\.cpu|\.memory|/gpu|minAvailable|maxUnavailable|maxSurge)$`)
)

// HasPlaceholder reports whether some of a value is still to be filled in.
func HasPlaceholder(text string) bool {
	if text != "" && (text[0] == '(' || text[0] == '%' || text[0] == '@') {
		return placeholder().MatchString(text)
	}
	for i := range len(text) {
		if mayOpen[text[i]] && (text[i] != '_' || i > 0 && text[i-1] == '_') {
			return placeholder().MatchString(text)
		}
	}
	return false
}

var mayOpen = [256]bool{'$': true, '{': true, '<': true, '[': true, '_': true}

func hasDisguisedPlaceholder(text []byte) bool {
	return (bytes.Contains(text, []byte("#{")) || bytes.Contains(text, []byte("[["))) && disguised().Match(text)
}

// IsPlaceholder reports whether the value is a scalar that is still to be filled in.
func (c Cursor) IsPlaceholder() bool {
	return c.Node != nil && c.Node.Kind == yaml.ScalarNode &&
		(HasPlaceholder(c.Node.Value) || c.standsForNumber())
}

func (c Cursor) standsForNumber() bool {
	if isLetter(c.Node.Value) {
		return numberField().MatchString(c.path.String()) && !strings.HasSuffix(c.path.String(), "ort") // a port can be named so
	}
	return isInCapitals(c.Node.Value) && numberField().MatchString(c.path.String())
}

// isLetter reports whether a value is n, X or xx, as people write a number in a question.
func isLetter(text string) bool {
	return len(text) == 1 && text[0]|0x20 >= 'a' && text[0]|0x20 <= 'z' || len(text) > 1 && text[0]|0x20 == 'x' && strings.Trim(text, "xX") == ""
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

// MayHoldPlaceholder is a quick test that spares most objects a walk with cursors.
func MayHoldPlaceholder(node *yaml.Node) bool {
	if node.Kind == yaml.ScalarNode {
		return HasPlaceholder(node.Value) || isInCapitals(node.Value) || isLetter(node.Value)
	}
	for i, child := range node.Content {
		isKey := node.Kind == yaml.MappingNode && i%2 == 0
		if !isKey && MayHoldPlaceholder(child) {
			return true
		}
	}
	return false
}

// Placeholders lists those in a value for which IsPlaceholder holds. What is encrypted is left out of them.
func (c Cursor) Placeholders() []string {
	texts := placeholder().FindAllString(c.Node.Value, -1)
	if texts == nil {
		return []string{c.Node.Value}
	}
	for i, text := range texts {
		if strings.HasPrefix(text, "ENC[") {
			texts[i] = "ENC[...]"
		}
	}
	return texts
}
