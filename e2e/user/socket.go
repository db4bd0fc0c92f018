package user

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

type object = map[string]any

// A socket makes calls in the envelope that CDP and WebDriver BiDi share. It drops events.
type socket struct {
	conn    *websocket.Conn
	lastID  atomic.Int64
	waiting sync.Map // of call id to chan reply
	broken  chan struct{}
}

type request struct {
	ID      int64  `json:"id"`
	Session string `json:"sessionId,omitempty"`
	Method  string `json:"method"`
	Params  object `json:"params"`
}

type reply struct {
	ID      int64
	Result  json.RawMessage
	Error   json.RawMessage
	Message string
}

func dial(url string) (*socket, error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	conn, _, err := websocket.Dial(ctx, url, nil) //nolint:bodyclose // The library closes it.
	if err != nil {
		return nil, err
	}
	conn.SetReadLimit(-1)
	s := &socket{conn: conn, broken: make(chan struct{})}
	go s.deliverReplies()
	return s, nil
}

func (s *socket) deliverReplies() {
	defer close(s.broken)
	for {
		var r reply
		if wsjson.Read(context.Background(), s.conn, &r) != nil {
			return
		}
		if waiter, ok := s.waiting.Load(r.ID); ok {
			waiter.(chan reply) <- r
		}
	}
}

func (s *socket) disconnect() {
	if s != nil {
		_ = s.conn.CloseNow() // The browser may have gone first.
	}
}

func (s *socket) call(method string, params object, result any) error {
	return s.send(request{Method: method, Params: params}, result)
}

func (s *socket) send(req request, result any) error {
	if s == nil {
		return errors.New("not connected; call Connect after the launch")
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	req.ID = s.lastID.Add(1)
	replied := make(chan reply, 1)
	s.waiting.Store(req.ID, replied)
	defer s.waiting.Delete(req.ID)
	if err := wsjson.Write(ctx, s.conn, req); err != nil {
		return fmt.Errorf("%s: %w", req.Method, err)
	}

	select {
	case <-ctx.Done():
		return fmt.Errorf("%s: no answer in %v; a dialog may be blocking the page", req.Method, patience)
	case <-s.broken:
		return fmt.Errorf("%s: the browser closed the connection", req.Method)
	case r := <-replied:
		if r.Error != nil {
			return fmt.Errorf("%s: %s %s", req.Method, r.Error, r.Message)
		}
		if result == nil {
			return nil
		}
		return json.Unmarshal(r.Result, result)
	}
}
