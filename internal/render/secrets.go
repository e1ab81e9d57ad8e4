package render

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"sync"

	"github.com/rollcast/rollcast/internal/origin"
)

var secretInText = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`kind["']?\s*:\s*["']?Secret\b`) })

// withoutSecretData cuts each Secret down to its name. The result is not clean if one may be left where it
// cannot be cut out: in a List, in another object's values, or in a document that does not parse.
func withoutSecretData(output []byte) (_ []byte, isClean bool) {
	if !bytes.Contains(output, []byte("Secret")) {
		return output, true
	}
	isClean = true
	var kept bytes.Buffer
	for _, doc := range (&origin.Text{Data: output}).Documents() {
		text := doc.Text()
		if bytes.Contains(text, []byte("Secret")) && secretInText().Match(text) {
			root := doc.Root()
			if root.Get("kind").String() == "Secret" {
				meta := root.Get("metadata")
				text = fmt.Appendf(nil, "apiVersion: v1\nkind: Secret\nmetadata: {name: %q, namespace: %q}\n", meta.Get("name"), meta.Get("namespace"))
			} else if root == nil || holdsSecret(root) {
				isClean = false
			}
		}
		fmt.Fprintf(&kept, "---\n%s\n", bytes.TrimSuffix(text, []byte("\n")))
	}
	return kept.Bytes(), isClean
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
