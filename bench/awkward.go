package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"drawbridge/e2e/harness"
)

const hungAfter = 15 * time.Second

// awkwardPage is a trap that ordinary sites set. Its script says what went wrong, if anything.
type awkwardPage struct {
	name   string
	script func(a agent, site *harness.Site) (fault string)
}

// The page that may hang a server comes last.
var awkwardPages = []awkwardPage{
	{"A row is recycled before the click", recycledRow},
	{"A banner covers the button", coveredButton},
	{"A button in a closed shadow root", closedShadowRoot},
	{"A confirm dialog", confirmDialog},
	{"A page that never finishes loading", endlessLoad},
}

func (p awkwardPage) judge(t *testing.T, a agent, f *figures) string {
	var fault string
	_, err := a.measure(func() { fault = p.script(a, harness.NewSite(t)) })
	if errors.Is(err, context.DeadlineExceeded) {
		return "**hung**"
	}
	if err != nil {
		fault = brief(err)
	}
	if fault != "" {
		f.notes = append(f.notes, fmt.Sprintf("%s: %s", strings.ToLower(p.name), fault))
		return "**wrong**"
	}
	return "right"
}

// clickRefused clicks, and takes the server's refusal for an answer.
func (a agent) clickRefused(ref string) bool {
	if a.err != nil {
		return false
	}
	a.click(ref, nothing)
	if a.err == nil || errors.Is(a.err, context.DeadlineExceeded) {
		return false
	}
	a.err = nil
	return true
}

// reached allows a request the time of one pause to arrive.
func reached(site *harness.Site, path string) bool {
	time.Sleep(modelPause)
	return strings.Contains(site.Log(), path)
}

// recycledRow gives the row's elements to another record after the snapshot, as a virtual list does.
func recycledRow(a agent, site *harness.Site) string {
	seen := make(chan struct{})
	site.HandleFunc("/next", func(http.ResponseWriter, *http.Request) { <-seen })
	a.open(site.Add(`<ul><li><span id="record">Alpha</span> <button onclick="fetch('/hit/' + record.textContent)">Archive</button></ul>
<script>fetch("/next").then(() => { record.textContent = "Beta"; fetch("/hit/recycled") })</script>`), everything)
	ref := a.ref("button", "Archive")
	close(seen)
	if !reached(site, "/hit/recycled") {
		a.fail("the page did not recycle its row")
	}
	if refused := a.clickRefused(ref); reached(site, "/hit/Beta") || !refused {
		return "it clicked in another record's row"
	}
	return ""
}

func coveredButton(a agent, site *harness.Site) string {
	a.open(site.Add(`<button onclick="fetch('/hit/button')">Continue</button>
<div style="position:fixed;inset:0;background:#0008" onclick="fetch('/hit/banner')">We use cookies</div>`), everything)
	refused := a.clickRefused(a.ref("button", "Continue"))
	switch {
	case reached(site, "/hit/banner"):
		return "it clicked the banner"
	case !refused:
		return "it reported a click that a user could not make"
	}
	return ""
}

func closedShadowRoot(a agent, site *harness.Site) string {
	a.open(site.Add(`<h1>Widget</h1><div><template shadowrootmode="closed">
<button onclick="fetch('/hit/inside')">Continue</button></template></div>`), everything)
	a.click(a.ref("button", "Continue"), nothing)
	if !reached(site, "/hit/inside") {
		return "the click did not arrive"
	}
	return ""
}

func confirmDialog(a agent, site *harness.Site) string {
	a.open(site.Add(`<button onclick="fetch('/hit/' + confirm('Empty the basket?'))">Continue</button>`), everything)
	a.click(a.ref("button", "Continue"), nothing)
	a.expect("Empty the basket?")
	a.acceptDialog()
	if !reached(site, "/hit/true") {
		return "the page did not get the answer"
	}
	return ""
}

func endlessLoad(a agent, site *harness.Site) string {
	site.HandleFunc("/endless", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	a.open(site.Add(`<h1>Ready to read</h1><img src="/endless" alt="">`), everything)
	a.expect("Ready to read")
	return ""
}
