package snapshot

import (
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/lazy"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/shell"
)

const redacted = "redacted"

// standIn is what takes the place of a value that could hold a secret, or nil.
func (w *writer) standIn(name string, c document.Cursor) any {
	switch name {
	case "annotations":
		return w.annotations(c)
	case "template":
		return w.template(c)
	case "container":
		return w.container(c)
	case "check":
		return w.check(c)
	case "endpoint":
		return w.endpoint(c)
	case "hook":
		return fields{"command": hookCommand(c.Get("command").Texts())}
	case "message":
		return message(c.Text())
	case "headless":
		if c.Text() == "None" {
			return c.Text()
		}
	}
	return nil
}

// number is the same for equal values, and says nothing else of them.
func (w *writer) number(fingerprint uint64) string {
	if w.numbers[fingerprint] == 0 {
		w.numbers[fingerprint] = len(w.numbers) + 1
	}
	return strconv.Itoa(w.numbers[fingerprint])
}

func (w *writer) annotations(c document.Cursor) any {
	left := fields{}
	for name, value := range c.Entries() {
		isKept := func(glob string) bool {
			matches, _ := path.Match(glob, name) // the globs are ours
			return matches
		}
		if slices.ContainsFunc(w.Annotations, isKept) {
			left[name] = value.Text()
		}
	}
	if len(left) == 0 {
		return nil
	}
	return left
}

// template is numbered, as two revisions can differ in nothing but what is dropped.
func (w *writer) template(c document.Cursor) fields {
	template := w.keepFields(c, w.Parts["template"])
	below(template, "metadata", "annotations")[redacted+"/template"] = w.number(manifest.TemplateFingerprintOf(c))
	return template
}

// check stands for an exec probe: whether it is trivial, and whether another probe does the same.
func (w *writer) check(c document.Cursor) fields {
	program := redacted
	if kubelet.IsTrivial(c.Get("command").Texts()) {
		program = "true"
	}
	return fields{"command": []string{program, w.number(manifest.FingerprintOf(c))}}
}

// endpoint keeps the port and scheme. A path, a host or a header can hold a token.
func (w *writer) endpoint(c document.Cursor) fields {
	endpoint := w.keepFields(c, fields{"port": nil, "scheme": nil})
	key := map[string]string{"httpGet": "path", "tcpSocket": "host", "grpc": "service"}[c.Place().Key()]
	if c.Get(key).Text() == "/" { // which a rule asks about
		endpoint[key] = "/"
		key = "host"
	}
	endpoint[key] = redacted + "-" + w.number(manifest.FingerprintOf(c))
	return endpoint
}

// hookCommand sleeps as long as a hook does, shows whether it does more, and needs a shell if that does.
func hookCommand(command []string) []string {
	if len(command) == 0 {
		return []string{}
	}
	action := manifest.Action{Command: document.Field[[]string]{Value: command}}
	action.Script = shell.ReadHook(command)
	hook := kubelet.PreStopOf(&manifest.Container{PreStop: &manifest.Hook{Action: action}})
	seconds := strconv.FormatFloat(hook.Sleep, 'f', -1, 64)
	if math.IsInf(hook.Sleep, 1) {
		seconds = "infinity"
	}
	script := "sleep " + seconds
	if !hook.OnlySleeps {
		script += "; " + redacted
	}
	if hook.EndsWithSignal {
		script += "; kill"
	}
	switch program := command[0]; {
	case kubelet.IsUnsplit(program):
		return []string{script}
	case !plainProgram().MatchString(program) && kubelet.NeedsShell(program):
		return []string{"sh", "-c", script}
	case !plainProgram().MatchString(program):
		return []string{redacted + "-sh", "-c", script}
	case path.Base(program) != "sleep":
		return []string{program, "-c", script}
	case hook.OnlySleeps:
		return []string{program, seconds}
	default:
		return []string{program, seconds, redacted}
	}
}

var plainProgram = lazy.Regexp(`^((/usr)?/bin/)?(sh|bash|sleep)$`)

// container has, for its command, args and env, a variable without a value for each sign that they show.
func (w *writer) container(c document.Cursor) fields {
	container := w.keepFields(c, w.Parts["container"])
	var variables []fields
	for _, sign := range manifest.SignsIn(c, w.name) {
		variables = append(variables, fields{"name": sign.Variable})
	}
	if variables != nil {
		container["env"] = variables
	}
	return container
}

// Kubernetes words these parts of a message itself, from names and figures. The rest can be a program's output, a
// webhook's answer or a registry's signed address.
var (
	safeStart = lazy.Regexp(`^(` + strings.Join([]string{
		`0/\d+ nodes are available: .*`,
		`(Liveness|Readiness|Startup) probe (failed|errored|warning)(: HTTP probe failed with statuscode: \d+)?`,
		`Container [\w-]+ failed \w+ probe(, will be restarted)?`,
		`(Failed to pull|Back-off pulling) image "[^"\s]*"`,
		`(Error creating: )?pods "[\w.-]*" is forbidden: (exceeded|failed) quota: .*`,
		`The node was low on resource: [\w./-]+`,
	}, "|") + `)`)
	safeEnd = lazy.Regexp(`(forbidden: (exceeded|failed) quota: .*|((secret|configmap) "[\w.-]+" )?not found)$`)
)

func message(text string) string {
	start := safeStart().FindString(text)
	rest := text[len(start):]
	end := safeEnd().FindString(rest)
	if end == rest {
		return text
	}
	return strings.TrimSpace(start + " [" + redacted + "] " + end)
}
