package harness

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"drawbridge/internal/browsers"
	"drawbridge/internal/home"
	"drawbridge/internal/protocol"
)

// Wire is one end of the link between daemon and extension, played by a test that has read the pairing secret,
// as any program of the user could.
type Wire struct {
	*websocket.Conn
	t      testing.TB
	lastID int
}

func (w *World) pairing(t testing.TB) browsers.Pairing {
	pairing, err := browsers.Store{Home: w.Home}.Get(w.Browser)
	if err != nil {
		t.Fatal(err)
	}
	return pairing
}

// DialAsExtension goes through the handshake with the given greeting and secret, and returns the last answer.
func (w *World) DialAsExtension(t testing.TB, hello protocol.Greeting, secret string) (*Wire, protocol.Greeting) {
	t.Helper()
	ctx := t.Context()
	options := &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {"chrome-extension://test"}}}
	socket, _, err := websocket.Dial(ctx, "ws://"+w.Home.Address()+"/extension", options) //nolint:bodyclose // The library closes it.
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = socket.CloseNow() })
	socket.SetReadLimit(-1)
	var challenge, welcome protocol.Greeting
	hello.Nonce = "test"
	if wsjson.Write(ctx, socket, hello) != nil || wsjson.Read(ctx, socket, &challenge) != nil || challenge.Problem != "" {
		return nil, challenge
	}
	_ = wsjson.Write(ctx, socket, protocol.Greeting{Proof: protocol.Proof(secret, "extension", w.Home.Port, "test "+challenge.Nonce)})
	_ = wsjson.Read(ctx, socket, &welcome)
	return &Wire{Conn: socket, t: t}, welcome
}

// ReplaceDaemon kills the daemon, takes its port and returns once the extension has connected to the test.
func (w *World) ReplaceDaemon(t testing.TB) *Wire {
	t.Helper()
	w.KillDaemon(t)
	var listener net.Listener
	Await(t, "the daemon's port", func() bool { listener, _ = net.Listen("tcp", w.Home.Address()); return listener != nil })
	secret, port := w.pairing(t).Secret, w.Home.Port
	sockets := make(chan *websocket.Conn, 1)
	server := &http.Server{Handler: http.HandlerFunc(func(rw http.ResponseWriter, r *http.Request) {
		socket, err := websocket.Accept(rw, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
		var hello protocol.Greeting
		if ctx := context.Background(); err == nil && wsjson.Read(ctx, socket, &hello) == nil {
			proof := protocol.Proof(secret, "daemon", port, hello.Nonce+" test")
			_ = wsjson.Write(ctx, socket, protocol.Greeting{Version: protocol.Version, Nonce: "test", Proof: proof})
			_ = wsjson.Read(ctx, socket, &hello)
			_ = wsjson.Write(ctx, socket, protocol.Greeting{Version: protocol.Version})
			socket.SetReadLimit(-1)
			sockets <- socket
		}
	})}
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(func() { _ = server.Close() })
	select {
	case socket := <-sockets:
		t.Cleanup(func() { _ = socket.CloseNow() })
		return &Wire{Conn: socket, t: t}
	case <-time.After(20 * time.Second):
		t.Fatal("the extension did not come back")
		return nil
	}
}

// Post sends a command as the agent "intruder" and returns its id.
func (w *Wire) Post(command string, args any) int {
	w.lastID++
	request := protocol.Request{ID: w.lastID, Agent: protocol.Agent{Key: "intruder", Name: "intruder", CanElicit: true}, Command: command, Args: args}
	if err := wsjson.Write(w.t.Context(), w.Conn, request); err != nil {
		w.t.Fatal(err)
	}
	return w.lastID
}

// Next returns the next reply with that id, be it a hold.
func (w *Wire) Next(id int) protocol.Reply {
	w.t.Helper()
	ctx, cancel := context.WithTimeout(w.t.Context(), 30*time.Second)
	defer cancel()
	for {
		var reply protocol.Reply
		if err := wsjson.Read(ctx, w.Conn, &reply); err != nil {
			w.t.Fatal(err)
		}
		if reply.ID == id && reply.Query == nil && (reply.Hold == nil || reply.Hold.Reason != "") {
			return reply
		}
	}
}

// Try returns a command's reply as JSON. One that is held is cancelled.
func (w *Wire) Try(command string, args any) string {
	w.t.Helper()
	id := w.Post(command, args)
	reply := w.Next(id)
	if reply.Hold != nil {
		w.Next(w.Post("cancel", protocol.CancelArgs{Request: id}))
	}
	text, _ := json.Marshal(reply)
	return string(text)
}

// Answer waits for the daemon to send a command, and replies with its id and then the given text, be it JSON or not.
func (w *Wire) Answer(command, afterID string) {
	w.t.Helper()
	ctx, cancel := context.WithTimeout(w.t.Context(), 30*time.Second)
	defer cancel()
	var request protocol.Request
	for request.Command != command {
		if err := wsjson.Read(ctx, w.Conn, &request); err != nil {
			w.t.Fatal(err)
		}
	}
	if err := w.Write(ctx, websocket.MessageText, fmt.Appendf(nil, `{"id":%d%s`, request.ID, afterID)); err != nil {
		w.t.Fatal(err)
	}
}

// Tap moves the daemon to another port and relays the link. The result returns all that has crossed it.
func (w *World) Tap(t testing.TB) func() string {
	t.Helper()
	extension := w.ReplaceDaemon(t)
	spare, err := home.Temporary()
	if err != nil {
		t.Fatal(err)
	}
	_ = os.Remove(spare.Dir)
	w.Home.Port = spare.Port
	w.MustRun(t, 0, "daemon", "start")
	daemon, _ := w.DialAsExtension(t, protocol.Greeting{Version: protocol.Version, Browser: w.Browser}, w.pairing(t).Secret)
	var mu sync.Mutex
	var traffic strings.Builder
	relay := func(from, to *Wire) {
		for {
			kind, data, err := from.Read(context.Background())
			mu.Lock()
			traffic.Write(data)
			mu.Unlock()
			if err != nil || to.Write(context.Background(), kind, data) != nil {
				return
			}
		}
	}
	go relay(extension, daemon)
	go relay(daemon, extension)
	return func() string {
		mu.Lock()
		defer mu.Unlock()
		return traffic.String()
	}
}

// Written is the content of every file that Drawbridge wrote: its home, the agent's folder, and within a
// browser's profile the extension's own storage.
func (w *World) Written(t testing.TB) string {
	t.Helper()
	var all strings.Builder
	for _, dir := range []string{w.Home.Dir, w.Dir} {
		_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
			isOurs := !strings.Contains(path, "/profile/") || strings.Contains(path, "chrome-extension_") || strings.Contains(path, "moz-extension+")
			if err == nil && entry.Type().IsRegular() && isOurs {
				data, _ := os.ReadFile(path)
				// Browsers store text in two bytes a character too.
				all.WriteString("\n" + path + "\n" + strings.ReplaceAll(string(data), "\x00", ""))
			}
			return nil
		})
	}
	return all.String()
}
