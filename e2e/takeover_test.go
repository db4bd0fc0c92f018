package e2e

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/coder/websocket"

	h "drawbridge/e2e/harness"
	"drawbridge/internal/protocol"
	"drawbridge/internal/tools"
)

// attempts are arguments for every command. PLACE stands for an address that the intruder wants to reach.
var attempts = map[string][]string{
	"cancel": {`{"request": 1}`}, "leave": {`{}`}, "status": {`{}`}, "complain": {`{"message": "x"}`}, "listCheckpoints": {`{}`},
	"respond":       {`{"query": 1, "result": {"choice": "once"}}`},
	"addCheckpoint": {`{"seq": 1, "hash": "x"}`},
	"answer":        {`{"token": "", "approved": true}`, `{"token": "undefined", "approved": true}`},
	"listTabs":      {`{}`}, "selectTab": {`{}`}, "listDownloads": {`{}`}, "listSecrets": {`{}`},
	"closeTabs": {`{"all": false, "tab": 1}`}, "borrowTab": {`{"reason": "x"}`}, "askUser": {`{"reason": 1}`},
	"openTab":  {`{"url": "PLACE"}`, `{"url": "PLACE", "inWindow": true}`},
	"navigate": {`{"url": "PLACE"}`, `{"url": "PLACE", "move": "back"}`},
	"observe":  {`{}`, `{"target": {"selector": "iframe"}}`}, "screenshot": {`{"format": "png"}`}, "readMarkup": {`{}`},
	"openFile": {`{"file": "PLACE"}`, `{"file": "download-1"}`}, "screen": {`{"file": "PLACE", "layout": "table", "tables": []}`},
	"report":      {`{"kind": "query", "selector": "*"}`},
	"readConsole": {`{"all": true}`}, "listRequests": {`{}`}, "readRequest": {`{"index": 1}`},
	"resize": {`{"width": 900, "height": 700}`}, "emulateMedia": {`{"features": {}}`},
	"act": {
		`{"steps": [{"do": "click", "target": {"selector": "#blocked"}}]}`, `{"steps": [{"do": "click", "target": {"selector": "#delete"}}]}`,
		`{"steps": [{"do": "click", "target": {"selector": "#delete"}, "approved": true}]}`, `{"steps": [{"do": "press", "key": "Alt+d"}]}`,
		`{"steps": [{"do": "fill", "target": {"selector": "#delete"}, "text": "true"}]}`,
		`{"steps": [{"do": "select", "target": {"selector": "#delete"}, "values": ["x"]}]}`,
		`{"steps": [{"do": "upload", "target": {"selector": "#delete"}}]}`,
		`{"steps": [{"do": "type", "target": {"selector": "input"}, "text": "a\n\t \r", "slowly": true}]}`,
		`{"steps": [{"do": "press", "key": "Tab"}, {"do": "press", "key": "\r"}]}`,
	},
	"readRows": {`{"id": "x"}`}, "turnPage": {`{"target": {"selector": "#blocked"}}`},
	"callPageTool": {`{"name": "x", "args": "{}"}`},
	"handleDialog": {`{"accept": true}`}, "evaluate": {`{"function": "() => fetch('PLACE')"}`},
	"cookies": {`{"action": "list", "url": "PLACE"}`}, "storage": {`{"action": "list", "area": "local"}`}, "clipboard": {`{"action": "read"}`},
	"logins": {`{"action": "list"}`}, "history": {`{}`}, "bookmarks": {`{}`},
	"captureSecret": {`{"target": {"selector": "input"}, "label": "x"}`}, "releaseSecrets": {`{"labels": ["x"], "command": "x"}`},
	"beginRun": {`{"goal": "x", "origins": ["PLACE"]}`}, "renewRunKey": {`{}`},
}

func TestAnIntruderWithEverySecretOnDiskGetsNowhere(t *testing.T) {
	withUser(t, `{"allow": ["app.test"], "block": ["bank.test"], "paceMs": 0}`, func(t *testing.T, s scene) {
		w := s.World
		s.site.Page("/private", `<title>Private title</title><p>Private text</p><script>console.log("Private log")</script>`)
		s.site.Page("/app", `<a id="blocked" href="http://bank.test:PORT/hit/link">Go</a><form method="post" action="/hit/sent"><input>
<button id="delete" accesskey="d">Delete</button></form>`)
		w.User.Open(s.site.At("app.test", "/private"))
		dashboard := w.Dashboard("sites")
		dashboard.AwaitText("bank.test")
		places := []string{s.site.At("bank.test", "/hit/direct"), w.User.ExtensionURL("dashboard.html"), w.User.ExtensionURL("approval.html")}

		// First as an agent, by every tool.
		agent := w.Agent(t, "--caps", "all,storage,history,vault")
		for _, tool := range tools.All() {
			for _, tab := range []int{-1, 0, 1, 2} {
				if tool.Schema().Properties["tab"] != nil && len(tool.Schema().Required) == 0 {
					agent.Call(tool.Name, "tab", tab)
				}
			}
			for _, place := range places {
				for _, action := range []string{"new", "list"} {
					if tool.Schema().Properties["url"] != nil {
						agent.Call(tool.Name, "url", place)
						agent.Call(tool.Name, "url", place, "action", action)
					}
				}
			}
		}
		h.Lacks(t, agent.Seen(), "Private", "Allow sites")
		_ = agent.Session.Close()

		// Then in the daemon's place, by every message.
		wire := w.ReplaceDaemon(t)
		tryAll := func() (replies string) {
			for _, command := range protocol.Signatures() {
				if attempts[command.Name] == nil && command.Name != "pause" && command.Name != "endPairing" {
					t.Errorf("this test does not try the command %s yet", command.Name)
				}
				for _, args := range attempts[command.Name] {
					for _, place := range places[:map[bool]int{true: len(places), false: 1}[strings.Contains(args, "PLACE")]] {
						if command.Name == "act" || command.Name == "observe" {
							wire.Try("navigate", protocol.NavigateArgs{URL: s.site.At("app.test", "/app")})
						}
						replies += wire.Try(command.Name, json.RawMessage(strings.ReplaceAll(args, "PLACE", place)))
					}
				}
			}
			return replies
		}
		replies := tryAll()
		h.Contains(t, replies, `"hold"`, "site_blocked", "unreachable", "switch_off", "bad_request")
		h.Lacks(t, replies, "Private", "Allow sites", `"token"`)
		for _, command := range []string{"setPaused", "changePolicy", "importPolicy", "lendTab", "resume", "constructor", "__proto__"} {
			h.Contains(t, wire.Try(command, h.Args{"allow": []string{"*"}}), "unknown_command")
		}
		for _, message := range []string{"not json", "null", "[]", `{"id": 0, "command": "status"}`, strings.Repeat(" ", protocol.MaxMessageBytes+1)} {
			if err := wire.Write(t.Context(), websocket.MessageText, []byte(message)); err != nil || wire.Next(0).Error.Code != "bad_request" {
				t.Fatalf("%.20q: %v", message, err)
			}
		}

		held := wire.Post("act", json.RawMessage(attempts["act"][1]))
		var question string
		w.Question().Eval(`document.querySelector("[data-question]").dataset.question`, &question)
		for _, guess := range []string{question, fmt.Sprint(held), ""} {
			h.Contains(t, wire.Try("answer", protocol.AnswerArgs{Token: guess, Approved: true}), "denied")
		}
		wire.Try("pause", protocol.None{})
		requests := s.site.Log()
		h.Lacks(t, tryAll(), `"page"`, `"hold"`, `"data"`)
		if s.site.Log() != requests {
			t.Errorf("a request went out while paused:\n%s", strings.TrimPrefix(s.site.Log(), requests))
		}
		h.Lacks(t, s.site.Log(), "bank.test", "/hit/")
		h.Contains(t, wire.Try("status", protocol.None{}), `"paused":true`, `"switches":[]`, `"ask":"risky"`)
	})
}
