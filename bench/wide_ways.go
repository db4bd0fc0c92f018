package main

import (
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"time"

	"drawbridge/e2e/harness"
	"drawbridge/internal/api"
)

// way is one of the three interfaces to the tools. Its call returns the result's text and how long it took.
type way struct {
	name string
	call func(step) (string, time.Duration, error)
}

const (
	byMCP  = "MCP"
	byCLI  = "CLI"
	byHTTP = "HTTP"
)

func (s *drawbridgeServer) ways(c *client) []way {
	return []way{{byMCP, c.callStep}, {byCLI, s.callCLI}, {byHTTP, s.callHTTP}}
}

func (c *client) callStep(st step) (text string, elapsed time.Duration, err error) {
	var pairs []any
	for name, value := range st.args {
		pairs = append(pairs, name, value)
	}
	err = c.try(func() { text = c.call("browser_"+st.tool, pairs...) })
	return text, c.elapsed, err
}

func (s *drawbridgeServer) callCLI(st step) (string, time.Duration, error) {
	words := []string{st.tool}
	for name, value := range st.args {
		word, isText := value.(string)
		if !isText {
			word = s.encode(value)
		}
		words = append(words, "--"+name+"="+word)
	}
	start := time.Now()
	text, err := s.world.Run(words...)
	return text, time.Since(start), err
}

func (s *drawbridgeServer) callHTTP(st step) (string, time.Duration, error) {
	request := s.request(http.MethodPost, "/v1/tools/browser_"+st.tool, s.encode(withBytes(st.args)))
	request.Header.Set(api.HeaderAgent, "http")
	request.Header.Set(api.HeaderCaps, s.caps)
	start := time.Now()
	_, body := harness.Fetch(s.t, request)
	elapsed := time.Since(start)

	var result api.Result
	if err := json.Unmarshal([]byte(body), &result); err != nil {
		return body, elapsed, err
	}
	for _, file := range slices.Concat(result.Files, result.Images) {
		result.Text += " " + file.Name
	}
	return result.Text, elapsed, result.Err()
}

// withBytes replaces paths, which the daemon does not take, with the file.
func withBytes(args harness.Args) harness.Args {
	args = maps.Clone(args)
	if args["paths"] != nil {
		delete(args, "paths")
		args["files"] = []harness.Args{{"name": uploadName, "mimeType": "text/plain", "data": []byte(uploadName)}}
	}
	return args
}

func (s *drawbridgeServer) encode(value any) string {
	data, err := json.Marshal(value)
	must(s.t, err)
	return string(data)
}
