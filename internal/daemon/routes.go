package daemon

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"maps"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"drawbridge/internal/api"
	"drawbridge/internal/home"
	"drawbridge/internal/link"
	"drawbridge/internal/pattern"
	"drawbridge/internal/protocol"
	"drawbridge/internal/tools"
)

const (
	launchPatience  = 40 * time.Second
	browserPatience = 3 * time.Second
)

func (d *daemon) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /v1/status", d.status)
	mux.HandleFunc("POST /v1/tools/{name}", d.forAgent(d.callTool))
	mux.HandleFunc("POST /v1/answers", d.forAgent(d.answer))
	mux.HandleFunc("GET /v1/call", d.forAgent(d.progress))
	mux.HandleFunc("DELETE /v1/call", d.forAgent(d.stopCall))
	mux.HandleFunc("GET /v1/presence", d.presence)
	mux.HandleFunc("GET /v1/browsers/{name}", d.awaitBrowser)
	mux.HandleFunc("DELETE /v1/browsers/{name}", d.revoke)
	mux.HandleFunc("GET /v1/checkpoints", d.checkpoints)
	mux.HandleFunc("POST /v1/secrets", d.releaseSecrets)
	mux.HandleFunc("GET /v1/runs", d.listRuns)
	mux.HandleFunc("POST /v1/runs", d.startOrControlRun)
	mux.HandleFunc("GET /v1/runs/{id}", d.watchRun)
	mux.HandleFunc("GET /v1/openapi.json", func(w http.ResponseWriter, _ *http.Request) { writeJSON(w, http.StatusOK, openAPI(d.home)) })
	mux.Handle("/mcp", d.mcpHandler())
	mux.HandleFunc("POST /v1/pause", d.pause)
	mux.HandleFunc("POST /v1/stop", d.shutDown)
	mux.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) {
		refuse(w, protocol.Fail(protocol.CodeUnknownRoute, "there is no such route. Use GET /v1/status or POST /v1/tools/{name}."))
	})
	return mux
}

var agentName = pattern.Lazy(`^[\pL\pN][\pL\pN ._@/-]*$`)

// The prefixes keep a name from ever being someone's key.
const connectionPrefix = "connection:"

func keyOfName(name string) string { return "named:" + strings.ToLower(name) }

func (d *daemon) seeOff(caller tools.Caller) {
	d.dispatcher.Leave(caller.Agent)
	d.marks.free(caller.Key)
}

func callerOf(header http.Header) (caller tools.Caller, err error) {
	caller.Name = cmp.Or(strings.TrimSpace(header.Get(api.HeaderAgent)), "cli")
	if len(caller.Name) > 64 || !agentName().MatchString(caller.Name) {
		return caller, protocol.Fail(protocol.CodeBadArguments, "an agent's name has up to 64 letters, digits, spaces, dots and dashes.")
	}
	caller.Key = keyOfName(caller.Name)
	if key := header.Get(api.HeaderKey); key != "" {
		caller.Key = connectionPrefix + key
	}
	caller.Folder, _ = url.PathUnescape(header.Get(api.HeaderFolder))
	caller.CanElicit, _ = strconv.ParseBool(header.Get(api.HeaderElicit))
	caller.Browser = strings.ToLower(strings.TrimSpace(header.Get(api.HeaderBrowser)))
	// A restriction holds however it is spelt.
	isSet := func(name string) bool { return header.Get(name) != "" && header.Get(name) != "false" }
	caller.Draft = isSet(api.HeaderDraft)
	caller.CallID = header.Get(api.HeaderCall)
	caller.WantsData = !isSet(api.HeaderTextOnly)
	caller.Grant, err = tools.ParseGrant(header.Get(api.HeaderCaps), isSet(api.HeaderReadOnly))
	return caller, err
}

func (d *daemon) forAgent(handle func(*http.Request, tools.Caller, []byte) api.Result) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		d.track(func() { d.calls++ })
		defer d.track(func() { d.calls-- })
		caller, err := callerOf(r.Header)
		if err != nil {
			refuse(w, err)
			return
		}
		body, err := io.ReadAll(r.Body)
		if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
			err = api.TooLarge()
		}
		if err != nil {
			refuse(w, err)
			return
		}
		respond(w, handle(r, d.marks.apply(caller), body))
	}
}

func (d *daemon) callTool(r *http.Request, caller tools.Caller, body []byte) api.Result {
	return d.dispatcher.Dispatch(r.Context(), caller, r.PathValue("name"), body)
}

func (d *daemon) progress(_ *http.Request, caller tools.Caller, _ []byte) api.Result {
	return api.Result{Text: d.dispatcher.Progress(caller)}
}

func (d *daemon) stopCall(_ *http.Request, caller tools.Caller, _ []byte) api.Result {
	if !d.dispatcher.Stop(caller) {
		return api.Failed(protocol.Fail(protocol.CodeNotFound, "no call of this agent is running under that %s.", api.HeaderCall))
	}
	return api.Result{Text: "stopping"}
}

func (d *daemon) answer(r *http.Request, caller tools.Caller, body []byte) api.Result {
	var answer api.Answer
	if err := json.Unmarshal(body, &answer); err != nil {
		return api.Failed(protocol.Fail(protocol.CodeBadArguments, "an answer is a JSON object with id and approved."))
	}
	return d.dispatcher.Answer(r.Context(), caller, answer)
}

func (d *daemon) releaseSecrets(w http.ResponseWriter, r *http.Request) {
	d.track(func() { d.calls++ })
	defer d.track(func() { d.calls-- })
	var args protocol.ReleaseArgs
	if err := decodeBody(r, &args); err != nil {
		refuse(w, err)
		return
	}
	released, err := d.dispatcher.ReleaseSecrets(r.Context(), r.Header.Get(api.HeaderBrowser), args)
	reply(w, released, err)
}

// presence stays open for as long as an agent's process lives, so that even a killed one is cleaned up after.
func (d *daemon) presence(w http.ResponseWriter, r *http.Request) {
	caller, err := callerOf(r.Header)
	if err != nil {
		refuse(w, err)
		return
	}
	caller = d.marks.apply(caller)
	d.track(func() { d.present[caller.Key] = caller.Name })
	defer d.track(func() { delete(d.present, caller.Key) })
	w.WriteHeader(http.StatusOK)
	_ = http.NewResponseController(w).Flush()
	<-r.Context().Done()
	select {
	case <-d.stopped:
		return
	default:
	}
	d.seeOff(caller)
	if throwaway := r.URL.Query().Get("owns"); throwaway != "" {
		if err := d.store.Close(throwaway); err != nil {
			slog.Warn("remove a throwaway browser", "cause", err)
		}
	}
}

func (d *daemon) awaitBrowser(w http.ResponseWriter, r *http.Request) {
	if _, err := d.hub.Await(r.Context(), r.PathValue("name"), launchPatience); err != nil {
		refuse(w, err)
		return
	}
	respond(w, api.Result{Text: "connected"})
}

func (d *daemon) status(w http.ResponseWriter, r *http.Request) {
	status := api.Status{Release: api.Release, Build: home.Build(), PID: os.Getpid(), Browsers: []api.BrowserStatus{}}
	d.mu.Lock()
	status.Agents = append([]string{}, slices.Sorted(maps.Values(d.present))...)
	d.mu.Unlock()
	ctx, cancel := context.WithTimeout(r.Context(), browserPatience)
	defer cancel()
	for _, browser := range d.hub.Connected() {
		if state, err := link.Send(ctx, browser, link.Envelope{}, protocol.Status, protocol.None{}); err == nil {
			status.Browsers = append(status.Browsers, api.BrowserStatus{Name: browser.Name, BrowserStatus: state})
		}
	}
	writeJSON(w, http.StatusOK, status)
}

func (d *daemon) pause(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), browserPatience)
	defer cancel()
	// After a restart of the daemon, the browsers need a moment to come back.
	if _, err := d.hub.Choose(ctx, ""); len(d.hub.Connected()) == 0 {
		refuse(w, err)
		return
	}
	var paused []string
	var failures error
	for _, browser := range d.hub.Connected() {
		_, err := link.Send(ctx, browser, link.Envelope{}, protocol.Pause, protocol.None{})
		failures, paused = errors.Join(failures, err), append(paused, browser.Name)
	}
	if failures != nil {
		refuse(w, failures)
		return
	}
	respond(w, api.Result{Text: "Paused " + strings.Join(paused, ", ") + ". Resume from the extension's toolbar button."})
}

func (d *daemon) shutDown(w http.ResponseWriter, r *http.Request) {
	if r.URL.Query().Has("ifIdle") && d.idleSince().IsZero() {
		refuse(w, protocol.Fail(protocol.CodeBusy, "agents are using the daemon."))
		return
	}
	d.checkpoint()
	respond(w, api.Result{Text: "stopping"})
	d.stop()
}

func (d *daemon) revoke(w http.ResponseWriter, r *http.Request) {
	name := r.PathValue("name")
	ctx, cancel := context.WithTimeout(r.Context(), browserPatience)
	defer cancel()
	for _, browser := range d.hub.Connected() {
		if browser.Name == name {
			// A browser that does not hear of it is refused all the same.
			_, _ = link.Send(ctx, browser, link.Envelope{}, protocol.EndPairing, protocol.None{})
			defer browser.Disconnect()
		}
	}
	if err := cmp.Or(d.store.Revoke(name), d.store.Close(name)); err != nil {
		refuse(w, err)
		return
	}
	respond(w, api.Result{Text: "revoked"})
}

// reply writes a handler's value, or its error.
func reply(w http.ResponseWriter, value any, err error) {
	if err != nil {
		refuse(w, err)
		return
	}
	writeJSON(w, http.StatusOK, value)
}

func decodeBody(r *http.Request, into any) error {
	if err := json.NewDecoder(r.Body).Decode(into); err != nil {
		return protocol.Fail(protocol.CodeBadArguments, "the body is not the JSON that this route takes.")
	}
	return nil
}
