package targets

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/helm"
	"github.com/rollcast/rollcast/internal/origin"
)

// generate gives a generator's rows of parameters.
func (s applicationSet) generate(generator *origin.Value) (rows origin.List, err error) {
	switch {
	case generator.Get("list") != nil:
		rows, err = s.list(generator.Get("list"))
	case generator.Get("git") != nil:
		rows, err = s.git(generator.Get("git"))
	case generator.Get("matrix") != nil:
		rows, err = s.matrix(generator.Get("matrix", "generators").List())
	case generator.Get("merge") != nil:
		rows, err = s.merge(generator.Get("merge"))
	default:
		name := strings.Join(slices.DeleteFunc(generator.Keys(), func(key string) bool { return key == "selector" }), "")
		err = Unfollowed{
			Reason: "its " + name + " generator needs what only Argo CD knows",
			Remedy: "pipe in the output of argocd appset generate -o yaml",
		}
	}
	if selector := generator.Get("selector"); selector != nil {
		rows = slices.DeleteFunc(rows, func(row *origin.Value) bool { return !selects(selector, flattened(row).StringMap()) })
	}
	return rows, err
}

func selects(selector *origin.Value, parameters map[string]string) bool {
	for key, wanted := range selector.Get("matchLabels").StringMap() {
		if parameters[key] != wanted {
			return false
		}
	}
	return !slices.ContainsFunc(selector.Get("matchExpressions").List(), func(requirement *origin.Value) bool {
		value, exists := parameters[requirement.Get("key").String()]
		isListed := exists && slices.Contains(requirement.Get("values").Strings(), value)
		return !map[string]bool{"In": isListed, "NotIn": !isListed, "Exists": exists, "DoesNotExist": !exists}[requirement.Get("operator").String()]
	})
}

// row shapes parameters for the set's kind of template.
func (s applicationSet) row(parameters *origin.Value) *origin.Value {
	if s.isGo {
		return parameters
	}
	return flattened(parameters)
}

func flattened(tree *origin.Value) *origin.Value {
	flat := origin.Map{}
	addScalars(flat, "", tree)
	return tree.Holding(flat)
}

// addScalars puts each scalar at or below a value under its dotted path.
func addScalars(flat origin.Map, name string, v *origin.Value) {
	for key, child := range v.Map() {
		addScalars(flat, name+"."+key, child)
	}
	for i, item := range v.List() {
		addScalars(flat, fmt.Sprint(name, ".", i), item)
	}
	if v.IsScalar() {
		flat[strings.TrimPrefix(name, ".")] = v
	}
}

func (s applicationSet) list(settings *origin.Value) (rows origin.List, err error) {
	more, err := settings.Get("elementsYaml").Rope().Text("elementsYaml").Root()
	for _, element := range slices.Concat(settings.Get("elements").List(), more.List()) {
		rows = append(rows, s.row(element))
	}
	return rows, err
}

// matrix lets the second generator use the parameters of the first.
func (s applicationSet) matrix(generators origin.List) (rows origin.List, err error) {
	if len(generators) != 2 {
		return nil, fmt.Errorf("its matrix has %d generators, and Argo CD takes two", len(generators))
	}
	outer, err := s.generate(generators[0])
	if err != nil {
		return nil, err
	}
	lenient := s
	lenient.options = nil
	for _, first := range outer {
		// The second's values are filled in later, with its own parameters as well.
		second, err := lenient.fill(generators[1].With([]string{"git", "values"}, nil), first)
		if err != nil {
			return nil, err
		}
		if generators[1].Get("git") == nil {
			second = second.With([]string{"git"}, nil)
		} else {
			second = second.With([]string{"git", "values"}, generators[1].Get("git", "values"))
		}
		inner, err := s.generate(second)
		if err != nil {
			return nil, err
		}
		for _, row := range inner {
			rows = append(rows, helm.Overlay(row, first))
		}
	}
	return rows, nil
}

// merge keeps the rows of the first generator, and lays over each those of the others that have the same keys.
func (s applicationSet) merge(settings *origin.Value) (rows origin.List, err error) {
	keyOf := func(row *origin.Value) (key []string) {
		for _, name := range settings.Get("mergeKeys").Strings() {
			key = append(key, flattened(row).Map()[name].String())
		}
		return key
	}
	for n, generator := range settings.Get("generators").List() {
		own, err := s.generate(generator)
		if err != nil {
			return nil, err
		}
		if n == 0 {
			rows = own
		}
		for _, row := range own {
			if i := slices.IndexFunc(rows, func(base *origin.Value) bool { return slices.Equal(keyOf(base), keyOf(row)) }); i >= 0 {
				rows[i] = helm.Overlay(rows[i], row)
			}
		}
	}
	return rows, nil
}

// git has a row for each folder that fits, or for each entry of each file that does.
func (s applicationSet) git(settings *origin.Value) (rows origin.List, err error) {
	for _, top := range s.finder.tops(s.parent) {
		enter := func(name, folder string) bool {
			isWanted := document.InFolder(path.Base(name), true) && !s.finder.isLeftOut(folder)
			if entry := includedBy(settings.Get("directories"), name, matchesFolder); isWanted && entry != nil {
				rows = append(rows, s.withPath(&origin.Value{}, settings, name, "", entry.At))
			}
			return isWanted
		}
		err = s.finder.walk(top, enter, func(name, file string) error {
			entry := includedBy(settings.Get("files"), name, matchesFile)
			if entry == nil || s.finder.isLeftOut(file) {
				return nil
			}
			text, err := s.finder.read(file)
			if err != nil {
				return err
			}
			root, err := text.Root()
			items := root.List()
			if items == nil {
				items = origin.List{root}
			}
			for _, item := range items {
				rows = append(rows, s.withPath(item, settings, path.Dir(name), path.Base(name), entry.At))
			}
			return err
		})
		if err != nil || len(rows) > 0 {
			break
		}
	}
	for i := range rows {
		values, failed := s.fill(settings.Get("values"), rows[i])
		err = cmp.Or(err, failed)
		if values != nil {
			rows[i] = helm.Overlay(rows[i], s.row(values.Holding(origin.Map{"values": values})))
		}
	}
	if err == nil && len(rows) == 0 {
		err = Unfollowed{
			Reason: "its git generator finds nothing in this repository (its source is " + withoutLogin(settings.Get("repoURL").String()) + ")",
			Remedy: "correct its paths, or run rollcast in the repository that has them",
		}
	}
	return rows, err
}

// includedBy finds the entry that takes a path in. An exclusion wins, wherever it stands.
func includedBy(entries *origin.Value, name string, matches func(pattern, name string) bool) (including *origin.Value) {
	for _, entry := range entries.List() {
		if !matches(entry.Get("path").String(), name) {
			continue
		}
		if entry.Get("exclude").IsTrue() {
			return nil
		}
		including = entry.Get("path")
	}
	return including
}

func matchesFolder(pattern, name string) bool {
	matches, _ := path.Match(pattern, name) // Argo CD, too, passes over a bad pattern
	return matches
}

// matchesFile is git's own matching, which Argo CD uses by default: a * crosses folders.
func matchesFile(pattern, name string) bool {
	const slash = "\x00"
	return doublestar.MatchUnvalidated(pattern, name) ||
		doublestar.MatchUnvalidated(strings.ReplaceAll(strings.TrimPrefix(pattern, "./"), "/", slash), strings.ReplaceAll(name, "/", slash))
}

// withPath adds the parameters that say where a row comes from.
func (s applicationSet) withPath(parameters, settings *origin.Value, folder, file string, at origin.Spot) *origin.Value {
	at.Computed = true
	segments := strings.Split(folder, "/")
	about := map[string]any{"basename": path.Base(folder), "basenameNormalized": normalized(path.Base(folder))}
	if file != "" {
		about["filename"] = file
		about["filenameNormalized"] = normalized(file)
	}
	added := map[string]any{}
	if s.isGo {
		about["path"] = folder
		about["segments"] = segments
		added["path"] = about
	} else {
		for key, value := range about {
			added["path."+key] = value
		}
		for i, segment := range segments {
			added[fmt.Sprintf("path[%d]", i)] = segment
		}
		added["path"] = folder
	}
	if prefix := settings.Get("pathParamPrefix").String(); prefix != "" {
		added = map[string]any{prefix: added}
	}
	return helm.Overlay(s.row(parameters), s.row(origin.New(added, at)))
}
