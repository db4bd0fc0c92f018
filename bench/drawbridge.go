package main

import (
	"cmp"
	"net/http"
	"os/exec"
	"strings"
	"testing"

	"drawbridge/e2e/harness"
)

const unattended = `{"allow":["127.0.0.1"],"ask":"never","paceMs":0}`

// options say how Drawbridge is run.
type options struct {
	family string
	// policy is unattended unless it is set.
	policy string
	caps   string
	// headed puts the agent's tab behind another, on a virtual screen.
	headed bool
}

func ours(name string, o options) contender {
	return contender{name, func(t *testing.T) server { return installDrawbridge(t, o) }}
}

type drawbridgeServer struct {
	host
	options
	world *harness.World
}

func installDrawbridge(t *testing.T, o options) *drawbridgeServer {
	screenFor := ""
	if o.headed {
		screenFor = o.family
	}
	world := harness.MustWorld(t, screenFor)
	world.Env = []string{"DRAWBRIDGE_CAPS=" + o.caps}
	return &drawbridgeServer{host{t: t}, o, world}
}

func (s *drawbridgeServer) command() *exec.Cmd { return s.world.Command("mcp") }

func (s *drawbridgeServer) launch(browser string) {
	var flags []string
	if !s.headed {
		flags = []string{"--headless"}
	}
	must(s.t, s.world.Launch(browser, cmp.Or(s.policy, unattended), flags...))
	s.pids = append(s.pids, s.world.Status().PID)
}

// request prepares a call of the daemon's HTTP interface.
func (s *drawbridgeServer) request(method, path, body string) *http.Request {
	token, err := s.world.Home.Token()
	must(s.t, err)
	request, err := http.NewRequest(method, "http://"+s.world.Home.Address()+path, strings.NewReader(body))
	must(s.t, err)
	request.Header.Set("Authorization", "Bearer "+token)
	request.Header.Set("Content-Type", "application/json")
	return request
}

func (s *drawbridgeServer) agent() agent {
	if s.world.Browser == "" {
		s.launch(browserScript(s.t, s.family, ""))
	}
	c := s.start(s.command())
	return agent{c, drawbridgeDriver{c}}
}

func (s *drawbridgeServer) crowd(size int) (agents []agent, arrangement string) {
	for range size {
		agents = append(agents, s.agent())
	}
	return agents, "a stdio server each, one daemon and one browser"
}

type drawbridgeDriver struct{ c *client }

// act puts the newest refs first. Older ones stay, since an action shows only what changed.
func (d drawbridgeDriver) act(tool string, pairs ...any) {
	d.c.view = d.c.call(tool, pairs...) + d.c.view
}

func (d drawbridgeDriver) open(url string, then sight) {
	args := []any{"url", url}
	if then == everything {
		args = append(args, "maxTokens", 0)
	}
	d.c.view = d.c.call("browser_navigate", args...)
}

func (d drawbridgeDriver) look(sight) { d.c.view = d.c.call("browser_snapshot", "maxTokens", 0) }

func (d drawbridgeDriver) click(ref string, _ sight) { d.act("browser_click", "target", ref) }

func (d drawbridgeDriver) submit(fields []field, button string, _ sight) {
	var list []harness.Args
	for _, f := range fields {
		list = append(list, harness.Args{"target": f.ref, "value": f.value})
	}
	d.act("browser_fill_form", "fields", list, "submit", button)
}

func (drawbridgeDriver) awaitChanges(string) {}

func (drawbridgeDriver) read(string) {}

func (d drawbridgeDriver) screenshot() { d.c.call("browser_take_screenshot") }

func (d drawbridgeDriver) acceptDialog() { d.act("browser_handle_dialog", "accept", true) }

func (drawbridgeDriver) refPattern() string { return `(?:%s) "(?:%s)[^"]*" \[(e\d+)\]` }
