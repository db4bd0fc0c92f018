package audit

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
)

func TestFiltersTakeWhatPeopleType(t *testing.T) {
	l := newTestLog(t)
	l.mustAppend("a", entry{Agent: "Claude Code", Tool: "browser_fill_form", Site: "http://127.0.0.1:3000", Outcome: "ok"})
	l.mustAppend("b", entry{Agent: "cli", Tool: "click", Site: "https://app.example.com", Outcome: "site_blocked"})
	l.mustAppend("b", entry{Agent: "cli", Site: "http://127.0.0.1:4000", Target: `button "Prüfen 100%"`})
	l.mustAppend("b", entry{Site: "http://[::1]:3000"})
	l.mustAppend("b", entry{Site: "https://xn--bcher-kva.de"})
	l.mustAppend("b", entry{Site: "file://"})
	l.mustAppend("b", entry{Kind: "refusal", Site: "https://www.shop.test"})
	l.mustAppend("b", entry{Site: "https://shop.test"})
	l.mustAppend("b", entry{Site: "https://api.shop.test"})
	l.mustAppend("b", entry{Site: "https://myshop.test"})
	l.mustAppend("a#2", entry{Agent: "Claude Code #2"})
	for range batchSize {
		l.mustAppend("b", entry{})
	}
	check(t, l.writer.catchUp(t.Context()))
	for _, c := range []struct {
		query query
		want  []int
	}{
		{query{Agent: " claudecode "}, []int{11, 1}},
		{query{Agent: "claude code #2"}, []int{11}},
		{query{Text: "ü 0%"}, []int{3}},
		{query{Text: strings.Repeat("ü ", 1300)}, []int{3}},
		{query{Agent: "claude"}, nil},
		{query{Tool: "Fill form"}, []int{1}},
		{query{Tool: "BROWSER_CLICK"}, []int{2}},
		{query{Tool: "browser_"}, nil},
		{query{Outcome: "Site blocked"}, []int{2}},
		{query{Site: "127.0.0.1"}, []int{3, 1}},
		{query{Site: "127.0.0.1:3000/issues?next=http://x"}, []int{1}},
		{query{Site: " HTTPS://user@App.Example.com:443/a%zz?b#c "}, []int{2}},
		{query{Site: "http://app.example.com"}, nil},
		{query{Site: "shop.test"}, []int{9, 8, 7}},
		{query{Site: "WWW.shop.test"}, []int{8, 7}},
		{query{Site: "https://shop.test/cart"}, []int{8, 7}},
		{query{Text: "Refusal"}, []int{7}},
		{query{Text: `"prüfen`}, []int{3}},
		{query{Text: "a\x00b OR *"}, nil},
		{query{Site: "*.example.com"}, []int{2}},
		{query{Site: "::1"}, []int{4}},
		{query{Site: "[::1]:3000"}, []int{4}},
		{query{Site: "Bücher.de"}, []int{5}},
		{query{Site: "file:///home/ada/a.html"}, []int{6}},
		{query{Text: "PRÜFEN cli"}, []int{3}},
		{query{Text: "%"}, []int{3}},
		{query{Before: 4, Limit: 2}, []int{3, 2}},
	} {
		if got := seqsOf(l.mustSearch("", c.query)); !slices.Equal(got, c.want) {
			t.Errorf("%+v found %v, want %v", c.query, got, c.want)
		}
	}
	if got := seqsOf(l.mustSearch("a", query{})); !slices.Equal(got, []int{1}) {
		t.Errorf("an agent sees %v", got)
	}
}

func TestSearchesAreLimitedAndStop(t *testing.T) {
	l := newTestLog(t)
	l.fill(300)
	if got := len(l.mustSearch("", query{})); got != defaultLimit {
		t.Errorf("%d entries by default", got)
	}
	if err := l.Each(t.Context(), query{}, 0, func(entry) error { return errStop }); !errors.Is(err, errStop) {
		t.Errorf("Each returned %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := l.Search(ctx, "", query{}); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled search returned %v", err)
	}
}
