package e2e

import (
	"bytes"
	"cmp"
	"encoding/json"
	"html"
	"image"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	h "drawbridge/e2e/harness"
)

// secretCase is a small page with one value that must be hidden, or one that must stay.
type secretCase struct {
	Kind, Lang, HTML, Title, Secret, Ordinary string
}

var (
	htmlTag        = regexp.MustCompile(`<[^>]*>`)
	blockTag       = regexp.MustCompile(`</?(p|div|td|dd|li|h\d)\b[^>]*>`)
	notLetterDigit = regexp.MustCompile(`[^\pL\pN]+`)
	// Refs, ports and placeholders are ours, and could spell a part of a secret by chance.
	ownWords = regexp.MustCompile(`\[redacted[^\]]*\]|\[(f\d+)?e\d+\]|http://127\.0\.0\.1:\d+/page\d+`)
)

func lettersAndDigits(text string) string {
	return strings.ToLower(notLetterDigit.ReplaceAllString(text, ""))
}

func pageWords(snapshot string) string {
	return lettersAndDigits(ownWords.ReplaceAllString(snapshot, ""))
}

// leak is a telling part of the secret that the snapshot shows: half of it, or eight characters of a long one.
// A part that the page also has apart from the secret, such as the site's name, tells nothing.
func (c secretCase) leak(snapshot string) string {
	secret := lettersAndDigits(c.Secret)
	shown := pageWords(snapshot)
	rest := ""
	if text := lettersAndDigits(c.Title + html.UnescapeString(htmlTag.ReplaceAllString(c.HTML, ""))); strings.Contains(text, secret) {
		rest = strings.ReplaceAll(text, secret, " ")
	}
	size := min(max(len(secret)/2, 3), 8, len(secret))
	for i := 0; i+size <= len(secret); i++ {
		if part := secret[i : i+size]; strings.Contains(shown, part) && !strings.Contains(rest, part) {
			return part
		}
	}
	return ""
}

// indented is the same page as a template would write it, which must read the same.
func (c secretCase) indented() secretCase {
	if !strings.Contains(c.HTML, "<pre") && !strings.Contains(c.HTML, "<textarea") {
		gap := "\n" + strings.Repeat(" ", 44)
		c.HTML = blockTag.ReplaceAllString(c.HTML, gap+"$0"+gap)
	}
	return c
}

func readSecretCases(t *testing.T, file string) (cases []secretCase) {
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	for decoder := json.NewDecoder(bytes.NewReader(data)); decoder.More(); {
		var c secretCase
		if err := decoder.Decode(&c); err != nil {
			t.Fatal(file, ": ", err)
		}
		cases = append(cases, c)
	}
	return cases
}

// slideshow opens a page that shows each case that it is given, which is much quicker than a tool call or a load.
func (s scene) slideshow() (show func(secretCase)) {
	next, shown, ended := make(chan secretCase), make(chan bool), s.T.Context().Done()
	s.site.Handle("/next", http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		select {
		case shown <- true:
		case <-ended:
		}
		select {
		case c := <-next:
			_ = json.NewEncoder(w).Encode(c)
		case <-ended:
		}
	}))
	s.open(`<title></title><script>onload = async () => {
		for (;;) {
			const { Title, HTML } = await (await fetch("/next", { cache: "no-store" })).json();
			document.title = Title;
			document.body.setHTMLUnsafe(HTML);
		}
	}</script>`)
	await := func() {
		select {
		case <-shown:
		case <-time.After(time.Minute):
			s.T.Fatal("the page did not ask for the next case")
		}
	}
	await()
	return func(c secretCase) {
		next <- c
		await()
	}
}

// The browsers share the cases between them. With SECRET_CASES=FILE each scores the whole of that file.
func TestSecretCases(t *testing.T) {
	chosen := os.Getenv("SECRET_CASES")
	files, err := filepath.Glob(cmp.Or(chosen, "testdata/secrets/*.jsonl"))
	if err != nil || len(files) == 0 {
		t.Fatal("no file of cases: ", err)
	}
	eachFamily(t, func(t *testing.T, family string) {
		// A browser remembers the secrets that it saw, and would mask them in other tests.
		w := h.MustWorld(t, family)
		if err := w.Launch(family, unattended); err != nil {
			t.Fatal(err)
		}
		s := newScene(t, w)
		show := s.slideshow()
		for _, file := range files {
			var secrets, leaked, ordinary, lost int
			for i, c := range readSecretCases(t, file) {
				if chosen == "" && h.Families[i%len(h.Families)] != family {
					continue
				}
				if chosen == "" && i%3 == 0 {
					c = c.indented()
				}
				show(c)
				snapshot := s.Must("snapshot", "maxTokens", 0, "urls", true)
				if c.Secret != "" {
					secrets++
				} else {
					ordinary++
				}
				switch {
				case c.Secret != "" && c.leak(snapshot) != "":
					leaked++
					t.Errorf("%s:%d leaks %q:\n%s", file, i+1, c.Secret, snapshot)
				case !strings.Contains(pageWords(snapshot), lettersAndDigits(c.Ordinary)):
					lost++
					t.Errorf("%s:%d loses %q:\n%s", file, i+1, c.Ordinary, snapshot)
				}
			}
			t.Logf("%s: %d of %d secrets hidden, %d of %d ordinary values lost", file, secrets-leaked, secrets, lost, ordinary)
		}
	})
}

// The last filter masks exactly the value that a ref stands for, which shows what a capture would store.
func TestARefStandsForTheWholeValueAndNoMore(t *testing.T) {
	const words = "ribbon salmon depth coyote ivory plunge tenant wheat mango fossil unveil brisk"
	inBoth(t, func(t *testing.T, s scene) {
		for _, c := range []struct{ html, value string }{
			{`<p>Client secret: <code>@</code>`, "q7Z~8Q~aB3dE5fG7hI9jK1lM3nO5pQ7rS9tU1vW."},
			{`<p>API key</p><p>@</p>`, "Hd7A4nH2tE9bM3fG8aTN."},
			{`<p>Your API key is @.`, "Jd7A4nH2tE9bM3fG8aTP"},
			{`<pre>API_KEY=@</pre>`, "Kd7A4nH2tE9bM3fG8aTQ."},
			{`<div style="display:flex"><span>Password</span><span>@</span><span>Copy</span></div>`, "vN8qLw2zRk5"},
			{`<p>Token: <code>@</code><button>Renew</button>`, "Ld7A4nH2tE9bM3fG8aTR"},
			{`<p>Your sign-in code<table><tr><td>7<td>3<td>9<td>2<td>0<td>4</table>`, "739204"},
			{`<p>Your sign-in code<p><b>6</b> <b>1</b> <b>8</b> <b>3</b> <b>5</b> <b>2</b>`, "618352"},
			{`<div style="display:flex"><div>4539</div><div>1488</div><div>0343</div><div>6467</div></div>`, "4539148803436467"},
			{`<h3>Seed phrase</h3><p><b>` + strings.ReplaceAll(words, " ", "</b><b>") + `</b>`, words},
		} {
			s.open(strings.ReplaceAll(c.html, "@", c.value))
			s.Ref(`\[redacted \w+\]`)
			h.Contains(t, s.Must("evaluate", "function", `() => "(`+c.value+`)"`), "([redacted])")
		}
	})
}

func TestAnAuthenticatorsQRCodeIsPaintedOver(t *testing.T) {
	const square = `style="position:fixed;left:0;top:100px;width:160px;height:160px;background:#f0f"`
	inBoth(t, func(t *testing.T, s scene) {
		for page, isCovered := range map[string]bool{
			`<h1>Set up your authenticator app</h1><p>Scan this image.</p><canvas ` + square + `></canvas>`: true,
			`<div><svg ` + square + `></svg></div><p>認証アプリでQRコードを読み取ってください。`:                                true,
			`<h1>Your ticket</h1><p>Scan this QR code at the entrance.</p><canvas ` + square + `></canvas>`: false,
		} {
			s.open(page)
			picture, _, err := image.Decode(bytes.NewReader(s.Call("take_screenshot", "type", "png").Image))
			if err != nil {
				t.Fatal(err)
			}
			if red, _, _, _ := picture.At(80, 180).RGBA(); (red < 0x8000) != isCovered {
				t.Errorf("%s: covered should be %v", page, isCovered)
			}
		}
	})
}
