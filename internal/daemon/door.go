package daemon

import (
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"drawbridge/internal/api"
	"drawbridge/internal/home"
	"drawbridge/internal/link"
	"drawbridge/internal/protocol"
)

const extensionPath = "/extension"

// framingTestPage is the refusal in a form that the dashboard's self-test of framing mode can see load.
const framingTestPage = `<!doctype html><body style="font: 14px system-ui; background: #fff">This page refuses to be framed.
<script>parent.postMessage("drawbridge-frame-loaded", "*")</script>`

// frontDoor makes every check that keeps strangers out. No handler behind it repeats one.
func (d *daemon) frontDoor(routes http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host := strings.ToLower((&url.URL{Host: r.Host}).Hostname())
		_, hasOrigin := r.Header["Origin"]
		scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
		switch {
		case host != "127.0.0.1" && host != "localhost":
			refuse(w, protocol.Fail(protocol.CodeForbidden, "the Host must be 127.0.0.1 or localhost."))
		case r.URL.Path == extensionPath && link.IsExtensionOrigin(r.Header.Get("Origin")):
			d.hub.ServeHTTP(w, r)
		case r.URL.Path == extensionPath:
			refuse(w, protocol.Fail(protocol.CodeForbidden, "only a browser extension may connect here."))
		case hasOrigin:
			refuse(w, protocol.Fail(protocol.CodeForbidden, "web pages may not call the daemon."))
		case !strings.EqualFold(scheme, "Bearer") || !protocol.SameSecret(strings.TrimSpace(token), d.token):
			d.challenge(w, r)
		case r.URL.Path != "/v1/stop" && skew(r) != nil:
			refuse(w, skew(r))
		default:
			r.Body = http.MaxBytesReader(w, r.Body, api.MaxRequestBytes)
			routes.ServeHTTP(w, r)
		}
	})
}

// challenge refuses a request without the token, and proves to a client that it is safe to send it.
func (d *daemon) challenge(w http.ResponseWriter, r *http.Request) {
	if nonce := r.Header.Get(api.HeaderChallenge); nonce != "" {
		w.Header().Set(api.HeaderProof, protocol.Proof(d.token, "daemon", d.home.Port, nonce))
		w.Header().Set(api.HeaderBuild, home.Build())
	}
	w.Header().Set("WWW-Authenticate", "Bearer")
	w.Header().Set("X-Frame-Options", "DENY")
	if r.URL.Path == "/framing-test" {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.WriteHeader(http.StatusUnauthorized)
		_, _ = io.WriteString(w, framingTestPage)
		return
	}
	refuse(w, protocol.Fail(protocol.CodeUnauthorized, "send the content of the file token in DRAWBRIDGE_HOME as the bearer token."))
}

func skew(r *http.Request) error {
	theirs, err := strconv.Atoi(r.Header.Get(api.HeaderVersion))
	switch {
	case err != nil || theirs == api.Version:
		return nil
	case theirs > api.Version:
		return protocol.Fail(protocol.CodeVersionMismatch, "the daemon is older than this client and other agents are using it. Run drawbridge daemon stop to update it.")
	}
	return protocol.Fail(protocol.CodeVersionMismatch, "this client is older than the daemon. Update it, or restart it if you have.")
}

var statusOfCode = map[string]int{
	"":                           http.StatusOK,
	protocol.CodeHeld:            http.StatusAccepted,
	protocol.CodeBadArguments:    http.StatusBadRequest,
	protocol.CodeVersionMismatch: http.StatusBadRequest,
	protocol.CodeUnauthorized:    http.StatusUnauthorized,
	protocol.CodeForbidden:       http.StatusForbidden,
	protocol.CodeUnknownTool:     http.StatusNotFound,
	protocol.CodeUnknownRoute:    http.StatusNotFound,
	protocol.CodeBusy:            http.StatusConflict,
	protocol.CodeTooLarge:        http.StatusRequestEntityTooLarge,
	protocol.CodeNotConnected:    http.StatusServiceUnavailable,
}

func refuse(w http.ResponseWriter, err error) { respond(w, api.Failed(err)) }

func respond(w http.ResponseWriter, result api.Result) {
	status, known := statusOfCode[result.Code]
	switch {
	case known:
	case protocol.IsRefusal(result.Code):
		status = http.StatusForbidden
	default:
		status = http.StatusUnprocessableEntity
	}
	writeJSON(w, status, result)
}

func writeJSON(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.WriteHeader(status)
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	// A caller that has gone needs no answer.
	_ = encoder.Encode(body)
}
