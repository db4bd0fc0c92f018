package origin

import (
	"strings"
	"testing"
)

func TestOriginsAreSpelledAsBrowsersDo(t *testing.T) {
	for typed, want := range map[string]string{
		"example.com":                       "https://example.com",
		" HTTPS://Example.COM:443/a?b#c ":   "https://example.com",
		"<http://example.com:80>":           "http://example.com",
		"example.com:08443/a//b":            "https://example.com:8443",
		"example.com/?next=http://a.test":   "https://example.com",
		"//example.com":                     "https://example.com",
		"Localhost:3000":                    "http://localhost:3000",
		"127.0.0.1:3000/":                   "http://127.0.0.1:3000",
		"[0:0:0:0:0:0:0:1]:3000":            "http://[::1]:3000",
		"Bücher.example":                    "https://xn--bcher-kva.example",
		"a.test, b.test;https://A.test/ \n": "https://a.test https://b.test",
	} {
		got, err := List([]string{typed})
		if err != nil || strings.Join(got, " ") != want {
			t.Errorf("%q gives %q, %v; want %q", typed, got, err, want)
		}
	}
}

func TestWhatIsNoWebAddressIsRefusedUnquoted(t *testing.T) {
	for _, typed := range []string{
		"", "/path", "https://", "*", "*.example.com", "about:blank", "javascript:void(0)", "data:text/html,x",
		"file:///tmp", "ftp://example.com", "https://ada:hunter2@example.com", "example.com:70000", "exa mple.com",
		`https://example.com\.other.test`, "https://{{host}}",
	} {
		if address, err := Parse(typed); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q gives %v, %v", typed, address, err)
		}
	}
}

func TestConfineKeepsToTheOrigins(t *testing.T) {
	origins := []string{"https://a.test", "https://b.test"}
	for target, want := range map[string]string{
		"/x?y=1":                    "https://a.test/x?y=1",
		"https://B.test:443/x":      "https://b.test/x",
		"//c.test":                  "",
		`/\c.test`:                  "",
		"http://a.test":             "",
		"https://a.test:444":        "",
		"https://a.test.c.test":     "",
		"https://a.test@c.test":     "",
		"blob:https://a.test/12345": "",
	} {
		if got, err := Confine(target, origins); got != want || (err == nil) != (want != "") {
			t.Errorf("%q gives %q, %v; want %q", target, got, err, want)
		}
	}
}

func FuzzAnAddressReadsBackAsItself(f *testing.F) {
	for _, seed := range []string{"Example.com/a?b#c", "http://[::1]:80", "https://bücher.example.:0443", "0x7f.1:8080"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		address, err := Parse(text)
		if err != nil {
			return
		}
		again, err := Parse(address.Scheme + "://" + address.Host)
		if err != nil || again.Scheme != address.Scheme || again.Host != address.Host {
			t.Fatalf("%q is %s, and that is %v, %v", text, address, again, err)
		}
	})
}
