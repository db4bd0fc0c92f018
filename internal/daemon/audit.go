package daemon

import (
	"context"
	"log/slog"
	"net/http"
	"time"

	"drawbridge/internal/link"
	"drawbridge/internal/protocol"
)

const (
	// checkpointPause bounds both the disk syncs and the time for which an entry could be rewritten unnoticed.
	checkpointPause = time.Second
	pruneInterval   = 6 * time.Hour
)

func (d *daemon) wantCheckpoint() {
	select {
	case d.checkpointWanted <- struct{}{}:
	default:
	}
}

// checkpoint gives the head of the chain to every browser, out of reach of whoever can write the file.
func (d *daemon) checkpoint() {
	head := d.log.Head()
	if head.Seq == 0 || d.log.Sync() != nil {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), browserPatience)
	defer cancel()
	for _, browser := range d.hub.Connected() {
		// A browser that misses one gets a later one.
		_, _ = link.Send(ctx, browser, link.Envelope{}, protocol.AddCheckpoint, head)
	}
}

func (d *daemon) tendLog() {
	for prune := time.After(0); ; {
		select {
		case <-d.stopped:
			return
		case <-prune:
			prune = time.After(pruneInterval)
			settings, err := d.home.Settings()
			if err == nil {
				err = d.log.Prune(settings.AuditRetention())
			}
			if err != nil {
				slog.Warn("prune the audit log", "cause", err)
			}
		case <-d.checkpointWanted:
			select {
			case <-d.stopped:
			case <-time.After(checkpointPause):
				d.checkpoint()
			}
		}
	}
}

func (d *daemon) checkpoints(w http.ResponseWriter, r *http.Request) {
	// After a restart of the daemon, the browsers need a moment to come back.
	_, _ = d.hub.Choose(r.Context(), "")
	all := []protocol.Checkpoint{}
	for _, browser := range d.hub.Connected() {
		kept, err := link.Send(r.Context(), browser, link.Envelope{}, protocol.ListCheckpoints, protocol.None{})
		if err != nil {
			refuse(w, err)
			return
		}
		all = append(all, kept.Checkpoints...)
	}
	writeJSON(w, http.StatusOK, all)
}
