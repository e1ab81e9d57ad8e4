// Package helm loads charts, has the user's helm render them, and finds where each rendered value was written.
//
// What is forecast is always helm's own output. To find origins, the templates are run once more in this process
// with values that know their spots, and that replay counts only where its lines are the same as helm's.
package helm

import (
	"archive/tar"
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/origin"
	"github.com/rollcast/rollcast/internal/parallel"
	"github.com/rollcast/rollcast/internal/render"
)

// ChartFile marks a chart's folder.
const ChartFile = "Chart.yaml"

// Chart is a chart with all of its dependencies.
type Chart struct {
	// Folders are those on disk that it and its dependencies were read from.
	Folders []string

	meta *origin.Value
	// files are by their path within the chart, and leave out its subcharts.
	files     map[string]*origin.Text
	subcharts []*Chart

	// These are by Kubernetes version, and by the name of the template.
	staged parallel.Memo[render.Files]
	parsed parallel.Memo[*parsedTemplate]
}

// Dependency is an entry of a chart's dependencies.
type Dependency struct{ Name, Version, Repository string }

// Resolver finds a dependency that is not in the chart's own charts/ folder.
type Resolver func(Dependency) (*Chart, error)

// New makes a chart of its files.
func New(files map[string]*origin.Text, resolve Resolver) (*Chart, error) {
	c := &Chart{files: map[string]*origin.Text{}}
	if files[ChartFile] == nil {
		return nil, errors.New("it has no " + ChartFile)
	}
	vendored := map[string]map[string]*origin.Text{}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		below, inCharts := strings.CutPrefix(name, "charts/")
		folder, rest, inFolder := strings.Cut(below, "/")
		switch {
		case !inCharts:
			c.files[name] = files[name]
		case inFolder && vendored[folder] == nil:
			vendored[folder] = map[string]*origin.Text{rest: files[name]}
		case inFolder:
			vendored[folder][rest] = files[name]
		case path.Ext(name) == ".tgz":
			unpacked, err := Unpack(files[name].Name, files[name].Data)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", files[name].Name, err)
			}
			vendored[below] = unpacked
		}
	}
	var err error
	c.meta, err = files[ChartFile].Root()
	if err != nil {
		return nil, err
	}
	for _, folder := range slices.Sorted(maps.Keys(vendored)) {
		if vendored[folder][ChartFile] == nil || strings.HasPrefix(folder, "_") {
			continue
		}
		subchart, err := New(vendored[folder], nil)
		if err != nil {
			return nil, err
		}
		c.subcharts = append(c.subcharts, subchart)
	}
	return c, c.addDependencies(resolve)
}

// addDependencies does what `helm dependency build` would. A file:// one is read afresh, as a packed copy may be stale.
func (c *Chart) addDependencies(resolve Resolver) error {
	if resolve == nil {
		return nil
	}
	resolved := map[string]bool{}
	for _, entry := range c.dependencies() {
		d := Dependency{Name: entry.Get("name").String(), Version: entry.Get("version").String(), Repository: entry.Get("repository").String()}
		named := func(subchart *Chart) bool { return subchart.Name() == d.Name }
		isVendored := slices.ContainsFunc(c.subcharts, named)
		if resolved[d.Name] || d.Repository == "" || isVendored && !strings.HasPrefix(d.Repository, "file://") {
			continue
		}
		d.Version = cmp.Or(c.lockedVersion(d.Name), d.Version)
		subchart, err := resolve(d)
		if err != nil && isVendored {
			continue
		}
		if err != nil {
			return err
		}
		resolved[d.Name] = true
		c.subcharts = append(slices.DeleteFunc(c.subcharts, named), subchart)
		c.Folders = append(c.Folders, subchart.Folders...)
	}
	return nil
}

func (c *Chart) dependencies() origin.List {
	return slices.Concat(c.meta.Get("dependencies").List(), c.root("requirements.yaml").Get("dependencies").List())
}

func (c *Chart) lockedVersion(name string) string {
	for _, locked := range cmp.Or(c.root("Chart.lock"), c.root("requirements.lock")).Get("dependencies").List() {
		if locked.Get("name").String() == name {
			return locked.Get("version").String()
		}
	}
	return ""
}

// root is nil for a file that is missing or broken. Helm complains of the latter.
func (c *Chart) root(name string) *origin.Value {
	if c.files[name] == nil {
		return nil
	}
	root, _ := c.files[name].Root()
	return root
}

// Files lists the chart's own files that a glob fits, in order. A nil chart has none.
func (c *Chart) Files(glob string) (texts []*origin.Text) {
	if c == nil {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(c.files)) {
		if fits, _ := path.Match(path.Clean(glob), name); fits {
			texts = append(texts, c.files[name])
		}
	}
	return texts
}

// Name is the one in Chart.yaml.
func (c *Chart) Name() string { return c.meta.Get("name").String() }

// maxUnpacked is Helm's own limit.
const maxUnpacked = 100 << 20

// Unpack reads a chart's archive. Its files are foreign.
func Unpack(name string, archive []byte) (map[string]*origin.Text, error) {
	unzipped, err := gzip.NewReader(bytes.NewReader(archive))
	if err != nil {
		return nil, err
	}
	files := map[string]*origin.Text{}
	for reader := tar.NewReader(io.LimitReader(unzipped, maxUnpacked)); ; {
		header, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return files, nil
		}
		if err != nil {
			return nil, err
		}
		data, err := io.ReadAll(reader)
		if err != nil {
			return nil, err
		}
		if _, within, found := strings.Cut(path.Clean(header.Name), "/"); found && header.Typeflag == tar.TypeReg {
			files[within] = &origin.Text{Name: name + "/" + within, Data: data, Foreign: true}
		}
	}
}
