package daemon

import (
	"encoding/json"
	"net/http"

	"drawbridge/internal/api"
	"drawbridge/internal/protocol"
)

func (d *daemon) listRuns(w http.ResponseWriter, _ *http.Request) {
	runs, err := d.runs.List()
	reply(w, runs, err)
}

func (d *daemon) startOrControlRun(w http.ResponseWriter, r *http.Request) {
	var call api.RunCall
	var run protocol.Run
	err := decodeBody(r, &call)
	if err == nil && call.Control != nil {
		run, err = d.runs.Control(*call.Control, call.ModelKey)
	} else if err == nil {
		run, err = d.runs.Start(call.Request, call.Browser, call.ModelKey)
	}
	reply(w, run, err)
}

// watchRun streams a run as JSON Lines, once for each change, until it ends or pauses.
func (d *daemon) watchRun(w http.ResponseWriter, r *http.Request) {
	streaming := false
	err := d.runs.Watch(r.Context(), r.PathValue("id"), func(run protocol.Run) {
		streaming = true
		w.Header().Set("Content-Type", "application/jsonl")
		// A watcher that has gone cancels the context.
		_ = json.NewEncoder(w).Encode(run)
		_ = http.NewResponseController(w).Flush()
	})
	if err != nil && !streaming {
		refuse(w, err)
	}
}
