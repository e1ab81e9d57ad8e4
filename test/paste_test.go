package test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rollcast/rollcast/result"
)

const (
	pastedWeb = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 2
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
      - name: app
        image: example.com/web:1
        args:
        - |
          ---
          ...
          $ kubectl get pods
`
	pastedBudget = `apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: web
spec:
  minAvailable: 2
  selector:
    matchLabels:
      app: web
`
	pastedBoth = pastedWeb + "---\n" + pastedBudget
)

func prefixed(prefix, text string) string {
	return prefix + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n"+prefix) + "\n"
}

// pasteForms put two documents as people copy them.
var pasteForms = map[string]func(a, b string) string{
	"indented":            func(a, b string) string { return prefixed("    ", a+"---\n"+b) },
	"indented by a tab":   func(a, b string) string { return prefixed("\t", a+"---\n"+b) },
	"quoted":              func(a, b string) string { return "On Monday, someone wrote:\n" + prefixed("> ", a+"---\n"+b) },
	"first line flush":    func(a, b string) string { return strings.TrimLeft(prefixed("    ", a+"---\n"+b), " ") },
	"first line indented": func(a, b string) string { return "    " + a + "---\n  " + b },
	"no-break spaces":     func(a, b string) string { return strings.ReplaceAll(a+"---\n"+b, " ", "\u00a0") },
	"fences": func(a, b string) string {
		return "Hi: it hangs.\n```yaml\n" + a + "```\nAnd:\n~~~\n" + b + "~~~\nThanks!"
	},
	"fences in a list": func(a, b string) string {
		return "1. Apply\n" + prefixed("   ", "```\n"+a+"```\nthen\n```\n"+b+"```\n")
	},
	"fences that are out of line": func(a, b string) string { return "  ![a picture](a.png)\n   ```\n" + a + " ```\n```\n" + b + "  ```\n" },
	"one fence":                   func(a, b string) string { return a + "```\n" + b },
	"a fence of other text":       func(a, b string) string { return "```\nerror: evicting: no: [\n```\n```\n" + a + "---\n" + b + "```\n" },
	"a chat's fences": func(a, b string) string {
		return "```" + a + "```\n```" + strings.TrimSuffix(b, "\n") + "```\n"
	},
	"prose": func(a, b string) string {
		return "My deployment:\n\n" + prefixed("    ", a) + "\nAnd here is the budget\n\n" + b + "\nAny idea why?\n"
	},
	"prompts":       func(a, b string) string { return "$ cat a\n" + a + "[root@node1 ~]# cat b\n" + b + "[root@node1 ~]# " },
	"a root prompt": func(a, b string) string { return "# cat a.yaml\n" + a + "# kubectl get pdb web -o yaml\n" + b },
	"PowerShell":    func(a, b string) string { return "PS C:\\a> type a\n" + a + "PS C:\\a> type b\n" + b },
	"zsh": func(a, b string) string {
		return "➜  app git:(main) cat a\n" + a + "❯ cat b\nWarning: this is old\n" + b
	},
	"no last newline": func(a, b string) string {
		return "me@box:~$ cat a\n" + a + "me@box:~$ cat b\n" + strings.TrimSuffix(b, "\n") + "me@box:~$ "
	},
	"a here-document": func(a, b string) string {
		return "cat <<EOF | kubectl apply -f -\n" + a + "---\n" + b + "EOF\ndeployment.apps/web created\n"
	},
	"helm --debug": func(a, b string) string {
		return "install.go:225: [debug] CHART PATH: /x\n\nNAME: web\nSTATUS: pending-install\nUSER-SUPPLIED VALUES:\n{}\n\nCOMPUTED VALUES:\n" +
			"livenessProbe:\n  tcpSocket: {port: 1}\n\nHOOKS:\n---\n" + a + "MANIFEST:\n---\n" + b + "\nNOTES:\nSet:\n  replicas: 3\n"
	},
}

func TestPastedTextGivesTheAnswerOfCleanText(t *testing.T) {
	for name, form := range pasteForms {
		t.Run(name, func(t *testing.T) {
			text := form(pastedWeb, pastedBudget)
			status, check := runJSON[result.Check](t, text, "check", "-")
			if status != 1 || len(check.Unread) > 0 || len(check.Workloads) != 1 || len(check.Findings) != 1 || check.Findings[0].Rule != "pdb-blocks-drain" {
				t.Fatalf("exit status %d, unread %+v, findings %+v in\n%s", status, check.Unread, check.Findings, text)
			}
			at := check.Findings[0].Position
			if line := []rune(strings.Split(text, "\n")[at.Line-1]); string(line[at.Column-1:]) != "2" {
				t.Errorf("%+v points into %q", at, string(line))
			}

			path := writeFile(t, filepath.Join(t.TempDir(), "in.txt"), text)
			_, fix := runJSON[result.Fix](t, "", "fix", "--write", path)
			want := strings.Replace(text, "minAvailable: 2", "maxUnavailable: 1", 1)
			if slices.Contains([]string{"indented by a tab", "quoted", "no-break spaces"}, name) {
				want = text
				if !strings.Contains(fix.Unfixed[0].Needs, "ordinary spaces") {
					t.Errorf("it needs %q", fix.Unfixed[0].Needs)
				}
			}
			if got := readFile(t, path); got != want {
				t.Errorf("fixed to\n%s", got)
			}
		})
	}
}

func TestCleaningHidesNoMistake(t *testing.T) {
	for name, text := range map[string]string{
		"a lost colon":           strings.Replace(pastedWeb, "\nspec:", "\n\nspec", 1),
		"a key with a word":      strings.Replace(pastedWeb, "\nspec:", "\n\nthe spec", 1),
		"a line out of place":    strings.Replace(pastedWeb, "  replicas: 2", "replicas 2", 1),
		"a broken fenced object": "```\n" + strings.Replace(pastedWeb, "name: web", `name: "web`, 1) + "```\n",
		"the second line":        strings.Replace(pastedWeb, "kind:", "  kind:", 1),
	} {
		if status, _, _ := run(t, text+"---\n"+pastedBudget, "check", "-"); status != 2 {
			t.Errorf("%s: exit status %d", name, status)
		}
	}
	folder := t.TempDir()
	writeFile(t, filepath.Join(folder, "web.yaml"), pasteForms["no-break spaces"](pastedWeb, pastedBudget))
	if status, out, _ := run(t, "", "check", folder); status != 2 || !strings.Contains(out, "no-break") {
		t.Errorf("a file that a folder deploys: exit status %d\n%s", status, out)
	}
	if status, out, _ := run(t, "NAME   READY\nweb    1/1\n", "check", "-"); status != 2 || !strings.Contains(out, "-o yaml") {
		t.Errorf("a table: exit status %d\n%s", status, out)
	}
}

func TestAShortenedManifestWithAPodSpecOfTheWrongType(t *testing.T) {
	const shortened = "apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: web\nspec:\n  ...\n  template:\n    spec: "
	for _, spec := range []string{"same as before", "[app]"} {
		status, out, _ := run(t, shortened+spec+"\n", "check", "-")
		if status != 1 || !strings.Contains(out, "<stdin>:8:") || !strings.Contains(out, "spec must be a mapping") {
			t.Errorf("%s: exit status %d\n%s", spec, status, out)
		}
	}
}

const loneProbe = "livenessProbe:\n  httpGet: {path: /live, port: http}\n  periodSeconds: 5\n"

func TestFragments(t *testing.T) {
	for name, c := range map[string]struct{ text, kind, rules, unshown string }{
		"a probe":              {loneProbe, "Deployment", "liveness-kills-startup", "replicas"},
		"only its timings":     {"livenessProbe:\n  periodSeconds: 5\n", "Deployment", "liveness-kills-startup", "readinessProbe"},
		"a lost indentation":   {strings.TrimLeft(prefixed("        ", loneProbe+"readinessProbe:\n  tcpSocket: {port: 80}\n"), " "), "Deployment", "liveness-kills-startup", "lifecycle"},
		"a list of containers": {"- name: a\n" + prefixed("  ", loneProbe), "Deployment", "liveness-kills-startup", "image"},
		"two levels":           {"terminationGracePeriodSeconds: 5\npreStop:\n  exec: {command: [sleep, '9']}\n", "Deployment", "prestop-exceeds-grace", "livenessProbe"},
		"a hook alone":         {"lifecycle:\n  preStop:\n    sleep: {seconds: 45}\n", "Deployment", "", "terminationGracePeriodSeconds"},
		"a template":           {"template:\n  spec:\n    containers:\n    - name: a\n      ports: [{containerPort: 80}]\n", "Deployment", "", "readinessProbe"},
		"a misspelt key":       {loneProbe + "image: a\nredinessProbe: {}\n", "Deployment", "unknown-field liveness-kills-startup", "readinessProbe"},
		"both limits at 0":     {"rollingUpdate: {maxSurge: 0, maxUnavailable: 0}\n", "Deployment", "invalid-field", "replicas"},
		"a partition":          {"replicas: 3\nupdateStrategy:\n  rollingUpdate: {partition: 3}\n", "StatefulSet", "rollout-held", "podManagementPolicy"},
		"a Job's pod":          {"restartPolicy: Never\ncontainers: [{name: a}]\n", "Job", "", "backoffLimit"},
		"beside a budget":      {loneProbe + "---\n" + pastedBudget, "Deployment", "liveness-kills-startup", "labels"},
		"an abridged manifest": {"apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: web\nspec:\n  ...\n  template:\n    spec:\n      containers:\n" +
			"      - name: a\n        ports: [{containerPort: 80}]\n        ...\n", "Deployment", "", "selector"},
	} {
		t.Run(name, func(t *testing.T) {
			_, check := runJSON[result.Check](t, c.text, "check", "-", "--startup", "60s")
			var fired []string
			for _, f := range check.Findings {
				fired = append(fired, f.Rule)
			}
			if len(check.Unread) > 0 || len(check.Workloads) != 1 || strings.Join(fired, " ") != c.rules {
				t.Fatalf("unread %+v, findings %+v", check.Unread, check.Findings)
			}
			if w := check.Workloads[0]; w.Kind != c.kind || !slices.Contains(w.Unshown, c.unshown) || check.Input.Partial != 1 {
				t.Errorf("a %s that does not show %v", w.Kind, w.Unshown)
			}
		})
	}
	const values = "replicaCount: 1\nnameOverride: ''\nservice: {port: 80}\nresources: {}\n" + loneProbe
	if status, _, _ := run(t, values, "check", "-"); status != 2 {
		t.Errorf("a chart's values: exit status %d", status)
	}
}

func TestAFragmentIsFixedInPlace(t *testing.T) {
	const added = "startupProbe:\n  httpGet: {path: /live, port: http}\n  periodSeconds: 5\n  failureThreshold: 19\n"
	for _, shape := range []func(string) string{
		func(probes string) string { return prefixed("      ", probes) },
		func(probes string) string { return "- name: a\n" + prefixed("  ", probes) },
		func(probes string) string { return "spec:\n  containers:\n  - name: a\n" + prefixed("    ", probes) },
	} {
		path := writeFile(t, filepath.Join(t.TempDir(), "in.yaml"), shape(loneProbe))
		run(t, "", "fix", "--write", "--startup", "60s", path)
		if got := readFile(t, path); got != shape(loneProbe+added) {
			t.Errorf("fixed to\n%s", got)
		}
	}
}

func describeSamples(t testing.TB) (samples []string) {
	paths, _ := filepath.Glob("testdata/faults/input-describe-*/in/*")
	for _, path := range paths {
		samples = append(samples, readFile(t, path))
	}
	return samples
}

// A copy that stops early knows less, so it can raise nothing that the whole does not.
func TestDescribeCutAtAnyLine(t *testing.T) {
	for _, whole := range describeSamples(t) {
		_, all := runJSON[result.Check](t, whole, "check", "-", "--startup", "20s")
		lines := strings.SplitAfter(whole, "\n")
		for end := 1; end < len(lines); end++ {
			_, part := runJSON[result.Check](t, strings.Join(lines[:end], ""), "check", "-", "--startup", "20s")
			for _, f := range part.Findings {
				isKnown := slices.ContainsFunc(all.Findings, func(other result.Finding) bool { return other.Rule == f.Rule })
				if !isKnown && f.Severity != result.Note {
					t.Errorf("cut after %q: %s", lines[end-1], f.Message)
				}
			}
		}
	}
}

func TestDescribedPodsStandForTheirOwners(t *testing.T) {
	pod := func(name, owner string) string {
		return "Name:           " + name + "\nNode:           a/10.0.0.1\nLabels:         pod-template-hash=5d8\nControlled By:  " + owner +
			"\nContainers:\n  app:\n    Liveness:  tcp-socket :80 delay=0s timeout=1s period=10s #success=1 #failure=3\n    Mounts:    <none>\n\n\n"
	}
	_, check := runJSON[result.Check](t, pod("a-5d8-x", "ReplicaSet/a-5d8")+pod("a-5d8-y", "ReplicaSet/a-5d8")+pod("b-0", "StatefulSet/b"), "check", "-")
	var got []string
	for _, w := range check.Workloads {
		got = append(got, fmt.Sprint(w.Kind, "/", w.Name, " ", w.Containers[0].StartBudget.Min))
	}
	if want := []string{"Deployment/a 20", "StatefulSet/b 20"}; !slices.Equal(got, want) || check.Input.Objects != 3 {
		t.Errorf("%v, of %d objects", got, check.Input.Objects)
	}
}

const pastedSecret = "apiVersion: v1\nkind: Secret\nmetadata:\n  name: s\nstringData:\n  password: hunter2\n"

func TestNoSecretComesOutOfPastedText(t *testing.T) {
	const described = "Name:         s\nNamespace:    shop\nType:  kubernetes.io/service-account-token\n\nData\n====\ntoken:      hunter2\n"
	const fixable = "apiVersion: policy/v1\nkind: PodDisruptionBudget\nmetadata: {name: web}\nspec:\n  selector: {matchLabels: {app: web}}\n  minAvailable: 2\n"
	texts := []string{
		pastedWeb + "---\n" + fixable + "$ kubectl create secret generic s --from-literal=a=hunter2\n",
		pastedWeb + "---\n" + fixable + "$ kubectl get secret s -o jsonpath={.data.a} | base64 -d\nhunter2\n",
		pastedWeb + "---\n" + fixable + "---\ndata: {a: hunter2}\n",
		described + "\n" + describeSamples(t)[0],
	}
	for _, form := range pasteForms {
		texts = append(texts, form(pastedWeb+"---\n"+fixable, "stringData: {a: hunter2}\nkind: Secret\napiVersion: v1\n"), form(pastedSecret, pastedBoth))
	}
	for _, text := range texts {
		for _, command := range []string{"check -v", "check -o json", "check -o html", "fix -v", "fix -o json", "tune"} {
			if _, stdout, stderr := run(t, text, append(strings.Fields(command), "-")...); strings.Contains(stdout+stderr, "hunter2") {
				t.Errorf("%s of\n%s\ngives\n%.1500s", command, text, stdout+stderr)
			}
		}
	}
}

// FuzzPasted wants no panic, positions inside the text, and nothing of a Secret that is pasted after any text.
func FuzzPasted(f *testing.F) {
	for _, form := range pasteForms {
		f.Add(form(pastedWeb, pastedBudget))
		f.Add(form(loneProbe, "strategy:\n  type: Recreate\n"))
	}
	for _, sample := range describeSamples(f) {
		f.Add(sample)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if strings.Contains(text, "hunter2") || len(text) > 4000 || largeNumber.MatchString(text) {
			return
		}
		text += "\n```\n---\n" + pastedSecret
		_, check := runJSON[result.Check](t, text, "check", "-", "--startup", "60s")
		for _, finding := range check.Findings {
			if lines := strings.Count(text, "\n") + strings.Count(text, "\r") + 1; finding.Line < 1 || finding.Line > lines || finding.Column < 1 {
				t.Errorf("%s is at %+v", finding.Rule, finding.Position)
			}
		}
		_, stdout, stderr := run(t, text, "fix", "-", "--startup", "60s")
		if said := fmt.Sprint(check, stdout, stderr); strings.Contains(said, "hunter2") {
			t.Errorf("the Secret is in %s", said)
		}
	})
}

// largeNumber makes a simulation slow, which is no fault.
var largeNumber = regexp.MustCompile(`\d{5}|\de\d|0x`)
