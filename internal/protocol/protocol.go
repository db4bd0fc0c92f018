// Package protocol defines every message between the daemon and the extension. The extension's types and
// its validation are generated from these declarations, so nothing here may depend on the rest of the product.
package protocol

import (
	"encoding/json"
	"errors"
	"fmt"
)

//go:generate go run ./gen ../../extension/src/protocol.gen.ts

// Version changes whenever one side could misread the other.
const Version = 1

// MaxMessageBytes leaves room for a 50 MB upload in base64.
const MaxMessageBytes = 96 << 20

// Install is the file that pairs an extension folder with one daemon.
type Install struct {
	Port    int    `json:"port"`
	Browser string `json:"browser"`
	Secret  string `json:"secret"`
	// Throwaway marks the only kind of profile that takes its policy from a file.
	Throwaway bool `json:"throwaway,omitempty"`
	// Launched marks a profile of ours, which keeps the data of a temporary add-on.
	Launched bool `json:"launched,omitempty"`
	// Policy is the text of that file. The extension alone parses policies.
	Policy string `json:"policy,omitempty"`
}

// PairingByCode is the name that an extension gives when all it has is a one-time code. The code is then the
// secret, the welcome names the browser, and both sides derive the lasting secret as the proof of the role "secret".
const PairingByCode = "pairing code"

// Greeting is each of the four handshake messages: the extension sends its nonce, the daemon its own nonce
// and proof, the extension its proof, and the daemon an empty greeting as its welcome.
type Greeting struct {
	Version int    `json:"version"`
	Browser string `json:"browser,omitempty"`
	Nonce   string `json:"nonce,omitempty"`
	Proof   string `json:"proof,omitempty"`
	// Problem ends the handshake and says why.
	Problem string `json:"problem,omitempty"`
	// Unpaired ends it too: the user has ended the pairing in the browser, and only they can renew it there.
	Unpaired bool `json:"unpaired,omitempty"`
}

// Agent says on whose behalf a command runs.
type Agent struct {
	Key  string `json:"key"`
	Name string `json:"name"`
	// Folder is the name of the folder that it works in, and Task what it says that it is doing.
	Folder string `json:"folder,omitempty"`
	Task   string `json:"task,omitempty"`
	// CanElicit is set when the agent's client can put a question to the user.
	CanElicit bool `json:"canElicit,omitempty"`
	// ReadOnly and Draft only tighten what the user allows.
	ReadOnly bool `json:"readOnly,omitempty"`
	Draft    bool `json:"draft,omitempty"`
}

// Request is a command from the daemon.
type Request struct {
	ID      int    `json:"id"`
	Agent   Agent  `json:"agent"`
	Command string `json:"command"`
	// Tab is the agent's own number for a tab. Without it the command is for its current tab.
	Tab  *int `json:"tab,omitempty"`
	Args any  `json:"args"`
}

// Reply answers a request. Any number of replies that carry a hold may come before the last one.
type Reply struct {
	ID     int             `json:"id"`
	Result json.RawMessage `json:"result,omitempty"`
	Error  *Failure        `json:"error,omitempty"`
	Hold   *Hold           `json:"hold,omitempty"`
	// Site and Tab say where the command ran, for the audit log.
	Site string `json:"site,omitempty"`
	Tab  *int   `json:"tab,omitempty"`
	// Query makes this message a request of the extension's own, with an id of its own.
	Query *Query `json:"query,omitempty"`
}

// Hold says that a command waits for someone, or with an empty Reason that it runs again.
type Hold struct {
	Reason  string `json:"reason"`
	Channel string `json:"channel,omitempty" enum:"browser,client,token"`
	// Token answers the question. It is set only for the channels client and token.
	Token string `json:"token,omitempty"`
}

// Failure is an error with a stable code, on every hop.
type Failure struct {
	Code    string `json:"code"`
	Message string `json:"message"`
	// Shown is the part of the page that explains the failure.
	Shown *Page `json:"shown,omitempty"`
}

func (f *Failure) Error() string { return f.Code + ": " + f.Message }

// Fail makes a Failure.
func Fail(code, format string, args ...any) *Failure {
	return &Failure{Code: code, Message: fmt.Sprintf(format, args...)}
}

// AfterSending is the failure of a call that may have changed something. A link that broke leaves that open.
func AfterSending(err error) *Failure {
	failure := AsFailure(err)
	if failure.Code != CodeLinkLost {
		return failure
	}
	return Fail(CodeOutcomeUnknown, "%s", failure.Message)
}

// AsFailure gives any error a code.
func AsFailure(err error) *Failure {
	if failure, ok := errors.AsType[*Failure](err); ok {
		return failure
	}
	return Fail(CodeFailed, "%v", err)
}
