package tools

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"

	"drawbridge/internal/api"
)

const (
	mostSteps = 50
	// batchTokens leaves room for one whole snapshot among the steps.
	batchTokens = snapshotTokens + 1000
)

type batchStep struct {
	Tool string                     `json:"tool"`
	Args map[string]json.RawMessage `json:"args,omitempty"`
}

type batchInput struct {
	Steps     []batchStep `json:"steps"`
	Parallel  bool        `json:"parallel,omitempty" jsonschema:"Run the steps of different tabs at once"`
	MaxTokens *int        `json:"maxTokens,omitempty"`
}

var _ = define(Tool{
	Name: "batch", Effect: MayWrite, Returns: []string{"steps"}, Relays: true, Positional: []string{"steps"},
	Example:     `'[{"tool":"browser_click","args":{"target":"e3"}},{"tool":"browser_click","args":{"target":"menuitem \"Rename\""}}]'`,
	Description: `Run tools in order, up to the first failure. Target what a step reveals as role "name".`,
}, runBatch)

// batch is the state that the lanes of one batch share.
type batch struct {
	relay
	budget  int
	steps   []batchStep
	stopped atomic.Bool

	mu     sync.Mutex
	result api.Result
}

func runBatch(c *Call, in batchInput) (api.Result, error) {
	if len(in.Steps) == 0 || len(in.Steps) > mostSteps {
		return api.Result{}, badArguments("a batch has from 1 to %d steps.", mostSteps)
	}
	budget, err := Budgeted{MaxTokens: cmp.Or(in.MaxTokens, new(batchTokens))}.budget(Saved{})
	if err != nil {
		return api.Result{}, err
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
	b := &batch{relay: relay{Call: c}, budget: budget, steps: in.Steps}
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
		b.collect(i, call, b.runStep(call, step.Tool, args))
	}
}

func (b *batch) collect(i int, call *Call, result api.Result) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.give(func(d *api.Data) {
		d.Steps[i], _ = json.Marshal(api.Result{Text: result.Text, Code: result.Code, Data: result.Data})
	})
	name := strings.TrimPrefix(b.steps[i].Tool, Prefix)
	if result.Code != "" && !b.stopped.Swap(true) {
		failure := b.stoppedBy(result, fmt.Sprintf("step %d of %d (%s)", i+1, len(b.steps), name), "batch")
		b.result.Code, b.result.Text = failure.Code, failure.Text
		return
	}
	b.result.Images = append(b.result.Images, result.Images...)
	b.result.Files = append(b.result.Files, result.Files...)
	b.running.addStep(stepResult{fmt.Sprintf("%d. %s: %s", i+1, name, result.Text), call}, b.budget)
}
