package words

import "testing"

func TestSeconds(t *testing.T) {
	for seconds, want := range map[float64]string{
		0: "0s", 4.46: "4.5s", 9.99: "10s", 59.6: "1m", 90: "90s", 139: "2m19s", 3599.7: "1h", 3900: "1h5m", 200000: "2d8h",
	} {
		if got := Seconds(seconds); got != want {
			t.Errorf("%v is %q, want %q", seconds, got, want)
		}
	}
}

func TestSuggest(t *testing.T) {
	for typed, want := range map[string]string{"puase": "did you mean pause?", "RESUME": "did you mean resume?", "stop": "the choices are pause and resume"} {
		if got := Suggest(typed, []string{"pause", "resume"}); got != want {
			t.Errorf("%q gives %q, want %q", typed, got, want)
		}
	}
}
