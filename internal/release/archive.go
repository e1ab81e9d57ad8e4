package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// archive is the download for one platform.
type archive struct{ system, processor, version string }

type entry struct {
	name string
	mode fs.FileMode
	data []byte
}

// stamp dates every entry, so that the same source gives the same bytes.
var stamp = time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC)

func (a archive) name() string {
	name := fmt.Sprintf("rollcast_%s_%s_%s", a.version, a.system, a.processor)
	if a.system == "windows" {
		return name + ".zip"
	}
	return name + ".tar.gz"
}

func (a archive) program() string {
	if a.system == "windows" {
		return "rollcast.exe"
	}
	return "rollcast"
}

func (a archive) goCommand(args ...string) (string, error) {
	return output([]string{"CGO_ENABLED=0", "GOOS=" + a.system, "GOARCH=" + a.processor}, "go", args...)
}

func (a archive) pack() ([]byte, error) {
	program, err := a.compile()
	if err != nil {
		return nil, err
	}
	notices, err := a.notices()
	if err != nil {
		return nil, err
	}
	entries := []entry{{a.program(), 0o755, program}, {"THIRD_PARTY_LICENSES", 0o644, notices}}
	for _, top := range []string{"LICENSE", "README.md", "docs", "examples", "schemas"} {
		err := fs.WalkDir(os.DirFS("."), top, func(name string, found fs.DirEntry, err error) error {
			if err != nil || found.IsDir() {
				return err
			}
			data, err := os.ReadFile(name)
			entries = append(entries, entry{name, 0o644, data})
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	if a.system == "windows" {
		return zipped(entries)
	}
	return tarred(entries)
}

func (a archive) compile() ([]byte, error) {
	scratch, err := os.MkdirTemp("", "rollcast-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }() // a leftover does no harm
	path, flags := filepath.Join(scratch, a.program()), "-s -w -X github.com/rollcast/rollcast/internal/cli.version="+a.version
	if _, err := a.goCommand("build", "-trimpath", "-buildvcs=false", "-ldflags", flags, "-o", path, "./cmd/rollcast"); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

var licenceFile = regexp.MustCompile(`(?i)^(licen[cs]e|notice|copying)([-.]\w+)?$`)

// notices are the licences of the modules that are linked in, most of which must travel with a binary.
func (a archive) notices() ([]byte, error) {
	modules, err := a.goCommand("list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}}\t{{.Dir}}{{end}}{{end}}", "./cmd/rollcast")
	if err != nil {
		return nil, err
	}
	var notices bytes.Buffer
	for _, line := range slices.Compact(slices.Sorted(strings.SplitSeq(modules, "\n"))) {
		module, folder, found := strings.Cut(line, "\t")
		if !found {
			continue
		}
		names, _ := fs.Glob(os.DirFS(folder), "*") // the pattern is sound
		names = slices.DeleteFunc(names, func(name string) bool { return !licenceFile.MatchString(name) })
		if len(names) == 0 {
			return nil, fmt.Errorf("%s has no licence file", module)
		}
		for _, name := range names {
			text, err := os.ReadFile(filepath.Join(folder, name))
			if err != nil {
				return nil, err
			}
			fmt.Fprintf(&notices, "== %s: %s\n\n%s\n", module, name, text)
		}
	}
	return notices.Bytes(), nil
}

func tarred(entries []entry) ([]byte, error) {
	var packed bytes.Buffer
	compressor := gzip.NewWriter(&packed)
	writer := tar.NewWriter(compressor)
	for _, e := range entries {
		err := writer.WriteHeader(&tar.Header{Name: e.name, Mode: int64(e.mode), Size: int64(len(e.data)), ModTime: stamp})
		if err == nil {
			_, err = writer.Write(e.data)
		}
		if err != nil {
			return nil, err
		}
	}
	err := errors.Join(writer.Close(), compressor.Close())
	return packed.Bytes(), err
}

func zipped(entries []entry) ([]byte, error) {
	var packed bytes.Buffer
	writer := zip.NewWriter(&packed)
	for _, e := range entries {
		header := &zip.FileHeader{Name: e.name, Method: zip.Deflate, Modified: stamp}
		header.SetMode(e.mode)
		file, err := writer.CreateHeader(header)
		if err == nil {
			_, err = file.Write(e.data)
		}
		if err != nil {
			return nil, err
		}
	}
	err := writer.Close()
	return packed.Bytes(), err
}
