package tools

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"log/slog"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"

	"drawbridge/internal/home"
	"drawbridge/internal/page"
	"drawbridge/internal/protocol"
)

const (
	// refsPerReservation is how many refs are handed out for each write to the agent's file.
	refsPerReservation = 1000
	// mostRefs bounds the memory of an agent that stays on one ever-changing page.
	mostRefs = 200_000
	// keptCursors is how many of a document's newest cursors still work.
	keptCursors = 8
)

// agent is what the daemon remembers of one agent: what it was shown, and its calls that are held.
type agent struct {
	file string
	// followed has the calls that are being waited for, by their CallID.
	followed sync.Map

	mu         sync.Mutex
	lasting    lasting
	lastRef    int
	lastCursor int
	refs       map[int]*referent
	numbers    map[node]int
	views      map[tabKey]*view
	held       map[string]*parked
}

// lasting outlives a crash of the daemon, so that no ref is reused and no agent changes browser.
type lasting struct {
	ReservedRefs int    `json:"reservedRefs"`
	Browser      string `json:"browser"`
}

type tabKey struct {
	browser string
	number  int
}

type node struct {
	document string
	id       int
}

type referent struct {
	node
	tab  tabKey
	name string
}

// view is the last reading of a tab. It is only ever compared with a fresh one, never shown again.
type view struct {
	document, url, title string
	handoff              string
	// unseen is set when the agent was shown too little of it to make sense of changes.
	unseen  bool
	lines   []page.Line
	cursors map[int]page.Seen
}

func loadAgent(h home.Home, key string) *agent {
	a := &agent{
		file: h.Path("agents", fmt.Sprintf("%.12x.json", sha256.Sum256([]byte(key)))),
		refs: map[int]*referent{}, numbers: map[node]int{}, views: map[tabKey]*view{}, held: map[string]*parked{},
	}
	if data, err := os.ReadFile(a.file); err == nil && json.Unmarshal(data, &a.lasting) == nil {
		a.lastRef = a.lasting.ReservedRefs
	}
	return a
}

func (a *agent) save() {
	data, _ := json.Marshal(a.lasting)
	if err := home.WritePrivate(a.file, data); err != nil {
		slog.Warn("save an agent's state", "cause", err)
	}
}

func (a *agent) browser() string {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.lasting.Browser
}

func (a *agent) setBrowser(name string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.lasting.Browser != name {
		a.lasting.Browser = name
		a.save()
	}
}

// namer hands out refs for one tab. They are unique across all of the agent's tabs and documents.
func (a *agent) namer(tab tabKey) page.Namer {
	return func(document string, id int, name string) string {
		a.mu.Lock()
		defer a.mu.Unlock()
		key := node{document, id}
		number, known := a.numbers[key]
		if !known {
			number = a.nextRef()
			a.numbers[key] = number
		}
		a.refs[number] = &referent{key, tab, name}
		return "e" + strconv.Itoa(number)
	}
}

func (a *agent) nextRef() int {
	if len(a.refs) >= mostRefs {
		a.dropRefs(func(number int, _ *referent) bool { return number < a.lastRef-mostRefs/2 })
	}
	if a.lastRef++; a.lastRef > a.lasting.ReservedRefs {
		a.lasting.ReservedRefs += refsPerReservation
		a.save()
	}
	return a.lastRef
}

func (a *agent) dropRefs(unwanted func(int, *referent) bool) {
	maps.DeleteFunc(a.refs, func(number int, r *referent) bool {
		if unwanted(number, r) {
			delete(a.numbers, r.node)
			return true
		}
		return false
	})
}

func (a *agent) resolve(number int) (referent, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if r := a.refs[number]; r != nil {
		return *r, nil
	}
	return referent{}, protocol.Fail(protocol.CodeStaleRef, "e%d is not on any page that you have open now. Take a snapshot and use a ref from it.", number)
}

// remember stores a reading and returns it with the one before.
func (a *agent) remember(tab tabKey, p *protocol.Page) (now, before *view) {
	now = &view{document: p.Document, url: p.URL, title: p.Title, handoff: p.Handoff, lines: page.Lines(p), cursors: map[int]page.Seen{}}
	a.mu.Lock()
	defer a.mu.Unlock()
	before = a.views[tab]
	if before != nil && before.document != p.Document {
		a.dropRefs(func(_ int, r *referent) bool { return r.tab == tab })
	} else if before != nil {
		now.cursors = before.cursors
	}
	a.views[tab] = now
	return now, before
}

// keepTabs forgets the tabs of a browser that are not open any more.
func (a *agent) keepTabs(browser string, open []protocol.Tab) {
	isOpen := map[int]bool{}
	for _, tab := range open {
		isOpen[tab.Number] = true
	}
	closed := func(tab tabKey) bool { return tab.browser == browser && !isOpen[tab.number] }
	a.mu.Lock()
	defer a.mu.Unlock()
	maps.DeleteFunc(a.views, func(tab tabKey, _ *view) bool { return closed(tab) })
	a.dropRefs(func(_ int, r *referent) bool { return closed(r.tab) })
}

// glance is remember for a reading that the agent sees only in part or in another form. The next action's
// changes still start from the last plain reading of that document.
func (a *agent) glance(tab tabKey, p *protocol.Page) *view {
	a.mu.Lock()
	before := a.views[tab]
	a.mu.Unlock()
	if before == nil || before.document != p.Document {
		before, _ = a.remember(tab, &protocol.Page{Document: p.Document})
		a.markUnseen(before)
	}
	return &view{lines: page.Lines(p), cursors: before.cursors}
}

func (a *agent) markUnseen(v *view) {
	a.mu.Lock()
	defer a.mu.Unlock()
	v.unseen = true
}

func (a *agent) addCursor(v *view, seen page.Seen) string {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.lastCursor++
	v.cursors[a.lastCursor] = seen
	if len(v.cursors) > keptCursors {
		delete(v.cursors, slices.Min(slices.Collect(maps.Keys(v.cursors))))
	}
	return "c" + strconv.Itoa(a.lastCursor)
}

func (a *agent) cursor(v *view, cursor string) (page.Seen, error) {
	if cursor == "" {
		return nil, nil
	}
	number, _ := strconv.Atoi(strings.TrimPrefix(strings.TrimSpace(cursor), "c"))
	a.mu.Lock()
	defer a.mu.Unlock()
	if seen := v.cursors[number]; seen != nil {
		return seen, nil
	}
	return nil, protocol.Fail(protocol.CodeStaleCursor, "that cursor is not from this page. Take a snapshot without one.")
}
