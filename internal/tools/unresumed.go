package tools

// A held call goes on without its agent, which may repeat it or never resume it.

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"drawbridge/internal/api"
	"drawbridge/internal/protocol"
)

// request is what a call asks for, in a form that is equal for a repeat of it.
type request struct {
	tool *Tool
	args string
}

func requestOf(name string, args json.RawMessage) request {
	tool, _ := Lookup(name)
	var loose map[string]any
	// A call with bad arguments fails by itself, and is never held.
	_ = json.Unmarshal(args, &loose)
	maps.DeleteFunc(loose, func(name string, value any) bool { return value == nil || name == "element" })
	sorted, _ := json.Marshal(loose)
	return request{tool, string(sorted)}
}

func (r *running) hasEnded() bool {
	select {
	case <-r.done:
		return true
	default:
		return false
	}
}

// answer never lets one call read like two, though a repeat gives it a second id.
func (r *running) answer() api.Result {
	wasTold := r.isTold.Swap(true)
	if r.wasReturned.Swap(true) {
		if r.result.Code != "" {
			return api.Failed(protocol.Fail(r.result.Code, "that call has failed, as you were told. It was made only once."))
		}
		return api.Result{Text: "That call has ended, and you have its result. It was made only once."}
	}
	result := r.withSteps(r.result)
	if wasTold {
		result.Text += "\nYou may have seen this result before. The call was made only once."
	}
	return result
}

// isNews says whether the call has ended with an effect that its agent does not know of. A reading is only stale.
func (r *running) isNews() bool {
	return r.hasEnded() && !r.isTold.Load() && r.request.tool != nil && r.request.tool.Effect != Reads
}

// heldAs finds the held call that this request would repeat.
func (a *agent) heldAs(what request) *running {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, held := range a.held {
		if held.request == what && (!held.hasEnded() && !held.isTold.Load() || held.isNews()) {
			return held.running
		}
	}
	return nil
}

// rejoin waits for an earlier call in place of running its repeat. It answers no question.
func (a *agent) rejoin(ctx context.Context, caller Caller, earlier *running) api.Result {
	result := a.await(ctx, caller, earlier)
	result.Text += "\nThe same call was held earlier. This is the result of that one, and no second one was made."
	return result
}

// withEnded adds to a result what became of the held calls that were never resumed.
func (a *agent) withEnded(result api.Result) api.Result {
	a.mu.Lock()
	held := maps.Clone(a.held)
	a.mu.Unlock()
	for _, id := range slices.Sorted(maps.Keys(held)) {
		r := held[id].running
		if !r.isNews() || r.isTold.Swap(true) {
			continue
		}
		how := "has run. Do not repeat it"
		if r.result.Code != "" {
			how = "has ended"
		}
		news := fmt.Sprintf("Meanwhile, your held call %s (%s) %s. Its result:", id, r.request.tool.FullName(), how)
		result.Text = strings.TrimSpace(result.Text + "\n" + news + "\n" + r.withSteps(r.result).Text)
		result.Files = append(result.Files, r.result.Files...)
	}
	return result
}
