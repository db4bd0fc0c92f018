package e2e

import (
	"bufio"
	"database/sql"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	h "drawbridge/e2e/harness"
	"drawbridge/internal/api"
	"drawbridge/internal/audit"
	"drawbridge/internal/protocol"
	"drawbridge/internal/tools"
)

func step(tool string, pairs ...any) h.Args {
	return h.Args{"tool": "browser_" + tool, "args": h.ArgsOf(pairs...)}
}

// personalCalls has a call of each tool that needs a switch, by the name of that switch.
var personalCalls = map[string][][]any{
	"data":     {{"cookies", "action", "list"}, {"storage", "action", "list"}, {"clipboard", "action", "read"}, {"logins", "action", "list"}},
	"history":  {{"history"}, {"bookmarks"}},
	"evaluate": {{"evaluate", "function", "1"}},
}

func TestGroupsSwitchesAndReadOnlyHoldOnEveryPath(t *testing.T) {
	eachFamily(t, func(t *testing.T, family string) {
		w := launched(t, family, `{"allow": ["127.0.0.1"], "ask": "never", "paceMs": 0}`)
		h.Contains(t, w.MustRun(t, 2, "mcp", "--caps", "read,brows"), `"brows"`, "storage, history, vault")
		plain, readOnly := w.Agent(t), w.Agent(t, "--read-only", "--caps", " ALL, storage;history vault ")
		for _, tool := range tools.All() {
			refused := func(a *h.Agent, code, want string, headers ...string) {
				h.Contains(t, a.MustFail(code, tool.Name), want)
				h.Contains(t, a.MustFail(code, "batch", "steps", []h.Args{step(tool.Name)}), want)
				_, body := call(t, w, "POST", "/v1/tools/"+tool.Name, "{}", headers...)
				h.Contains(t, body, code)
			}
			if tool.Group != "core" {
				refused(plain, "group_off", "--caps "+tool.Group)
			}
			if tool.Effect == tools.Writes {
				refused(readOnly, "read_only", "--read-only", api.HeaderReadOnly, "true", api.HeaderCaps, "all,storage,vault")
			}
		}
		list, _ := readOnly.Session.ListTools(t.Context(), nil)
		for _, listed := range list.Tools {
			tool, _ := tools.Lookup(listed.Name)
			if tool.Effect == tools.Writes || listed.Annotations.ReadOnlyHint != (tool.Effect == tools.Reads) {
				t.Errorf("%s is listed with %+v", listed.Name, listed.Annotations)
			}
		}
		w.Agent(t, "--caps", "all").MustFail("group_off", "cookies", "action", "list")

		s := newScene(t, w, "--caps", "storage,history")
		s.open(`<input><select><option>S</select>`)
		for _, reference := range []string{"{{vault:x}}", "Bearer {{ VAULT:x }}", "{{\v\u00a0\ufeffvault:x}}"} {
			for _, c := range [][]any{
				{"type", "target", "input", "text", reference},
				{"fill_form", "fields", []h.Args{{"target": "select", "value": "S"}, {"target": "input", "value": reference}}},
				{"select_option", "target", "select", "values", []string{"S", reference}},
			} {
				h.Contains(t, s.MustFail("group_off", c[0].(string), c[1:]...), "--caps vault")
				s.MustFail("group_off", "batch", "steps", []h.Args{step(c[0].(string), c[1:]...)})
			}
		}
		for name, calls := range personalCalls {
			for _, c := range calls {
				h.Contains(t, s.MustFail("switch_off", c[0].(string), c[1:]...), `"`+name+`"`)
				s.MustFail("switch_off", "batch", "steps", []h.Args{step(c[0].(string), c[1:]...)})
			}
		}
		h.Contains(t, w.MustRun(t, 0, "audit", "--tool", "evaluate", "--site", "127.0.0.1"), "switch_off")
	})
}

func TestTheLogHoldsWhatWasDoneAndNoneOfWhatWasEntered(t *testing.T) {
	withUser(t, unattended, func(t *testing.T, s scene) {
		w := s.World
		s.Agent = w.Agent(t, "--caps", "all,storage", "--agent", "scribe")
		follower := w.Command("audit", "--follow", "--json", "--tool", "hover")
		followed, _ := follower.StdoutPipe()
		if err := follower.Start(); err != nil {
			t.Fatal(err)
		}
		defer func() { _ = follower.Process.Kill(); _ = follower.Wait() }()

		page := s.site.Add(`<input id="a"><select id="b"><option>x<option>PLANTEDoption</select><p id="c" ondragover="event.preventDefault()">Zone</p>
<button onclick="prompt('?')">=cmd()</button>`)
		s.Must("navigate", "url", page+"?token=PLANTEDquery#PLANTEDfragment")
		calls := [][]any{
			{"type", "target", "#a", "text", "PLANTEDtyped"}, {"press_key", "key", "§"}, {"select_option", "target", "#b", "values", []string{"PLANTEDoption"}},
			{"fill_form", "fields", []h.Args{{"target": "#a", "value": "PLANTEDfilled", "name": "PLANTEDname"}}},
			{"drop", "target", "#c", "data", h.Args{"text/plain": "PLANTEDdrop"}}, {"evaluate", "function", "() => 'PLANTEDscript'"},
			{"click", "target", s.Named("=cmd()")}, {"handle_dialog", "accept", true, "promptText", "PLANTEDanswer"},
			{"cookies", "action", "set", "name", "n", "value", "PLANTEDcookie"}, {"cookies", "action", "get", "name", "n"},
			{"storage", "action", "set", "name", "n", "value", "PLANTEDstored"}, {"clipboard", "action", "write", "text", "PLANTEDclipboard"},
			{"logins", "action", "save", "name", "direct"}, {"logins", "action", "delete", "name", "direct"}, {"hover", "target", "#c"},
		}
		var steps []h.Args
		for _, c := range calls {
			s.Must(c[0].(string), c[1:]...)
			steps = append(steps, step(c[0].(string), c[1:]...))
		}
		s.Must("batch", "steps", append(steps, step("logins", "action", "save", "name", "kept")))
		s.Call("type", "target", "#a", "txet", "PLANTEDtypo", "text", h.Args{"x": "PLANTEDshape"})
		s.MustFail("site_blocked", "navigate", "url", "http://ada:PLANTEDuser@blocked.localhost/reset/PLANTED0a1b2c3d4e5f")
		s.Must("snapshot")
		if planted := regexp.MustCompile(`.{0,200}PLANTED.{0,40}`).FindString(w.Written(t)); planted != "" {
			t.Errorf("a file holds %q", planted)
		}

		all := w.MustRun(t, 0, "audit", "--json")
		h.Lacks(t, all, "§")
		h.Contains(t, all, `"kind":"write","agent":"scribe"`, `"kind":"read"`, `"kind":"access"`, `"kind":"refusal"`, `"site":"`+s.site.URL("")+`"`, `"tab":0`, `=cmd()`, `[redacted]`)
		if count := strings.Count(w.MustRun(t, 0, "audit", "--agent", "SCRIBE", "--tool", "browser_drop", "--outcome", "ok", "--site", "127.0.0.1", "--since", "1h"), "\n"); count != 2 {
			t.Errorf("the filter found %d entries", count)
		}
		h.Lacks(t, w.MustRun(t, 0, "audit", "--until", "2020-01-01"), "scribe")
		h.Contains(t, w.MustRun(t, 0, "audit", "--csv"), "scribe")
		line, _ := bufio.NewReader(followed).ReadString('\n')
		h.Contains(t, line, `"tool":"hover"`)
		h.Contains(t, s.Must("audit", "tool", "drop"), "drop")
		h.Contains(t, w.Agent(t, "--caps", "admin", "--agent", "scribe").Must("audit"), "No entry")

		timeline := w.Dashboard("audit")
		timeline.AwaitText("select_option")
		w.Picture(timeline, "audit")
		timeline.Type("#audit-text", "refusal")
		// An export follows the filters as they were typed, and the timeline does too.
		for button, flag := range map[string]string{"CSV": "csv", "JSON Lines": "json"} {
			file := download(t, w, timeline, "Export "+button, "Exported 1 row", "*."+flag+"*")
			if printed := w.MustRun(t, 0, "audit", "--search", "refusal", "--"+flag); string(file) != printed {
				t.Errorf("the dashboard exports %q, and the command %q", file, printed)
			}
		}
		h.Lacks(t, timeline.Text(), "select_option")
		timeline.Type("#audit-text", "")
		timeline.ClickText("Search")
		timeline.AwaitText("select_option")
	})
}

func TestAWriteThatCannotBeLoggedDoesNotRun(t *testing.T) {
	eachFamily(t, func(t *testing.T, family string) {
		s := newScene(t, launched(t, family, unattended))
		s.open(counting)
		// A limit on the size of files is a full disk for that one process.
		limit := func(bytes string) {
			if output, err := exec.Command("prlimit", "--pid", fmt.Sprint(s.World.Status().PID), "--fsize="+bytes+":").CombinedOutput(); err != nil {
				t.Fatalf("prlimit: %v: %s", err, output)
			}
		}
		limit("1")
		s.MustFail("audit_failed", "click", "target", s.Named("Press"))
		h.Lacks(t, s.Must("snapshot"), "hit")
		limit("unlimited")
		h.Contains(t, s.Click("Press"), "hit")
	})
}

func TestVerifyFindsEachKindOfTampering(t *testing.T) {
	eachFamily(t, func(t *testing.T, family string) {
		s := newScene(t, launched(t, family, unattended))
		w, path := s.World, s.World.Home.AuditPath()
		s.open(counting)
		for range 3 {
			s.Click("Press")
		}
		h.Await(t, "a checkpoint", func() bool {
			return strings.Contains(w.MustRun(t, 0, "audit", "verify"), "intact, and a checkpoint covers all")
		})
		w.KillDaemon(t)
		h.Contains(t, w.MustRun(t, 0, "audit", "verify"), "intact")

		inFile := func(statement string) {
			db, err := sql.Open("sqlite", path)
			if err == nil {
				_, err = db.Exec(statement + "; PRAGMA wal_checkpoint(TRUNCATE)")
			}
			if err != nil || db.Close() != nil {
				t.Fatal(err)
			}
		}
		replace := func(content []byte) {
			for _, suffix := range []string{"-wal", "-shm", ""} {
				_ = os.Remove(path + suffix)
			}
			_ = os.WriteFile(path, content, 0o600)
		}
		w.KillDaemon(t)
		inFile("SELECT 1")
		honest, _ := os.ReadFile(path)
		for name, tamper := range map[string]func(){
			"edited":  func() { inFile("UPDATE entries SET tool = 'hover' WHERE seq = 3") },
			"removed": func() { inFile("DELETE FROM entries WHERE seq = 3") },
			"cut off": func() { inFile("DELETE FROM entries WHERE seq > 4") },
			"deleted": func() { replace(nil) },
			"recomputed": func() {
				replace(nil)
				forged, _ := audit.Open(path)
				for range 20 {
					_, _ = forged.Append("x", protocol.AuditEntry{Kind: "read", Agent: "x", Outcome: "ok"})
				}
				_ = forged.Close()
			},
		} {
			replace(honest)
			tamper()
			if output, err := w.Run("audit", "verify"); err == nil || !strings.Contains(output, "Tampered") {
				t.Errorf("%s: %s", name, output)
			}
			w.KillDaemon(t)
		}
	})
}
