package paste

import (
	"bytes"

	"github.com/rollcast/rollcast/internal/lazy"
)

// These say what a line is, from its content without the indentation.

const objectKeys = `apiVersion|kind|metadata|spec|status|items|data|stringData`

var (
	// Kubernetes' own keys start in lower case.
	key       = lazy.Regexp(`^(- +)?([a-z][\w./-]*|["'][^"']*["']) *:(\s|$)`)
	objectKey = lazy.Regexp(`^(?i:` + objectKeys + `)( *:| [\w./]+$|$)`)
	// syntax starts JSON, a template, a merge conflict or one of YAML's own marks.
	syntax = lazy.Regexp(`^([{}\]%&?]|!!?[a-z]|<[<%]|===|\[\s*([{"\[\]]|$)|-$|- +\{|[a-z]\w*$)`)

	fence = lazy.Regexp("^(```+|~~~+)")
	// fenceLabel is what may follow an opening fence.
	fenceLabel = lazy.Regexp(`^ *([\w{}.-]+( +\w+=.*)?)? *$`)
	elision    = lazy.Regexp(`^(- )?(\.{3,}|…|\[(\.\.\.|…)\]|\((\.\.\.|…)\)|<(\.\.\.|snip)>)$`)

	prompt = lazy.Regexp(`^([$%❯➜›λ](\s|$)|EOF$|(\(\S+\) )?(\[?[\w.-]+@[\w.-]+[: ].*|[\w.-]*sh-[\d.]+|~.*)[$#%](\s|$)|(PS [A-Z/~]|[A-Z]:\\)[^>]*>)|` +
		`(^|[$#%>❯)] +)(kubectl|oc|helm|kustomize|cat) +\S`)
	rootPrompt = lazy.Regexp(`^# ((kubectl|oc|k) .*(get|describe) |cat \S+$)`)
	userAtHost = lazy.Regexp(`^\[?[\w.-]+@[\w.-]+`)

	describeName = lazy.Regexp(`^Name: +[a-z0-9][\w.:-]*$`)
	helmValues   = lazy.Regexp(`^(USER-SUPPLIED|COMPUTED) VALUES:$`)
	helmSection  = lazy.Regexp(`^(HOOKS:|MANIFEST:|NAME: \S+)$`)

	kubernetesKey = lazy.Regexp(`(?m)(^|[\s{,"])(apiVersion|kind|\w+Probe|containers|lifecycle|preStop|\w*[sS]trategy|rollingUpdate|` +
		`maxSurge|maxUnavailable|replicas|initialDelaySeconds|periodSeconds|terminationGracePeriodSeconds|Namespace|Containers|Selector)"? *:`)
)

// ShowsKubernetes reports whether text has a key of an object, of a fragment or of `kubectl describe`.
func ShowsKubernetes(text []byte) bool { return kubernetesKey().Match(text) }

// isYAML errs towards yes, so that a mistyped line is reported and not dropped.
func isYAML(content []byte) bool {
	return bytes.HasPrefix(content, []byte("apiVersion:")) || // spares a clean file the patterns
		key().Match(content) || objectKey().Match(content) || syntax().Match(content)
}

func isMarker(content []byte) bool {
	rest, found := bytes.CutPrefix(content, []byte("---"))
	return found && (len(rest) == 0 || bytes.IndexByte([]byte(" \t\f#"), rest[0]) >= 0)
}

const longestElision = len("- <snip>")

func looksElided(content []byte) bool {
	if len(content) > longestElision {
		return false
	}
	hasMark := bytes.Contains(content, []byte("...")) || bytes.Contains(content, []byte("…")) || bytes.Contains(content, []byte("<snip>"))
	return hasMark && elision().Match(content)
}

func indentOf(line []byte) int { return len(line) - len(bytes.TrimLeft(line, " ")) }

// blockScalar follows the text below a key that ends in | or >, where anything may stand.
type blockScalar struct {
	isOpen bool
	below  int
}

// holds must see every line that is not empty.
func (b *blockScalar) holds(indent int, content []byte) bool {
	if b.isOpen && indent > b.below {
		return true
	}
	head := bytes.TrimRightFunc(content, func(r rune) bool { return r == '+' || r == '-' || '0' <= r && r <= '9' })
	b.isOpen = bytes.HasSuffix(head, []byte(" |")) || bytes.HasSuffix(head, []byte(" >"))
	b.below = indent
	return false
}
