package planner

import (
	"errors"
	"fmt"

	"drawbridge/internal/planner/model"
	"drawbridge/internal/protocol"
)

// ending is why a run stops, for good or until it is resumed. The message is in our words, and is stored. The detail
// may quote the page, and is not.
type ending struct {
	status, message, detail string
}

func (e *ending) Error() string { return e.message }

var (
	errCancelled = &ending{status: cancelled, message: "cancelled: the run was cancelled."}
	errRestarted = &ending{status: paused, message: "paused: the daemon stopped during the run; resume it to go on."}
)

func giveUp(code, detail, format string, args ...any) *ending {
	return &ending{failed, code + ": " + fmt.Sprintf(format, args...) + ".", detail}
}

// endingFor returns nil for the browser's ordinary failures, which a run can work around.
func endingFor(failure *protocol.Failure) *ending {
	end := func(status, message string) *ending {
		return &ending{status, failure.Code + ": " + message + ".", failure.Message}
	}
	switch failure.Code {
	case "paused":
		return end(paused, "Drawbridge is paused; lift the pause in the browser, then resume the run")
	case "expired":
		return end(paused, "nobody answered in the browser; resume the run to be asked again")
	case "link_lost", "not_connected":
		return end(paused, "the browser is not connected; resume the run once it is")
	case "denied":
		return end(failed, "the user said no, so the run has ended")
	case "cancelled":
		return end(cancelled, "the run was cancelled in the browser")
	case "run_refused":
		return end(failed, "the gate refused a step as outside what was approved; check the goal and the origins")
	case "site_blocked":
		return end(failed, "the policy does not allow the site; change that in the dashboard, then start again")
	case "no_tab", "tab_closed":
		return end(failed, "the run's tab was closed; start the run again")
	}
	return nil
}

// asEnding gives any error that stops a run its status and words.
func asEnding(err error) *ending {
	if end, ok := errors.AsType[*ending](err); ok {
		return end
	}
	if failure, ok := errors.AsType[*model.Failure](err); ok {
		return giveUp(failure.Code, failure.Detail, "%s", failure.Message)
	}
	failure := protocol.AsFailure(err)
	if end := endingFor(failure); end != nil {
		return end
	}
	return giveUp(failure.Code, failure.Message, "the run could not go on")
}
