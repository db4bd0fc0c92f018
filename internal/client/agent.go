package client

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"sync"

	"drawbridge/internal/api"
	"drawbridge/internal/browsers"
	"drawbridge/internal/files"
	"drawbridge/internal/protocol"
	"drawbridge/internal/tools"
)

// Agent makes one agent's calls, and is the only part of Drawbridge that touches that agent's files.
type Agent struct {
	Client *Client
	// Key is set for an agent that is one connection. Otherwise its name is its lasting identity.
	Key string
	// Folder tells the user which of their projects is asking.
	Folder   string
	Caps     string
	ReadOnly bool
	Draft    bool
	Browser  string
	// WantsData asks for the data beside a result's text.
	WantsData bool
	// Plan is the browser that the user asked to launch, if any.
	Plan *browsers.Plan
	Root files.Root

	mu      sync.Mutex
	joined  bool
	goodbye context.CancelFunc
}

func (a *Agent) header(who api.Identity) http.Header {
	header := http.Header{}
	header.Set(api.HeaderAgent, who.Name)
	header.Set(api.HeaderElicit, strconv.FormatBool(who.CanElicit))
	header.Set(api.HeaderCall, who.CallID)
	header.Set(api.HeaderKey, a.Key)
	header.Set(api.HeaderFolder, url.PathEscape(a.Folder))
	header.Set(api.HeaderCaps, a.Caps)
	header.Set(api.HeaderReadOnly, strconv.FormatBool(a.ReadOnly))
	header.Set(api.HeaderDraft, strconv.FormatBool(a.Draft))
	header.Set(api.HeaderTextOnly, strconv.FormatBool(!a.WantsData))
	header.Set(api.HeaderBrowser, a.Browser)
	if a.Plan != nil {
		header.Set(api.HeaderBrowser, a.Plan.Name)
	}
	return header
}

// Call runs a tool.
func (a *Agent) Call(ctx context.Context, who api.Identity, tool string, args json.RawMessage) api.Result {
	args, err := a.Root.Prepare(args)
	if err != nil {
		return api.Failed(err)
	}
	known, err := tools.Lookup(tool)
	return a.post(ctx, who, "/v1/tools/"+url.PathEscape(tool), args, err != nil || known.Effect != tools.Reads)
}

// Answer passes on the user's answer to a question, and returns the result of the call that asked it.
func (a *Agent) Answer(ctx context.Context, who api.Identity, answer api.Answer) api.Result {
	body, _ := json.Marshal(answer)
	return a.post(ctx, who, "/v1/answers", body, true)
}

func (a *Agent) post(ctx context.Context, who api.Identity, path string, body []byte, mayWrite bool) (result api.Result) {
	if len(body) > api.MaxRequestBytes {
		return api.Failed(api.TooLarge())
	}
	try := func() error {
		if err := a.join(ctx, who); err != nil {
			return err
		}
		result = api.Result{}
		if err := ctx.Err(); err != nil {
			return err
		}
		request, done := a.stopping(ctx, who)
		defer done()
		err := a.Client.Do(request, http.MethodPost, path, a.header(who), body, &result)
		if _, isFailure := errors.AsType[*protocol.Failure](err); isFailure && mayWrite {
			return protocol.AfterSending(err)
		}
		return err
	}
	// Both second tries follow an attempt that reached no browser, so nothing runs twice.
	err := try()
	if errors.Is(err, ErrNoDaemon) {
		a.setJoined(false)
		err = try()
	}
	if err == nil && result.Code == protocol.CodeNotConnected {
		var opened bool
		if opened, err = a.openBrowser(ctx); opened {
			err = try()
		}
	}
	if err != nil && ctx.Err() != nil {
		err = protocol.Fail(protocol.CodeCancelled, "the call was cancelled; what it had begun may have happened.")
	} else if errors.Is(err, ErrNoDaemon) {
		err = protocol.Fail(protocol.CodeNoDaemon, "the daemon stopped right after its start. Its log is %s.", a.Client.Home.Path("daemon.log"))
	}
	if err != nil {
		return api.Failed(err)
	}
	return a.Root.SaveFiles(result)
}

func (a *Agent) setJoined(joined bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.joined = joined
}

// join makes sure of a daemon and, for an agent that is one connection, of the request that shows it is alive.
func (a *Agent) join(ctx context.Context, who api.Identity) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.joined {
		return nil
	}
	if err := a.Client.EnsureDaemon(ctx); err != nil {
		return err
	}
	if a.Key != "" {
		if err := a.announce(who); err != nil {
			return err
		}
	}
	a.joined = true
	return nil
}

func (a *Agent) announce(who api.Identity) error {
	path := "/v1/presence"
	if a.Plan != nil && a.Plan.Throwaway() {
		path += "?owns=" + a.Plan.Name
	}
	ctx, goodbye := context.WithCancel(context.Background())
	a.goodbye = goodbye
	response, err := a.Client.Stream(ctx, http.MethodGet, path, a.header(who), nil) //nolint:bodyclose // Closed below, when the stream ends.
	if err != nil {
		return err
	}
	go func() {
		defer goodbye()
		_, _ = io.Copy(io.Discard, response.Body)
		_ = response.Body.Close()
		a.setJoined(false)
	}()
	return nil
}

func (a *Agent) openBrowser(ctx context.Context) (opened bool, err error) {
	plan := a.Plan
	if plan == nil {
		fallback, found, err := browsers.Store{Home: a.Client.Home}.DefaultPlan(a.Browser)
		if err != nil {
			return false, protocol.Fail(protocol.CodeLaunchFailed, "no browser is connected, and none could be opened: %v", err)
		} else if !found {
			return false, nil
		}
		plan = &fallback
	}
	err = a.Client.Launch(ctx, *plan)
	return err == nil, err
}

// Close ends an agent that is one connection, and with it its throwaway browser.
func (a *Agent) Close() (err error) {
	if a.Plan != nil && a.Plan.Throwaway() {
		err = browsers.Store{Home: a.Client.Home}.Close(a.Plan.Name)
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.goodbye != nil {
		a.goodbye()
	}
	return err
}
