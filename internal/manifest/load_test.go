package manifest_test

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/rollcast/rollcast/internal/admission"
	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/manifest"
)

const web = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 8
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
        - name: web
          image: web:1
`

const webJSON = `{"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "web", "annotations": {"a": "\ud83d\ude00\/"}},
	"spec": {"replicas": 8, "selector": {"matchLabels": {"app": "web"}},
	"template": {"metadata": {"labels": {"app": "web"}}, "spec": {"containers": [{"name": "web", "image": "web:1"}]}}}}`

func load(text string) *manifest.Set {
	return admission.Load([]document.Input{{Name: "in.yaml", Data: []byte(text)}}, manifest.Options{Version: manifest.DefaultVersion})
}

func utf16(t *testing.T, order unicode.Endianness, text string) string {
	encoded, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return encoded
}

func asItem(text string) string {
	return "- " + strings.ReplaceAll(strings.TrimSpace(text), "\n", "\n  ") + "\n"
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const other = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: c}\n"
	crlf := strings.ReplaceAll(web, "\n", "\r\n")
	replicas := func(value string) string { return strings.Replace(web, "replicas: 8", "replicas: "+value, 1) }
	want := load(web).Workloads[0].Template.Fingerprint
	for name, c := range map[string]struct {
		text string
		line int32
	}{
		"byte order mark":    {"\ufeff" + web, 6},
		"joined with cat":    {other + "\ufeff---\n\ufeff" + web, 10},
		"CRLF":               {crlf, 6},
		"CR":                 {strings.ReplaceAll(web, "\n", "\r"), 6},
		"UTF-16 LE":          {utf16(t, unicode.LittleEndian, crlf), 6},
		"UTF-16 BE":          {utf16(t, unicode.BigEndian, web), 6},
		"pasted line ends":   {"# a\u2028\u0085\n" + web, 7},
		"Latin-1 comment":    {"# caf\xe9\n" + web, 7},
		"empty documents":    {"---\n---\n# nothing\n--- # comment\n" + web + "...\n---\nnull\n", 10},
		"directive":          {"%YAML 1.1\n---\n" + web, 8},
		"Markdown fence":     {"```yaml\n" + web + "```\n", 7},
		"marker in a string": {other + "data:\n  a: |\n    ---\n    b\n---\n" + web, 14},
		"octal":              {replicas("010"), 6},
		"hexadecimal":        {replicas("0x8"), 6},
		"whole float":        {replicas("0.8e1"), 6},
		"anchor":             {strings.NewReplacer("matchLabels: {", "matchLabels: &l {", "labels: {app: web}", "labels: {<<: *l}").Replace(web), 6},
		"JSON":               {webJSON, 2},
		"concatenated JSON":  {`{"apiVersion": "v1", "kind": "ConfigMap"}` + webJSON, 2},
		"JSON array":         {"[\n" + webJSON + "]", 3},
		"List":               {"apiVersion: v1\nkind: List\nitems:\n" + asItem(other) + asItem(web), 12},
		"typed list":         {"apiVersion: apps/v1\nkind: DeploymentList\nitems:\n" + asItem(strings.SplitN(web, "\n", 3)[2]), 7},
		"PersistentVolume":   {"{apiVersion: v1, kind: PersistentVolume, metadata: {name: v}}\n---\n" + web, 8},
	} {
		t.Run(name, func(t *testing.T) {
			set := load(c.text)
			if len(set.Unread) > 0 || len(set.Workloads) != 1 {
				t.Fatalf("%d workloads, unread %v", len(set.Workloads), set.Unread)
			}
			w := set.Workloads[0]
			if w.Replicas.Value != 8 || w.Replicas.Line != c.line || len(w.Problems) > 0 || w.Template.Fingerprint != want {
				t.Errorf("replicas %d at line %d, want 8 at %d; problems %v", w.Replicas.Value, w.Replicas.Line, c.line, w.Problems)
			}
		})
	}
}

func TestBadInputIsNamedAndHidesNothingElse(t *testing.T) {
	edit := func(from, to string) string { return strings.Replace(web, from, to, 1) }
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 12; i++ {
		bomb += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 10))
	}
	for name, c := range map[string]struct {
		text string
		line int
		says string
	}{
		"tab":                  {edit("  replicas", "\treplicas"), 6, "tab"},
		"Helm condition":       {"{{- if .Values.enabled }}\n" + web + "{{- end }}\n", 1, "helm template"},
		"mistyped deployer":    {"apiVersion: argoproj.io/v1alpha1\nkind: application\nmetadata: {name: a}\n", 2, "did you mean Application?"},
		"replicas: no":         {edit("8", "no"), 6, "no, which YAML reads as false"},
		"describe":             {"Name:      web\nNamespace: shop\nLabels:    <none>\nTargetPort:  80/TCP\n", 1, "kubectl get service web -n shop -o yaml"},
		"broken describe":      {"Name:      web\nNamespace: shop\nAnnotations: a: 1\n", 1, "kubectl describe"},
		"bare probe":           {"httpGet: {port: 80}\nperiodSeconds: 5\n", 1, "livenessProbe:"},
		"merge conflict":       {edit("  replicas: 8", "<<<<<<< HEAD\n  replicas: 8\n=======\n  replicas: 9\n>>>>>>> main"), 6, "merge conflict"},
		"truncated JSON":       {webJSON[:150], 2, "not valid JSON"},
		"open quote":           {edit("name: web", `name: "web`), 4, "not valid YAML"},
		"no marker":            {web + "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: c}\n", strings.Count(web, "\n") + 1, "second object"},
		"text after the value": {"{a: 1}\n" + web, 2, "not valid YAML"},
		"no kind":              {edit("kind: Deployment\n", ""), 1, "no kind"},
		"no apiVersion":        {edit("apiVersion: apps/v1\n", ""), 1, "add apiVersion: apps/v1"},
		"lower-case kind":      {edit("Deployment", "deployment"), 2, "did you mean Deployment"},
		"no name":              {edit("name: web", "name:"), 4, "has no name"},
		"alias bomb":           {bomb, 6, "1,000,000"},
		"alias cycle":          {"a: &a [*a]\n", 1, "contains it"},
		"deep YAML":            {"a: " + strings.Repeat("[", 201) + strings.Repeat("]", 201), 1, "200 levels"},
		"very deep JSON":       {strings.Repeat("[", 100000) + strings.Repeat("]", 100000), 1, "200 levels"},
		"huge object":          {web + "          args: [" + strings.Repeat("x", 17<<20) + "]\n", 4, "16 MiB"},
	} {
		t.Run(name, func(t *testing.T) {
			set := load(c.text + "\n---\n" + web)
			if len(set.Unread) != 1 || len(set.Workloads) != 1 {
				t.Fatalf("%d workloads, unread %v", len(set.Workloads), set.Unread)
			}
			if got := set.Unread[0]; got.Line != c.line || !strings.Contains(got.Error(), c.says) || got.Remedy == "" {
				t.Errorf("got %q, want line %d and %q", got.Error(), c.line, c.says)
			}
		})
	}
}

func TestAFileWithNoObjectIsNeverAnAllClear(t *testing.T) {
	for text, says := range map[string]string{"": "no Kubernetes object", "a: 1\n": "no Kubernetes object", "\x1f\x8b\x08\x00": "binary"} {
		if unread := load(text).Unread; len(unread) != 1 || !strings.Contains(unread[0].Reason, says) {
			t.Errorf("%q: got %v, want %q", text, unread, says)
		}
	}
	if unread := load("{apiVersion: v1, kind: List, items: []}").Unread; len(unread) > 0 {
		t.Errorf("an empty list is an answer, but got %v", unread)
	}
}

func TestALineThatHoldsASecretIsNeverQuoted(t *testing.T) {
	oneLine := `{"apiVersion": "v1", "kind": "Secret", "data": {"k": "hunter2"}}` + strings.ReplaceAll(webJSON, "\n", "")
	if at := load(oneLine).Workloads[0].At; len(at.File.Line(int(at.Line))) > 0 {
		t.Error("the line can be quoted")
	}
}

func TestPodRequests(t *testing.T) {
	// The init step needs the sidecar's 100m beside its own 900m; the rest need 100m + 300m + a limit of 200m.
	text := strings.Replace(web, "      containers:\n", `      overhead: {memory: 1Mi}
      initContainers:
        - {name: side, restartPolicy: Always, resources: {requests: {cpu: 100m}}}
        - {name: step, resources: {requests: {cpu: 0.9}}}
      containers:
        - {name: a, resources: {requests: {cpu: 300m, memory: 1Mi}}}
        - {name: b, resources: {limits: {cpu: 200m, memory: 2Mi}}}
`, 1)
	if got := load(text).Workloads[0].Template.Requests; got["cpu"] != 1000 || got["memory"] != 4<<20*manifest.Unit {
		t.Errorf("requests are %v", got)
	}
}

func TestPlaceholdersAreUnknownValues(t *testing.T) {
	for _, written := range []string{
		"${N}", "$(N)", "$REPLICAS", "{{ .Values.n }}", "{{ n | default(2) }}", "<count>", "ENC[AES256_GCM,data:ab==]", "__COUNT__",
		"#{Count}#", `"#{Count}"`, "((count))", "<+input>", "<< parameters.n >>", "[[ .n ]]", "%COUNT%", "REPLICA_COUNT", "@count@",
	} {
		text := "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: a}\nspec:\n  replicas: " + written + "\n"
		set := admission.Load([]document.Input{{Name: "a.yaml", Data: []byte(text)}}, manifest.Options{Version: manifest.DefaultVersion})
		if len(set.Unread) > 0 || !set.Workloads[0].IsPlaceholder("spec.replicas") {
			t.Errorf("%s is not taken for one: %v", written, set.Unread)
		}
	}
}
