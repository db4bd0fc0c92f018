package main

import (
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"drawbridge/e2e/harness"
)

const (
	// modelPause stands for a model's turn between two calls.
	modelPause = 550 * time.Millisecond
	callLimit  = 60 * time.Second
)

// client is one agent's connection to a server. After a failure its calls do nothing, so that a script needs no
// error handling; try and measure return the failure and clear it.
type client struct {
	session *mcp.ClientSession
	limit   time.Duration
	// hurried drops the pauses within a measurement.
	hurried bool

	// view is the text that refs may be taken from.
	view string
	// results and image are what the current attempt was shown.
	results []string
	image   []byte
	elapsed time.Duration
	paced   bool
	lastEnd time.Time
	err     error
}

func connect(transport mcp.Transport) (*client, error) {
	ctx, cancel := context.WithTimeout(running, callLimit)
	defer cancel()
	// The newest protocol that every contender speaks, so that none pays for a second handshake.
	options := &mcp.ClientSessionOptions{ProtocolVersion: "2025-11-25"}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "bench", Version: "1"}, nil).Connect(ctx, transport, options)
	return &client{session: session, limit: callLimit}, err
}

// call takes the names and values of arguments in turn, and returns the result's text.
func (c *client) call(tool string, pairs ...any) string {
	if c.err != nil {
		return ""
	}
	if c.paced {
		c.pause()
	}
	ctx, cancel := context.WithTimeout(running, c.limit)
	defer cancel()
	start := time.Now()
	reply, err := c.session.CallTool(ctx, &mcp.CallToolParams{Name: tool, Arguments: harness.ArgsOf(pairs...)})
	c.lastEnd = time.Now()
	c.elapsed += c.lastEnd.Sub(start)
	if err != nil {
		c.fail("%s: %w", tool, err)
		return ""
	}

	var text string
	for _, content := range reply.Content {
		switch content := content.(type) {
		case *mcp.TextContent:
			text += content.Text
		case *mcp.ImageContent:
			c.image = content.Data
		}
	}
	if os.Getenv("SHOW_CALLS") != "" {
		fmt.Fprintf(os.Stderr, "--- %s %.300s: %s\n%.8000s\n", tool, fmt.Sprint(harness.ArgsOf(pairs...)), c.lastEnd.Sub(start), text)
	}
	c.results = append(c.results, text)
	if reply.IsError {
		c.fail("%s: %s", tool, text)
	}
	return text
}

func (c *client) pause() { time.Sleep(time.Until(c.lastEnd.Add(modelPause))) }

func (c *client) fail(format string, values ...any) {
	if c.err == nil {
		c.err = fmt.Errorf(format, values...)
	}
}

// shown is the text of the current attempt's results.
func (c *client) shown() string { return strings.Join(c.results, "\n") }

// expect fails the attempt unless its results hold each of wanted.
func (c *client) expect(wanted ...string) {
	shown := c.shown()
	for _, want := range wanted {
		if !strings.Contains(shown, want) {
			c.fail("no result shows %q", want)
		}
	}
}

// try runs calls without pauses.
func (c *client) try(script func()) (err error) {
	c.results, c.image, c.elapsed = nil, nil, 0
	script()
	err, c.err = c.err, nil
	return err
}

// measure runs calls at a model's pace. It fails at once if the calls that prepared for it did.
func (c *client) measure(script func()) (sample, error) {
	c.pause()
	c.paced = !c.hurried
	err := c.try(script)
	c.paced = false
	return sample{ms: milliseconds(c.elapsed), tokens: float64(harness.Tokens(c.shown())), calls: float64(len(c.results))}, err
}
