package model

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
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
	Text   string
	Tokens int
}

// Client talks to one endpoint, one call at a time.
type Client struct {
	endpoint Endpoint
	key      string
	http     *http.Client
	wait     func(context.Context, time.Duration) error
	// schemaless is set once the endpoint has refused to enforce a schema.
	schemaless bool
}

// NewClient contacts nobody.
func NewClient(endpoint Endpoint, key string) (*Client, error) {
	key = strings.TrimSpace(key)
	if err := endpoint.CheckKey(key != ""); err != nil {
		return nil, err
	}
	if strings.ContainsFunc(key, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return nil, errors.New("the model's key holds a space or a character that no key has; copy it again")
	}
	// Even without a key, a redirect would take the page to an endpoint that the user did not approve.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &Client{
		endpoint: endpoint,
		key:      key,
		http:     &http.Client{Timeout: callTimeout, CheckRedirect: stay},
		wait:     wait,
	}, nil
}

// Ask returns the model's reply, after retrying what is worth it. It fails with a *Failure or the context's error.
func (c *Client) Ask(ctx context.Context, prompt Prompt) (Reply, error) {
	for attempt := 1; ; attempt++ {
		reply, failure := c.askOnce(ctx, prompt)
		switch {
		case ctx.Err() != nil:
			return Reply{}, ctx.Err()
		case failure == nil:
			return reply, nil
		case failure.aboutSchema && !c.schemaless:
			c.schemaless = true
			continue
		}
		delay := failure.delay(attempt)
		if !failure.passing || attempt >= attempts || delay > longestWait {
			failure.Detail = c.withoutKey(failure.Detail)
			return Reply{}, failure
		}
		if err := c.wait(ctx, delay); err != nil {
			return Reply{}, err
		}
	}
}

func (c *Client) askOnce(ctx context.Context, prompt Prompt) (Reply, *Failure) {
	if c.schemaless {
		prompt.Schema = nil
	}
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
		return Reply{}, refusal(c.endpoint, response, body)
	}
	reply, ok := dialect.read(body)
	if !ok {
		return Reply{}, fail("model_failed", "%s did not answer as a model does; check --model-url", c.endpoint.URL)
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
	if err := encoder.Encode(dialect.write(c.endpoint, prompt)); err != nil {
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
