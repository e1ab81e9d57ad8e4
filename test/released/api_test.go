// Package released holds this code to what has been released: programs and files made for that must keep working.
// After a release, `go test ./test/released -record` stores what it added.
package released

import (
	"bufio"
	"bytes"
	"flag"
	"go/token"
	"go/types"
	"os"
	"testing"

	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/go/gcexportdata"
	"golang.org/x/tools/go/packages"
)

var record = flag.Bool("record", false, "store the present names as released")

const module = "github.com/rollcast/rollcast"

func TestExportedGoNamesStay(t *testing.T) {
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes}, module, module+"/result")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatalf("the packages do not load: %v", err)
	}
	before := &apidiff.Module{Path: module}
	now := &apidiff.Module{Path: module}
	for _, p := range loaded {
		stored := "testdata/" + p.Name + ".export"
		if *record {
			var export bytes.Buffer
			// An empty file set keeps this machine's paths out of it.
			if err := gcexportdata.Write(&export, token.NewFileSet(), p.Types); err != nil {
				t.Fatal(err)
			}
			write(t, stored, export.String())
		}
		old, err := gcexportdata.Read(bufio.NewReader(bytes.NewBufferString(read(t, stored))), token.NewFileSet(), map[string]*types.Package{}, p.PkgPath)
		if err != nil {
			t.Fatal(err)
		}
		before.Packages = append(before.Packages, old)
		now.Packages = append(now.Packages, p.Types)
	}
	for _, change := range apidiff.ModuleChanges(before, now).Changes {
		if !change.Compatible {
			t.Error(change.Message)
		}
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}
