package config

import (
	"fmt"
	"math"
	"testing"

	"github.com/rollcast/rollcast/internal/document"
)

// FuzzParseTime requires that a time which is taken is in order, and reads the same when it is written out again.
func FuzzParseTime(f *testing.F) {
	for _, seed := range []string{"45s", "40s-70s", "1m30s – 2m", "never", "-5s", "45", "1e3s", "2562047h", ".5s-", "NaN"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		parsed, err := ParseTime(text, document.Place{})
		if err != nil || parsed.IsNever() {
			return
		}
		again, err := ParseTime(fmt.Sprintf("%.0fs-%.0fs", math.Floor(parsed.Min), math.Floor(parsed.Max)), document.Place{})
		if parsed.Min < 0 || parsed.Min > parsed.Max || err != nil || again.Max != math.Floor(parsed.Max) {
			t.Errorf("%q is %+v, and then %+v, %v", text, parsed, again, err)
		}
	})
}

// FuzzParse requires a line and a remedy for every mistake in the settings.
func FuzzParse(f *testing.F) {
	f.Add("version: 1\nworkloads:\n  - {name: \"web-*\", startup: 45s}\nignore:\n  - {rule: a, reason: b}\n")
	f.Fuzz(func(t *testing.T, text string) {
		for _, mistake := range Parse(document.Input{Name: FileName, Data: []byte(text)}, []string{"a"}).Mistakes {
			if mistake.Line < 1 || mistake.Remedy == "" {
				t.Errorf("%+v", mistake)
			}
		}
	})
}
