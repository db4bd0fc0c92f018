// Package script runs an agent's JavaScript. The engine has no way out but to ask for tool calls, and it runs in a
// process of its own, so that a fault in it or a computation that ignores the clock costs only that process.
// The package knows no tool: whoever starts a script makes its calls.
package script

import (
	"encoding/json"
	"time"
)

// The limits of one script.
const (
	MostMemory    = 64 << 20
	MostComputing = 10 * time.Second
	MostCalls     = 2000
	MostCodeBytes = 1 << 20
)

// Program is what to run.
type Program struct {
	// Code is the body of an async function.
	Code  string   `json:"code"`
	Args  []string `json:"args"`
	Tools []string `json:"tools"`
	// Computing is how long it may compute. The waits for its calls do not count.
	Computing time.Duration `json:"computing"`
}

// Call is a script's use of a tool. Calls are numbered from 1.
type Call struct {
	ID   int             `json:"id"`
	Tool string          `json:"tool"`
	Args json.RawMessage `json:"args"`
	Line int             `json:"line"`
}

// Reply ends a call. A result that has a code is thrown.
type Reply struct {
	ID     int             `json:"id"`
	Result json.RawMessage `json:"result"`
}

// Turn is what a script did until it had to wait.
type Turn struct {
	Calls []Call   `json:"calls,omitempty"`
	Logs  []string `json:"logs,omitempty"`
	// Returned is set in the turn in which the function returned. Value is its JSON, and empty for undefined.
	Returned bool   `json:"returned,omitempty"`
	Value    string `json:"value,omitempty"`
	Fault    *Fault `json:"fault,omitempty"`
}

// Fault is why a script cannot go on.
type Fault struct {
	Message string `json:"message"`
	// Line is 0 where it is not known.
	Line int `json:"line,omitempty"`
	// Call is set when the script let the failure of that call through.
	Call  int   `json:"call,omitempty"`
	Limit Limit `json:"limit,omitempty"`
}

// Limit names one that a script has met.
type Limit string

// The limits that the engine keeps.
const (
	Memory    Limit = "memory"
	Computing Limit = "computing"
	Calls     Limit = "calls"
)
