package fix

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/text/encoding"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/result"
)

// Edited describes each input that has changed.
func Edited(before, after []document.Input) []result.EditedFile {
	files := []result.EditedFile{}
	for i, input := range after {
		if !bytes.Equal(before[i].Data, input.Data) {
			files = append(files, describe(before[i], input.Data))
		}
	}
	return files
}

func describe(before document.Input, after []byte) result.EditedFile {
	file := result.EditedFile{Name: before.Name, Data: after}
	codec := encodingOf(after)
	// Both have been decoded before, to be edited.
	from, _ := codec.NewDecoder().String(string(before.Data))
	to, _ := codec.NewDecoder().String(string(after))
	name := strings.TrimPrefix(path.Clean(before.Name), "/")
	if strings.Contains(name, " ") {
		name += "\t" // ends the name for patch
	}
	isSecret, anySecret := manifest.SecretLines(before.Data)
	edits := changedLines(from, to)
	// The context shrinks until it shows no Secret; git needs one line of it.
	for context := 3; context >= 1 && (!anySecret || strings.Count(from, "\r") == strings.Count(from, "\r\n")); context-- {
		diff, err := udiff.ToUnifiedDiff("a/"+name, "b/"+name, from, edits, context)
		if err != nil || slices.ContainsFunc(diff.Hunks, func(h *udiff.Hunk) bool { return showsSecret(h, isSecret) }) {
			continue
		}
		file.Diff = diff.String()
		if codec != encoding.Nop {
			file.Note = "it is UTF-16, which git cannot patch; use --write"
		}
		return file
	}
	file.Note = "its diff would show a Secret, and is left out; use --write"
	return file
}

// changedLines compares object by object, as the library gives up on finding the least change when there are many.
func changedLines(from, to string) (edits []udiff.Edit) {
	before := byObject(from)
	after := byObject(to)
	if len(before) != len(after) {
		return udiff.Lines(from, to)
	}
	offset := 0
	for i, part := range before {
		if part != after[i] {
			for _, edit := range udiff.Lines(part, after[i]) {
				edits = append(edits, udiff.Edit{Start: offset + edit.Start, End: offset + edit.End, New: edit.New})
			}
		}
		offset += len(part)
	}
	return edits
}

// byObject cuts a text before each line with a kind, which no edit adds or removes.
func byObject(text string) (parts []string) {
	start := 0
	offset := 0
	for line := range strings.Lines(text) {
		if strings.Contains(line, "kind:") || strings.Contains(line, `"kind"`) {
			parts = append(parts, text[start:offset])
			start = offset
		}
		offset += len(line)
	}
	return append(parts, text[start:])
}

func showsSecret(hunk *udiff.Hunk, isSecret func(line int) bool) bool {
	number := hunk.FromLine
	for _, line := range hunk.Lines {
		if line.Kind == udiff.Insert {
			continue
		}
		if isSecret(number) {
			return true
		}
		number++
	}
	return false
}
