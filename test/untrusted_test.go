package test

import (
	"context"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode"

	"github.com/rollcast/rollcast/internal/cli"
	"github.com/rollcast/rollcast/internal/fixture"
)

// everyOutput are the commands, in each of their formats.
var everyOutput = []string{
	"check", "check -v", "check -o json", "check -o html", "check -o sarif", "check -o github", "check -o markdown",
	"rollout -v", "rollout -o html", "drain --node-count 2 -v", "upgrade --node-count 2 -o html", "status", "status -o json",
	"drain --node-count 2 -o markdown --group-by app", "upgrade --node-count 2 --group-by namespace",
	"fix -v", "fix -o json", "tune", "tune -o json", "diff -o markdown ../examples/shop",
}

// controlIn finds a character that a terminal would act on. A diff must apply, so it is cleaned only on a terminal, or in colour.
func controlIn(output string) int {
	return strings.IndexFunc(output, func(r rune) bool { return r != '\n' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) })
}

func TestControlCharactersNeverReachTheOutput(t *testing.T) {
	const escaped, raw = `\e]0;owned\a\x9b2J\u202e\r`, "\u009b\u202e"
	named := strings.NewReplacer("name: web", `name: "web`+escaped+`"`, "name: app", `name: "app`+escaped+`"`, "namespace: shop", `namespace: "shop`+escaped+`"`, "app: web", `app: "web`+escaped+`"`)
	broken := pod{placed: 60, state: `state: {waiting: {reason: ErrImagePull, message: "` + escaped + `"}}`}
	for name, text := range map[string]string{
		"names":   named.Replace(fixture.Workload{Spec: `"x` + escaped + `": 1, replicas: 2`, Container: liveness, Startup: "45s"}.String() + fixture.Budget("web", "minAvailable: 2")),
		"a dump":  named.Replace(rolling(broken)),
		"a line":  strings.Replace(readFile(t, "../examples/shop/checkout.yaml"), "    spec:", "    spec: # \u202e", 1),
		"unread":  "kind: \x1b[2J" + raw + "\n---\n" + fixture.Workload{Startup: `"` + escaped + `"`}.String(),
		"a label": `{"apiVersion": "apps/v1", "kind": "Deploy\u001b[2J` + raw + `", "metadata": {}}`,
	} {
		path := writeFile(t, filepath.Join(t.TempDir(), "in\x1b[1m.yaml"), text)
		for _, command := range everyOutput {
			args := append(strings.Fields(command), path)
			if (args[0] == "fix" || args[0] == "tune") && !strings.Contains(command, "json") {
				args = append(args, "--color=always")
			}
			_, stdout, stderr := run(t, "", args...)
			output := stdout + stderr
			for _, own := range []string{"0", "1", "2", "1;31", "32", "33", "34", "36"} {
				if strings.HasSuffix(args[len(args)-1], "always") {
					output = strings.ReplaceAll(output, "\x1b["+own+"m", "")
				}
			}
			if at := controlIn(output); at >= 0 || output == "" {
				t.Errorf("%s, %s: %q", name, command, output[max(at-80, 0):min(at+20, len(output))])
			}
		}
	}
}

func TestSecretValuesNeverReachTheOutput(t *testing.T) {
	const secret = "apiVersion: v1\nkind: Secret\nmetadata:\n  name: s\nstringData:\n  password: hunter2\n"
	workload := fixture.Workload{Spec: "replicas: 2", Container: liveness, Startup: "45s", Shutdown: "60s"}.String()
	oneLine := strings.ReplaceAll(strings.TrimPrefix(workload, "---\n"), "\n", " ")
	const flowSecret = "{apiVersion: v1, kind: Secret, metadata: {name: s}, data: {password: hunter2}}"
	for name, text := range map[string]string{
		"the next lines":    secret + "---\n" + oneLine + "\n---\n" + secret,
		"CRLF":              strings.ReplaceAll(secret+"---\n"+oneLine+"\n---\n"+secret, "\n", "\r\n"),
		"the next item":     "apiVersion: v1\nkind: List\nitems:\n- " + flowSecret + "\n- " + oneLine + "\n- " + flowSecret,
		"the same line":     "{apiVersion: v1, kind: List, items: [" + flowSecret + ", " + oneLine + "]}",
		"a typed list":      "apiVersion: v1\nkind: SecretList\nitems:\n- {metadata: {name: s}, data: {password: hunter2}}\n---\n" + oneLine,
		"a broken one":      strings.Replace(secret, "hunter2", "*hunter2", 1) + "---\n" + oneLine,
		"a broken tag":      strings.Replace(secret, "hunter2", "!hunter2!hunter2 x", 1) + "---\n" + oneLine,
		"a wrong type":      strings.Replace(secret, "hunter2", "!!int hunter2", 1) + "---\n" + oneLine,
		"no apiVersion":     strings.TrimPrefix(secret, "apiVersion: v1\n") + "---\n" + oneLine,
		"no marker between": "apiVersion: v1\nkind: Secret\nmetadata: {name: s}\nstringData: {password: hunter2}\n" + readFile(t, "../examples/restart-loop/catalog.yaml"),
		"broken JSON":       `{"apiVersion": "v1", "kind": "Secret", "data": {"password": hunter2"}}` + "\n---\n" + oneLine,
	} {
		path := writeFile(t, filepath.Join(t.TempDir(), "in.yaml"), text)
		for _, command := range everyOutput {
			if _, stdout, stderr := run(t, "", append(strings.Fields(command), path)...); strings.Contains(stdout+stderr, "hunter2") || stdout+stderr == "" {
				t.Errorf("%s, %s:\n%.1500s%s", name, command, stdout, stderr)
			}
		}
	}
}

// FuzzCommands finds panics, figures that JSON cannot hold, and control characters.
func FuzzCommands(f *testing.F) {
	examples, _ := filepath.Glob("../examples/*/*.yaml")
	for i := range everyOutput {
		f.Add(readFile(f, examples[i%len(examples)]), uint8(i))
		f.Add(rolling(pod{placed: 100, process: 5, container: liveness, state: ended(2, 137, "Error", 60, 5)})+fixture.Node("n1", "1", "", "unschedulable: true"), uint8(i))
	}
	f.Add(statefulSet("readyReplicas: 2", started("", "a", 5), pod{revision: "b", placed: 5}, pod{revision: "a", placed: 9, meta: deleted(3, 30)}), uint8(11))
	f.Add(draining(started("", "a", 5), pod{node: "n2", placed: 5, process: 4}), uint8(11))
	f.Fuzz(func(t *testing.T, text string, choice uint8) {
		ctx, cancel := context.WithTimeout(t.Context(), 2*time.Second) // a large simulation is no fault
		defer cancel()
		line := strings.Fields("rollcast " + everyOutput[int(choice)%len(everyOutput)] + " -")
		var output lockedBuffer
		status := cli.Run(ctx, line, cli.Streams{In: strings.NewReader(text), Out: &output, Err: &output})
		switch said := output.String(); {
		case ctx.Err() != nil:
		case status > 2 || strings.Contains(said, "unsupported value"):
			t.Errorf("exit status %d: %s", status, said)
		case controlIn(said) >= 0 && line[1] != "fix" && line[1] != "tune":
			t.Errorf("a control character in %q", said)
		}
	})
}

// lockedBuffer can be read while an interrupted command still writes.
type lockedBuffer struct {
	mu   sync.Mutex
	text strings.Builder
}

func (b *lockedBuffer) Write(data []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(data)
}

func (b *lockedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}
