package tools

import (
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"

	"drawbridge/internal/api"
	"drawbridge/internal/protocol"
)

const mostSteps = 50

type batchStep struct {
	Tool string                     `json:"tool"`
	Args map[string]json.RawMessage `json:"args,omitempty"`
}

type batchInput struct {
	Steps    []batchStep `json:"steps"`
	Parallel bool        `json:"parallel,omitempty" jsonschema:"Run the steps of different tabs at once"`
}

var _ = define(Tool{
	Name: "batch", Effect: MayWrite, Returns: []string{"steps"}, Relays: true, Positional: []string{"steps"},
	Example:     `'[{"tool":"browser_click","args":{"target":"e3"}},{"tool":"browser_click","args":{"target":"menuitem \"Rename\""}}]'`,
	Description: `Run tools in order, up to the first failure. Target what a step reveals as role "name".`,
}, runBatch)

// batch is the state that the lanes of one batch share.
type batch struct {
	*Call
	steps   []batchStep
	stopped atomic.Bool
	// reached is set once a step has got to a browser.
	reached atomic.Bool

	mu     sync.Mutex
	result api.Result
}

func runBatch(c *Call, in batchInput) (api.Result, error) {
	if len(in.Steps) == 0 || len(in.Steps) > mostSteps {
		return api.Result{}, badArguments("a batch has from 1 to %d steps.", mostSteps)
	}
	// A lane is the steps that run one after the other.
	lanes := map[string][]int{}
	for i, step := range in.Steps {
		tool, err := Lookup(step.Tool)
		if err != nil {
			return api.Result{}, err
		}
		if tool.Relays {
			return api.Result{}, badArguments("%s cannot be a step of a batch.", tool.FullName())
		}
		lane := ""
		if in.Parallel {
			if lane = string(step.Args["tab"]); lane == "" {
				return api.Result{}, badArguments("in a parallel batch each step needs a tab, and step %d has none.", i+1)
			}
		}
		lanes[lane] = append(lanes[lane], i)
	}
	b := &batch{Call: c, steps: in.Steps}
	c.give(func(d *api.Data) { d.Steps = make([]json.RawMessage, len(in.Steps)) })
	var all sync.WaitGroup
	for _, lane := range lanes {
		all.Go(func() { b.runLane(lane) })
	}
	all.Wait()
	return b.result, nil
}

func (b *batch) runLane(lane []int) {
	for n, i := range lane {
		if b.stopped.Load() {
			return
		}
		step, call := b.steps[i], b.step()
		if n+1 < len(lane) {
			this, _ := Lookup(step.Tool)
			next, _ := Lookup(b.steps[lane[n+1]].Tool)
			call.brief = this.Effect != Reads && next.Effect == Writes
		}
		args, _ := json.Marshal(step.Args)
		result := call.run(step.Tool, args)
		if call.entry.Browser != "" {
			b.reached.Store(true)
		}
		b.collect(i, result)
	}
}

func (b *batch) collect(i int, result api.Result) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.give(func(d *api.Data) {
		d.Steps[i], _ = json.Marshal(api.Result{Text: result.Text, Code: result.Code, Data: result.Data})
	})
	name := strings.TrimPrefix(b.steps[i].Tool, Prefix)
	if result.Code != "" && !b.stopped.Swap(true) {
		b.result.Code = result.Code
		// A client takes not_connected to mean that nothing ran, and sends the whole call again.
		if result.Code == protocol.CodeNotConnected && b.reached.Load() {
			b.result.Code = protocol.CodeLinkLost
		}
		ending := "failed"
		if result.Code == protocol.CodeOutcomeUnknown || result.Code == protocol.CodeLinkLost {
			ending = "may have run"
		}
		b.result.Text = fmt.Sprintf("%s: step %d of %d (%s) %s, and the batch stopped: %s",
			b.result.Code, i+1, len(b.steps), name, ending, strings.TrimPrefix(result.Text, result.Code+": "))
		return
	}
	b.result.Images = append(b.result.Images, result.Images...)
	b.result.Files = append(b.result.Files, result.Files...)
	b.running.addProgress(fmt.Sprintf("%d. %s: %s", i+1, name, result.Text))
}
