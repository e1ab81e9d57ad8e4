package test

import (
	"encoding/json"
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	"sigs.k8s.io/yaml"

	"github.com/rollcast/rollcast/result"
)

var writeSchemas = flag.Bool("write-schemas", false, "rewrite the output schemas from the result types")

func validate(t *testing.T, schemaFile string, document any) error {
	t.Helper()
	resolved, err := readJSON[*jsonschema.Schema](t, schemaFile).Resolve(nil)
	if err != nil {
		t.Fatal(err)
	}
	return resolved.Validate(document)
}

// allowNewKeys keeps a saved schema true of later releases.
func allowNewKeys(s *jsonschema.Schema) {
	if s == nil {
		return
	}
	if s.Properties != nil {
		s.AdditionalProperties = nil
	}
	allowNewKeys(s.Items)
	for _, property := range s.Properties {
		allowNewKeys(property)
	}
}

func TestOutputSchemas(t *testing.T) {
	for command, c := range map[string]struct {
		infer func(*jsonschema.ForOptions) (*jsonschema.Schema, error)
		args  string
	}{
		"check":   {jsonschema.For[result.Check], "../examples -v"},
		"rollout": {jsonschema.For[result.Rollouts], "../examples/shop -v --try maxSurge=1"},
		"release": {jsonschema.For[result.Release], "testdata/recordings/release-hook-fails/new.yaml --from testdata/recordings/release-hook-fails/old.yaml"},
		"drain":   {jsonschema.For[result.Drain], "../examples/endless-drain --node-count 3"},
		"upgrade": {jsonschema.For[result.Upgrade], "../examples/surge-upgrade --node-count 6 --max-surge 1,100%"},
		"status":  {jsonschema.For[result.Status], "testdata/recordings/status-slow-one-at-a-time/snapshot.yaml"},
		"measure": {jsonschema.For[result.Measure], "testdata/recordings/status-slow-one-at-a-time/snapshot.yaml"},
		"fix":     {jsonschema.For[result.Fix], "../examples"},
		"tune":    {jsonschema.For[result.Tune], "../examples/shop --within 20s"},
		"targets": {jsonschema.For[result.Header], "../examples/shop"},
		"diff":    {jsonschema.For[result.Diff], "../examples/shop ../examples/restart-loop"},
	} {
		t.Run(command, func(t *testing.T) {
			schema, err := c.infer(nil)
			if err != nil {
				t.Fatal(err)
			}
			allowNewKeys(schema)
			schema.Schema = "https://json-schema.org/draft/2020-12/schema"
			schema.Title = "rollcast " + command + " -o json"
			want, _ := json.MarshalIndent(schema, "", " ")
			path := "../schemas/" + command + ".json"
			if *writeSchemas {
				if err := os.WriteFile(path, append(want, '\n'), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if readFile(t, path) != string(want)+"\n" {
				t.Errorf("%s is out of date; run `make generate`", path)
			}
			_, document := runJSON[map[string]any](t, "", strings.Fields(command+" "+c.args)...)
			if err := validate(t, path, document); err != nil {
				t.Error(err)
			}
			delete(document, "schemaVersion")
			if validate(t, path, document) == nil {
				t.Error("the schema takes a document without its version")
			}
		})
	}
}

func TestConfigSchemaAgreesWithTheParser(t *testing.T) {
	_, documented, _ := strings.Cut(readFile(t, "../docs/configuration.md"), "```yaml\nversion")
	documented, _, _ = strings.Cut("version"+documented, "```")
	for text, valid := range map[string]bool{
		documented: true, "targets: [{name: a}]": false, "exclude: ['']": false, "exclude: a": false, "version: 2": false, "workloads: [{nmae: web, startup: 1s}]": false, "ignore: [{rule: pdb-missing}]": false,
	} {
		var document any
		if err := yaml.Unmarshal([]byte(text), &document); err != nil {
			t.Fatal(err)
		}
		status, _, _ := run(t, "", "../examples/shop", "--config", writeFile(t, t.TempDir()+"/config.yaml", text))
		if err := validate(t, "../schemas/config.json", document); (err == nil) != valid || (status != 2) != valid {
			t.Errorf("%q: exit status %d, schema says %v", text, status, err)
		}
	}
}
