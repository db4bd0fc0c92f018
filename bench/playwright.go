package main

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"drawbridge/e2e/harness"
)

type playwrightServer struct{ peerHost }

func installPlaywright(t *testing.T) server { return &playwrightServer{newPeerHost(t, "chromium")} }

func (s *playwrightServer) command() *exec.Cmd {
	return s.run(installed(".bin", "playwright-mcp"),
		"--headless", "--isolated", "--executable-path", s.browser, "--viewport-size", s.viewport)
}

func (s *playwrightServer) agent() agent {
	c := s.start(s.command())
	return agent{c, playwrightDriver{c}}
}

// crowd uses HTTP, because over stdio every agent costs a Node.js process and a browser.
func (s *playwrightServer) crowd(size int) (agents []agent, arrangement string) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(s.t, err)
	address := listener.Addr().(*net.TCPAddr)
	must(s.t, listener.Close())

	command := s.command()
	command.Args = append(command.Args, "--host", "127.0.0.1", "--port", fmt.Sprint(address.Port), "--allowed-hosts", address.String())
	must(s.t, command.Start())
	s.pids = append(s.pids, command.Process.Pid)
	s.t.Cleanup(func() {
		_ = command.Process.Signal(os.Interrupt)
		_ = command.Wait()
	})
	harness.Await(s.t, "the server to listen", func() bool {
		connection, err := net.Dial("tcp", address.String())
		return err == nil && connection.Close() == nil
	})
	for range size {
		c := s.connect(&mcp.StreamableClientTransport{Endpoint: fmt.Sprintf("http://%s/mcp", address)})
		agents = append(agents, agent{c, playwrightDriver{c}})
	}
	return agents, "one server over HTTP and one browser, with a context each"
}

// playwrightDriver must ask for every snapshot: an action only writes one to a file.
type playwrightDriver struct{ c *client }

func (d playwrightDriver) open(url string, then sight) {
	d.c.call("browser_navigate", "url", url)
	d.look(then)
}

func (d playwrightDriver) look(at sight) {
	if at != nothing {
		d.c.view = d.c.call("browser_snapshot")
	}
}

func (d playwrightDriver) click(ref string, then sight) {
	if role, name, byName := strings.Cut(ref, " "); byName {
		ref = fmt.Sprintf("role=%s[name=%s]", role, name)
	}
	d.c.call("browser_click", "target", ref)
	d.look(then)
}

func (d playwrightDriver) submit(fields []field, button string, then sight) {
	var list []harness.Args
	for _, f := range fields {
		list = append(list, harness.Args{"target": f.ref, "value": f.value, "name": "field", "type": "textbox"})
	}
	d.c.call("browser_fill_form", "fields", list)
	d.click(button, then)
}

// awaitChanges needs no wait: a click waits for its requests.
func (d playwrightDriver) awaitChanges(string) { d.look(changes) }

// read ends all refs outside the element.
func (d playwrightDriver) read(selector string) {
	d.c.view = d.c.call("browser_snapshot", "target", selector)
}

func (d playwrightDriver) screenshot() {
	d.c.call("browser_take_screenshot", "type", "jpeg", "scale", "css")
}

func (d playwrightDriver) acceptDialog() { d.c.call("browser_handle_dialog", "accept", true) }

// refPattern captures role and name for a disabled control, which gets no ref.
func (playwrightDriver) refPattern() string {
	return `(?:%[1]s) "(?:%[2]s).*?\[ref=(\w+)\]|((?:%[1]s) "(?:%[2]s)[^"]*") \[disabled\]`
}
