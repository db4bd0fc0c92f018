// Package user plays the human in tests, with trusted input, in a browser that the product launched.
//
// The product has no back door for this: a test has it launch a wrapper script that adds remote
// control. That control must not change what is tested, so the package emulates no focus, answers no
// dialog unasked, and touches only the pages that a test names. Methods fail the test themselves, and
// so belong on its goroutine.
package user

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

const (
	patience     = 20 * time.Second
	pollInterval = 25 * time.Millisecond
)

// A driver is one family's remote protocol. Tabs are named by their ids.
type driver interface {
	connect(profileDir string) error
	disconnect()
	extensionOrigin() (string, error)
	stopWorker(origin string) error
	tabs() ([]tab, error)
	open(url string) (id string, err error)
	front(id string) error
	close(id string) error
	answerPrompt(id, text string) error
	eval(id, js string) (json []byte, err error)
	click(id string, at point) error
	press(id string, modifiers []key, k key) error
	// setViewport with a width of 0 gives the page its window's size again.
	setViewport(id string, width, height int) error
	screenshot(id string) (png []byte, err error)
}

type tab struct{ id, url string }

// A Remote controls the browser that was last started through its wrapper script.
type Remote struct {
	t      testing.TB
	script string
	driver driver
	origin string
}

// Path is the wrapper script, to pass to --launch.
func (r *Remote) Path() string {
	return r.script
}

// Connect waits for the launched browser and takes control. Call it again after a relaunch.
func (r *Remote) Connect() {
	r.t.Helper()
	r.driver.disconnect()
	r.origin = ""
	r.await("connect to the browser", func() error {
		profileDir, err := r.profileDir()
		if err != nil {
			return err
		}
		return r.driver.connect(profileDir)
	})
}

// ExtensionURL is the address of one of our extension's files.
func (r *Remote) ExtensionURL(path string) string {
	r.t.Helper()
	if r.origin == "" {
		r.await("find the extension", func() (err error) {
			r.origin, err = r.driver.extensionOrigin()
			return err
		})
	}
	return r.origin + "/" + strings.TrimPrefix(path, "/")
}

// Open loads url in a new tab in front.
func (r *Remote) Open(url string) *Page {
	r.t.Helper()
	id, err := r.driver.open(url)
	r.must("open "+url, err)
	page := &Page{remote: r, id: id}
	page.awaitLoaded(url)
	return page
}

// AwaitPage waits for a tab or popup window whose address contains urlSubstring, and for it to load.
func (r *Remote) AwaitPage(urlSubstring string) *Page {
	r.t.Helper()
	var found tab
	r.await("find a page at "+urlSubstring, func() error {
		tabs, err := r.driver.tabs()
		if err != nil {
			return err
		}
		for _, found = range tabs {
			if strings.Contains(found.url, urlSubstring) {
				return nil
			}
		}
		return fmt.Errorf("the open pages are %q", urlsOf(tabs))
	})
	page := &Page{remote: r, id: found.id}
	page.awaitLoaded(found.url)
	return page
}

// URLs lists the addresses of all tabs and popup windows, in no particular order.
func (r *Remote) URLs() []string {
	r.t.Helper()
	tabs, err := r.driver.tabs()
	r.must("list the pages", err)
	return urlsOf(tabs)
}

// StopWorker ends the extension's service worker, as Chromium does when it is idle.
func (r *Remote) StopWorker() {
	r.t.Helper()
	r.must("stop the worker", r.driver.stopWorker(r.ExtensionURL("")))
}

func urlsOf(tabs []tab) []string {
	var urls []string
	for _, t := range tabs {
		urls = append(urls, t.url)
	}
	return urls
}

func (r *Remote) must(step string, err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatalf("%s: %v", step, err)
	}
}

func (r *Remote) await(step string, try func() error) {
	r.t.Helper()
	r.must(step, poll(try))
}

// poll repeats try until it succeeds or patience runs out.
func poll(try func() error) error {
	deadline := time.Now().Add(patience)
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	for ; ; <-ticker.C {
		err := try()
		if err == nil {
			return nil
		}
		if time.Now().After(deadline) {
			return fmt.Errorf("after %v: %w", patience, err)
		}
	}
}
