package script

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"modernc.org/quickjs"

	"drawbridge/internal/pattern"
)

//go:embed prelude.js
var prelude string

// engine runs one script, a turn at a time.
type engine struct {
	vm *quickjs.VM
	// left is what remains of the time for computing.
	left time.Duration
}

// Serve is the sandbox's process. It reads a Program and then Replies, and answers each with a Turn.
func Serve(in io.Reader, out io.Writer) error {
	messages, turns := json.NewDecoder(in), json.NewEncoder(out)
	var program Program
	if err := messages.Decode(&program); err != nil {
		return err
	}
	vm, err := quickjs.NewVM()
	if err != nil {
		return err
	}
	defer vm.Close()
	vm.SetMemoryLimit(MostMemory)
	e := engine{vm, program.Computing}
	turn := e.turn(func() error { return e.start(program) })
	for {
		if err := turns.Encode(turn); err != nil || turn.Fault != nil {
			return err
		}
		var reply Reply
		if err := messages.Decode(&reply); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		turn = e.turn(func() error {
			_, err := vm.Call("((id, json) => sandbox.reply(id, json))", reply.ID, string(reply.Result))
			return err
		})
	}
}

func (e *engine) start(program Program) error {
	world, _ := json.Marshal([]any{prelude, program.Tools, append([]string{}, program.Args...), MostCalls})
	setUp := fmt.Sprintf("const sandbox = ((source, ...given) => (0, eval)(source)(...given))(...%s);", world)
	if _, err := e.vm.Eval(setUp, quickjs.EvalGlobal); err != nil {
		return err
	}
	// The code starts on the first line, so that the engine's line numbers are the author's. The inner
	// function lets it declare the names of the outer one anew.
	_, err := e.vm.Eval("void sandbox.start((browser, args, console, sandbox) => (async () => {"+program.Code+"\n})())", quickjs.EvalGlobal)
	return err
}

// turn does something to the script, and lets it run until it waits.
func (e *engine) turn(begin func() error) (turn Turn) {
	started := time.Now()
	clock := time.AfterFunc(e.left, e.vm.Interrupt)
	defer clock.Stop()
	isLate := func() bool { return time.Since(started) >= e.left }
	err := begin()
	if err == nil && !isLate() {
		_, err = e.vm.ExecutePendingJobs()
	}
	if isLate() {
		return Turn{Fault: &Fault{Limit: Computing, Line: faultOf(err).Line}}
	}
	if err == nil {
		err = e.read(&turn)
	}
	e.left -= time.Since(started)
	if err != nil {
		return Turn{Fault: faultOf(err)}
	}
	return turn
}

func (e *engine) read(turn *Turn) error {
	answer, err := e.vm.Eval("sandbox.endTurn()", quickjs.EvalGlobal)
	if err != nil {
		return err
	}
	text, _ := answer.(string)
	if json.Unmarshal([]byte(text), turn) != nil {
		return errors.New("the script has changed built-in objects, so that its calls cannot be read")
	}
	return nil
}

var placeInScript = pattern.Lazy(`<eval>:(\d+)`)

func faultOf(err error) *Fault {
	thrown, wasThrown := errors.AsType[*quickjs.Error](err)
	if !wasThrown {
		return &Fault{Message: fmt.Sprint(err)}
	}
	fault := &Fault{Message: thrown.Error()}
	if place := placeInScript().FindStringSubmatch(thrown.Stack); place != nil {
		fault.Line, _ = strconv.Atoi(place[1])
	}
	if thrown.Name == "" || strings.Contains(thrown.Message, "out of memory") {
		fault.Limit = Memory
	}
	return fault
}
