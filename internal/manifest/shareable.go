package manifest

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v4"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/lazy"
	"github.com/rollcast/rollcast/internal/partial"
)

// Withheld is a part of a file that Shareable has left out.
type Withheld struct {
	// Line is 0 for text that is scattered.
	Line int
	What string
}

// Shareable keeps only what can be shown to hold no Secret, as a typing mistake can hide one from any search.
// If that is everything, the text is unchanged.
func Shareable(data []byte, hasField partial.HasField) ([]byte, []Withheld) {
	docs := document.NewPastedFile("", data).Documents()
	var kept [][]byte
	var withheld []Withheld
	judged := 0
	for _, doc := range docs {
		judged += countLetters(doc.Text())
		text, gone := shareableDocument(doc, hasField)
		withheld = append(withheld, gone...)
		if len(bytes.TrimSpace(text)) > 0 {
			kept = append(kept, slices.Concat(bytes.TrimRight(text, "\n"), []byte("\n")))
		}
	}
	written := document.NewFile("", data).Text()
	if unjudged := countLetters(written) - judged; unjudged > 0 && !isOnlyHarmlessComments(docs, written, unjudged) {
		withheld = append(withheld, Withheld{What: "the text around the manifests"})
	}
	if len(withheld) == 0 {
		return data, nil
	}
	return bytes.Join(kept, []byte("---\n")), withheld
}

func countLetters(text []byte) (count int) {
	for _, r := range string(text) {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			count++
		}
	}
	return count
}

// isOnlyHarmlessComments reports whether comments make up for the letters that are in no document.
func isOnlyHarmlessComments(docs []document.Document, written []byte, unjudged int) bool {
	inCommentsAround := countCommentLetters(written)
	for _, doc := range docs {
		inCommentsAround -= countCommentLetters(doc.Text())
	}
	return unjudged == inCommentsAround && len(secretComments(written)) == 0
}

func shareableDocument(doc document.Document, hasField partial.HasField) ([]byte, []Withheld) {
	whole := func(what string) ([]byte, []Withheld) { return nil, []Withheld{{Line: doc.Line(), What: what}} }
	if partial.Describe(doc.Text()) != nil && !holdsData().Match(doc.Text()) && !namesSecret().Match(doc.Text()) {
		return doc.Text(), nil
	}
	tree, problem := doc.Parse(nil)
	if problem != nil {
		return whole("a document that does not parse")
	}
	root := tree.Top()
	cuts := secretComments(doc.Text())
	items, isList := listItems(root)
	var unsafe []*yaml.Node
	switch {
	case !root.Written():
	case secondObject(root) != nil:
		return whole("two objects with no --- between them")
	case isList:
		itemKind := strings.TrimSuffix(root.Get("kind").Text(), "List")
		for item := range items.Items() {
			if what := whyUnsafe(item, root.Get("apiVersion").Text(), itemKind); what != "" {
				unsafe = append(unsafe, item.Node)
				cuts = append(cuts, lineCut{first: item.Node.Line, last: itemEnd(root.Node, items.Node, item.Node), what: what})
			}
		}
	case isFragment(root, hasField):
	default:
		if what := whyUnsafe(root, "", ""); what != "" {
			return whole(what)
		}
	}
	var withheld []Withheld
	for _, cut := range cuts {
		withheld = append(withheld, Withheld{Line: doc.Line() + cut.first - 1, What: cut.what})
	}
	if len(unsafe) > 0 && items.Node.Style == yaml.FlowStyle {
		return withoutFlowItems(doc, root.Node, items.Node, unsafe), withheld
	}
	return withoutLines(doc.Text(), cuts), withheld
}

// listItems finds the items of a List that holds nothing else, or of a bare array.
func listItems(root document.Cursor) (items document.Cursor, isList bool) {
	if root.Type() == document.ListType {
		first := slices.Collect(root.Items())
		return root, len(first) > 0 && (first[0].Get("kind").Written() || isStored(first[0]))
	}
	for key := range root.Entries() {
		if !slices.Contains([]string{"apiVersion", "kind", "metadata", "items"}, key) {
			return root, false
		}
	}
	items = root.Get("items")
	return items, items.Type() == document.ListType && len(root.Overwritten()) == 0 && !root.Get("metadata", "annotations").Written()
}

// isFragment reports whether it is a part of a workload, and nothing more.
func isFragment(root document.Cursor, hasField partial.HasField) bool {
	if root.Get("kind").Written() || root.Get("apiVersion").Written() || hasData(root) || holdsSecret(root.Node) {
		return false
	}
	return partial.Complete(root.Node, hasField) != nil
}

// coreKinds are those of the core group, but for Secret. Any other name there may be its misspelling.
var coreKinds = []string{
	"ConfigMap", "Endpoints", "Event", "LimitRange", "Namespace", "Node", "PersistentVolume", "PersistentVolumeClaim",
	"Pod", "PodTemplate", "ReplicationController", "ResourceQuota", "Service", "ServiceAccount",
}

// whyUnsafe names an object that may be a Secret or hold one, and is empty for any other.
func whyUnsafe(c document.Cursor, apiVersion, kind string) string {
	apiVersion = c.Get("apiVersion").TextOr(apiVersion).Value
	kind = c.Get("kind").TextOr(kind).Value
	if kind == "" {
		apiVersion, kind = recognise(c, "")
	}
	name := strings.TrimSpace(kind + " " + c.Get("metadata", "name").Text())
	isKnown := strings.Contains(apiVersion, "/") || slices.Contains(coreKinds, kind) || kinds[kind].Current != ""
	switch {
	case kind == "":
		return "a document with no kind"
	case strings.EqualFold(kind, "Secret"):
		return name
	case !isKnown || hasData(c) && !slices.Contains([]string{"ConfigMap", "ControllerRevision"}, kind):
		return name + ", which may be a Secret"
	case kind != definitionKind && holdsSecret(c.Node):
		return name + ", which holds a Secret"
	}
	return ""
}

func hasData(c document.Cursor) bool {
	for key := range c.Entries() {
		if strings.HasSuffix(strings.ToLower(key), "data") && key != "metadata" {
			return true
		}
	}
	return false
}

var namesData = lazy.Regexp(`(?i)\b(string)?data["']?\s*:`)

// holdsSecret looks at any depth, and inside strings. A reference to a Secret has no data.
func holdsSecret(node *yaml.Node) bool {
	if node.Kind == yaml.ScalarNode {
		return namesData().MatchString(node.Value) && namesSecret().MatchString(node.Value)
	}
	var isSecret, isGenerator, hasValues bool
	for i := 0; node.Kind == yaml.MappingNode && i+1 < len(node.Content); i += 2 {
		key := node.Content[i].Value
		isSecret = isSecret || key == "kind" && strings.EqualFold(node.Content[i+1].Value, "Secret")
		isGenerator = isGenerator || key == "secretGenerator" || key == "stringData"
		hasValues = hasValues || key == "data"
	}
	return isSecret && hasValues || isGenerator || slices.ContainsFunc(node.Content, holdsSecret)
}
