package e2e

import (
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
		h.Lacks(t, asked+s.Seen()+w.MustRun(t, 0, "audit"), "482913", "482 913")
	})
}
