package forecast

import "testing"

func TestEachJoinableSentenceIsReadBackAsItself(t *testing.T) {
	for _, want := range joinable {
		got, subject := sentenceOf(want.about("web.v2 and api"))
		if got != want || subject != "web.v2 and api" {
			t.Errorf("%q is read as %+v, about %q", want.about("..."), got, subject)
		}
	}
}
