package document

import (
	"bytes"
	"slices"
	"strings"
)

// A large list is parsed in parts of about partSize, so that the dump of a whole cluster is never held as one tree,
// and is read on all cores.
const partSize = 64 << 10

// SplitList cuts a large List into runs of its items. Any other document is returned whole.
func (d Document) SplitList(fast FastPaths) []Document {
	if len(d.text) <= fast.SplitFrom || !d.json && (!d.hasItems || d.hasOddBreaks()) {
		return []Document{d}
	}
	find := yamlItems
	if d.json {
		find = jsonItems
	}
	starts, end := find(d.text)
	if len(starts) == 0 {
		return []Document{d}
	}
	envelope := d
	envelope.text = slices.Concat(d.text[:starts[0]], d.text[end:])
	t, problem := envelope.Parse(nil)
	if problem != nil {
		return []Document{d}
	}
	itemKind, isList := strings.CutSuffix(t.Top().Get("kind").Text(), "List")
	if !isList || t.Top().Get("items").Node == nil || len(t.Top().Overwritten()) > 0 { // which may be another object's keys
		return []Document{d}
	}
	var parts []Document
	rest := d.skip(starts[0])
	rest.list = &List{APIVersion: t.Top().Get("apiVersion").Text(), ItemKind: itemKind, Whole: d}
	from := starts[0]
	// An item that may be skimmed is a part of its own. Dumped Pods are not, as neighbours share their containers.
	alone := func(item []byte) bool {
		return len(item) >= fast.SkimFrom && !d.json && !bytes.Contains(item, []byte("  uid: "))
	}
	starts = append(starts, end)
	for i := 1; i < len(starts); i++ {
		if to := starts[i]; to-from >= partSize || to == end || alone(d.text[starts[i-1]:to]) || alone(d.text[to:starts[i+1]]) {
			part := rest
			part.text = rest.text[:to-from]
			parts = append(parts, part)
			rest = rest.skip(to - from)
			from = to
		}
	}
	return parts
}

// List is a document that has been cut into parts.
type List struct {
	// APIVersion and ItemKind are what the items of a typed list inherit.
	APIVersion, ItemKind string
	// Whole is for reading again if a part does not parse, since a cut may have fallen inside a quoted text.
	Whole Document
}

// yamlItems finds the offset of each item of a top-level block sequence "items", and where the last ends.
// It finds none if one part might refer to an anchor of another.
func yamlItems(text []byte) (starts []int, end int) {
	if MayUseAliases(text) {
		return nil, 0
	}
	var marker []byte
	offset := 0
	inside := false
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
	depth := 0
	inside := false
	key := ""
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
			depth--
			if inside && depth == 1 {
				return starts, i
			}
		}
	}
	return nil, 0
}
