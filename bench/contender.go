package main

import (
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"drawbridge/e2e/harness"
	"drawbridge/internal/launch"
)

// contender is Drawbridge or a peer.
type contender struct {
	name string
	// install prepares a fresh state, which ends with the test. It starts nothing.
	install func(t *testing.T) server
}

// server is one installation of a contender.
type server interface {
	// command serves MCP over stdio.
	command() *exec.Cmd
	// agent starts the server and its browser.
	agent() agent
	// crowd connects many agents, each with a tab of its own, and says how they are arranged.
	crowd(size int) (agents []agent, arrangement string)
	// processes are the ids of those that were started, of which all others descend.
	processes() []int
}

func chromiumPeers() []contender {
	return []contender{
		{"@playwright/mcp", installPlaywright},
		{"chrome-devtools-mcp", installDevtools},
		{"agent-browser", installAgentBrowser},
	}
}

func chromiumContenders() []contender {
	return append([]contender{ours("Drawbridge", options{family: "chromium"})}, chromiumPeers()...)
}

// with gives use a fresh installation, and stops it before the next can disturb it.
func (c contender) with(t *testing.T, use func(t *testing.T, s server)) {
	t.Run(c.name, func(t *testing.T) {
		must(t, running.Err())
		use(t, c.install(t))
	})
}

// host keeps track of an installation's processes.
type host struct {
	t    *testing.T
	pids []int
}

func (h *host) processes() []int { return h.pids }

func (h *host) start(command *exec.Cmd) *client {
	c := h.connect(&mcp.CommandTransport{Command: command})
	h.pids = append(h.pids, command.Process.Pid)
	return c
}

func (h *host) connect(transport mcp.Transport) *client {
	c, err := connect(transport)
	must(h.t, err)
	h.t.Cleanup(func() { _ = c.session.Close() })
	return c
}

// peerHost keeps a peer's files in a folder of its own.
type peerHost struct {
	host
	dir, browser, viewport string
}

func newPeerHost(t *testing.T, family string) peerHost {
	if _, err := os.Stat(installed()); err != nil {
		t.Fatal("the peers are not installed; run npm ci in bench")
	}
	// Shorter than t.TempDir, which is too long for a socket's path.
	dir, err := os.MkdirTemp("", "peer-")
	must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	size := viewport(t, family)
	return peerHost{host{t: t}, dir, browserScript(t, family, ""), fmt.Sprintf("%dx%d", size.X, size.Y)}
}

func (p *peerHost) run(program string, args ...string) *exec.Cmd {
	command := exec.Command(program, args...)
	command.Dir = p.dir
	command.Env = append(os.Environ(), "HOME="+p.dir, "XDG_CACHE_HOME=", "XDG_CONFIG_HOME=")
	return command
}

// browserScript writes the script through which every contender starts its browser. The prelude runs first.
func browserScript(t *testing.T, family, prelude string) string {
	executable, err := launch.Find(family)
	must(t, err)
	var flags []string
	if family == "chromium" {
		flags = []string{
			"--disable-background-networking", "--disable-component-update", "--disable-quic",
			"'--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'",
		}
		if os.Geteuid() == 0 {
			flags = append(flags, "--no-sandbox")
		}
	}
	// Drawbridge reads the make of browser from the name.
	path := filepath.Join(t.TempDir(), filepath.Base(executable.Path))
	script := fmt.Sprintf("#!/bin/sh\n%s\nexec '%s' \"$@\" %s\n", prelude, executable.Path, strings.Join(flags, " "))
	must(t, os.WriteFile(path, []byte(script), 0o700))
	return path
}

var viewports = map[string]image.Point{}

// viewport is the size that Drawbridge gets by default, which the peers are then given.
func viewport(t *testing.T, family string) image.Point {
	if _, known := viewports[family]; !known {
		ours("viewport", options{family: family}).with(t, func(t *testing.T, s server) {
			a := s.agent()
			a.open(harness.NewSite(t).Add(`<body><script>document.write("Size " + innerWidth + " " + innerHeight)</script>`), controls)
			must(t, a.err)
			_, text, _ := strings.Cut(a.view, "Size ")
			var size image.Point
			_, err := fmt.Sscan(text, &size.X, &size.Y)
			must(t, err)
			viewports[family] = size
		})
	}
	return viewports[family]
}
