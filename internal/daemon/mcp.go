package daemon

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"net/http"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"drawbridge/internal/api"
	"drawbridge/internal/mcpserver"
	"drawbridge/internal/tools"
)

const sessionLifetime = 30 * time.Minute

// session is one client of /mcp, which is an agent of its own.
type session struct {
	daemon *daemon
	caller tools.Caller
}

func (s session) as(who api.Identity) tools.Caller {
	s.caller.Name, s.caller.CanElicit = who.Name, who.CanElicit
	return s.caller
}

func (s session) Call(ctx context.Context, who api.Identity, tool string, args json.RawMessage) api.Result {
	return s.daemon.dispatcher.Dispatch(ctx, s.as(who), tool, args)
}

func (s session) Answer(ctx context.Context, who api.Identity, answer api.Answer) api.Result {
	return s.daemon.dispatcher.Answer(ctx, s.as(who), answer)
}

// staysUntilClosed makes the agent present from its first message until its session ends.
func (s session) staysUntilClosed(next mcp.MethodHandler) mcp.MethodHandler {
	var once sync.Once
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		once.Do(func() {
			d, key := s.daemon, s.caller.Key
			d.track(func() { d.present[key] = "over HTTP" })
			go func() {
				_ = request.GetSession().(*mcp.ServerSession).Wait()
				d.track(func() { delete(d.present, key) })
				d.dispatcher.Leave(s.caller.Agent)
			}()
		})
		return next(ctx, method, request)
	}
}

// mcpHandler keeps sessions, because without them older clients could not be asked for approvals.
func (d *daemon) mcpHandler() http.Handler {
	handler := mcp.NewStreamableHTTPHandler(func(r *http.Request) *mcp.Server {
		// The SDK asks for a server at each request, and within a session only reads its protocol versions.
		if r.Header.Get("Mcp-Session-Id") != "" {
			return nil
		}
		caller, _ := callerOf(r.Header)
		caller.Key = "connection:" + rand.Text()
		s := session{d, caller}
		server := mcpserver.New(s, caller.Grant, r.Header.Get(api.HeaderAgent), (*tools.Tool).HTTPSchema)
		server.AddReceivingMiddleware(s.staysUntilClosed)
		return server
	}, &mcp.StreamableHTTPOptions{SessionTimeout: sessionLifetime, MaxRequestBodyBytes: api.MaxRequestBytes})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, err := callerOf(r.Header); err != nil {
			refuse(w, err)
			return
		}
		handler.ServeHTTP(w, r)
	})
}
