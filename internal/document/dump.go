package document

import (
	"bytes"

	"github.com/rollcast/rollcast/internal/lazy"
)

// kubectl prints a List with its keys in order: apiVersion, items, kind and metadata.
const dumpStart = "apiVersion: v1\nitems:"

// topKeys follows a document, to find where a dump was appended to it, or something to a dump.
// Two manifests that are joined so are left as one, as kubectl would lay the second over the first.
type topKeys struct{ hasAPIVersion, isDump bool }

// startsAnother must see the text from the start of each line.
func (k *topKeys) startsAnother(text []byte) bool {
	if text[0] != 'a' || !bytes.HasPrefix(text, []byte("apiVersion:")) {
		return false
	}
	isDump := bytes.HasPrefix(text, []byte(dumpStart))
	isAnother := k.hasAPIVersion && (isDump || k.isDump)
	*k = topKeys{hasAPIVersion: true, isDump: isDump}
	return isAnother
}

var jsonDumpStart = lazy.Regexp(`^\s*\{\s*"(apiVersion": ?"v1",\s*"i|kind": ?"\w*List")`)

// StartsAsDump reports whether the text begins as kubectl begins a List, however soon it stops.
func (d Document) StartsAsDump() bool {
	text := bytes.TrimLeft(d.text, "\n")
	const telling = len("apiV")
	return bytes.HasPrefix(text, []byte(dumpStart)) || len(text) >= telling && bytes.HasPrefix([]byte(dumpStart), text) ||
		bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) && jsonDumpStart().Match(text[:min(len(text), 100)])
}

// CutOff reports a dump that lacks its end.
func (d Document) CutOff() *Unread {
	return &Unread{
		File: d.file.Name, Line: d.LastLine(),
		Reason: "the dump is cut off here, so objects are missing: a whole one ends with kind: List",
		Remedy: "copy or make it again",
	}
}

// LacksItsEnd reports whether the text starts as a dump, and has no line that ends one.
func (d Document) LacksItsEnd() bool {
	return d.StartsAsDump() && !bytes.Contains(d.text, []byte("\nkind: List")) && !bytes.Contains(d.text, []byte(`List"`))
}
