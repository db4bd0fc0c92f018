package tools

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"drawbridge/internal/api"
	"drawbridge/internal/page"
	"drawbridge/internal/protocol"
)

var levels = []string{"error", "warning", "info", "debug"}

// newest keeps the last lines that fit a result, since those are what the agent's last action caused.
func (c *Call) newest(lines []string, saved Saved, whenEmpty string) api.Result {
	if len(lines) == 0 {
		return api.Result{Text: whenEmpty}
	}
	first := len(lines)
	for spent := 0; first > 0 && (saved.Filename != "" || spent < snapshotTokens/2); first-- {
		spent += page.Tokens(lines[first-1])
	}
	result := c.text(strings.Join(lines[first:], "\n"), saved)
	if first > 0 {
		result.Text += fmt.Sprintf("\nLeft out %d older ones. Narrow it down, or pass a filename.", first)
	}
	return result
}

type consoleInput struct {
	Level string `json:"level,omitempty" enum:"error,warning,info,debug"`
	All   bool   `json:"all,omitempty" jsonschema:"Earlier pages too"`
	Saved
	OnTab
}

var _ = define(Tool{
	Name: "console_messages", Effect: Reads, Returns: []string{"messages"}, Positional: []string{"level"}, Example: "error",
	Description: "The console, with uncaught errors.",
}, func(c *Call, in consoleInput) (api.Result, error) {
	console, err := send(c, protocol.ReadConsole, protocol.ConsoleArgs{All: in.All})
	var lines []string
	for _, message := range console.Messages {
		if slices.Index(levels, message.Level) <= slices.Index(levels, cmp.Or(in.Level, "info")) {
			lines = append(lines, message.Level+": "+message.Text)
			c.give(func(d *api.Data) { d.Messages = append(d.Messages, message) })
		}
	}
	return c.newest(lines, in.Saved, "The console has no such messages."), err
})

func describeRequest(request protocol.RequestSummary) string {
	state := cmp.Or(request.Error, "pending")
	if request.Status != 0 {
		state = strings.TrimSpace(fmt.Sprint(request.Status, " ", request.Error))
	}
	if request.DurationMs != nil {
		state += fmt.Sprintf(", %d ms", *request.DurationMs)
	}
	return fmt.Sprintf("%d. %s %s (%s) %s", request.Index, request.Method, request.URL, request.Type, state)
}

type requestsInput struct {
	Static bool   `json:"static,omitempty" jsonschema:"Images, scripts and styles too"`
	Filter string `json:"filter,omitempty" secret:"true" jsonschema:"Regex on the URL"`
	Saved
	OnTab
}

var _ = define(Tool{
	Name: "network_requests", Effect: Reads, Returns: []string{"requests"}, Positional: []string{"filter"}, Example: "/api/", Description: "The page's requests.",
}, func(c *Call, in requestsInput) (api.Result, error) {
	matches, err := page.Matching(in.Filter)
	if err != nil {
		return api.Result{}, badArguments("the filter: %v.", err)
	}
	list, err := send(c, protocol.ListRequests, protocol.None{})
	var lines []string
	for _, request := range list.Requests {
		isStatic := !slices.Contains([]string{"document", "fetch", "xhr", "eventsource", "ping", "beacon", "websocket"}, request.Type)
		failed := request.Status >= 400 || request.Error != ""
		if (in.Static || !isStatic || failed) && matches(request.URL) {
			lines = append(lines, describeRequest(request))
			c.give(func(d *api.Data) { d.Requests = append(d.Requests, request) })
		}
	}
	return c.newest(lines, in.Saved, "The page made no such requests."), err
})

type requestInput struct {
	Index int    `json:"index"`
	Part  string `json:"part,omitempty" enum:"request-headers,request-body,response-headers,response-body"`
	Saved
	OnTab
}

var _ = define(Tool{
	Name: "network_request", Effect: Reads, Returns: []string{"request"}, Positional: []string{"index", "part"}, Example: "3 response-body",
	Description: "One request's headers and bodies.",
}, func(c *Call, in requestInput) (api.Result, error) {
	savesBody := in.Part == "response-body" && in.Filename != ""
	details, err := send(c, protocol.ReadRequest, protocol.RequestArgs{Index: in.Index, Bytes: savesBody})
	file := details.ResponseFile
	details.ResponseFile = nil
	c.give(func(d *api.Data) { d.Request = new(details) })
	if file != nil {
		file.Name = in.Filename
		return api.Result{Files: []protocol.File{*file}}, err
	}
	text := describeRequest(details.Summary)
	for _, part := range [][2]string{
		{"request-headers", details.RequestHeaders}, {"request-body", details.RequestBody},
		{"response-headers", details.ResponseHeaders}, {"response-body", details.ResponseBody},
	} {
		if in.Part == part[0] {
			text = part[1]
		} else if in.Part == "" && part[1] != "" {
			text += "\n## " + part[0] + "\n" + part[1]
		}
	}
	return c.text(text, in.Saved), err
})
