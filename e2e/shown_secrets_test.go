package e2e

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"

	h "drawbridge/e2e/harness"
)

func TestACodeGoesFromOneTabToAnotherUnseen(t *testing.T) {
	withUser(t, `{"allow": ["mail.test", "shop.test"], "ask": "never", "paceMs": 0}`, func(t *testing.T, s scene) {
		w := s.World
		s.site.Page("/mail", `<title>Inbox</title><p>Your verification code is 482 913</p><button>Archive</button>`)
		s.site.Page("/sign-in", `<form method="post" action="/hit/signed"><label>Entry <input name="entry"></label></form>`)
		s.Must("navigate", "url", s.site.At("mail.test", "/mail"))
		code, button := s.Ref(`\[redacted[^\]]*\]`), s.Named("Archive")
		s.Must("tabs", "action", "new", "url", s.site.At("shop.test", "/sign-in"))
		field := s.Named("Entry")
		s.MustFail("wrong_target", "type", "target", field, "text", "{{secret:"+button+"}}")
		s.MustFail("bad_arguments", "type", "target", field, "text", "{{secret:the code}}")

		done := s.Begin("type", "target", field, "text", "{{secret:"+code+"}}", "submit", true)
		w.Answer(t, "deny")
		done("denied")
		h.Lacks(t, s.site.Log(), "/hit/signed")

		done = s.Begin("type", "target", field, "text", "{{ secret: "+code+" }}")
		asked := w.Answer(t, "once")
		h.Contains(t, asked, "mail.test", "shop.test", "Inbox")
		done("")
		s.Must("snapshot")
		s.Must("press_key", "key", "Enter")
		h.Contains(t, s.site.Log(), "entry=482913")

		s.site.Page("/boxes", `<form method="post" action="/hit/boxes" oninput="event.target.nextElementSibling?.focus()">`+
			`<input name="d" maxlength="1" aria-label="First">`+strings.Repeat(`<input name="d" maxlength="1">`, 5)+`<button>Go</button></form>`)
		s.Must("navigate", "url", s.site.At("shop.test", "/boxes"))
		done = s.Begin("type", "target", s.Named("First"), "text", "{{secret:"+code+"}}")
		asked += w.Answer(t, "once")
		done("")
		if boxes := s.Must("snapshot"); strings.Count(boxes, "redacted") != 6 {
			t.Errorf("each box should be redacted:\n%s", boxes)
		}
		s.Must("click", "target", s.Named("Go"))
		h.Contains(t, s.site.Log(), "d=4&d=8&d=2&d=9&d=1&d=3")
		h.Lacks(t, s.Must("network_request", "index", 1, "part", "request-body"), "d=4", "d=8")

		// A secret that has changed is told, although it reads the same, and its old ref does not pass to the new one.
		sent := 482913
		s.site.HandleFunc("/resent", func(w http.ResponseWriter, _ *http.Request) {
			sent++
			fmt.Fprintf(w, `<!doctype html><p>%s<p>Your verification code is %d</p><input type="password" value="first">
<p><button onclick="document.querySelector('input').value = 'second'">Generate</button>`, strings.Repeat("Some small print. ", 60), sent)
		})
		s.Must("navigate", "url", s.site.At("mail.test", "/resent"))
		code = s.Ref(`\[redacted code\]`)
		h.Contains(t, s.Click("Generate"), "~ textbox")
		h.Contains(t, s.Must("reload"), "[redacted code]")
		s.MustFail("stale_ref", "type", "target", "input", "text", "{{secret:"+code+"}}")
		h.Lacks(t, asked+s.Seen()+w.MustRun(t, 0, "audit"), "482913", "482 913")
	})
}

func TestSecretsAsSitesShowThemStayOutOfTitlesPicturesAndQuestions(t *testing.T) {
	const commit = "3f9c2a7be41d58c06a9e7b12d4f8c3a5e6b70912"
	secrets := []string{
		"482913", "739204", "564738", "EHPK", "K43U", "Jv5rT9xKm2", "keyboardcat99", "xkLm22", "Mav3nPw889", "Pg5qlPw7766",
		"R00tPw", "CurlPa55word", "G0mysqlDsn7", "1488", "6467", "731",
	}
	withUser(t, `{"allow": ["mail.test"], "paceMs": 0}`, func(t *testing.T, s scene) {
		s.site.Page("/mail", `<title>482913 is your verification code</title><body style="font: 18px sans-serif">
			<form method="post" action="/hit/deleted"><ul><li>G-739204 is your Larch code <button>Delete message</button></ul>
			<input name="name" value="SESSION_SECRET"><textarea name="value">keyboardcat99</textarea></form>
			<p>Enter this code to reset your password:<p>564738
			<p>Scan the QR code, or enter this key: JBSW Y3DP EHPK 3PXP K5XW 4ZLZ MFZG K43U
			<table><tr><td>DB_PASSWORD<td>Jv5rT9xKm2</table>
			<pre>define( 'DB_PASSWORD', 'Wp9!xkLm22' );
			&lt;password>Mav3nPw889&lt;/password>
			CREATE ROLE app WITH PASSWORD 'Pg5qlPw7766';
			mysql -pMy5qlR00tPw
			curl -u admin:CurlPa55word
			app:G0mysqlDsn7@tcp(db:3306)/app</pre>
			<div style="display:flex;gap:1em"><div>4539</div><div>1488</div><div>0343</div><div>6467</div></div><p>CVV <b>731</b>
			<p>Fix token refresh in `+commit)
		s.Must("navigate", "url", s.site.At("mail.test", "/mail"))
		snapshot := s.Must("snapshot", "maxTokens", 0)
		h.Contains(t, snapshot, commit, "is your verification code")
		picture := readPicture(t, s.Call("take_screenshot", "type", "png", "fullPage", true).Image)
		h.Contains(t, picture, "CREATE ROLE", "Fix token refresh")

		done := s.Begin("click", "target", s.Named("Delete message"))
		asked := s.World.Answer(t, "deny")
		done("denied")
		shown := snapshot + picture + asked + s.Must("tabs", "action", "list")
		h.Lacks(t, regexp.MustCompile(`\.test:\d+`).ReplaceAllString(shown, ""), secrets...)
	})
}
