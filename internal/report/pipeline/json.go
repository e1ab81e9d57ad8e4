package pipeline

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/rollcast/rollcast/internal/report"
)

// JSON writes a result.
func JSON(w io.Writer, document any) error {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(document); err != nil {
		return err
	}
	// The encoder leaves DEL, the C1 controls and the bidi controls as they are.
	text := encoded.Bytes()
	for {
		at := bytes.IndexFunc(text, func(r rune) bool { return r >= '\x7f' && report.ActsOnTerminal(r) })
		if at < 0 {
			_, err := w.Write(text)
			return err
		}
		r, size := utf8.DecodeRune(text[at:])
		if _, err := fmt.Fprintf(w, `%s\u%04x`, text[:at], r); err != nil {
			return err
		}
		text = text[at+size:]
	}
}
