package targets

import (
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/helm"
	"github.com/rollcast/rollcast/internal/kustomize"
	"github.com/rollcast/rollcast/internal/parallel"
	"github.com/rollcast/rollcast/internal/source"
	"github.com/rollcast/rollcast/result"
)

// layout is the listing, sorted by what each file is for.
type layout struct {
	chartFolders, kustomizationFolders []string
	// manifests may be Kubernetes objects. besideCharts are the YAML files of charts that are no templates.
	manifests, besideCharts []source.Entry
	// undeclared are the manifests that are in no declared target.
	undeclared []source.Entry
	// foreignTools are the entry points of tools that are not run.
	foreignTools []source.Entry
}

func (f *finder) sortEntries() (l layout) {
	isChart := map[string]bool{}
	for _, entry := range f.listing.Files {
		if folder := filepath.Dir(entry.MetAs); entry.Folder != "" && filepath.Base(entry.MetAs) == helm.ChartFile {
			isChart[folder] = true
		}
	}
	for _, entry := range f.listing.Files {
		name := filepath.Base(entry.MetAs)
		folder := filepath.Dir(entry.MetAs)
		part := partOfChart(entry.MetAs, isChart)
		switch {
		case entry.Folder == "" || entry.Err != nil:
			l.manifests = append(l.manifests, entry)
		case part == "templates" || part == "charts":
		case name == helm.ChartFile:
			if partOfChart(folder, isChart) != "charts" {
				l.chartFolders = append(l.chartFolders, folder)
			}
		case slices.Contains(kustomize.FileNames, name):
			l.kustomizationFolders = append(l.kustomizationFolders, folder)
		case foreignToolOf(entry.Path) != nil:
			l.foreignTools = append(l.foreignTools, entry)
		case !document.InFolder(name, false):
		case part != "":
			l.besideCharts = append(l.besideCharts, entry)
		case !entry.IsRepeat:
			l.manifests = append(l.manifests, entry)
		}
	}
	l.kustomizationFolders = slices.Compact(l.kustomizationFolders)
	return l
}

// partOfChart is the first step from the nearest chart above a path, such as "templates". It is empty outside charts.
func partOfChart(path string, isChart map[string]bool) string {
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		if isChart[filepath.Dir(path)] {
			return filepath.Base(path)
		}
	}
	return ""
}

var errNoManifests = errors.New("the folder has no .yaml, .yml or .json file")

// plainFiles reads those that no target uses. One that cannot be read carries its error.
func (f *finder) plainFiles(used map[string]bool) []PlainFile {
	entries := slices.DeleteFunc(slices.Clone(f.undeclared), func(entry source.Entry) bool { return used[entry.Path] && entry.Folder != "" })
	read := make([][]PlainFile, len(entries))
	parallel.For(len(entries), func(i int) { read[i] = unpacked(f.plainFile(entries[i])) })
	files := slices.Concat(read...)
	for _, folder := range f.listing.Folders {
		isBelow := func(entry source.Entry) bool {
			_, inside := source.Within(folder, entry.Path)
			name := filepath.Base(entry.MetAs)
			return (inside || entry.Folder == folder) && (entry.Err != nil || document.InFolder(name, false) || slices.Contains(kustomize.FileNames, name) || foreignToolOf(entry.Path) != nil)
		}
		if !slices.ContainsFunc(f.listing.Files, isBelow) && !f.tree.IsPast() {
			files = append(files, PlainFile{File: rollcast.File{Name: f.tree.Name(folder), Err: errNoManifests}})
		}
	}
	return files
}

func (f *finder) plainFile(entry source.Entry) PlainFile {
	folder := path.Dir(f.tree.Label(entry.Path))
	file := PlainFile{File: rollcast.File{
		Name: f.tree.Name(entry.Path), InFolder: entry.Folder != "", Err: entry.Err,
		Target: result.Target{Name: folder, Kind: document.PlainFiles, Path: folder},
	}}
	if entry.Err == nil {
		text, err := f.tree.Text(entry.Path)
		file.Data = text.Data
		file.Err = err
		file.Path = text.Path
	}
	return file
}

// unpacked is the members of an archive that was named itself, which are read as a folder's files are. Any other file stays as it is.
func unpacked(file PlainFile) []PlainFile {
	if file.InFolder || !source.IsArchive(file.Data) {
		return []PlainFile{file}
	}
	members, err := source.Unpack(file.Data)
	if err != nil {
		return []PlainFile{{File: rollcast.File{Name: file.Name, Err: err}}}
	}
	files := make([]PlainFile, len(members))
	for i, member := range members {
		files[i].File = rollcast.File{Name: file.Name, Data: member.Data, Target: file.Target}
		if member.Name != "" {
			files[i].Name += "/" + member.Name
			files[i].InFolder = true
			files[i].Target = result.Target{Name: file.Name, Kind: document.PlainFiles, Path: file.Name}
		}
	}
	return files
}

// foreignTool makes manifests in a way that is not followed.
type foreignTool struct{ name, command string }

// foreignToolOf knows a tool by the file that it starts from, and is nil for any other file.
func foreignToolOf(path string) *foreignTool {
	name := filepath.Base(path)
	switch {
	case strings.HasPrefix(name, "helmfile.y"):
		return &foreignTool{name: "Helmfile", command: "helmfile template"}
	case name == "jsonnetfile.json":
		return &foreignTool{name: "Jsonnet", command: "jsonnet or tk show"}
	}
	return nil
}
