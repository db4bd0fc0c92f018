package e2e

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/pbkdf2"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	h "drawbridge/e2e/harness"
	"drawbridge/e2e/user"
)

const passphrase = "correct horse battery"

func createVault(w *h.World) *user.Page {
	page := w.Dashboard("vault")
	page.Type("#vault-new-passphrase", passphrase)
	page.Type("#vault-new-passphrase-repeat", passphrase)
	page.ClickText("Create vault")
	page.AwaitText("Lock vault")
	return page
}

func addSecret(page *user.Page, label, origin, value string) {
	page.Type("#secret-label", label)
	page.Type("#secret-origin", origin)
	page.Type("#secret-value", value)
	page.ClickText("Add secret")
	page.AwaitText(label)
	page.Eval(`new Promise((done) => setInterval(() => document.querySelector("#secret-label").value || done(), 10))`, nil)
}

// begin starts the binary, which will wait for the user. The result awaits that exit code and returns its output.
func begin(t *testing.T, w *h.World, args ...string) func(code int) string {
	var output strings.Builder
	command := w.Command(args...)
	command.Stdout, command.Stderr = &output, &output
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = command.Process.Kill() })
	return func(code int) string {
		t.Helper()
		if _ = command.Wait(); command.ProcessState.ExitCode() != code {
			t.Fatalf("drawbridge %s ended with %d:\n%s", args[0], command.ProcessState.ExitCode(), &output)
		}
		return output.String()
	}
}

func TestASecretIsCapturedUsedAndHandedOverUnseen(t *testing.T) {
	withUser(t, strings.Replace(unattended, `"ask"`, `"approveIn": "token", "ask"`, 1), func(t *testing.T, s scene) {
		w := s.World
		traffic := w.Tap(t)
		s.Agent = w.Agent(t, "--caps", "vault")
		const secret = "Q7dA4nH2tE9bM3fG8aTN"
		vault := createVault(w)
		addSecret(vault, "elsewhere", s.site.At("b.localhost", ""), "another-Value-99")
		s.site.Page("/key", `API key: `+secret+`<form method="post" action="/hit/used"><input aria-label="Plain" name="k"><button>Use</button></form>
<iframe src="http://a.localhost:PORT/frame"></iframe>`)
		s.site.Page("/frame", `<input aria-label="Framed">`)
		s.Must("navigate", "url", s.site.URL("/key"))
		s.MustFail("wrong_target", "vault", "action", "capture", "target", s.Named("Use"), "label", "x")

		vault.ClickText("Lock vault")
		done := s.Begin("vault", "action", "capture", "target", s.Ref(`\[redacted \w+\]`), "label", "site-key")
		question := w.Question()
		question.Front()
		question.Type("#vault-passphrase", passphrase)
		question.ClickText("Unlock")
		h.Lacks(t, w.Answer(t, "once"), secret)
		h.Contains(t, done(""), `"site-key"`)
		listed := s.Must("vault", "action", "list")
		h.Contains(t, listed, "site-key")
		h.Lacks(t, listed, "elsewhere")

		s.MustFail("secret_refused", "type", "target", s.Named("Framed"), "text", "{{vault:site-key}}")
		s.MustFail("secret_refused", "type", "target", s.Named("Plain"), "text", "{{vault:elsewhere}}")
		done = s.Begin("type", "target", s.Named("Plain"), "text", "Bearer {{vault:site-key}}")
		h.Contains(t, w.Answer(t, "once"), "site-key", "no password field")
		h.Contains(t, done(""), `"Plain" [`+s.Named("Plain")+`] [redacted]`)
		s.Must("evaluate", "function", "document.forms[0].k.value")
		s.Click("Use")
		h.Contains(t, s.site.Log(), "k=Bearer+"+secret)
		h.Lacks(t, s.Seen()+traffic(), secret)

		program := []string{"exec", "--env", "KEY=site-key", "--", "sh", "-c", `echo "length ${#KEY}, $KEY"; printf %s "$KEY" >&2; exit 7`, "--password=Hunter2-Planted", "-u", "ada:Hunter2", "-pHunter2"}
		h.Contains(t, w.MustRun(t, 2, "exec", "--env", "KEY=site-key", "--", "./absent.sh"), "absent.sh")
		ended := begin(t, w, program...)
		w.Answer(t, "deny")
		h.Lacks(t, ended(4), "length")
		ended = begin(t, w, program...)
		h.Contains(t, w.Answer(t, "once"), "site-key", "sh -c", "leaves the browser", "caller's claim")
		h.Contains(t, ended(7), "length 20, [redacted]")
		h.Lacks(t, w.Written(t), secret, "another-Value", "Hunter2", passphrase)
		h.Contains(t, w.MustRun(t, 0, "audit", "--tool", "exec"), "site-key", `sh -c "echo`)
	})
}

type backup struct {
	Derivation struct {
		Salt       []byte
		Iterations int
	}
	Records []struct {
		Label, Origin     string
		Nonce, Ciphertext []byte
	}
}

// decrypt reads a backup by docs/formats.md alone.
func decrypt(t *testing.T, file []byte, passphrase string) map[string]string {
	t.Helper()
	var b backup
	if err := json.Unmarshal(file, &b); err != nil || b.Derivation.Iterations != 600_000 {
		t.Fatalf("%v: %s", err, file)
	}
	key, _ := pbkdf2.Key(sha256.New, passphrase, b.Derivation.Salt, b.Derivation.Iterations, 32)
	block, _ := aes.NewCipher(key)
	gcm, _ := cipher.NewGCM(block)
	values := map[string]string{}
	for _, record := range b.Records {
		var secret struct{ Value string }
		plain, err := gcm.Open(nil, record.Nonce, record.Ciphertext, []byte(record.Label+"\n"+record.Origin))
		if err != nil || json.Unmarshal(plain, &secret) != nil {
			t.Fatalf("%s: %v", record.Label, err)
		}
		values[record.Label] = secret.Value
	}
	return values
}

// download clicks a button that saves a file, and returns the file once the page says so.
func download(t *testing.T, w *h.World, page *user.Page, button, said, pattern string) []byte {
	t.Helper()
	page.ClickText(button)
	page.AwaitText(said)
	found, _ := filepath.Glob(w.Home.Path("downloads", "*", pattern))
	if len(found) != 1 {
		t.Fatalf("%s matches %v", pattern, found)
	}
	file, _ := os.ReadFile(found[0])
	return file
}

// restore chooses the file as Windows PowerShell would have copied it: in UTF-16, with CRLF.
func restore(page *user.Page, file []byte, passphrase string) {
	page.Type("#restore-passphrase", passphrase)
	page.Eval(fmt.Sprintf(`(() => { const chosen = new DataTransfer(); chosen.items.add(new File([Uint16Array.from(%q, (c) => c.charCodeAt(0))], "backup.json"));
		document.querySelector("#restore-file").files = chosen.files })()`, "\uFEFF"+strings.ReplaceAll(string(file), "\n", "\r\n")), nil)
	page.ClickText("Restore backup")
}

func TestTheVaultKeepsItsRecordsThroughEveryChange(t *testing.T) {
	eachFamily(t, func(t *testing.T, family string) {
		w := h.MustWorldWithUser(t, family, "{}")
		page := createVault(w)
		addSecret(page, "first", "https://Git.Example/x", "value-one")
		addSecret(page, "second", "example.org", "value-old")
		page.Type("#secret-label", "Second")
		page.Type("#secret-origin", "example.org")
		page.Click("#secret-value")
		page.Eval(`document.execCommand("insertText", false, "value-two\nin lines\n")`, nil)
		page.ClickText("Add secret")
		page.ClickText("Cancel")
		page.AwaitText("Nothing was stored")
		page.ClickText("Add secret")
		w.Picture(page, "vault-replace")
		page.ClickText("Replace secret")
		page.AwaitText("Stored as second.")
		addSecret(page, "doomed", "example.org", "value-three")
		page.AwaitText("backup")
		w.Picture(page, "vault")
		page.ClickText("Rename second")
		page.Type("#secret-new-label", "renamed")
		page.ClickText("Rename secret")
		page.ClickText("Delete doomed")
		page.AwaitText("revoke")
		page.ClickText("Delete secret")
		page.ClickText("Passphrase")
		for field, text := range map[string]string{"current": passphrase, "next": "new passphrase", "next-repeat": "new passphrase"} {
			page.Type("#passphrase-"+field, text)
		}
		page.ClickText("Change passphrase")
		page.AwaitText("changed")
		page.ClickText("Lock vault")
		page.Type("#vault-passphrase", passphrase)
		page.ClickText("Unlock")
		page.AwaitText("wrong")
		page.Type("#vault-passphrase", "new passphrase")
		page.ClickText("Unlock")
		page.ClickText("Reveal renamed")
		page.AwaitText("value-two")
		// The next download fails, because its address has gone stale.
		page.Eval(`((make) => { URL.createObjectURL = (file) => {
			URL.createObjectURL = make; const url = make(file); URL.revokeObjectURL(url); return url } })(URL.createObjectURL)`, nil)
		page.ClickText("Download backup")
		page.AwaitText("not saved")
		h.Contains(t, page.Text(), "in no backup")
		file := download(t, w, page, "Download backup", "Backup saved", "*.json")
		h.Lacks(t, page.Text(), "in no backup")
		if values := decrypt(t, file, "new passphrase"); fmt.Sprint(values) != "map[first:value-one renamed:value-two\nin lines\n]" {
			t.Fatal(values)
		}

		addSecret(page, "later", "example.org", "value-four")
		page.AwaitText("in no backup")
		h.Lacks(t, page.Text(), "Backup saved")

		other := h.MustWorld(t, map[string]string{"chromium": "firefox", "firefox": "chromium"}[family])
		other.AddUser(t)
		other.MustRun(t, 0, "launch", other.User.Path())
		other.User.Connect()
		page = other.Dashboard("vault")
		restore(page, file, passphrase)
		page.AwaitText("wrong, or that copy is damaged")
		restore(page, []byte(strings.Replace(string(file), `"salt": "`, `"salt": "!`, 1)), "new passphrase")
		page.AwaitText("salt is damaged")
		// A record that was moved to another origin does not open, and costs no other record.
		restore(page, []byte(strings.Replace(string(file), "https://git.example", "https://evil.example", 1)), "new passphrase")
		page.AwaitText(`Restored 1 of 2 records. "first" is damaged`)
		released, _ := os.ReadFile("testdata/vault-backup-v1.json")
		restore(page, released, "new passphrase")
		page.AwaitText(`Restored 2 of 2 records. "renamed" was taken`)
		restore(page, released, "new passphrase")
		page.AwaitText("Restored 0 of 2 records. The vault has 2 already.")
		h.Lacks(t, page.Text(), "in no backup")
		page.ClickText("Reveal first")
		page.AwaitText("value-one")

		other.KillBrowser(t)
		other.MustRun(t, 0, "launch", other.User.Path())
		other.User.Connect()
		// Starting again loses nothing.
		page = other.Dashboard("vault")
		restore(page, released[1:], "new passphrase")
		page.AwaitText("cut short")
		page.ClickText("Forgot the passphrase?")
		page.ClickText("Set vault aside")
		page.AwaitText("Vaults set aside")
		h.Lacks(t, page.Text(), "cut short")
		other.Picture(page, "vault-aside")
		page = createVault(other)
		page.ClickText("Bring back")
		page.Type("#aside-passphrase", "new passphrase")
		page.ClickText("Bring secrets back")
		page.AwaitText("Restored 3 of 3 records.")
		page.ClickText("Reveal renamed")
		page.AwaitText("value-two")
	})
}

func TestAProviderIsConnectedByOAuthAndItsTokenRenewed(t *testing.T) {
	withUser(t, "{}", func(t *testing.T, s scene) {
		w, origin := s.World, h.StartGitea(t)
		var client struct {
			ID string `json:"client_id"`
		}
		redirect := fmt.Sprintf("http://%s/oauth/callback", w.Home.Address())
		created := h.GiteaAPI(t, "POST", origin+"/api/v1/user/applications/oauth2", fmt.Sprintf(`{"name": "Bridge", "redirect_uris": [%q], "confidential_client": false}`, redirect))
		_ = json.Unmarshal([]byte(created), &client)
		signInAsUser(w.User.Open(origin + "/user/login"))

		gitea, _ := url.Parse(origin)
		// While there is a channel in it, the next request for a token waits for that to close.
		delays := make(chan chan struct{}, 1)
		var refusals atomic.Pointer[string]
		s.site.HandleFunc("/login/oauth/access_token", func(w http.ResponseWriter, r *http.Request) {
			select {
			case delay := <-delays:
				<-delay
			default:
			}
			if r.Header["Origin"] != nil {
				http.Error(w, `{"error": "invalid_request", "error_description": "cross-origin"}`, http.StatusBadRequest)
				return
			}
			if refusal := refusals.Swap(nil); refusal != nil {
				http.Error(w, *refusal, http.StatusBadRequest)
				return
			}
			httputil.NewSingleHostReverseProxy(gitea).ServeHTTP(w, r)
		})

		page := createVault(w)
		page.ClickText("OAuth provider")
		fillIn := func(tokenOrigin string) {
			for field, text := range map[string]string{
				"label": "gitea-oauth", "origin": tokenOrigin, "client-id": client.ID,
				"authorize-url": origin + "/login/oauth/authorize", "token-url": s.site.URL("/login/oauth/access_token"),
			} {
				page.Type("#oauth-"+field, text)
			}
			page.ClickText("Connect provider")
		}
		fillIn(origin)
		w.User.AwaitPage("code_challenge_method=S256").Click("#authorize-app")
		h.Await(t, "the token", func() (stored bool) {
			page.Eval(`!!document.querySelector("[data-secret=gitea-oauth]")`, &stored)
			return stored
		})

		// Gitea voids a refresh token when it is used, so its successor must be stored even if the vault locks meanwhile.
		delay := make(chan struct{})
		delays <- delay
		refused := begin(t, w, "exec", "--env", "TOKEN=gitea-oauth", "--", "true")
		w.Answer(t, "once")
		h.Await(t, "the renewal", func() bool { return len(delays) == 0 })
		page.Front()
		page.ClickText("Lock vault")
		page.AwaitText("Unlock")
		close(delay)
		h.Contains(t, refused(4), "locked")
		page.Type("#vault-passphrase", passphrase)
		page.ClickText("Unlock")
		page.AwaitText("Lock vault")

		// Two tokens that Gitea issues within one second are equal.
		awaitNextSecond := func() {
			second := time.Now().Unix()
			h.Await(t, "the next second", func() bool { return time.Now().Unix() > second })
		}
		// Gitea's tokens last five minutes here, so each use renews it. The checksum tells one from the next.
		var outputs []string
		for range 2 {
			ended := begin(t, w, "exec", "--env", "TOKEN=gitea-oauth", "--", "sh", "-c", `curl -fsS -H "Authorization: Bearer $TOKEN" `+origin+`/api/v1/user; echo "$TOKEN" | cksum`)
			w.Answer(t, "once")
			outputs = append(outputs, ended(0))
			h.Contains(t, outputs[len(outputs)-1], `"login":"ada"`)
			awaitNextSecond()
		}
		if outputs[0] == outputs[1] {
			t.Error("the token was not renewed")
		}

		refusals.Store(new(`{"error": "invalid_grant", "error_description": "It was revoked."}`))
		refused = begin(t, w, "exec", "--env", "TOKEN=gitea-oauth", "--", "true")
		w.Answer(t, "once")
		h.Contains(t, refused(4), "invalid_grant: It was revoked.", "Connect it again")

		// Connected again, the label holds the new token, which a run renews when its model no longer takes it.
		model := newModel(t, func(t turn) string {
			if t.number == 1 {
				awaitNextSecond()
				return "401"
			}
			return t.do("finish", "success", true, "text", "Seen.")
		})
		page.Front()
		fillIn(model.url)
		page.ClickText("Replace secret")
		w.User.AwaitPage("code_challenge_method=S256").Click("#authorize-app")
		page.AwaitText("in the vault as gitea-oauth.")
		ended := begin(t, w, append([]string{"run", "Look", "--url", s.site.Add("Hello"), "--key-label", "gitea-oauth"}, model.flags()...)...)
		w.Answer(t, "start")
		ended(0)
		if keys := regexp.MustCompile(`Bearer \S+`).FindAllString(model.heard(), -1); len(keys) != 2 || keys[0] == keys[1] {
			t.Errorf("the model got the keys %q", keys)
		}
	})
}
