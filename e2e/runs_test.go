package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"

	h "drawbridge/e2e/harness"
)

// scriptedModel is an OpenAI-compatible endpoint that records what it is sent. It is no model: a test writes its replies.
type scriptedModel struct {
	url string

	mu       sync.Mutex
	requests []string
}

// turn is one request, as a script sees it.
type turn struct {
	number, observation int
	page                string
}

// on is an action on the first control that matches, with the fingerprint that the observation shows.
func (t turn) on(kind, role, name string, more ...any) string {
	found := regexp.MustCompile(role + ` "(` + name + `)" \[(e\d+)\]`).FindStringSubmatch(t.page)
	if role == "secret" {
		found = regexp.MustCompile(`\[redacted (\w+)\] \[(e\d+)\]`).FindStringSubmatch(t.page)
	}
	if found == nil {
		return t.do("finish", "success", false, "text", "the script found no "+name)
	}
	return t.do(kind, append(more, "ref", found[2], "role", role, "name", found[1])...)
}

func (t turn) do(kind string, pairs ...any) string {
	reply, _ := json.Marshal(h.Args{"observation": t.observation, "action": h.ArgsOf(append(pairs, "kind", kind)...)})
	return string(reply)
}

func newModel(t *testing.T, script func(turn) string) *scriptedModel {
	m := &scriptedModel{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		var request struct{ Messages []struct{ Content string } }
		_ = json.Unmarshal(body, &request)
		m.mu.Lock()
		m.requests = append(m.requests, r.Header.Get("Authorization")+" "+string(body))
		number := len(m.requests)
		m.mu.Unlock()
		found := regexp.MustCompile(`(?ms)^Observation (\d+)(.*)`).FindStringSubmatch(request.Messages[1].Content)
		observation, _ := strconv.Atoi(found[1])
		reply := script(turn{number, observation, found[2]})
		if status, err := strconv.Atoi(reply); err == nil {
			w.Header().Set("Retry-After", "0")
			w.WriteHeader(status)
			return
		}
		_ = json.NewEncoder(w).Encode(h.Args{"choices": []h.Args{{"message": h.Args{"content": reply}}}, "usage": h.Args{"total_tokens": 100}})
	}))
	t.Cleanup(server.Close)
	m.url = server.URL + "/v1"
	return m
}

func (m *scriptedModel) heard() string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return strings.Join(m.requests, "\n")
}

func (m *scriptedModel) flags() []string { return []string{"--model-url", m.url, "--model", "script"} }

var runID = regexp.MustCompile(`Run (\S+):`)

// approveUntilDone answers each request of a run, and returns what they showed. ifTaken is the choice for a taken label.
func approveUntilDone(t *testing.T, w *h.World, ifTaken string) (shown string) {
	t.Helper()
	for {
		h.Await(t, "a request or the run's end", func() bool {
			return w.Waiting() > 0 || !regexp.MustCompile(`"status":"(running|waiting)"`).MatchString(w.MustRun(t, 0, "runs", "--json"))
		})
		if w.Waiting() == 0 {
			return shown
		}
		choice := "once"
		if strings.Contains(w.Question().Text(), "Replace a secret") {
			choice = ifTaken
			w.Picture(w.Question(), "replace")
		}
		shown += w.Answer(t, choice)
	}
}

func TestGetAnAPIKeyThatNoModelEverSees(t *testing.T) {
	withUser(t, `{"paceMs": 0}`, func(t *testing.T, s scene) {
		w, origin := s.World, h.StartGitea(t)
		h.GiteaAPI(t, "POST", origin+"/api/v1/user/repos", `{"name": "secret-plans", "private": true}`)
		// With a token in place the form is folded, as it will be for each replay.
		h.GiteaAPI(t, "POST", origin+"/api/v1/users/ada/tokens", `{"name": "old", "scopes": ["read:user"]}`)
		vault := createVault(w)
		model := newModel(t, func(t turn) string {
			switch t.number {
			case 1:
				return t.on("click", "button", "Generate New Token")
			case 2:
				return t.on("type", "textbox", "Token Name[^\"]*", "text", "reader")
			case 3:
				t.page = t.page[strings.Index(t.page, "| repository"):]
				return t.on("check", "radio", "Read", "checked", true)
			case 4:
				return t.on("click", "button", "Generate Token")
			case 5:
				return t.on("capture", "secret", "", "label", "gitea-reader")
			}
			return t.do("finish", "success", true, "text", "The token is in the vault.")
		})
		addSecret(vault, "model-key", model.url, "model-Key-7731")
		ended := begin(t, w, append([]string{"run", "Create a Gitea token named reader that can read repositories",
			"--url", origin + "/user/settings/applications", "--key-label", "model-key"}, model.flags()...)...)
		w.Picture(w.Question(), "run")
		h.Contains(t, w.Answer(t, "start"), "can read repositories", origin, model.url, "model-key")

		handoff := w.Question()
		handoff.AwaitText("Your turn")
		tab := w.User.AwaitPage("/user/login")
		tab.Type("#user_name", h.GiteaUser)
		tab.Type("#password", h.GiteaPassword)
		tab.Press("Enter")
		tab.AwaitText("Manage Access Tokens")
		w.Choose(t, handoff, "done")
		h.Contains(t, approveUntilDone(t, w, ""), `button "Generate Token"`, "Store this secret")
		output := ended(0)
		h.Contains(t, output, "done after", "6 model calls, 600 tokens")

		use := func(label string) {
			ended := begin(t, w, "exec", "--env", "TOKEN="+label, "--", "sh", "-c", `curl -fsS -H "Authorization: token $TOKEN" `+origin+`/api/v1/repos/ada/secret-plans`)
			w.Answer(t, "once")
			h.Contains(t, ended(0), `"private":true`)
		}
		use("gitea-reader")
		var token string
		vault.ClickText("Reveal gitea-reader")
		h.Await(t, "the token", func() bool { token = regexp.MustCompile(`[0-9a-f]{40}`).FindString(vault.Text()); return token != "" })
		h.Contains(t, model.heard(), "Bearer model-Key-7731")
		h.Lacks(t, model.heard(), token, h.GiteaPassword, "Sign In", "Forgot password")
		h.Lacks(t, w.Written(t)+output, token, h.GiteaPassword, "model-Key-7731", "Manage Access Tokens")

		replay := func(recipe, ifTaken string, code int) string {
			ended := begin(t, w, "run", "--url", origin, "--recipe", recipe)
			w.Answer(t, "start")
			approveUntilDone(t, w, ifTaken)
			output := ended(code)
			h.Contains(t, output, "0 model calls")
			h.Lacks(t, output, "pending", "held")
			return output
		}
		revoke := func(name string) { h.GiteaAPI(t, "DELETE", origin+"/api/v1/users/ada/tokens/"+name, "") }
		revoke("reader")
		w.MustRun(t, 0, "runs", "save", runID.FindStringSubmatch(output)[1], "mine")
		h.Contains(t, replay("mine", "once", 0), "in the vault as gitea-reader-2.")
		use("gitea-reader-2")
		replay("gitea-token", "", 0)
		h.Contains(t, replay("gitea-token", "", 1), `The page says: "drawbridge has been used as an application name already`)

		// A click that still waited when the daemon died is simply asked for again.
		revoke("drawbridge")
		ended = begin(t, w, "run", "--url", origin, "--recipe", "gitea-token")
		w.Answer(t, "start")
		w.Question().AwaitText(`button "Generate`)
		h.Await(t, "the click", func() bool { return strings.Contains(w.MustRun(t, 0, "runs", "--json"), `"outcome":"held"`) })
		w.KillDaemon(t)
		h.Await(t, "its question to go", func() bool { return !strings.Contains(fmt.Sprint(w.User.URLs()), "approval") })
		ended = begin(t, w, "runs", "resume", runID.FindStringSubmatch(ended(3))[1])
		w.Answer(t, "start")
		h.Contains(t, approveUntilDone(t, w, "replace"), "Replace a secret", "gitea-token-2")
		h.Contains(t, ended(0), "in the vault as gitea-token.")
		use("gitea-token")

		replay("gitea-oauth-client", "", 0)
		vault.AwaitText("gitea-client-secret")
		runs := w.Dashboard("runs")
		runs.AwaitText("can read repositories")
		w.Picture(runs, "runs")
	})
}

func TestAModelThatMisbehavesAchievesNothing(t *testing.T) {
	withUser(t, unattended, func(t *testing.T, s scene) {
		w := s.World
		page := s.site.Add(`<a href="http://a.localhost:PORT/hit/left">Leave</a><input aria-label="Note"><button onclick="fetch('/hit/pressed')">Next</button>`)
		run := func(script func(turn) string) func(int) string {
			return begin(t, w, append([]string{"run", "Do a thing", "--url", page}, newModel(t, script).flags()...)...)
		}
		for want, script := range map[string]func(turn) string{
			"bad_reply":   func(t turn) string { return t.do("evaluate", "function", "fetch('/hit/script')") },
			"3 model":     func(t turn) string { return t.do("navigate", "url", s.site.At("a.localhost", "/hit/away")) },
			"run_refused": func(t turn) string { return t.on("click", "link", "Leave") },
			"stale":       func(t turn) string { t.observation--; return t.on("click", "button", "Next") },
			"circles":     func(t turn) string { return t.on("type", "textbox", "Note", "text", "again") },
			"model_":      func(turn) string { return "429" },
			"failed":      func(turn) string { return `{"observation": 1, "action": {` },
		} {
			h.Contains(t, run(script)(1), want)
		}
		h.Lacks(t, s.site.Log(), "/hit/")

		// It is the gate that counts, and a restart of the daemon leaves the run paused.
		ended := run(func(t turn) string { return t.do("navigate", "url", fmt.Sprint(page, "?endless=", t.number)) })
		// On a busy computer, all of them together take longer than one wait lasts.
		for step := 5; step <= 30; step += 5 {
			h.Await(t, "the next actions", func() bool { return strings.Contains(s.site.Log(), fmt.Sprint("endless=", step)) })
		}
		w.Question().AwaitText("35 actions")
		w.KillDaemon(t)
		id := runID.FindStringSubmatch(ended(3))[1]
		h.Contains(t, w.MustRun(t, 0, "runs"), "paused after 3")
		ended = begin(t, w, "runs", "resume", id)
		h.Contains(t, w.Answer(t, "deny"), "go on")
		h.Contains(t, ended(1), "denied")

		// What the daemon would never send, the gate refuses by itself.
		wire := w.ReplaceDaemon(t)
		wire.Try("beginRun", h.Args{"goal": "x", "origins": []string{page}})
		h.Contains(t, wire.Try("navigate", h.Args{"url": page}), "Leave")
		for command, args := range map[string]string{
			"evaluate": `{"function": "1"}`, "screenshot": `{"format": "png"}`, "readMarkup": `{}`, "cookies": `{"action": "list"}`, "openTab": `{}`,
			"act": `{"steps": [{"do": "click", "target": {"selector": "button"}}]}`, "navigate": `{"url": "` + s.site.At("a.localhost", "/") + `"}`,
		} {
			h.Contains(t, wire.Try(command, json.RawMessage(args)), "run_refused")
		}
	})
}

func TestResumingARunOpensItsBrowserAgain(t *testing.T) {
	w := h.MustWorld(t, "chromium")
	w.Env = []string{"HOME=" + w.Dir, "XDG_CONFIG_HOME="}
	w.AddUser(t)
	w.MustRun(t, 0, "launch", w.User.Path())
	ended := begin(t, w, "run", "--recipe", "gitea-token", "--url", h.NewSite(t).URL(""))
	h.Await(t, "the question", func() bool { return w.Waiting() > 0 })
	w.KillBrowser(t)
	ended = begin(t, w, "runs", "resume", runID.FindStringSubmatch(ended(1))[1])
	h.Await(t, "the question", func() bool { return w.Waiting() > 0 })
	w.User.Connect()
	h.Contains(t, w.Answer(t, "deny"), "Resume this run?")
	ended(1)
}

func TestARunIsStartedAndFollowedOnTheDashboard(t *testing.T) {
	withUser(t, `{"paceMs": 0}`, func(t *testing.T, s scene) {
		w := s.World
		mayAnswer := make(chan struct{})
		model := newModel(t, func(turn turn) string {
			select {
			case <-mayAnswer:
			case <-t.Context().Done():
			}
			return turn.on("click", "button", "Show more")
		})
		runs := w.Dashboard("runs")
		for field, text := range map[string]string{
			"#run-goal": "See more", "#run-url": s.site.Add(`<button onclick="fetch('/hit/pressed', {method: 'POST'})">Show more</button>`), "#model-url": model.url, "#model-name": "script",
		} {
			runs.Type(field, text)
		}
		runs.ClickText("Start run")
		w.Answer(t, "start")
		runs.AwaitText("Waiting for the model script")
		w.Picture(runs, "runs-waiting")
		w.KillDaemon(t)
		runs.AwaitText("which pauses the run")
		close(mayAnswer)
		w.MustRun(t, 0, "daemon", "start")
		runs.AwaitText("the daemon stopped during the run")
		runs.ClickText("Resume run")
		w.Answer(t, "start")
		w.Question().AwaitText(`button "Show more"`)
		runs.ClickText("Cancel run")
		h.Await(t, "the run to end", func() bool { return w.Waiting() == 0 && strings.Contains(w.MustRun(t, 0, "runs"), "cancelled") })
		h.Lacks(t, s.site.Log(), "pressed")

		// A recipe leaves out the model that the page remembers.
		runs.Front()
		runs.Eval(`document.querySelector("#run-recipe").focus()`, nil)
		for range 4 {
			runs.Press("ArrowDown")
		}
		runs.Type("#run-input-name", "deploy")
		runs.AwaitText(`token named "deploy"`)
		w.Picture(runs, "runs-recipe")
		runs.ClickText("Start run")
		h.Contains(t, w.Answer(t, "deny"), "None: a recipe is replayed")
		runs.AwaitText("you said no")
		h.Lacks(t, runs.Text(), "{{", "--", "Do not")
	})
}
