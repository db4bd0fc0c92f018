//go:build apps

package apps

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"

	"drawbridge/e2e/user"
)

func startNodeRED(t *testing.T) application {
	s := newServer(t)
	s.copyIn(testdata("node-red"))
	s.env = []string{"ACCOUNT=" + account, "PASSWORD=" + password}
	s.start("node-red/node_modules/.bin/node-red", "--userDir", s.dir, "--port", s.port)
	// The seeded flow writes a line to the journal when it starts, and when its button is pressed.
	journalCount := func(line string) int { return strings.Count(s.read("journal.txt"), line) }
	flowsHave := func(text string) func() bool {
		return func() bool { return strings.Contains(s.read("flows.json"), text) }
	}
	const deployButton = "#red-ui-header-button-deploy"
	deploy := sent("POST", "/flows")

	return application{
		origin: s.origin,
		signIn: func(page *user.Page) {
			submitSignIn(page, "#node-dialog-login-username", "#node-dialog-login-password", "Journal")
		},
		noise: []pattern{sent("POST", "/settings/user"), message(`^\{"(auth|subscribe)":`, "/comms")},
		tasks: []task{{
			name:    "inject",
			changes: []pattern{sent("POST", "/inject/[^/]+")},
			play: func(p *player) {
				p.open("/", "Journal")
				p.click("#bell .red-ui-flow-node-button-button")
				p.until("one line in the journal", func() bool { return journalCount("Ring") == 1 })
			},
		}, {
			name: "export",
			play: func(p *player) {
				p.open("/", "Journal")
				p.act("press_key", "key", "Control+f")
				p.fill(".red-ui-search .red-ui-searchBox-input", "type:inject")
				// The sign marks a node that fires once, at the start.
				p.export([]string{"Ring", "Started ¹"}, "target", ".red-ui-search-results-container")
			},
		}, {
			name:    "restart-flows",
			changes: []pattern{deploy},
			play: func(p *player) {
				p.open("/", "Journal")
				starts := journalCount("Started")
				p.click(deployButton+"-options", "#deploymenu-item-reload")
				p.until("the flow to start again", func() bool { return journalCount("Started") == starts+1 })
			},
		}, {
			name:    "drag-and-deploy",
			changes: []pattern{deploy},
			play: func(p *player) {
				p.open("/", "Journal")
				p.act("drag", "startTarget", `[data-palette-type="comment"]`, "endTarget", "#red-ui-workspace-chart")
				p.click(deployButton)
				p.until("the new node", flowsHave(`"comment"`))
			},
		}, {
			// By refs alone, as an agent that sees no picture would.
			name:    "wire-and-deploy",
			changes: []pattern{deploy},
			play: func(p *player) {
				p.open("/", "Journal")
				canvas := regexp.MustCompile(`generic \[(e\d+)\] \[scrollable\]`).FindStringSubmatch(p.must("snapshot"))[1]
				port := func(node, kind string) string {
					line := p.must("find", "text", node)
					found := regexp.MustCompile(node + `.* clickable \[(e\d+)\] icon="flow-port-` + kind + `"`).FindStringSubmatch(line)
					if found == nil {
						p.t.Fatalf("%s has no %s port in:\n%s", node, kind, line)
					}
					return found[1]
				}
				p.act("drag", "startTarget", p.agent.Named("debug"), "endTarget", canvas, "offsetY", 120)
				p.act("drag", "startTarget", port("Started", "output"), "endTarget", port("debug 1", "input"))
				p.click(p.agent.Named("Deploy"))
				p.until("the new wire", func() bool { return isWired(s.read("flows.json"), "Started", "debug 1") })
			},
		}, {
			name:    "rename-and-deploy",
			changes: []pattern{deploy},
			play: func(p *player) {
				p.open("/", "Journal")
				p.act("click", "target", "#bell", "doubleClick", true)
				p.see("Edit inject node")
				p.fill("#node-input-name", "Doorbell")
				p.click("#node-dialog-ok", deployButton)
				p.until("the new name", flowsHave(`"Doorbell"`))
			},
		}},
	}
}

func isWired(flows, from, to string) bool {
	var nodes []struct {
		ID, Name string
		Wires    [][]string
	}
	// The file may be read while it is written, and is then read again.
	_ = json.Unmarshal([]byte(flows), &nodes)
	ids, wires := map[string]string{}, map[string][]string{}
	for _, node := range nodes {
		ids[node.Name], wires[node.Name] = node.ID, slices.Concat(node.Wires...)
	}
	return slices.Contains(wires[from], ids[to])
}
