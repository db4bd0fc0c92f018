package model

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"
)

const (
	attempts    = 4
	longestWait = time.Minute
	// A model on a laptop's processor can take minutes over its first prompt.
	callTimeout   = 5 * time.Minute
	largestAnswer = 1 << 20
)

// Message is one turn, by "user" or "assistant".
type Message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

// Prompt asks for a reply that fits Schema.
type Prompt struct {
	System     string
	Messages   []Message
	SchemaName string
	Schema     json.RawMessage
}

// Reply is what the model said, which need not fit the schema, and what that cost.
type Reply struct {
	Text          string
	Calls, Tokens int

	stop stop
}

// Client talks to one endpoint, one call at a time.
type Client struct {
	endpoint Endpoint
	key      string
	http     *http.Client
	wait     func(context.Context, time.Duration) error
	manner   manner
}

// NewClient contacts nobody.
func NewClient(endpoint Endpoint, key string) (*Client, error) {
	// Even without a key, a redirect would take the page to an endpoint that the user did not approve.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	c := &Client{
		endpoint: endpoint,
		http:     &http.Client{Timeout: callTimeout, CheckRedirect: stay},
		wait:     wait,
		manner:   firstManner(endpoint),
	}
	if err := c.SetKey(key); err != nil {
		return nil, err
	}
	return c, nil
}

// SetKey changes the key for the calls that follow.
func (c *Client) SetKey(key string) error {
	key = strings.TrimSpace(key)
	if err := c.endpoint.CheckKey(key != ""); err != nil {
		return err
	}
	if strings.ContainsFunc(key, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return errors.New("the model's key holds a space or a character that no key has; copy it again")
	}
	c.key = key
	return nil
}

// Ask returns the model's reply, after retrying what is worth it, and tells onRetry why in a sentence for the user.
// It fails with a *Failure or the context's error. Even then the Reply says what the tries have cost.
func (c *Client) Ask(ctx context.Context, prompt Prompt, onRetry func(reason string)) (Reply, error) {
	var total Reply
	for failures := 0; ; {
		reply, failure := c.askOnce(ctx, prompt)
		total.Calls += reply.Calls
		total.Tokens += reply.Tokens
		switch {
		case ctx.Err() != nil:
			return total, ctx.Err()
		case failure == nil:
			total.Text = reply.Text
			return total, nil
		case reply.stop == cutOff && c.manner.makeRoom():
			onRetry("Waiting for the model, whose reply was cut off, to try again with more room.")
			continue
		case failure.aboutRequest && c.manner.avoid(failure.Detail):
			continue
		case failure.aboutRequest && c.manner.thinkless:
			return total, outOfRoom()
		}
		failures++
		delay := failure.delay(failures)
		if !failure.retried || failures >= attempts || delay > longestWait {
			failure.Detail = c.withoutKey(failure.Detail)
			return total, failure
		}
		onRetry(fmt.Sprintf("Waiting for the model: try %d of %d failed, and the next starts after %s.",
			failures, attempts, delay.Round(time.Second)))
		if err := c.wait(ctx, delay); err != nil {
			return total, err
		}
	}
}

func (c *Client) askOnce(ctx context.Context, prompt Prompt) (Reply, *Failure) {
	dialect := dialectOf(c.endpoint)
	request, err := c.newRequest(ctx, dialect, prompt)
	if err != nil {
		return Reply{}, unreachable(c.endpoint, err)
	}
	response, err := c.http.Do(request)
	if err != nil {
		return Reply{}, unreachable(c.endpoint, err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, largestAnswer))
	if err != nil {
		return Reply{}, unreachable(c.endpoint, err)
	}
	if response.StatusCode != http.StatusOK {
		return Reply{}, refusal(c.endpoint, c.key != "", response, body)
	}
	reply, ok := dialect.read(body)
	if !ok {
		return Reply{}, notAReply(c.endpoint, body)
	}
	reply.Calls = 1
	switch {
	case reply.stop == declined:
		return reply, fail("model_declined", "the model or its provider's filter declined to answer; reword the goal")
	// Under a schema, some models pad a whole reply with spaces up to the limit.
	case reply.stop == cutOff && !json.Valid([]byte(reply.Text)):
		return reply, outOfRoom()
	}
	if len(c.key) >= shortestSecret {
		reply.Text = strings.ReplaceAll(reply.Text, c.key, redacted)
	}
	return reply, nil
}

func (c *Client) newRequest(ctx context.Context, dialect dialect, prompt Prompt) (*http.Request, error) {
	var body bytes.Buffer
	encoder := json.NewEncoder(&body)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(dialect.write(c.endpoint, c.manner, prompt)); err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.endpoint.URL+dialect.path, &body)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	for name, value := range dialect.headers {
		request.Header.Set(name, value)
	}
	if c.key != "" {
		request.Header.Set("Authorization", "Bearer "+c.key)
	}
	return request, nil
}

func wait(ctx context.Context, delay time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(delay):
		return nil
	}
}
