// Package clients tests the product with other people's MCP clients, validators and schemas, so that it is not
// only ever judged by the SDK that it is built on.
package clients

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"log"
	"net/http"
	"os/exec"
	"testing"
	"time"

	h "drawbridge/e2e/harness"
)

const unattended = `{"allow": ["127.0.0.1"], "ask": "never", "paceMs": 0, "evaluate": true}`

// quiet keeps the outside programs from asking for updates, reporting use or going through a proxy.
var quiet = []string{"NO_UPDATE_NOTIFIER=1", "DO_NOT_TRACK=1", "OTEL_SDK_DISABLED=true", "NO_PROXY=*", "no_proxy=*", "NO_COLOR=1"}

var shared = &h.Shared{Family: "chromium", Policy: unattended}

func TestMain(m *testing.M) {
	if err := install(); err != nil {
		log.Fatal(err)
	}
	h.Main(m, shared)
}

// try runs an outside program in the world's environment, and returns its standard output.
func try(t *testing.T, w *h.World, dir, program string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	var stdout, stderr bytes.Buffer
	command := exec.CommandContext(ctx, program, args...)
	command.Dir, command.Env = dir, append(w.Command().Env, quiet...)
	command.Stdout, command.Stderr, command.WaitDelay = &stdout, &stderr, 5*time.Second
	if err := command.Run(); err != nil {
		return stdout.String(), fmt.Errorf("%s: %w\n%.4000s\n%.4000s", program, err, &stdout, &stderr)
	}
	return stdout.String(), nil
}

func mustRun(t *testing.T, w *h.World, program string, args ...string) string {
	t.Helper()
	return must(try(t, w, w.Dir, program, args...))(t)
}

// must takes the results of a call, and gives the value unless there was an error.
func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func encode(t *testing.T, value any) string {
	t.Helper()
	return string(must(json.Marshal(value))(t))
}

func decode[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in:\n%.4000s", err, text)
	}
	return value
}

// bearer is the value of the Authorization header that the world's daemon takes.
func bearer(t *testing.T, w *h.World) string {
	t.Helper()
	return "Bearer " + must(w.Home.Token())(t)
}

// authorizing is a transport that adds an Authorization header and changes nothing else.
type authorizing string

var plainTransport = &http.Transport{DisableCompression: true}

func (a authorizing) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.Header.Set("Authorization", string(a))
	return plainTransport.RoundTrip(request)
}
