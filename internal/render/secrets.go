package render

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/rollcast/rollcast/internal/lazy"
	"github.com/rollcast/rollcast/internal/origin"
)

var secretInText = lazy.Regexp(`kind["']?\s*:\s*["']?Secret\b`)

// withoutSecretData cuts each Secret down to its name. The result is not clean if one may be left where it
// cannot be cut out: in a List, in another object's values, or in a document that does not parse.
func withoutSecretData(output []byte) (_ []byte, isClean bool) {
	if !bytes.Contains(output, []byte("Secret")) {
		return output, true
	}
	isClean = true
	text := &origin.Text{Data: output}
	lines := bytes.SplitAfter(text.File().Text(), []byte("\n"))
	for _, doc := range text.Documents() {
		if !bytes.Contains(doc.Text(), []byte("Secret")) || !secretInText().Match(doc.Text()) {
			continue
		}
		root := doc.Root()
		if root.Get("kind").String() != "Secret" {
			isClean = isClean && root != nil && !holdsSecret(root)
			continue
		}
		clear(lines[doc.Line()-1 : doc.LastLine()])
		meta := root.Get("metadata")
		lines[doc.Line()-1] = fmt.Appendf(nil, "---\n# Source: %s\napiVersion: v1\nkind: Secret\nmetadata: {name: %q, namespace: %q}\n",
			doc.HelmSource(), meta.Get("name"), meta.Get("namespace"))
	}
	return bytes.Join(lines, nil), isClean
}

// holdsSecret tells a Secret from a reference to one.
func holdsSecret(v *origin.Value) bool {
	if v.Get("kind").String() == "Secret" && (v.Get("data") != nil || v.Get("stringData") != nil) {
		return true
	}
	if text := v.String(); secretInText().MatchString(text) {
		return bytes.Contains(bytes.ToLower([]byte(text)), []byte("data"))
	}
	return slices.ContainsFunc(v.List(), holdsSecret) || slices.ContainsFunc(v.Keys(), func(key string) bool { return holdsSecret(v.Get(key)) })
}
