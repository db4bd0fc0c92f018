package e2e

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	h "drawbridge/e2e/harness"
	"drawbridge/internal/api"
	"drawbridge/internal/browsers"
	"drawbridge/internal/protocol"
)

// call makes an HTTP request with the token, and then the given header names and values.
func call(t *testing.T, w *h.World, method, path, body string, headers ...string) (int, string) {
	t.Helper()
	token, _ := w.Home.Token()
	request, _ := http.NewRequest(method, "http://"+w.Home.Address()+path, strings.NewReader(body))
	request.Header.Set("Authorization", "Bearer "+token)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	return h.Fetch(t, request)
}

func TestToolsAreListedWithNoDaemonOrBrowser(t *testing.T) {
	w := h.MustWorld(t, "")
	list, err := w.Agent(t).Session.ListTools(t.Context(), nil)
	if err != nil || len(list.Tools) != 32 {
		t.Fatal(list, err)
	}
	if _, err := os.Stat(w.Home.Path("token")); err == nil {
		t.Error("listing tools started the daemon")
	}
}

func TestTheDaemonStartsOnceAndIsReplacedOnlyWhenIdle(t *testing.T) {
	w := h.MustWorld(t, "")
	var all sync.WaitGroup
	for range 12 {
		all.Go(func() {
			if _, err := w.Run("daemon", "start"); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
	log, _ := os.ReadFile(w.Home.Path("daemon.log"))
	if strings.Count(string(log), "listening") != 1 {
		t.Fatalf("%s", log)
	}

	program, _ := os.ReadFile(h.Binary)
	other := filepath.Join(t.TempDir(), "drawbridge")
	if err := os.WriteFile(other, append(program, 0), 0o700); err != nil {
		t.Fatal(err)
	}
	startOther := func() int {
		command := exec.Command(other, "daemon", "start")
		command.Env = w.Command().Env
		if output, err := command.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, output)
		}
		return w.Status().PID
	}
	first := w.Status().PID
	agent := w.Agent(t, "--caps", "admin")
	agent.Must("audit")
	if startOther() != first {
		t.Fatal("a daemon in use was replaced")
	}
	_ = agent.Session.Close()
	h.Await(t, "the agent to leave", func() bool { return len(w.Status().Agents) == 0 })
	if startOther() == first {
		t.Fatal("an idle daemon of another build stayed")
	}
	w.MustRun(t, 0, "daemon", "stop")
	w.MustRun(t, 0, "daemon", "stop")
	w.MustRun(t, 3, "status")
}

func TestTheFrontDoorKeepsStrangersOut(t *testing.T) {
	w := h.MustWorld(t, "")
	w.MustRun(t, 0, "daemon", "start")
	if info, _ := os.Stat(w.Home.Path("token")); info.Mode().Perm() != 0o600 || info.Size() < 32 {
		t.Errorf("the token's file: %v, %d bytes", info.Mode(), info.Size())
	}
	for _, path := range []string{"/v1/status", "/v1/tools/snapshot", "/mcp", "/v1/stop", "/v1/secrets", "/v1/runs", "/v1/openapi.json", "/nothing"} {
		for want, variants := range map[int][][]string{
			http.StatusUnauthorized: {{"Authorization", ""}, {"Authorization", "Bearer wrong"}, {"Authorization", "Bearer "}},
			http.StatusForbidden:    {{"Origin", "https://example.com"}, {"Origin", "null"}, {"Host", "example.com"}, {"Host", "127.0.0.1.example.com"}},
		} {
			for _, headers := range variants {
				if status, body := call(t, w, "POST", path, "{}", headers...); status != want {
					t.Errorf("%s with %v: %d %s", path, headers, status, body)
				}
			}
		}
	}
	preflight, _ := http.NewRequest("OPTIONS", "http://"+w.Home.Address()+"/v1/status", nil)
	preflight.Header.Set("Origin", "https://example.com")
	response, err := http.DefaultClient.Do(preflight)
	if err != nil {
		t.Fatal(err)
	}
	_ = response.Body.Close()
	h.Lacks(t, fmt.Sprint(response.Header), "Access-Control")

	for _, bad := range [][3]string{
		{"/v1/tools/click", "{", "bad_arguments"}, {"/v1/tools/click", `{"target": 5}`, "target: has type"},
		{"/v1/tools/click", `{"ref": "e1"}`, "no argument ref"}, {"/v1/tools/nothing", "{}", "unknown_tool"},
		{"/v1/tools/type", `{"target": "a", "text": ["hunter2"]}`, "bad_arguments"}, {"/v1/nothing", "", "unknown_route"},
		{"/v1/tools/file_upload", `{"paths": ["/etc/passwd"]}`, "reads no paths"}, {"/v1/tools/snapshot", "{}", "not_connected"},
		{"/v1/tools/click", strings.Repeat(" ", api.MaxRequestBytes+1), "too_large"}, {"/v1/tools/click", strings.Repeat("[", 1<<20), "bad_arguments"},
	} {
		_, body := call(t, w, "POST", bad[0], bad[1])
		h.Contains(t, body, bad[2])
		h.Lacks(t, body, "hunter2")
	}
	for version, want := range map[string]string{"0": "this client is older", "99": "the daemon is older"} {
		_, body := call(t, w, "GET", "/v1/status", "", api.HeaderVersion, version)
		h.Contains(t, body, want)
	}
	if status, _ := call(t, w, "GET", "/v1/status", "", "Host", fmt.Sprint("localhost:", w.Home.Port)); status != http.StatusOK {
		t.Error("localhost is refused")
	}
}

// pairedDaemon starts a daemon that knows a browser "mine", which the test then plays.
func pairedDaemon(t *testing.T) (*h.World, browsers.Pairing) {
	t.Helper()
	w := h.MustWorld(t, "")
	w.MustRun(t, 0, "daemon", "start")
	pairing, err := browsers.Store{Home: w.Home}.Put(browsers.Pairing{Name: "mine", Kind: browsers.Everyday})
	if err != nil {
		t.Fatal(err)
	}
	return w, pairing
}

func TestOnlyAPairedExtensionGetsTheLink(t *testing.T) {
	w, pairing := pairedDaemon(t)
	for _, origin := range []string{"", "https://example.com", "null"} {
		if status, _ := call(t, w, "GET", "/extension", "", "Origin", origin); status != http.StatusForbidden {
			t.Errorf("origin %q: %d", origin, status)
		}
	}
	hello := protocol.Greeting{Version: protocol.Version, Browser: "mine"}
	for want, attempt := range map[string]struct {
		hello  protocol.Greeting
		secret string
	}{
		"secret is wrong":      {hello, ""},
		"not paired":           {protocol.Greeting{Version: protocol.Version, Browser: "../mine"}, pairing.Secret},
		"update drawbridge":    {protocol.Greeting{Version: protocol.Version + 1, Browser: "mine"}, pairing.Secret},
		"update the extension": {protocol.Greeting{Browser: "mine"}, pairing.Secret},
		"has expired":          {protocol.Greeting{Version: protocol.Version, Browser: protocol.PairingByCode}, ""},
	} {
		_, answer := w.DialAsExtension(t, attempt.hello, attempt.secret)
		h.Contains(t, answer.Problem, want)
	}

	first, welcome := w.DialAsExtension(t, hello, pairing.Secret)
	if welcome.Problem != "" {
		t.Fatal(welcome.Problem)
	}
	_, second := w.DialAsExtension(t, hello, pairing.Secret)
	h.Contains(t, second.Problem, "connected already")
	for _, message := range []string{"not json", `{"id": "x"}`, `{"id": 7}`, strings.Repeat("x", protocol.MaxMessageBytes+1), `{"id": 1, "query": {"name": "nothing", "args": {}}}`} {
		var answer protocol.Request
		if first.Write(t.Context(), websocket.MessageText, []byte(message)) != nil || wsjson.Read(t.Context(), first.Conn, &answer) != nil {
			t.Fatalf("the link fell after %.20q", message)
		}
		if answer.Command != "complain" && !strings.Contains(fmt.Sprint(answer.Args), "does not know") {
			t.Errorf("%.20q got %v", message, answer)
		}
	}
}

func TestABrokenReplyFailsItsCallerAndSparesTheLink(t *testing.T) {
	w, pairing := pairedDaemon(t)
	extension, _ := w.DialAsExtension(t, protocol.Greeting{Version: protocol.Version, Browser: "mine"}, pairing.Secret)
	agent := w.Agent(t)
	answer := func(afterID, code string) string {
		done := agent.Begin("snapshot")
		extension.Answer(protocol.Observe.Name, afterID)
		return done(code)
	}
	for _, broken := range []string{
		`,"result":{"notes":["cut o`, `}`, `,"error":5}`, `,"result":{"notes":5}}`,
		`,"result":{"notes":["` + strings.Repeat("x", protocol.MaxMessageBytes) + `"]}}`,
	} {
		answer(broken, "bad_reply")
	}
	h.Contains(t, answer(`,"result":{"notes":["Whole."]}}`, ""), "Whole.")
}

func TestAStrangerOnThePortGetsNoToken(t *testing.T) {
	w := h.MustWorld(t, "")
	w.MustRun(t, 0, "daemon", "start")
	w.MustRun(t, 0, "daemon", "stop")
	listener, err := net.Listen("tcp", w.Home.Address())
	if err != nil {
		t.Fatal(err)
	}
	heard := make(chan string, 100)
	stranger := &http.Server{Handler: http.HandlerFunc(func(rw http.ResponseWriter, r *http.Request) {
		heard <- fmt.Sprint(r.URL, r.Header)
		rw.Header().Set(api.HeaderProof, r.Header.Get(api.HeaderChallenge))
	})}
	go func() { _ = stranger.Serve(listener) }()
	defer stranger.Close()

	h.Contains(t, w.MustRun(t, 3, "snapshot"), "port_taken", "DRAWBRIDGE_PORT")
	w.Agent(t).MustFail("port_taken", "snapshot")
	h.Contains(t, w.MustRun(t, 1, "doctor"), "FAIL  daemon")
	w.MustRun(t, 0, "daemon", "stop")
	token, _ := w.Home.Token()
	for range len(heard) {
		h.Lacks(t, <-heard, token, "Authorization")
	}
	if status, _ := call(t, w, "GET", "/", ""); status != http.StatusOK {
		t.Error("the stranger was disturbed")
	}
}

func TestBadLinesOnStdioAreAnsweredAndSurvived(t *testing.T) {
	server := h.MustWorld(t, "").Command("mcp")
	in, _ := server.StdinPipe()
	out, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	replies := bufio.NewReader(out)
	for _, exchange := range [][2]string{
		{"\uFEFF" + `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"x","version":"1"}}}` + "\r", "drawbridge"},
		{"\nnot json", "-32700"}, {`{"id": 2}`, "-32600"}, {"[]", "-32600"}, {strings.Repeat("x", 17<<20), "16 MB"},
		{`{"jsonrpc":"2.0","id":3,"method":"nothing"}`, "error"},
		{`{"jsonrpc":"2.0","id":4,"method":"tools/call","params":{"name":"browser_nothing"}}`, "error"},
		{`{"jsonrpc":"2.0","id":5,"method":"tools/list"}`, "browser_navigate"},
	} {
		_, _ = io.WriteString(in, exchange[0]+"\n")
		reply, _ := replies.ReadString('\n')
		h.Contains(t, reply, exchange[1])
	}
	if _ = in.Close(); server.Wait() != nil {
		t.Error("the server did not end cleanly")
	}
}

func TestTheCLIAndHTTPHaveTheSameTools(t *testing.T) {
	inBoth(t, func(t *testing.T, s scene) {
		w := s.World
		address := s.site.Add(`<input aria-label="Name"><select aria-label="Size"><option>S<option>M</select><button onclick="this.textContent='Hit'">Go</button>`)
		run := func(code int, args ...string) string { return w.MustRun(t, code, append(args, "--agent", "shell")...) }
		h.Contains(t, run(0, "navigate", address), `button "Go" [e3]`)
		h.Contains(t, run(0, "type", "e1", "Ada Lovelace"), `value="Ada Lovelace"`)
		h.Contains(t, run(0, "select_option", "e2", "M"), `value="M"`)
		h.Contains(t, run(0, "fill-form", `[{"target":"e1","value":"Bob"}]`, "--submit", "e3"), "Bob", "Hit")
		h.Contains(t, run(0, "snapshot", "--max-tokens", "0"), "Hit")
		h.Contains(t, run(0, "take_screenshot"), "Saved ")
		h.Contains(t, run(1, "click", "e99"), "stale_ref")
		h.Contains(t, run(2, "click"), "target")
		h.Contains(t, run(2, "click", "e1", "--nothing"), "unknown flag")
		h.Contains(t, run(2, "type", "e1", "two", "words"), "quote")
		h.Contains(t, run(4, "navigate", s.site.At("blocked.localhost", "/")), "site_blocked")
		var result api.Result
		if json.Unmarshal([]byte(run(1, "click", "#missing", "--json")), &result) != nil || result.Code != "not_found" {
			t.Errorf("--json gave %+v", result)
		}
		h.Contains(t, w.MustRun(t, 1, "snapshot", "--agent", "another"), "no_tab")

		status, body := call(t, w, "POST", "/v1/tools/browser_find", `{"text": "hit"}`, api.HeaderAgent, "shell")
		if h.Contains(t, body, `button \"Hit\"`); status != http.StatusOK {
			t.Error(status)
		}
		_, body = call(t, w, "POST", "/v1/tools/take_screenshot", `{"filename": "/tmp/x.png"}`, api.HeaderAgent, "shell")
		h.Contains(t, body, `"files":[`, `"data":"iVBOR`)
		h.Contains(t, w.MustRun(t, 0, "status"), "shell: 1 tab "+s.site.URL(""))
		run(0, "close")
	})
}

func TestLaunchFlagsOpenAndRemoveAThrowawayBrowser(t *testing.T) {
	eachFamily(t, func(t *testing.T, family string) {
		w := h.MustWorld(t, family)
		policy := filepath.Join(w.Dir, "policy.json")
		write := func(text string) {
			if err := os.WriteFile(policy, []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		write(`{"allow": ["127.0.0.1"], "ask": "sometimes"}`)
		h.Contains(t, w.MustRun(t, 3, "launch", family, "--temp", "--headless", "--policy", policy), `"ask" is "sometimes"`)
		h.Contains(t, w.MustRun(t, 2, "launch", family, "--policy", policy), "--temp")

		write("\uFEFF{\r\n \"Allow\": \" HTTP://Example.com/x , 127.0.0.1\\n\",\r\n \"ask\": \"Never\", \"evaluate\": true}\r\n")
		s := scene{w.Agent(t, "--launch", family, "--headless", "--temp", "--policy", policy), h.NewSite(t)}
		h.Contains(t, s.open(`<script>document.write("webdriver: " + navigator.webdriver)</script>`), "webdriver: false")
		processes, _ := exec.Command("ps", "-eo", "args").Output()
		for line := range strings.Lines(string(processes)) {
			if strings.Contains(line, w.Home.Dir) {
				h.Lacks(t, line, "remote-debugging", "marionette")
			}
		}
		_ = s.Process.Process.Kill()
		h.Await(t, "the throwaway profile to go", func() bool { left, _ := os.ReadDir(w.Home.Path("browsers")); return len(left) == 0 })
	})
}

func TestTheDemoRuns(t *testing.T) {
	eachFamily(t, func(t *testing.T, family string) {
		h.Contains(t, h.MustWorld(t, "").MustRun(t, 0, "demo", "--launch", family), "> browser_click", "[redacted]", "Done.")
	})
}
