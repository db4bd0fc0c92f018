package e2e

import (
	"fmt"
	"strings"
	"syscall"
	"testing"

	h "drawbridge/e2e/harness"
	"drawbridge/e2e/user"
)

const deleting = `<button onclick="fetch('/hit/item', {method: 'DELETE'})">Delete item</button>`

func TestOnlyADeliberateAnswerCounts(t *testing.T) {
	withUser(t, `{"allow": ["127.0.0.1"], "block": ["a.test", "b.test"], "paceMs": 0}`, func(t *testing.T, s scene) {
		w := s.World
		hands := func(args ...string) { t.Helper(); user.Hands(t, w.Display, args...) }
		s.site.Page("/mine", `<input id="first"><script>let keys = ""; onkeydown = (e) => { keys += e.key == "Tab" ? "\t" : e.key; e.preventDefault() }</script>`)
		mine := w.User.Open(s.site.At("own.test", "/mine"))
		x, y := mine.OnScreen("#first")
		hands("mousemove", x, y, "click", "1")
		s.open(deleting)

		text := strings.Repeat("ab \t\t\t ", 9)
		typed := make(chan struct{})
		go func() { hands("type", "--delay", "83", text); close(typed) }()
		done := s.Begin("click", "target", s.Named("Delete item"))
		question := w.Question()
		<-typed
		var keys string
		if mine.Eval("keys", &keys); keys != text {
			t.Errorf("the user's own tab got %q of %q", keys, text)
		}

		// Nor does a stream answer that the window does get, as when a window manager hands it the focus.
		hands("key", "alt+shift+y")
		h.Await(t, "the shortcut to bring the question", func() (isFront bool) {
			question.Eval(`!document.hidden && document.hasFocus()`, &isFront)
			return isFront
		})
		hands("type", "--delay", "83", strings.Repeat("\t\t\t \ta\t ", 4))
		if w.Waiting() != 1 {
			t.Fatal("a stream of keys answered the question")
		}
		h.Lacks(t, s.site.Log(), "/hit/")
		question.AwaitText("Those keys were ignored")
		question.OnScreen("[data-choice=once]")
		h.Await(t, "the keyboard to reach the choice", func() (reached bool) {
			hands("key", "Tab", "sleep", "0.7")
			question.Eval(`document.activeElement.dataset.choice == "once"`, &reached)
			return reached
		})
		hands("key", "space")
		done("")
		h.Await(t, "the user's own tab to come back", func() (isBack bool) {
			mine.Eval(`!document.hidden`, &isBack)
			return isBack
		})

		sites := w.Dashboard("sites")
		doubleClick := func(selector string) {
			x, y := sites.OnScreen(selector)
			hands("mousemove", x, y, "click", "--repeat", "2", "--delay", "150", "1", "sleep", "0.3")
		}
		doubleClick(`[data-site="a.test"] button`)
		sites.AwaitText("Removed a.test")
		h.Contains(t, sites.Text(), "b.test")
		sites.ClickText("Undo")
		sites.AwaitText("a.test is Blocked again")
		sites.Type("#allow-sites", "my bank")
		sites.ClickText("Allow sites")
		sites.AwaitText(`"my bank" is no site`)
		w.Picture(sites, "sites")
		doubleClick("#pause")
		s.MustFail("paused", "snapshot")
	})
}

func TestAHandOverOutlastsItsCallAndBlocksNothing(t *testing.T) {
	withUser(t, `{"allow": ["127.0.0.1"], "paceMs": 0}`, func(t *testing.T, s scene) {
		w := s.World
		s.open(`<input id="password" type="password">`)
		user.Keys(t, w.Display, "shift")
		s.Begin("ask_user", "reason", "Please sign in")
		handOver := w.Question()

		var waiting []func(string) string
		for _, name := range []string{"north", "south"} {
			other := w.Agent(t)
			other.Must("navigate", "url", s.site.Add(`<button onclick="fetch('/hit/`+name+`', {method: 'POST'})">Go `+name+`</button>`), "task", "Sort out the "+name)
			waiting = append(waiting, other.Begin("click", "target", "button"))
			handOver.AwaitText("Go " + name)
		}
		h.Contains(t, handOver.Text(), "tester #2 in agent-", "Its task: Sort out the north", "2 more waiting")
		w.Picture(handOver, "several")
		handOver.ClickText("Go south")
		handOver.AwaitText("Sort out the south")
		w.Choose(t, handOver, "once")
		waiting[1]("")
		w.Answer(t, "deny")
		waiting[0]("denied")
		h.Contains(t, w.MustRun(t, 0, "status"), "tester #3 in agent-")
		h.Contains(t, w.MustRun(t, 0, "audit", "--agent", "tester"), "tester #2", "tester #3")

		tab := w.User.AwaitPage("/page1")
		handOver.ClickText("Show the tab")
		// The page cannot tell, since a debugger has it believe that it is in front.
		h.Await(t, "the tab to come", func() (isFront bool) {
			extensionAPI(handOver, `async (api) => {
				const [{active, windowId}] = await api.tabs.query({url: "*://*/page1"});
				return active && (await api.windows.get(windowId)).focused }`, &isFront)
			return isFront
		})
		h.Await(t, "the field to take a click", func() (isFocused bool) {
			x, y := tab.OnScreen("#password")
			user.Hands(t, w.Display, "mousemove", x, y, "click", "1")
			tab.Eval(`document.activeElement === password`, &isFocused)
			return isFocused
		})
		user.Hands(t, w.Display, "type", "first")
		_ = s.Process.Process.Signal(syscall.SIGTERM)
		h.Await(t, "the agent to go", func() bool { return len(w.Status().Browsers[0].Agents) == 2 })
		w.MustRun(t, 0, "pause")
		user.Hands(t, w.Display, "sleep", "0.3", "type", "second")
		h.Await(t, "the whole password", func() (isWhole bool) {
			tab.Eval(`password.value == "firstsecond"`, &isWhole)
			return isWhole
		})
		popup := w.User.Open(w.User.ExtensionURL("popup.html"))
		popup.AwaitText("2 agents connected")
		popup.ClickText("I am done")
		h.Await(t, "the hand-over to end", func() bool { return w.Waiting() == 0 })
	})
}

func TestWhatIsShownIsWhatIsSent(t *testing.T) {
	withUser(t, `{"allow": ["127.0.0.1"], "read": ["read.test"], "public": ["127.0.0.1"], "paceMs": 0}`, func(t *testing.T, s scene) {
		w := s.World
		fields := `<input type="hidden" name="bcc" value="eve@example.test"><details><input aria-label="Note" name="note" value="folded"></details>
<input aria-label="Phone" name="phone"><label><input type="checkbox" name="public" checked style="display:none">Make it public</label>
<fieldset><legend>Keep a copy?</legend><label><input type="radio" name="copy" value="1" checked>Yes</label></fieldset>
<table><tr><td>repository<td><label><input type="radio" name="scope" value="" checked>No Access</label></table>`
		for i := range 36 {
			fields += fmt.Sprintf(`<input aria-label="Field %[1]d" name="f%[1]d" value="v%[1]d">`, i)
		}
		// The first is asked about as a request, and the second before its click.
		for _, card := range []string{"", `<input autocomplete="cc-number">`} {
			s.open(`<form method="post" action="/hit/form">` + fields + card + `<button>Next</button></form>`)
			done := s.Begin("click", "target", s.Named("Next"))
			shown := strings.Join(strings.Fields(w.Answer(t, "deny")), " ")
			h.Contains(t, shown, "eve@example.test", "folded", "Phone (empty)", "Make it public", "Keep a copy?", "Yes", "repository", "No Access", "Field 35 v35")
			done("denied")
		}

		s.open(`<input autocomplete="cc-number"><input id="to" aria-label="To" value="ada"><button onclick="fetch('/hit/' + to.value)">Next</button>`)
		done := s.Begin("click", "target", s.Named("Next"))
		w.Question()
		s.Must("type", "target", s.Named("To"), "text", "eve")
		w.Answer(t, "once")
		done("page_changed")

		s.open(`<form method="post" action="/hit/go"><input aria-label="Recipient IBAN" name="a"><input aria-label="Amount" name="b"><button>Next</button></form>`)
		done = s.Begin("click", "target", s.Named("Next"))
		h.Lacks(t, w.Answer(t, "deny"), "Always", "for this task")
		done("denied")
		h.Lacks(t, s.site.Log(), "/hit/")

		s.site.Page("/plain", `<title>Plain</title><button onclick="this.after('Pressed')">Press</button>`)
		s.Must("navigate", "url", s.site.At("read.test", "/plain"))
		h.Contains(t, s.MustFail("site_read_only", "click", "target", "button"), "browser_ask_user with act")
		done = s.Begin("ask_user", "reason", "I need to press it", "act", true)
		h.Contains(t, w.Answer(t, "act-always"), "I need to press it", "Every agent, on this site")
		done("")
		h.Contains(t, s.Must("click", "target", "button"), "Pressed")

		mine := w.User.Open(s.site.At("own.test", "/plain?mine"))
		done = s.Begin("tabs", "action", "borrow", "reason", "Please")
		question := w.Question()
		question.ClickText("own.test")
		mine.Eval(fmt.Sprintf("void (location = %q)", s.site.At("bank.test", "/plain?mine")), nil)
		question.AwaitText("bank.test")
		var isPicked bool
		if question.Eval(`!document.querySelector("[data-choice=lend]").disabled`, &isPicked); isPicked {
			t.Error("a tab stayed picked when it went to another site")
		}
		question.ClickText("bank.test")
		w.Choose(t, question, "lend")
		done("")

		mine.Front()
		user.Hands(t, w.Display, "sleep", "0.3", "key", "ctrl+l", "sleep", "0.3", "type", s.site.At("typed.test", "/hit/typed"))
		user.Keys(t, w.Display, "Return")
		mine.AwaitText("Arrived")
		if w.Waiting() > 0 {
			t.Error("the user was asked about an address of their own")
		}
	})
}
