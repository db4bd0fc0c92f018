package main

import (
	"os/exec"
	"strings"
	"testing"

	"drawbridge/internal/launch"
)

func firefoxPeer() contender { return contender{"firefox-devtools-mcp", installFirefoxPeer} }

// firefoxWindow is the window that Drawbridge opens. This server's --viewport sets the window's size.
const firefoxWindow = "1280x800"

type firefoxPeerServer struct{ peerHost }

func installFirefoxPeer(t *testing.T) server {
	s := &firefoxPeerServer{newPeerHost(t, "firefox")}
	// geckodriver looks for the version beside the program, so a script will not do.
	executable, err := launch.Find("firefox")
	must(t, err)
	s.browser = executable.Path
	return s
}

func (s *firefoxPeerServer) command() *exec.Cmd {
	command := s.run(installed(".bin", "firefox-devtools-mcp"), "--headless", "--firefoxPath", s.browser,
		"--viewport", firefoxWindow, "--startUrl", "about:blank", "--pref", "network.dns.disabled=true")
	// Selenium must take the geckodriver on PATH, and report to nobody.
	command.Env = append(command.Env, "SE_OFFLINE=true", "SE_AVOID_STATS=true")
	return command
}

func (s *firefoxPeerServer) agent() agent {
	c := s.start(s.command())
	return agent{c, firefoxPeerDriver{c}}
}

func (*firefoxPeerServer) crowd(int) (agents []agent, arrangement string) {
	return nil, "not measured, since every agent would need a Firefox of its own"
}

type firefoxPeerDriver struct{ c *client }

func (d firefoxPeerDriver) open(url string, then sight) {
	d.c.call("navigate_page", "url", url)
	d.look(then)
}

// look asks for more lines than any page has. The server has a cap of its own.
func (d firefoxPeerDriver) look(at sight) {
	if at != nothing {
		d.c.view = d.c.call("take_snapshot", "maxLines", 100_000, "includeAll", at == everything)
	}
}

func (d firefoxPeerDriver) click(ref string, then sight) {
	d.c.call("click_by_uid", "uid", ref)
	d.look(then)
}

func (d firefoxPeerDriver) submit(fields []field, button string, then sight) {
	d.c.call("fill_form_by_uid", "elements", byUID(fields))
	d.click(button, then)
}

// awaitChanges polls, for want of a tool that waits.
func (d firefoxPeerDriver) awaitChanges(text string) {
	for looks := 0; looks < 10 && !strings.Contains(d.c.view, text); looks++ {
		d.look(changes)
	}
}

// read ends all earlier refs, like every snapshot.
func (d firefoxPeerDriver) read(selector string) {
	d.c.view = d.c.call("take_snapshot", "selector", selector)
}

func (d firefoxPeerDriver) screenshot() { d.c.call("screenshot_page") }

func (d firefoxPeerDriver) acceptDialog() { d.c.call("accept_dialog") }

// refPattern also takes the tag that the server shows in place of a field's role.
func (firefoxPeerDriver) refPattern() string { return `uid=(\S+) (?:%s|input) "(?:%s)` }
