package engine

import (
	"fmt"

	"github.com/rollcast/rollcast/internal/admission"
	"github.com/rollcast/rollcast/internal/manifest"
)

// Shareable is what of a request's files can be shown to hold no Secret, and a list of the rest.
type Shareable struct {
	Files   []File   `json:"files"`
	LeftOut []string `json:"leftOut"`
}

// Share picks what may go into a link.
func Share(request Request) Shareable {
	out := Shareable{LeftOut: []string{}}
	for _, file := range request.Files {
		text, withheld := manifest.Shareable([]byte(file.Text), admission.HasField)
		out.Files = append(out.Files, File{Name: file.Name, Text: string(text)})
		for _, w := range withheld {
			place := file.Name
			if w.Line > 0 {
				place = fmt.Sprintf("%s:%d", file.Name, w.Line)
			}
			out.LeftOut = append(out.LeftOut, place+": "+w.What)
		}
	}
	return out
}
