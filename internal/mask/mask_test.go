package mask

import (
	"bytes"
	"encoding/base64"
	"slices"
	"strings"
	"testing"
)

func masked(text string, piece int, values ...string) string {
	var out bytes.Buffer
	w := NewWriter(&out, values)
	for data := range slices.Chunk([]byte(text), piece) {
		_, _ = w.Write(data)
	}
	_ = w.Close()
	return out.String()
}

func TestAValueGoesInEachOfItsForms(t *testing.T) {
	got := masked("a s3cr/et value b s3cr%2Fet+value c czNjci9ldCB2YWx1 d s3cr", 3, "s3cr/et value")
	if want := "a [redacted] b [redacted] c [redacted] d s3cr"; got != want {
		t.Fatal(got)
	}
}

func TestTheLinesOfAKeyGoWhateverStandsBetweenThem(t *testing.T) {
	const key = "MC4CAQAwBQYDK2Vw\r\n  BCIEIHq7Lw92xRbT\n}\n"
	for _, between := range []string{" ", `\n`, "\nlog: "} {
		got := masked("MC4CAQAwBQYDK2Vw"+between+"BCIEIHq7Lw92xRbT {}", 3, key)
		if want := "[redacted]" + between + "[redacted] {}"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAValueGoesWhereverItStartsInBase64(t *testing.T) {
	const value = "q7Lw92xRbT4mZk81VnPc65Hd"
	for user, want := range map[string]string{
		"al":   "YWw6[redacted]",
		"ada":  "YWRhOnE3[redacted]ZA==",
		"adam": "YWRhbTpx[redacted]SGQ=",
	} {
		if got := masked(base64.StdEncoding.EncodeToString([]byte(user+":"+value)), 5, value); got != want {
			t.Errorf("after %s: got %q, want %q", user, got, want)
		}
	}
}

func FuzzHowWritesAreSplitChangesNothing(f *testing.F) {
	f.Add("aab aaab ab", "aab", uint8(1))
	f.Fuzz(func(t *testing.T, text, value string, piece uint8) {
		got := masked(text, int(piece)+1, value)
		if got != masked(text, len(text)+1, value) {
			t.Fatalf("%q", got)
		}
		for rest := range strings.SplitSeq(got, placeholder) {
			if value != "" && strings.Contains(rest, value) {
				t.Fatalf("%q", got)
			}
		}
	})
}
