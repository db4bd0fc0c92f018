package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
)

type agentBrowserServer struct {
	peerHost
	program string
}

// installAgentBrowser uses the native program, as a global install does, without the Node.js script before it.
func installAgentBrowser(t *testing.T) server {
	architecture := strings.Replace(runtime.GOARCH, "amd64", "x64", 1)
	s := &agentBrowserServer{newPeerHost(t, "chromium"), installed("agent-browser", "bin", "agent-browser-linux-"+architecture)}
	must(t, os.Chmod(s.program, 0o755)) // The package leaves this to its install script.
	t.Cleanup(func() { _ = s.cli("close", "--all").Run() })
	return s
}

func (s *agentBrowserServer) cli(args ...string) *exec.Cmd {
	command := s.run(s.program, args...)
	command.Env = append(command.Env,
		"AGENT_BROWSER_EXECUTABLE_PATH="+s.browser, "AGENT_BROWSER_SOCKET_DIR="+s.dir, "AGENT_BROWSER_NO_VERSION_CHECK=1")
	return command
}

func (s *agentBrowserServer) command() *exec.Cmd { return s.cli("mcp") }

func (s *agentBrowserServer) openBrowser() {
	width, height, _ := strings.Cut(s.viewport, "x")
	must(s.t, s.cli("set", "viewport", width, height).Run())
}

func (s *agentBrowserServer) agent() agent {
	s.openBrowser()
	// The default profile, core, cannot answer a dialog. A profile changes nothing but the list of tools.
	return s.agentOf(s.cli("mcp", "--tools", "core,tabs"))
}

func (s *agentBrowserServer) agentOf(command *exec.Cmd) agent {
	c := s.start(command)
	return agent{c, agentBrowserDriver{c}}
}

// crowd shares one session's browser, where each would start its own by default. Each gets a window,
// because in a background tab a click stalls for seconds or is lost.
func (s *agentBrowserServer) crowd(size int) (agents []agent, arrangement string) {
	s.openBrowser()
	endpoint, err := s.cli("get", "cdp-url").Output()
	must(s.t, err)
	for i := range size {
		inSession := func(command *exec.Cmd) *exec.Cmd {
			command.Env = append(command.Env, fmt.Sprint("AGENT_BROWSER_SESSION=agent", i),
				"AGENT_BROWSER_CDP="+strings.TrimSpace(string(endpoint)), "AGENT_BROWSER_PIN_TAB=1")
			return command
		}
		must(s.t, inSession(s.cli("window", "new")).Run())
		agents = append(agents, s.agentOf(inSession(s.command())))
	}
	return agents, "a stdio server and a daemon each, with a window each in one browser"
}

// processes include the daemons, which detach themselves.
func (s *agentBrowserServer) processes() []int {
	pids := slices.Clone(s.pids)
	files, _ := filepath.Glob(filepath.Join(s.dir, "*.pid"))
	if len(files) == 0 {
		s.t.Fatal("no daemon has left its process id")
	}
	for _, file := range files {
		data, _ := os.ReadFile(file)
		pid, err := strconv.Atoi(strings.TrimSpace(string(data)))
		must(s.t, err)
		pids = append(pids, pid)
	}
	return pids
}

type agentBrowserDriver struct{ c *client }

func (d agentBrowserDriver) call(tool string, pairs ...any) string {
	return d.c.call("agent_browser_"+tool, pairs...)
}

func (d agentBrowserDriver) open(url string, then sight) {
	d.call("open", "url", url)
	d.look(then)
}

func (d agentBrowserDriver) look(at sight) {
	switch at {
	case controls:
		d.c.view = d.call("snapshot")
	case changes:
		d.call("snapshot", "interactive", false, "compact", true, "delta", true)
	case everything:
		d.c.view = d.call("snapshot", "interactive", false, "compact", true)
	}
}

func (d agentBrowserDriver) click(ref string, then sight) {
	d.call("click", "selector", "@"+ref)
	d.look(then)
}

func (d agentBrowserDriver) submit(fields []field, button string, then sight) {
	for _, f := range fields {
		d.call("fill", "selector", "@"+f.ref, "text", f.value)
	}
	d.click(button, then)
}

func (d agentBrowserDriver) awaitChanges(text string) {
	d.call("wait_for_text", "text", text)
	d.look(changes)
}

func (d agentBrowserDriver) read(selector string) { d.call("get_text", "selector", selector) }

func (d agentBrowserDriver) screenshot() { d.call("screenshot", "format", "jpeg") }

func (d agentBrowserDriver) acceptDialog() { d.call("dialog_accept") }

func (agentBrowserDriver) refPattern() string { return `(?:%s) "(?:%s).*?ref=(\w+)` }
