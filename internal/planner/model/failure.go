package model

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Failure is why a model gave no reply.
type Failure struct {
	Code, Message string
	// Detail is the endpoint's own words. They hold nothing of the key, but may quote the prompt.
	Detail string

	passing     bool
	aboutSchema bool
	retryAfter  string
}

func (f *Failure) Error() string { return f.Code + ": " + f.Message }

func fail(code, format string, args ...any) *Failure {
	return &Failure{Code: code, Message: fmt.Sprintf(format, args...)}
}

func unreachable(e Endpoint, err error) *Failure {
	failure := fail("model_unreachable", "%s gave no answer; check that it is running, and --model-url", e.URL)
	if cause, ok := errors.AsType[*url.Error](err); ok {
		network, ok := errors.AsType[*net.OpError](err)
		neverConnected := ok && network.Op == "dial"
		failure.passing = !neverConnected && !cause.Timeout()
		err = cause.Err
	}
	failure.Detail = err.Error()
	return failure
}

// quotaCodes come with status 429 like a rate limit, but waiting does not help. 3036 is Workers AI's daily quota.
var quotaCodes = []string{"3036", "insufficient_quota"}

func refusal(e Endpoint, response *http.Response, body []byte) *Failure {
	status := response.StatusCode
	code, said := readComplaint(body)
	var failure *Failure
	switch {
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		// This is where providers echo the key, in forms of their own, so their words are dropped.
		return fail("model_key", "%s wants a valid key (status %d); check DRAWBRIDGE_MODEL_KEY or the key in the vault",
			e.URL, status)
	case status >= 300 && status < 400:
		return fail("model_failed", "%s redirects, which is not followed; give the final address as --model-url", e.URL)
	case slices.Contains(quotaCodes, code):
		failure = fail("model_quota", "the quota at %s is used up; wait until it renews, or use another model", e.URL)
	case status == http.StatusTooManyRequests || status == http.StatusRequestTimeout || status >= 500:
		failure = fail("model_busy", "%s keeps answering with status %d; try again later", e.URL, status)
		failure.passing = true
		failure.retryAfter = response.Header.Get("Retry-After")
	default:
		failure = fail("model_failed", "%s refused the request (status %d); check --model-url and --model", e.URL, status)
		failure.aboutSchema = slices.ContainsFunc([]string{"response_format", "schema", "output_config", "json mode"},
			func(word string) bool { return strings.Contains(strings.ToLower(said), word) })
	}
	failure.Detail = said
	return failure
}

// readComplaint reads an error in OpenAI's and Anthropic's form, in Cloudflare's, or as a bare string.
func readComplaint(body []byte) (code, message string) {
	var answer struct {
		Error  json.RawMessage
		Errors []json.RawMessage
	}
	if json.Unmarshal(body, &answer) != nil {
		return "", ""
	}
	if len(answer.Errors) > 0 {
		answer.Error = answer.Errors[0]
	}
	var complaint struct {
		// llama.cpp's code is a number and Ollama's a string.
		Code          json.RawMessage
		Type, Message string
	}
	if json.Unmarshal(answer.Error, &complaint) != nil {
		return "", textOf(answer.Error)
	}
	return cmp.Or(textOf(complaint.Code), complaint.Type), complaint.Message
}

// delay is what the endpoint asked for, or else doubles from a second.
func (f *Failure) delay(attempt int) time.Duration {
	if seconds, err := strconv.ParseFloat(f.retryAfter, 64); err == nil && seconds >= 0 {
		return time.Duration(min(seconds, time.Hour.Seconds()) * float64(time.Second))
	}
	if date, err := http.ParseTime(f.retryAfter); err == nil {
		return max(time.Until(date), 0)
	}
	return time.Second << (attempt - 1)
}

const (
	redacted = "[redacted]"
	// A shorter key is a placeholder for a local server, and may well be an ordinary word.
	shortestSecret = 12
	// Providers show as few as the last four characters of a key.
	shortestEcho = 4
)

// withoutKey drops each word that holds any part of the key.
func (c *Client) withoutKey(text string) string {
	size := min(shortestEcho, len(c.key))
	words := strings.Fields(text)
	for i, word := range words {
		for at := 0; size > 0 && at+size <= len(word); at++ {
			if strings.Contains(c.key, word[at:at+size]) {
				words[i] = redacted
				break
			}
		}
	}
	return strings.Join(words, " ")
}
