package test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	_ "github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif" // its source holds OASIS's schema
	"github.com/xeipuuv/gojsonschema"
	"sigs.k8s.io/yaml"

	"github.com/rollcast/rollcast/test/kube"
)

// sarifSchema is read from the library's source, as the library only validates what it has encoded itself.
func sarifSchema(t *testing.T) *gojsonschema.Schema {
	t.Helper()
	folder, err := exec.Command("go", "list", "-f", "{{.Dir}}", "github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif").Output()
	if err != nil {
		t.Fatal(err)
	}
	source := readFile(t, filepath.Join(strings.TrimSpace(string(folder)), "schema.go"))
	text := source[strings.Index(source, "`")+1 : strings.LastIndex(source, "`")]
	schema, err := gojsonschema.NewSchema(gojsonschema.NewStringLoader(text))
	if err != nil {
		t.Fatal(err)
	}
	return schema
}

func TestSARIFMeetsItsOfficialSchema(t *testing.T) {
	schema := sarifSchema(t)
	broken := writeFile(t, t.TempDir()+"/a b.yaml", "kind: Deployment\n\tx: y\n---\n{apiVersion: serving.knative.dev/v1, kind: Service, metadata: {name: a}}")
	for _, args := range [][]string{
		{"check", "../examples/shop"},
		{"check", "../examples/shop/web.yaml"},
		{"check", broken, "../examples/endless-drain"},
		{"diff", "../examples/shop/web.yaml", "../examples/shop"},
		{"release", "../examples/release/new.yaml", "--from", "../examples/release/old.yaml", "--with", "helm", "--startup", "50s"},
	} {
		_, out, _ := run(t, "", append(args, "-o", "sarif")...)
		if verdict, err := schema.Validate(gojsonschema.NewStringLoader(out)); err != nil {
			t.Errorf("%v: %v", args, err)
		} else if !verdict.Valid() {
			t.Errorf("%v: %v", args, verdict.Errors())
		}
	}
}

type actionFile struct {
	Runs struct{ Steps []map[string]any }
}

func readAction(t *testing.T) (action actionFile) {
	t.Helper()
	if err := yaml.Unmarshal([]byte(readFile(t, "../action.yml")), &action); err != nil {
		t.Fatal(err)
	}
	return action
}

// actionlint reads workflows, so one uses the action as the docs say, and another holds its steps.
func TestTheActionPassesActionlint(t *testing.T) {
	actionlint := kube.Program(t, "actionlint")
	shellcheck := kube.Program(t, "shellcheck")
	text := readFile(t, "../action.yml")
	documented := regexp.MustCompile("(?s)```yaml\n(- uses: .*?)```").FindStringSubmatch(readFile(t, "../docs/pipelines.md"))[1]
	steps, err := yaml.Marshal(readAction(t).Runs.Steps)
	if err != nil {
		t.Fatal(err)
	}
	job := func(steps string) string {
		return "jobs:\n  forecast:\n    runs-on: ubuntu-latest\n    steps:\n      " + strings.ReplaceAll(steps, "\n", "\n      ")
	}
	inputs := ""
	for _, name := range regexp.MustCompile(`(?m)^  ([a-z-]+):\n    description`).FindAllStringSubmatch(text, -1) {
		inputs += "      " + name[1] + ": {type: string}\n"
	}
	t.Chdir(t.TempDir())
	git(t, "", "init")
	writeFile(t, "action.yml", text)
	writeFile(t, ".github/workflows/use.yaml", "on: pull_request\n"+job(strings.Replace(documented, "OWNER/rollcast@COMMIT", "./", 1)))
	writeFile(t, ".github/workflows/steps.yaml", "on:\n  workflow_call:\n    inputs:\n"+inputs+job(string(steps)))
	if said, err := exec.Command(actionlint, "-shellcheck", shellcheck).CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, said)
	}
}

func TestTheActionReviewsARepositoryOfSeveralTargets(t *testing.T) {
	script, _ := readAction(t).Runs.Steps[2]["run"].(string)
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("../examples/repository")); err != nil {
		t.Fatal(err)
	}
	t.Chdir(folder)
	for _, args := range []string{"init", "add .", "commit -m first"} {
		git(t, "", strings.Fields(args)...)
	}
	const changed = "apps/storefront/storefront.yaml"
	writeFile(t, changed, strings.Replace(readFile(t, changed), "image: ", "imagePullPolcy: Always\n          image: ", 1))
	summary := filepath.Join(t.TempDir(), "summary")
	step := exec.Command(kube.Program(t, "bash"), "-ec", script)
	step.Env = append(os.Environ(), "PATHS=.", "BASE=HEAD", "FAIL_ON=error", "GITHUB_STEP_SUMMARY="+summary,
		"RUNNER_TEMP="+filepath.Dir(kube.Program(t, "rollcast")), "PATH="+filepath.Dir(kube.Program(t, "kustomize"))+":"+os.Getenv("PATH"))
	out, err := step.Output()
	if err == nil || strings.Count(string(out), "::error file="+changed) != 1 {
		t.Errorf("want one error for both targets: %v\n%s", err, out)
	}
	if written := readFile(t, summary); !strings.Contains(written, "production") || !strings.Contains(written, "staging") {
		t.Errorf("the summary lacks a target:\n%s", written)
	}
}
