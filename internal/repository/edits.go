package repository

import (
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/carry"
	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/fix"
	"github.com/rollcast/rollcast/internal/source"
	"github.com/rollcast/rollcast/internal/targets"
	"github.com/rollcast/rollcast/result"
)

// withPlainEdits puts the library's edits of plain files into a tree, and gives back those that are of no file on disk.
func (r *Repository) withPlainEdits(edited []result.EditedFile) (_ *source.Tree, others []result.EditedFile) {
	contents := map[string][]byte{}
	for _, file := range edited {
		i := slices.IndexFunc(r.found.Plain, func(plain targets.PlainFile) bool { return plain.Name == file.Name && plain.Path != "" })
		if i < 0 {
			others = append(others, file)
		} else {
			contents[r.found.Plain[i].Path] = file.Data
		}
	}
	return r.tree.Edited(contents), others
}

// editedFiles describes how a tree differs from the one that was read.
func (r *Repository) editedFiles(tree *source.Tree) []result.EditedFile {
	var before, after []document.Input
	for _, path := range slices.Sorted(maps.Keys(tree.Edits())) {
		text, _ := r.tree.Text(path) // it has been read, to be edited
		r.asRead = append(r.asRead, rollcast.File{Name: text.Name, Data: text.Data})
		before = append(before, document.Input{Name: text.Name, Data: text.Data})
		after = append(after, document.Input{Name: text.Name, Data: tree.Edits()[path].Data})
	}
	return fix.Edited(before, after)
}

// AsRead has, by name, the files that Fix or Tune can have an edit for, with the contents that the edit is meant for.
func (r *Repository) AsRead() map[string]rollcast.File {
	files := map[string]rollcast.File{}
	for _, file := range slices.Backward(slices.Concat(r.asRead, r.Files())) {
		files[file.Name] = file
	}
	return files
}

// objectsIn lists the changes that the library has made to a unit's files.
func (u *unit) objectsIn(edited []result.EditedFile) (objects []carry.Object) {
	for _, file := range edited {
		if text := u.texts[file.Name]; text != nil {
			objects = append(objects, carry.Between(text, file.Data)...)
		}
	}
	return objects
}

// forGit gives each diff the path that git knows its file by: past any link, and from the top of the repository
// if one of them is outside the working folder.
func forGit(files []result.EditedFile) {
	here := source.Resolve(".")
	from := here
	isOutside := func(file result.EditedFile) bool {
		_, inside := source.Within(here, source.Resolve(file.Name))
		return !inside && !filepath.IsAbs(file.Name)
	}
	if top := source.Top(here); top != "" && slices.ContainsFunc(files, isOutside) {
		from = top
	}
	for i, file := range files {
		within, inside := source.Within(from, source.Resolve(file.Name))
		if name := path.Clean(file.Name); inside && !filepath.IsAbs(name) {
			within = filepath.ToSlash(within)
			files[i].Diff = strings.Replace(strings.Replace(file.Diff, "--- a/"+name, "--- a/"+within, 1), "+++ b/"+name, "+++ b/"+within, 1)
		}
		if from != here && file.Note == "" {
			files[i].Note = "apply its diff at the top of the repository, or use --write"
		}
	}
}
