package manifest

import (
	"bytes"
	"slices"
	"strings"
)

// A list of more than largeList bytes is parsed in parts of about partSize, so that the dump of a
// whole cluster is never held as one tree, and is read on all cores.
const (
	largeList = 64 << 10
	partSize  = 64 << 10
)

// splitList cuts a large List into runs of its items. Any other document is returned whole.
func splitList(doc document, options Options) []document {
	if len(doc.text) <= options.splitFrom {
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
	if !isList || isKustomization(doc.file.Name) || t.top().get("items").node == nil {
		return []document{doc}
	}
	var parts []document
	rest := doc.skip(starts[0])
	rest.items = &itemType{t.top().get("apiVersion").text(), itemKind, &doc}
	from := starts[0]
	// An item that may be skimmed is a part of its own. Dumped Pods are not, as neighbours share their containers.
	alone := func(item []byte) bool {
		return len(item) >= options.skimFrom && !doc.json && !bytes.Contains(item, []byte("  uid: "))
	}
	starts = append(starts, end)
	for i := 1; i < len(starts); i++ {
		if to := starts[i]; to-from >= partSize || to == end || alone(doc.text[starts[i-1]:to]) || alone(doc.text[to:starts[i+1]]) {
			part := rest
			part.text = rest.text[:to-from]
			parts, rest, from = append(parts, part), rest.skip(to-from), to
		}
	}
	return parts
}

// itemType is what the items of a typed list inherit.
type itemType struct {
	apiVersion, kind string
	list             *document
}

// mendLists reads a list whole if a part of it cannot be parsed, since a cut may have fallen inside a quoted text.
// That is too rare to be worth the memory of a huge one, whose broken part is reported.
func mendLists(parts []document, read []contents, options Options) {
	tried := map[*itemType]bool{}
	for i, part := range parts {
		if !read[i].unparsed || part.items == nil || tried[part.items] || len(part.items.list.text) > maxObjectBytes {
			continue
		}
		tried[part.items] = true
		if whole := readWhole(*part.items.list, options); !whole.unparsed {
			for j := range parts {
				if parts[j].items == part.items {
					read[j], whole = whole, contents{}
				}
			}
		}
	}
}

// yamlItems finds the offset of each item of a top-level block sequence "items", and where the last ends.
// It finds none if one part might refer to an anchor of another.
func yamlItems(text []byte) (starts []int, end int) {
	if !bytes.HasPrefix(text, []byte("items:")) && !bytes.Contains(text, []byte("\nitems:")) || mayUseAliases(text) || hasOddBreaks(text) {
		return nil, 0
	}
	var marker []byte
	offset, inside := 0, false
	for line := range bytes.Lines(text) {
		trimmed := line[indentOf(line):]
		switch {
		case marker != nil && len(line)-len(trimmed) >= len(marker): // most lines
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
