package manifest

import (
	"bytes"
	"slices"
	"strings"
)

// A list of more than largeList bytes is parsed in parts of about partSize, so that the dump of a
// whole cluster is never held as one tree, and is read on all cores.
const (
	largeList = 1 << 20
	partSize  = 256 << 10
)

// splitList cuts a large List into runs of its items. Any other document is returned whole.
func splitList(doc document) []document {
	if len(doc.text) <= largeList {
		return []document{doc}
	}
	find := yamlItems
	if doc.json {
		find = jsonItems
	}
	starts, end := find(doc.text)
	if len(starts) == 0 {
		return []document{doc}
	}
	envelope := doc
	envelope.text = slices.Concat(doc.text[:starts[0]], doc.text[end:])
	t, problem := parse(envelope)
	if problem != nil {
		return []document{doc}
	}
	itemKind, isList := strings.CutSuffix(t.top().get("kind").text(), "List")
	if !isList {
		return []document{doc}
	}
	var parts []document
	rest := doc.skip(starts[0])
	rest.items = &itemType{t.top().get("apiVersion").text(), itemKind}
	from := starts[0]
	for _, to := range append(starts[1:], end) {
		if to-from >= partSize || to == end {
			part := rest
			part.text = rest.text[:to-from]
			parts, rest, from = append(parts, part), rest.skip(to-from), to
		}
	}
	return parts
}

// itemType is what the items of a typed list inherit.
type itemType struct{ apiVersion, kind string }

// yamlItems finds the offset of each item of a top-level block sequence "items", and where the last ends.
// It finds none if the text may have an anchor, which another part might refer to.
func yamlItems(text []byte) (starts []int, end int) {
	var marker []byte
	offset, inside := 0, false
	for line := range bytes.Lines(text) {
		trimmed := bytes.TrimLeft(line, " ")
		switch {
		case bytes.IndexByte(line, '&') >= 0 && mayBeAnchor().Match(line):
			return nil, 0
		case end > 0 || isBlank(line):
		case !inside:
			inside = string(bytes.TrimSpace(line)) == "items:" && len(trimmed) == len(line)
		case marker == nil && bytes.HasPrefix(trimmed, []byte("- ")):
			marker = line[:len(line)-len(trimmed)+2]
			starts = append(starts, offset)
		case marker == nil:
			return nil, 0
		case bytes.HasPrefix(line, marker):
			starts = append(starts, offset)
		case len(trimmed) == len(line) && line[0] != '-':
			end = offset
		}
		offset += len(line)
	}
	if end == 0 {
		end = offset
	}
	return starts, end
}

var mayBeAnchor = lazyPattern(`(^\s*|[:,\[{?-]\s+|[,\[{]|![^\s]*\s+)&[^\s&]`)

// jsonItems is yamlItems for a valid JSON object.
func jsonItems(text []byte) (starts []int, end int) {
	depth, inside, key := 0, false, ""
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '"':
			next := stringEnd(text, i)
			if depth == 1 {
				key = string(text[i:next])
			}
			i = next - 1
		case '{', '[':
			if inside && depth == 2 {
				starts = append(starts, i)
			}
			inside = inside || depth == 1 && text[i] == '[' && key == `"items"`
			depth++
		case '}', ']':
			if depth--; inside && depth == 1 {
				return starts, i
			}
		}
	}
	return nil, 0
}
