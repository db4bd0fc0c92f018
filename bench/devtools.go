package main

import (
	"fmt"
	"os/exec"
	"regexp"
	"strconv"
	"testing"

	"drawbridge/e2e/harness"
)

type devtoolsServer struct{ peerHost }

func installDevtools(t *testing.T) server { return &devtoolsServer{newPeerHost(t, "chromium")} }

func (s *devtoolsServer) command() *exec.Cmd {
	command := s.run(installed(".bin", "chrome-devtools-mcp"), "--headless", "--isolated",
		"--executablePath", s.browser, "--viewport", s.viewport, "--no-usage-statistics", "--no-performance-crux")
	command.Env = append(command.Env, "CHROME_DEVTOOLS_MCP_NO_USAGE_STATISTICS=1", "CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS=1")
	return command
}

func (s *devtoolsServer) agent() agent {
	c := s.start(s.command())
	return agent{c, devtoolsDriver{c, 1}}
}

var selectedPage = regexp.MustCompile(`(?m)^(\d+): .*\[selected\]`)

// crowd shares one server, as its page ids are meant for.
func (s *devtoolsServer) crowd(size int) (agents []agent, arrangement string) {
	session := s.start(s.command()).session
	for range size {
		c := &client{session: session, limit: callLimit}
		found := selectedPage.FindStringSubmatch(c.call("new_page", "url", "about:blank"))
		if found == nil {
			s.t.Fatalf("no new page was selected: %v", c.err)
		}
		page, _ := strconv.Atoi(found[1])
		agents = append(agents, agent{c, devtoolsDriver{c, page}})
	}
	return agents, "one stdio server and one browser, with a page id each"
}

type devtoolsDriver struct {
	c    *client
	page int
}

func (d devtoolsDriver) call(tool string, pairs ...any) string {
	return d.c.call(tool, append(pairs, "pageId", d.page)...)
}

func (d devtoolsDriver) open(url string, then sight) {
	d.call("navigate_page", "url", url)
	d.look(then)
}

func (d devtoolsDriver) look(at sight) {
	if at != nothing {
		d.c.view = d.call("take_snapshot")
	}
}

func (d devtoolsDriver) click(ref string, then sight) {
	if then == nothing {
		d.call("click", "uid", ref)
		return
	}
	d.c.view = d.call("click", "uid", ref, "includeSnapshot", true)
}

func (d devtoolsDriver) submit(fields []field, button string, then sight) {
	d.call("fill_form", "elements", byUID(fields))
	d.click(button, then)
}

func byUID(fields []field) (list []harness.Args) {
	for _, f := range fields {
		list = append(list, harness.Args{"uid": f.ref, "value": f.value})
	}
	return list
}

// awaitChanges takes a plain snapshot, which is faster than wait_for and late enough: a click waits for a quiet page.
func (d devtoolsDriver) awaitChanges(string) { d.look(changes) }

func (d devtoolsDriver) read(selector string) {
	function := fmt.Sprintf("() => document.querySelector(%q).innerText", selector)
	d.call("evaluate_script", "function", function, "waitForStableDom", false)
}

func (d devtoolsDriver) screenshot() { d.call("take_screenshot", "format", "jpeg") }

func (d devtoolsDriver) acceptDialog() { d.call("handle_dialog", "action", "accept") }

func (devtoolsDriver) refPattern() string { return `uid=(\S+) (?:%s) "(?:%s)` }
