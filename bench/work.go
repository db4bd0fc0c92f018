package main

import (
	"bytes"
	"fmt"
	"image"
	_ "image/jpeg"
	_ "image/png"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"drawbridge/e2e/harness"
)

// The pieces of work, by the names that the tables give them.
const (
	workClick       = "Click and see what changed, 200-row table"
	workClickKnown  = "Click and read a place that is known beforehand"
	workSlow        = "Click whose effect needs a 150 ms request"
	workSlowHurried = "The same, with no pause to hide the request"
	workClickSmall  = "Click, 1,000 elements"
	workTouch       = "Click a harmless button, `ask` never"
	workTouchJudged = "Click a harmless button, `ask` risky"
	workForm        = "Fill 10 fields, submit, see the result"
	workSnapshot    = "Complete snapshot, 3,200 elements"
	workLarge       = "Complete snapshot, 17,000 elements"
	workOpen        = "Open that page and snapshot it"
	workScreenshot  = "Screenshot"
	workStart       = "Start and list tools"
	workMemory      = "Memory outside the browser, one agent"
	workMemoryAfter = "The same after all the work above"
	workMemoryEach  = "Memory for each further agent"
	workCrowd       = "32 agents, a tab each"
)

// Rows of harness.OrdersPage, which has 16 elements in each.
const (
	smallRows = 62
	usualRows = 200
	largeRows = 1062
)

const slowRequest = 150 * time.Millisecond

// desk is an agent at work on a site of its own.
type desk struct {
	agent
	*figures
	site    *harness.Site
	repeats int
}

func (b *bench) newDesk(t *testing.T, s server, f *figures) desk {
	site := harness.NewSite(t)
	site.HandleFunc("/slow", func(w http.ResponseWriter, _ *http.Request) {
		time.Sleep(slowRequest)
		// Playwright takes an empty answer for a request that never ends.
		fmt.Fprint(w, "ok")
	})
	// A missing icon would cost the peers that report console errors.
	site.HandleFunc("/favicon.ico", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) })
	return desk{s.agent(), f, site, b.repeats}
}

// approve measures a click in one row after another. The script must bring the effect to light.
func (d desk) approve(work, url string, script func(ref, effect string, order int)) {
	d.open(url, controls)
	d.look(changes) // The baseline for the next changes.
	d.repeat(work, d.repeats, func(i int) (sample, error) {
		order := 1001 + i
		ref := d.refAfter(fmt.Sprintf(`"A-%d"`, order), "button", "Approve")
		effect := fmt.Sprint("Approved ", order)
		return d.measure(func() {
			script(ref, effect, order)
			d.expect(effect)
		})
	})
}

func (d desk) orders(rows int) string { return d.site.Add(harness.OrdersPage(rows)) }

func (d desk) clickAndSee(work, url string) {
	d.approve(work, url, func(ref, _ string, _ int) { d.click(ref, changes) })
}

func (d desk) clickAndRead() {
	d.approve(workClickKnown, d.orders(usualRows), func(ref, _ string, order int) {
		d.click(ref, nothing)
		d.read(fmt.Sprintf("tr:has(#approve%d) .tag", order))
	})
}

// clickAndAwait lets an agent whose click returned too early wait for the effect.
func (d desk) clickAndAwait(work string, hurried bool) {
	d.hurried = hurried
	d.approve(work, d.orders(usualRows)+"?slow", func(ref, effect string, _ int) {
		if hurried {
			d.click(ref, nothing)
		} else {
			d.click(ref, changes)
		}
		if !strings.Contains(d.shown(), effect) {
			d.awaitChanges(effect)
		}
	})
	d.hurried = false
}

func (d desk) touch(work string) {
	d.open(d.orders(usualRows), controls)
	d.repeat(work, d.repeats, func(i int) (sample, error) {
		ref := d.ref("button", "Touch")
		return d.measure(func() {
			d.click(ref, changes)
			d.expect(touched(i + 1))
		})
	})
}

func touched(count int) string { return fmt.Sprintf("Touched %d times", count) }

var formLabels = []string{"Given name", "Family name", "Company", "Department", "Street", "Building", "Town", "Region", "Country", "Remarks"}

func (d desk) form() {
	page := `<title>Delivery</title><h1>Delivery address</h1><form method="post" action="/saved">`
	for i, label := range formLabels {
		page += fmt.Sprintf(`<p><label>%[1]s <input name="f%[2]d" aria-label="%[1]s"></label>`, label, i)
	}
	url := d.site.Add(page + `<p><button>Save</button></form>`)
	value := func(i int) string { return fmt.Sprint("Answer ", i) }
	d.site.HandleFunc("POST /saved", func(w http.ResponseWriter, r *http.Request) {
		right := 0
		for i := range formLabels {
			if r.FormValue(fmt.Sprint("f", i)) == value(i) {
				right++
			}
		}
		fmt.Fprintf(w, "<!doctype html><title>Saved</title><h1>Saved %d fields</h1>", right)
	})

	d.repeat(workForm, d.repeats, func(int) (sample, error) {
		d.open(url, controls)
		var fields []field
		for i, label := range formLabels {
			fields = append(fields, field{d.ref("textbox", label), value(i)})
		}
		button := d.ref("button", "Save")
		return d.measure(func() {
			d.submit(fields, button, controls)
			d.expect(fmt.Sprintf("Saved %d fields", len(fields)))
		})
	})
}

// expectOrders fails unless the last view has the text and the controls of every row.
func (d desk) expectOrders(rows int) {
	for _, text := range []string{`"A-`, "delivered to the loading bay", ".50 EUR", `button "Approve"`} {
		if count := strings.Count(d.view, text); count < rows {
			d.fail("the snapshot is incomplete: it shows %d of %d rows", count, rows)
		}
	}
}

// snapshot measures a complete snapshot after a small change.
func (d desk) snapshot(work string, rows int) {
	plain := d.plainTokens(rows)
	d.open(d.orders(rows), controls)
	d.repeat(work, d.repeats, func(i int) (sample, error) {
		d.click(d.ref("button", "Touch"), nothing)
		s, err := d.measure(func() {
			d.look(everything)
			d.expect(touched(i + 1))
			d.expectOrders(rows)
		})
		s[overText] = 100 * s[tokens] / plain
		return s, err
	})
}

var plainTokensByRows = map[int]float64{}

// plainTokens has the page itself report its innerText.
func (d desk) plainTokens(rows int) float64 {
	if plainTokensByRows[rows] == 0 {
		path := fmt.Sprint("/text", rows)
		texts := make(chan []byte, 1)
		d.site.HandleFunc(path, func(_ http.ResponseWriter, r *http.Request) {
			text, _ := io.ReadAll(r.Body)
			texts <- text
		})
		script := fmt.Sprintf(`<script>fetch(%q, { method: "POST", body: document.body.innerText })</script>`, path)
		d.open(d.site.Add(harness.OrdersPage(rows)+script), nothing)
		select {
		case text := <-texts:
			plainTokensByRows[rows] = float64(harness.Tokens(string(text)))
		case <-time.After(callLimit):
			d.fail("the page did not report its text")
		}
	}
	return plainTokensByRows[rows]
}

func (d desk) openLarge() {
	d.repeat(workOpen, d.repeats, func(int) (sample, error) {
		d.open(d.orders(1), nothing) // Leaving a large page is other work.
		url := d.orders(largeRows)
		return d.measure(func() {
			d.open(url, everything)
			d.expectOrders(largeRows)
		})
	})
}

func (d desk) picture() {
	d.open(d.orders(usualRows), nothing)
	var note string
	d.repeat(workScreenshot, d.repeats, func(int) (sample, error) {
		s, err := d.measure(d.screenshot)
		if err != nil {
			return nil, err
		}
		size, format, err := image.DecodeConfig(bytes.NewReader(d.image))
		note = fmt.Sprintf("a screenshot is a %s of %dx%d pixels and %d KB", strings.ToUpper(format), size.Width, size.Height, len(d.image)/1024)
		return s, err
	})
	if d.failures[workScreenshot] == nil {
		d.notes = append(d.notes, note)
	}
}
