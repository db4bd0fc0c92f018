// Package api holds what the daemon and its clients say to each other over HTTP.
package api

import (
	"strings"

	"drawbridge/internal/protocol"
)

// Release is the product's version.
const Release = "0.1.0"

// Version changes whenever a client and a daemon could misread each other.
const Version = 1

// MaxRequestBytes bounds the body of a call.
const MaxRequestBytes = 72 << 20

// TooLarge refuses a body of more than MaxRequestBytes.
func TooLarge() error {
	return protocol.Fail(protocol.CodeTooLarge, "a call may have up to %d MB. Send less.", MaxRequestBytes>>20)
}

// Headers of a request. All are optional but the bearer token.
const (
	HeaderAgent    = "Drawbridge-Agent"     // the agent's name, and without a key its lasting identity
	HeaderKey      = "Drawbridge-Agent-Key" // the random key of an agent that is one connection
	HeaderFolder   = "Drawbridge-Folder"    // the name of the agent's folder, percent-encoded
	HeaderCaps     = "Drawbridge-Caps"
	HeaderReadOnly = "Drawbridge-Read-Only"
	HeaderDraft    = "Drawbridge-Draft"
	HeaderBrowser  = "Drawbridge-Browser"
	HeaderElicit   = "Drawbridge-Can-Elicit"
	HeaderVersion  = "Drawbridge-Version"
	HeaderCall     = "Drawbridge-Call"      // the caller's own id for a call, by which /v1/call finds it
	HeaderTextOnly = "Drawbridge-Text-Only" // spares the work of a result's data
)

// A request without a token may carry a challenge. The refusal then proves that the daemon knows the token.
const (
	HeaderChallenge = "Drawbridge-Challenge"
	HeaderProof     = "Drawbridge-Proof"
	HeaderBuild     = "Drawbridge-Build"
)

// Result is the answer to every tool call.
type Result struct {
	// Text is what an agent reads. After a failure it starts with the code.
	Text string `json:"text"`
	// Code is set when the call failed.
	Code   string          `json:"code,omitempty"`
	Images []protocol.File `json:"images,omitempty"`
	// Files are for the caller to save.
	Files []protocol.File `json:"files,omitempty"`
	// Question is set when the user's policy has the MCP client ask for an approval.
	Question *Question `json:"question,omitempty"`
	Data
}

// Failed turns an error into a Result.
func Failed(err error) Result {
	failure := protocol.AsFailure(err)
	return Result{Text: failure.Error(), Code: failure.Code}
}

// Err is the failure in a Result, or nil.
func (r Result) Err() error {
	if r.Code == "" {
		return nil
	}
	return &protocol.Failure{Code: r.Code, Message: strings.TrimPrefix(r.Text, r.Code+": ")}
}

// Question is an approval to ask for by elicitation.
type Question struct {
	ID      string `json:"id"`
	Message string `json:"message"`
}

// Answer is the user's answer to a Question.
type Answer struct {
	ID       string `json:"id"`
	Approved bool   `json:"approved"`
}

// Status describes the daemon.
type Status struct {
	Release  string          `json:"release"`
	Build    string          `json:"build"`
	PID      int             `json:"pid"`
	Browsers []BrowserStatus `json:"browsers"`
	// Agents are the MCP agents that are connected.
	Agents []string `json:"agents"`
}

// BrowserStatus describes a connected browser.
type BrowserStatus struct {
	Name string `json:"name"`
	protocol.BrowserStatus
}

// Identity is what a call says of who makes it.
type Identity struct {
	Name      string
	CanElicit bool
	CallID    string
}

// ModelKeyVariable holds the key of a run's model.
const ModelKeyVariable = "DRAWBRIDGE_MODEL_KEY"

// RunCall starts a run, or with Control acts on one.
type RunCall struct {
	Request  protocol.RunRequest  `json:"request"`
	Control  *protocol.RunControl `json:"control,omitempty"`
	Browser  string               `json:"browser,omitempty"`
	ModelKey string               `json:"modelKey,omitempty"`
}
