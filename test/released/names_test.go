package released

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/rollcast/rollcast/internal/cli"
	"github.com/rollcast/rollcast/internal/rules"
)

func TestCommandsFlagsRulesAndKeysStay(t *testing.T) {
	names := commandNames(cli.Commands())
	for _, id := range rules.IDs() {
		names = append(names, "rule "+id)
	}
	// Another test holds the schemas to the result types and to the settings parser.
	schemas, _ := filepath.Glob("../../schemas/*.json")
	for _, path := range schemas {
		var s schema
		if err := json.Unmarshal([]byte(read(t, path)), &s); err != nil {
			t.Fatal(err)
		}
		names = append(names, s.keys("key "+strings.TrimSuffix(filepath.Base(path), ".json"))...)
	}
	slices.Sort(names)
	if *record {
		write(t, "testdata/names.txt", strings.Join(names, "\n")+"\n")
	}
	for line := range strings.Lines(read(t, "testdata/names.txt")) {
		if name := strings.TrimSpace(line); !slices.Contains(names, name) {
			t.Errorf("released, and gone: %s", name)
		}
	}
}

func commandNames(command *cobra.Command) []string {
	path := command.CommandPath()
	names := []string{"command " + path}
	command.Flags().VisitAll(func(f *pflag.Flag) {
		names = append(names, fmt.Sprintf("flag %s --%s %s", path, f.Name, f.Value.Type()))
		if f.Shorthand != "" {
			names = append(names, fmt.Sprintf("flag %s -%s is --%s", path, f.Shorthand, f.Name))
		}
		if complete, has := command.GetFlagCompletionFunc(f.Name); has && f.Value.Type() == "WORD" {
			words, _ := complete(command, nil, "")
			for _, word := range words {
				names = append(names, fmt.Sprintf("flag %s --%s=%s", path, f.Name, word))
			}
		}
	})
	for _, below := range command.Commands() {
		names = append(names, commandNames(below)...)
	}
	return names
}

type schema struct {
	Properties map[string]json.RawMessage
	Items      *schema
}

func (s schema) keys(path string) (keys []string) {
	if s.Items != nil {
		return s.Items.keys(path + "[]")
	}
	for key, raw := range s.Properties {
		var inner schema
		_ = json.Unmarshal(raw, &inner) // a schema of "true" has no keys
		keys = append(keys, path+"."+key)
		keys = append(keys, inner.keys(path+"."+key)...)
	}
	return keys
}

// Causes have no table in the code, so each id is looked for as a literal.
func TestCauseIDsStay(t *testing.T) {
	var source strings.Builder
	err := filepath.WalkDir("../../internal", func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go") {
			source.WriteString(read(t, path))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for id := range strings.FieldsSeq(read(t, "testdata/causes.txt")) {
		if !strings.Contains(source.String(), strconv.Quote(id)) {
			t.Errorf("released, and gone: cause %s", id)
		}
	}
}
