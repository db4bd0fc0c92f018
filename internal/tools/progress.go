package tools

// What a call says before its end: the results of a batch's steps, and how far a long call has come.

import (
	"strings"

	"drawbridge/internal/api"
	"drawbridge/internal/page"
	"drawbridge/internal/pattern"
)

// stepResult is what a finished step of a batch said.
type stepResult struct {
	text string
	call *Call
}

func (r *running) addStep(step stepResult, maxTokens int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.steps, r.stepTokens = append(r.steps, step), maxTokens
}

// withSteps adds what has not been shown yet. A failure's code stays at the start.
func (r *running) withSteps(result api.Result) api.Result {
	r.mu.Lock()
	steps, budget := r.steps, r.stepTokens
	r.steps = nil
	r.mu.Unlock()
	texts := fitSteps(steps, budget)
	if result.Code != "" && len(texts) > 0 {
		result.Text += "\nThese steps ran:\n" + strings.Join(texts, "\n")
	} else {
		result.Text = strings.TrimSpace(strings.Join(append(texts, result.Text), "\n"))
	}
	return result
}

// cursorAdvice would skip the lines that were cut.
var cursorAdvice = pattern.Lazy(`\n.*pass cursor ".*`)

func fitSteps(steps []stepResult, maxTokens int) (texts []string) {
	for _, step := range steps {
		texts = append(texts, step.text)
	}
	if maxTokens == 0 || len(steps) == 0 {
		return texts
	}
	wasCut := false
	for i, share := range page.Shares(texts, maxTokens) {
		if page.Tokens(texts[i]) > share {
			withoutCursor := page.Reword(texts[i], func(ours string) string { return cursorAdvice().ReplaceAllString(ours, "") })
			texts[i], wasCut = page.Shrink(withoutCursor, share), true
			steps[i].call.loseSight()
		}
	}
	if wasCut {
		texts = append(texts, "Every step above ran. The text that ends in … was cut to the batch's budget: read it in a call of its own, or raise maxTokens.")
	}
	return texts
}

// setProgress takes a few words of our own, such as "250 rows from 10 pages".
func (r *running) setProgress(progress string) { r.progress.Store(&progress) }

func (r *running) currentProgress() string {
	if progress := r.progress.Load(); progress != nil {
		return *progress
	}
	return ""
}

// follow lets the caller find the call by its own id, for as long as it waits.
func (a *agent) follow(id string, r *running) (stop func()) {
	if id == "" {
		return func() {}
	}
	a.followed.Store(id, r)
	return func() { a.followed.Delete(id) }
}

func (d *Dispatcher) followed(caller Caller) *running {
	found, _ := d.agentOf(caller.Key).followed.Load(caller.CallID)
	r, _ := found.(*running)
	return r
}

// Progress says how far the call with the caller's CallID has come, if it tells.
func (d *Dispatcher) Progress(caller Caller) string {
	if r := d.followed(caller); r != nil {
		return r.currentProgress()
	}
	return ""
}

// Stop cancels the call with the caller's CallID, which then returns what it has. It says whether there is one.
func (d *Dispatcher) Stop(caller Caller) bool {
	r := d.followed(caller)
	if r != nil {
		r.cancel()
	}
	return r != nil
}
