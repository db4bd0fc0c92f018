package script

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"time"

	"drawbridge/internal/launch"
)

// Command is the hidden command of the binary that calls Serve.
const Command = "sandbox"

// grace lets the engine end a long computation itself, which tells the line.
const grace = time.Second

// Process is a running script.
type Process struct {
	command  *exec.Cmd
	messages *json.Encoder
	turns    *json.Decoder
	left     time.Duration
}

// Start runs the script's first turn. The caller must Close the process. It also ends with ctx.
func Start(ctx context.Context, program Program) (*Process, Turn, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, Turn{}, err
	}
	command := exec.CommandContext(ctx, self, Command)
	command.Env, command.SysProcAttr = []string{}, launch.Detached()
	in, err := command.StdinPipe()
	if err != nil {
		return nil, Turn{}, err
	}
	out, err := command.StdoutPipe()
	if err != nil {
		return nil, Turn{}, err
	}
	if err := command.Start(); err != nil {
		return nil, Turn{}, fmt.Errorf("start the sandbox: %w. If Drawbridge was moved or updated, run drawbridge daemon stop", err)
	}
	p := &Process{command, json.NewEncoder(in), json.NewDecoder(out), program.Computing + grace}
	return p, p.exchange(program), nil
}

// Reply ends a call, and runs the script until it waits again.
func (p *Process) Reply(reply Reply) Turn { return p.exchange(reply) }

func (p *Process) exchange(message any) (turn Turn) {
	started := time.Now()
	// Some of the engine's built-in functions never look at the clock.
	deadline := time.AfterFunc(p.left, func() { _ = p.command.Process.Kill() })
	defer deadline.Stop()
	err := p.messages.Encode(message)
	if err == nil {
		err = p.turns.Decode(&turn)
	}
	p.left -= time.Since(started)
	switch {
	case err == nil:
		return turn
	case p.left <= 0:
		return Turn{Fault: &Fault{Limit: Computing}}
	}
	return Turn{Fault: &Fault{Message: "the sandbox's process ended"}}
}

// Close ends the script wherever it is.
func (p *Process) Close() {
	_ = p.command.Process.Kill()
	_ = p.command.Wait()
}
