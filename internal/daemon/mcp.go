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

// firstWithoutSessions is the revision of MCP that dropped them. Revisions are dates, and so compare as text.
const firstWithoutSessions = "2026-07-28"

// session is one client of /mcp, which is an agent of its own. Without a key, it is the agent of its name.
type session struct {
	daemon *daemon
	caller tools.Caller
}

func (s session) as(who api.Identity) tools.Caller {
	s.caller.Name, s.caller.CanElicit = who.Name, who.CanElicit
	s.caller.WantsData, s.caller.CallID = false, who.CallID
	if s.caller.Key == "" {
		s.caller.Key = keyOfName(who.Name)
	}
	return s.daemon.marks.apply(s.caller)
}

func (s session) Call(ctx context.Context, who api.Identity, tool string, args json.RawMessage) api.Result {
	return s.daemon.dispatcher.Dispatch(ctx, s.as(who), tool, args)
}

func (s session) Answer(ctx context.Context, who api.Identity, answer api.Answer) api.Result {
	return s.daemon.dispatcher.Answer(ctx, s.as(who), answer)
}

func (s session) Progress(_ context.Context, who api.Identity) string {
	return s.daemon.dispatcher.Progress(s.as(who))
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
				d.seeOff(s.caller)
			}()
		})
		return next(ctx, method, request)
	}
}

func (s session) server(r *http.Request) *mcp.Server {
	return mcpserver.New(s, s.caller.Grant, r.Header.Get(api.HeaderAgent), (*tools.Tool).HTTPSchema)
}

// withSessions serves older clients, which could not be asked for approvals without one.
func (d *daemon) withSessions() http.Handler {
	return mcp.NewStreamableHTTPHandler(func(r *http.Request) *mcp.Server {
		// The SDK asks for a server at each request, and within a session only reads its protocol versions.
		if r.Header.Get("Mcp-Session-Id") != "" {
			return nil
		}
		caller, _ := callerOf(r.Header)
		caller.Key = connectionPrefix + rand.Text()
		s := session{d, caller}
		server := s.server(r)
		server.AddReceivingMiddleware(s.staysUntilClosed)
		return server
	}, &mcp.StreamableHTTPOptions{SessionTimeout: sessionLifetime, MaxRequestBodyBytes: api.MaxRequestBytes})
}

// withoutSessions serves newer clients. Only its name ties one's requests together, as on the other routes.
func (d *daemon) withoutSessions() http.Handler {
	handler := mcp.NewStreamableHTTPHandler(func(r *http.Request) *mcp.Server {
		caller, _ := callerOf(r.Header)
		if r.Header.Get(api.HeaderKey) == "" {
			caller.Key = "" // The name may be the client's, which only the message tells.
		}
		return session{d, caller}.server(r)
	}, &mcp.StreamableHTTPOptions{Stateless: true, PropagateRequestCancellation: true, MaxRequestBodyBytes: api.MaxRequestBytes})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		d.track(func() { d.calls++ })
		defer d.track(func() { d.calls-- })
		handler.ServeHTTP(w, r)
	})
}

func (d *daemon) mcpHandler() http.Handler {
	older, newer := d.withSessions(), d.withoutSessions()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch _, err := callerOf(r.Header); {
		case err != nil:
			refuse(w, err)
		case r.Header.Get("Mcp-Protocol-Version") >= firstWithoutSessions && r.Header.Get("Mcp-Session-Id") == "":
			newer.ServeHTTP(w, r)
		default:
			older.ServeHTTP(w, r)
		}
	})
}
