package document

import (
	"fmt"
	"slices"

	"go.yaml.in/yaml/v4"
)

const (
	maxDepth        = 200
	maxAliasedNodes = 1_000_000
)

// Tree is a parsed document as kubectl sees it: aliases followed, merge keys applied and one
// value left for each key.
type Tree struct {
	doc   Document
	Root  *yaml.Node
	paths *fieldPath
	// overwritten holds, for each mapping, the keys whose value a later one replaced.
	overwritten map[*yaml.Node][]Overwrite
	anchors     map[*yaml.Node]extent
	aliased     int
}

// Overwrite is a key whose value a later one replaced.
type Overwrite struct {
	Lost, Winner *yaml.Node
	ByMerge      bool
	// IsSame is set when both have one value.
	IsSame bool
}

// extent is the size of a node with its aliases expanded.
type extent struct{ nodes, depth int }

// Scratch is the memory that one goroutine reuses from document to document. The zero value is ready to use.
type Scratch struct {
	paths fieldPath
	plain plainReader
}

// Parse gives the tree, whose lines count from the start of the document. Its nodes are only good until the
// scratch is used again. With a nil scratch they last, and all YAML is left to the library.
func (d Document) Parse(scratch *Scratch) (*Tree, *Unread) {
	d.masked = !d.json && hasDisguisedPlaceholder(d.text)
	t, problem := parseOnce(d, scratch)
	if problem != nil {
		return parseTemplate(d, scratch, problem)
	}
	return t, nil
}

func parseOnce(doc Document, scratch *Scratch) (*Tree, *Unread) {
	t := &Tree{doc: doc, paths: &fieldPath{}}
	if scratch != nil {
		t.paths = &scratch.paths
		if !doc.json && !doc.masked {
			t.Root = scratch.plain.read(doc.text)
		}
	}
	if t.Root == nil {
		var err error
		t.Root, err = parseAsWritten(doc)
		if err != nil {
			return nil, diagnose(doc, err)
		}
	}
	doc.shiftColumns(t.Root)
	if _, problem := t.resolve(t.Root, 1); problem != nil {
		return nil, problem
	}
	return t, nil
}

// resolve rewrites a node in place. Aliases share their anchor's nodes, so a bomb is measured
// without being expanded.
func (t *Tree) resolve(node *yaml.Node, level int) (extent, *Unread) {
	size := extent{nodes: 1, depth: 1}
	if level > maxDepth {
		return size, t.tooDeep(node)
	}
	for i, child := range node.Content {
		var inner extent
		var problem *Unread
		if child.Kind == yaml.AliasNode {
			inner, problem = t.follow(child, level)
			node.Content[i] = child.Alias
		} else {
			inner, problem = t.resolve(child, level+1)
		}
		if problem != nil {
			return size, problem
		}
		size = extent{size.nodes + inner.nodes, max(size.depth, inner.depth+1)}
	}
	if node.Kind == yaml.MappingNode {
		if problem := t.settleKeys(node); problem != nil {
			return size, problem
		}
	}
	if node.Anchor != "" {
		if t.anchors == nil {
			t.anchors = map[*yaml.Node]extent{}
		}
		t.anchors[node] = size
	}
	return size, nil
}

func (t *Tree) follow(alias *yaml.Node, level int) (extent, *Unread) {
	size, finished := t.anchors[alias.Alias]
	t.aliased += size.nodes
	switch {
	case !finished:
		return size, t.doc.Unread(alias.Line, "an alias refers to the value that contains it", "remove the alias")
	case t.aliased > maxAliasedNodes:
		return size, t.doc.Unread(alias.Line, "aliases expand past the limit of 1,000,000 nodes", "use fewer nested aliases")
	case level+size.depth > maxDepth:
		return size, t.tooDeep(alias)
	}
	return size, nil
}

func (t *Tree) tooDeep(node *yaml.Node) *Unread {
	return t.doc.Unread(node.Line, nestingReason, nestingRemedy)
}

var nestingReason = fmt.Sprintf("nesting passes the limit of %d levels", maxDepth)

const nestingRemedy = "check that this is a Kubernetes manifest"

// settleKeys applies merge keys and drops duplicates. As in kubectl, whatever comes later wins,
// so a merge key overwrites the keys above it.
func (t *Tree) settleKeys(mapping *yaml.Node) *Unread {
	plain := true
	for i := 0; i < len(mapping.Content); i += 2 {
		key := mapping.Content[i]
		if key.Kind != yaml.ScalarNode {
			// YAML reads "{{ .Values.x }}" as a mapping whose key is a mapping.
			return unrendered(t.doc, key.Line)
		}
		plain = plain && !isMergeKey(key)
	}
	if plain && !hasDuplicate(mapping.Content) {
		return nil
	}
	var pairs []*yaml.Node
	index := map[string]int{}
	merged := map[string]bool{}
	put := func(key, value *yaml.Node, byMerge bool) {
		at, seen := index[key.Value]
		if !seen {
			index[key.Value] = len(pairs)
			merged[key.Value] = byMerge
			pairs = append(pairs, key, value)
			return
		}
		if !merged[key.Value] {
			if t.overwritten == nil {
				t.overwritten = map[*yaml.Node][]Overwrite{}
			}
			isSame := value.Kind == yaml.ScalarNode && pairs[at+1].Kind == yaml.ScalarNode && value.Value == pairs[at+1].Value
			t.overwritten[mapping] = append(t.overwritten[mapping], Overwrite{Lost: pairs[at], Winner: key, ByMerge: byMerge, IsSame: isSame})
		}
		pairs[at] = key
		pairs[at+1] = value
		merged[key.Value] = byMerge
	}
	for pair := range slices.Chunk(mapping.Content, 2) {
		if !isMergeKey(pair[0]) {
			put(pair[0], pair[1], false)
			continue
		}
		sources := []*yaml.Node{pair[1]}
		if pair[1].Kind == yaml.SequenceNode {
			sources = pair[1].Content
		}
		for _, source := range slices.Backward(sources) {
			if source.Kind != yaml.MappingNode {
				return t.doc.Unread(pair[0].Line, "the merge key << is given something other than a mapping",
					"write <<: *anchor, where the anchor is on a mapping")
			}
			for inherited := range slices.Chunk(source.Content, 2) {
				put(inherited[0], inherited[1], true)
			}
		}
	}
	mapping.Content = pairs
	return nil
}

func isMergeKey(key *yaml.Node) bool { return key.Value == "<<" && key.Style&^yaml.TaggedStyle == 0 }

func hasDuplicate(pairs []*yaml.Node) bool {
	const tooManyToCompare = 64
	if len(pairs) > tooManyToCompare {
		return true // the caller's map is the cheaper way to find out
	}
	for i := 0; i < len(pairs); i += 2 {
		for j := i + 2; j < len(pairs); j += 2 {
			if pairs[i].Value == pairs[j].Value {
				return true
			}
		}
	}
	return false
}
