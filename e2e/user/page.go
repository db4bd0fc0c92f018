package user

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
)

const readText = `document.body?.innerText ?? ""`

// A Page is one tab or popup window.
type Page struct {
	remote *Remote
	id     string
}

// Eval runs js in the page, awaits a promise, and decodes the result as JSON into out, which may be nil.
func (p *Page) Eval(js string, out any) {
	p.remote.t.Helper()
	p.remote.must("evaluate "+js, p.eval(js, out))
}

// Text is the page's visible text.
func (p *Page) Text() (text string) {
	p.remote.t.Helper()
	p.Eval(readText, &text)
	return text
}

// AwaitText waits until the visible text contains s.
func (p *Page) AwaitText(s string) {
	p.remote.t.Helper()
	p.remote.await(fmt.Sprintf("find the text %q", s), func() error {
		var text string
		if err := p.eval(readText, &text); err != nil || strings.Contains(text, s) {
			return err
		}
		return fmt.Errorf("the page reads:\n%s", text)
	})
}

// Front selects the tab and raises its window.
func (p *Page) Front() {
	p.remote.t.Helper()
	p.remote.must("bring the page to the front", p.remote.driver.front(p.id))
	p.awaitTrue(`!document.hidden`)
}

// AnswerPrompt waits for the browser's own prompt dialog in the tab, and accepts it with that text.
func (p *Page) AnswerPrompt(text string) {
	p.remote.t.Helper()
	p.remote.await("answer the prompt", func() error { return p.remote.driver.answerPrompt(p.id, text) })
}

// Close closes the tab.
func (p *Page) Close() {
	p.remote.t.Helper()
	p.remote.must("close the page", p.mayClose(func() error { return p.remote.driver.close(p.id) }))
	p.remote.await("see the page close", func() error {
		if !p.closed() {
			return errors.New("it is still open")
		}
		return nil
	})
}

// Screenshot brings the page to the front and saves its viewport as a PNG file.
func (p *Page) Screenshot(file string) {
	p.remote.t.Helper()
	p.turnTo()
	png, err := p.remote.driver.screenshot(p.id)
	p.remote.must("take a screenshot", err)
	p.remote.must("save the screenshot", os.WriteFile(file, png, 0o600))
}

// SetViewport lays the page out for that size, or with 0 for its window again.
func (p *Page) SetViewport(width, height int) {
	p.remote.t.Helper()
	p.remote.must("set the viewport", p.remote.driver.setViewport(p.id, width, height))
}

func (p *Page) eval(js string, out any) error {
	data, err := p.remote.driver.eval(p.id, js)
	if err != nil || out == nil || len(data) == 0 {
		return err
	}
	return json.Unmarshal(data, out)
}

func (p *Page) awaitTrue(js string) {
	p.remote.t.Helper()
	p.remote.await("wait for "+js, func() error {
		var holds bool
		if err := p.eval(js, &holds); err != nil || holds {
			return err
		}
		return errors.New("it is still false")
	})
}

// awaitLoaded is not fooled by the blank document that every tab starts with.
func (p *Page) awaitLoaded(url string) {
	p.remote.t.Helper()
	p.awaitTrue(fmt.Sprintf(`document.readyState !== "loading" && (location.href !== "about:blank" || %t)`, url == "about:blank"))
}

func (p *Page) closed() bool {
	tabs, err := p.remote.driver.tabs()
	return err == nil && !slices.ContainsFunc(tabs, func(t tab) bool { return t.id == p.id })
}
