package harness

import (
	"context"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"drawbridge/e2e/user"
	"drawbridge/internal/api"
	"drawbridge/internal/client"
)

const approvalPage = "approval.html"

// Status asks the daemon. It is empty while none runs.
func (w *World) Status() api.Status {
	status, _ := client.New(w.Home).Status(context.Background())
	return status
}

// Waiting counts the requests that wait for the user.
func (w *World) Waiting() (count int) {
	for _, browser := range w.Status().Browsers {
		count += browser.Waiting
	}
	return count
}

// KillDaemon ends the daemon as a crash would.
func (w *World) KillDaemon(t testing.TB) {
	t.Helper()
	pid := w.Status().PID
	if process, err := os.FindProcess(pid); pid == 0 || err != nil || process.Signal(syscall.SIGKILL) != nil {
		t.Fatal("there is no daemon to kill")
	}
	// Its port closes before its connections do, which stay open until its last thread has ended.
	Await(t, "the daemon to end", func() bool { return hasEnded(pid) })
}

// Question waits for the approval window that the extension opens.
func (w *World) Question() *user.Page {
	page := w.User.AwaitPage(approvalPage)
	page.AwaitText("left")
	return page
}

// Answer clicks a choice in the approval window, and returns what that showed.
func (w *World) Answer(t testing.TB, choice string) string {
	t.Helper()
	page := w.Question()
	shown := page.Text()
	w.Choose(t, page, choice)
	return shown
}

// Choose clicks a choice, and waits until the window has closed or has long since moved on to the next request.
func (w *World) Choose(t testing.TB, page *user.Page, choice string) {
	t.Helper()
	page.Click(`[data-choice="` + choice + `"]`)
	var waitingSince time.Time
	Await(t, "the approval window to close", func() bool {
		if w.Waiting() == 0 {
			waitingSince = time.Time{}
		} else if waitingSince.IsZero() {
			waitingSince = time.Now()
		}
		isOpen := slices.ContainsFunc(w.User.URLs(), func(url string) bool { return strings.Contains(url, approvalPage) })
		return !isOpen || !waitingSince.IsZero() && time.Since(waitingSince) > time.Second
	})
}

// Dashboard opens a section of the dashboard in front.
func (w *World) Dashboard(section string) *user.Page {
	return w.User.Open(w.User.ExtensionURL("dashboard.html#" + section))
}

// Picture saves screenshots of a page of ours, where PICTURES names a folder: as it is, and narrow in light and dark.
func (w *World) Picture(page *user.Page, name string) {
	dir := os.Getenv("PICTURES")
	if dir == "" {
		return
	}
	stem := dir + "/" + name + "-" + w.Family
	page.Screenshot(stem + ".png")
	page.SetViewport(420, 680)
	var height int
	page.Eval(`Math.min(document.documentElement.scrollHeight, 2000)`, &height)
	page.SetViewport(420, height)
	for _, scheme := range []string{"light", "dark"} {
		page.Eval(`void (document.documentElement.style.colorScheme = "`+scheme+`")`, nil)
		page.Screenshot(stem + "-" + scheme + ".png")
	}
	page.Eval(`void (document.documentElement.style.colorScheme = "")`, nil)
	page.SetViewport(0, 0)
}

// AcceptPermissionPrompt presses the keys that accept the browser's own prompt, which no page can reach.
func (w *World) AcceptPermissionPrompt(t testing.TB) {
	for _, key := range map[string][]string{"chromium": {"Tab", "space"}, "firefox": {"alt+a"}}[w.Family] {
		// Browsers ignore input in a prompt's first moments.
		<-time.After(700 * time.Millisecond)
		user.Keys(t, w.Display, key)
	}
	<-time.After(300 * time.Millisecond)
}
