package tools

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"drawbridge/internal/api"
	"drawbridge/internal/protocol"
	"drawbridge/internal/script"
)

const (
	// mostLanes bounds the calls of one script that run at once.
	mostLanes = 16
	// mostScriptImages is how many of its last pictures a script returns.
	mostScriptImages = 4
)

type scriptInput struct {
	Code string   `json:"code" secret:"true"`
	Args []string `json:"args,omitempty" secret:"true"`
	Saved
}

var _ = define(Tool{
	Name: "script", Effect: MayWrite, Relays: true, Returns: []string{"value", "lines", "sent"},
	Positional: []string{"code", "args"}, FromFile: "code", Example: "approve.js 2027-03",
	Description: "Run an async JavaScript body in a sandbox. await browser.click({target}) and the like give " +
		"{text, controls: [{role, name, ref, line}], rows}. Return what you need.",
}, runScript)

// scriptRun is the daemon's side of one script. Only the goroutine of its call touches it.
type scriptRun struct {
	relay
	// waiting has the calls that have not begun, and busy the lanes in which one runs.
	waiting []scriptCall
	busy    map[string]bool
	ended   chan scriptCall
	// heldBytes counts the arguments that wait, and the files that calls have made.
	heldBytes int

	calls    int
	returned bool
	value    string
	// failure is set once no further call may begin.
	failure  *api.Result
	failures map[int]scriptCall
	record   scriptRecord
}

// scriptCall is one call of a script. Those of one lane run in the order in which they were made.
type scriptCall struct {
	script.Call
	lane   string
	step   *Call
	result api.Result
}

func runScript(c *Call, in scriptInput) (api.Result, error) {
	if strings.TrimSpace(in.Code) == "" {
		return api.Result{}, badArguments("the code is empty.")
	}
	if len(in.Code) > script.MostCodeBytes {
		return api.Result{}, protocol.Fail(protocol.CodeTooLarge, "a script may have up to %d MB of code.", script.MostCodeBytes>>20)
	}
	program := script.Program{Code: in.Code, Args: in.Args, Computing: script.MostComputing}
	for _, tool := range table {
		program.Tools = append(program.Tools, tool.Name)
	}
	process, first, err := script.Start(c.ctx, program)
	if err != nil {
		return api.Result{}, err
	}
	defer process.Close()
	s := &scriptRun{relay: relay{Call: c}, busy: map[string]bool{}, ended: make(chan scriptCall), failures: map[int]scriptCall{}}
	s.take(first)
	// After a failure too, each call that has begun is seen to its end, so that the result knows what was sent.
	for s.beginCalls(); len(s.busy) > 0; s.beginCalls() {
		call := <-s.ended
		if s.conclude(call); s.failure == nil {
			result, _ := json.Marshal(api.Result{Text: call.result.Text, Code: call.result.Code, Data: call.result.Data})
			s.take(process.Reply(script.Reply{ID: call.ID, Result: result}))
		}
	}
	if !s.returned {
		s.fail(protocol.CodeScriptError, 0, "it awaits a promise that nothing will settle.")
	}
	return s.report(in.Saved), nil
}

func (s *scriptRun) take(turn script.Turn) {
	s.record.logs = append(s.record.logs, turn.Logs...)
	if turn.Returned {
		s.returned, s.value = true, turn.Value
	}
	for _, call := range turn.Calls {
		s.waiting = append(s.waiting, scriptCall{Call: call, lane: s.laneOf(call)})
		s.heldBytes += len(call.Args)
		if s.calls++; s.calls > script.MostCalls {
			s.meet(script.Fault{Limit: script.Calls, Line: call.Line})
		}
	}
	if turn.Fault != nil {
		s.meet(*turn.Fault)
	} else if s.heldBytes > script.MostMemory {
		s.meet(script.Fault{Limit: script.Memory})
	}
}

// laneOf is a call's tab, as far as its arguments tell. A new tab is no other call's yet.
func (s *scriptRun) laneOf(call script.Call) string {
	var args struct {
		Tab            *int
		Target, Action string
	}
	// The call itself explains bad arguments.
	_ = json.Unmarshal(call.Args, &args)
	if ref, _ := parseTarget(args.Target[:min(len(args.Target), longestTarget)]); ref != 0 {
		if known, err := s.agent.resolve(ref); err == nil {
			args.Tab = &known.tab.number
		}
	}
	switch {
	case args.Tab != nil:
		return fmt.Sprint("tab ", *args.Tab)
	case args.Action == "new":
		return fmt.Sprint("call ", call.ID)
	}
	return "the current tab"
}

func (s *scriptRun) beginCalls() {
	if s.ctx.Err() != nil {
		s.meet(script.Fault{})
	}
	s.waiting = slices.DeleteFunc(s.waiting, func(call scriptCall) bool {
		if s.failure != nil || s.busy[call.lane] || len(s.busy) == mostLanes {
			return false
		}
		s.busy[call.lane] = true
		call.step = s.step()
		call.step.caller.WantsData = true
		go func() {
			call.result = s.makeCall(call)
			s.ended <- call
		}()
		return true
	})
}

func (s *scriptRun) makeCall(call scriptCall) api.Result {
	if tool, err := Lookup(call.Tool); err == nil && tool.Relays {
		return api.Failed(badArguments("a script cannot call %s. Call each tool by itself.", tool.Name))
	}
	return s.runStep(call.step, call.Tool, call.Args)
}

func (s *scriptRun) conclude(call scriptCall) {
	delete(s.busy, call.lane)
	s.heldBytes -= len(call.Args)
	for _, file := range call.result.Files {
		s.heldBytes += len(file.Data)
	}
	s.record.add(call)
	s.running.setProgress(count(s.record.calls, "call") + " made")
	if call.result.Code == "" {
		return
	}
	call.Args = nil
	s.failures[call.ID] = call
	// The function has ended without waiting for this call, and so cannot have dealt with its failure.
	if s.returned {
		s.meet(script.Fault{Call: call.ID})
	}
}

func (s *scriptRun) meet(fault script.Fault) {
	failed, isOfCall := s.failures[fault.Call]
	switch {
	case s.failure != nil:
	case s.ctx.Err() != nil:
		s.fail(protocol.CodeCancelled, 0, "it was cancelled. A call that it had begun may have happened.")
	case isOfCall:
		s.failure = new(s.stoppedBy(failed.result, fmt.Sprintf("line %d (%s)", failed.Line, failed.Tool), "script"))
	case fault.Limit == script.Memory:
		s.fail(protocol.CodeTooLarge, fault.Line, fmt.Sprintf("it needs more than %d MB of memory. Keep less of each result.", script.MostMemory>>20))
	case fault.Limit == script.Computing:
		s.fail(protocol.CodeTimeout, fault.Line, fmt.Sprintf("it computed for more than %.0f s. Look for a loop that never ends.", script.MostComputing.Seconds()))
	case fault.Limit == script.Calls:
		s.fail(protocol.CodeTooLarge, fault.Line, fmt.Sprintf("it may make up to %d calls. Split the work, or use extract for rows.", script.MostCalls))
	default:
		s.fail(protocol.CodeScriptError, fault.Line, "\n"+s.record.fenced(fault.Message))
	}
}

// fail keeps the first cause.
func (s *scriptRun) fail(code string, line int, cause string) {
	if s.failure != nil {
		return
	}
	where := ""
	if line > 0 {
		where = fmt.Sprint(" at line ", line)
	}
	s.failure = new(api.Failed(protocol.Fail(code, "the script stopped%s: %s", where, cause)))
}
