package client

// A call has an id of its caller's choosing, by which it can be asked about and stopped while it runs.

import (
	"context"
	"net/http"
	"time"

	"drawbridge/internal/api"
)

// stopPatience is how long a cancelled call has to hand over what it has.
const stopPatience = 3 * time.Second

func (a *Agent) aboutCall(ctx context.Context, method string, who api.Identity) (result api.Result, isKnown bool) {
	err := a.Client.Do(ctx, method, "/v1/call", a.header(who), nil, &result)
	return result, err == nil && result.Code == ""
}

// Progress says how far the call with who's CallID has come, if it tells.
func (a *Agent) Progress(ctx context.Context, who api.Identity) string {
	if result, isKnown := a.aboutCall(ctx, http.MethodGet, who); isKnown {
		return result.Text
	}
	return ""
}

// stopping returns the context for a call's request. When ctx ends it has the daemon stop the call, and lasts a
// little longer, so that the rows and files which the call has by then are not lost.
func (a *Agent) stopping(ctx context.Context, who api.Identity) (context.Context, context.CancelFunc) {
	request, hangUp := context.WithCancel(context.WithoutCancel(ctx))
	unwatch := context.AfterFunc(ctx, func() {
		time.AfterFunc(stopPatience, hangUp)
		if _, isKnown := a.aboutCall(request, http.MethodDelete, who); !isKnown {
			hangUp()
		}
	})
	return request, func() {
		unwatch()
		hangUp()
	}
}
