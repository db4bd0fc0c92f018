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

	"drawbridge/internal/protocol"
)

// Failure is why a model gave no reply.
type Failure struct {
	Code, Message string
	// Detail is the endpoint's own words. They hold nothing of the key, but may quote the prompt.
	Detail string
	// MayPass is set where time, or the user, can make the same endpoint answer.
	MayPass bool

	// retried is set for what may pass within seconds.
	retried      bool
	aboutRequest bool
	retryAfter   string
}

func (f *Failure) Error() string { return f.Code + ": " + f.Message }

func fail(code, format string, args ...any) *Failure {
	return &Failure{Code: code, Message: fmt.Sprintf(format, args...)}
}

func failForNow(code, format string, args ...any) *Failure {
	failure := fail(code, format, args...)
	failure.MayPass = true
	return failure
}

func outOfRoom() *Failure {
	return failForNow("model_cut_off",
		"the model ran out of tokens before it finished its reply; raise the context length in the model's server")
}

func unreachable(e Endpoint, err error) *Failure {
	if timeout, ok := errors.AsType[net.Error](err); ok && timeout.Timeout() {
		return failForNow("model_unreachable", "%s did not answer in time; check that it is not stuck or overloaded", e.URL)
	}
	failure := failForNow("model_unreachable", "%s gave no answer; check that it is running", e.URL)
	network, ok := errors.AsType[*net.OpError](err)
	failure.retried = !ok || network.Op != "dial"
	if cause, ok := errors.AsType[*url.Error](err); ok {
		err = cause.Err
	}
	failure.Detail = err.Error()
	return failure
}

// notAReply may pass: a gateway that has sent its status reports a later failure in the body, and a network's
// sign-in page answers in the endpoint's place.
func notAReply(e Endpoint, body []byte) *Failure {
	failure := failForNow("model_failed", "%s did not answer as a model does; check the model's endpoint", e.URL)
	_, failure.Detail = readComplaint(body)
	return failure
}

// quotaCodes come with status 429 like a rate limit, but waiting does not help. 3036 is Workers AI's daily quota.
var quotaCodes = []string{"3036", "insufficient_quota"}

func refusal(e Endpoint, hasKey bool, response *http.Response, body []byte) *Failure {
	status := response.StatusCode
	code, said := readComplaint(body)
	var failure *Failure
	switch {
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		if !hasKey {
			return fail(protocol.CodeModelKey, "%s wants a key (status %d); start again, and give the model's key", e.URL, status)
		}
		// This is where providers echo the key, in forms of their own, so their words are dropped.
		return failForNow(protocol.CodeModelKey, "%s does not accept the model's key (status %d); replace it", e.URL, status)
	case status >= 300 && status < 400:
		return fail("model_failed", "%s redirects, which is not followed; give the final address as the model's endpoint", e.URL)
	case slices.Contains(quotaCodes, code) || status == http.StatusPaymentRequired:
		failure = failForNow("model_quota", "the quota at %s is used up; wait until it renews, or add credit", e.URL)
	case status == http.StatusTooManyRequests || status == http.StatusRequestTimeout || status >= 500:
		failure = failForNow("model_busy", "%s keeps answering with status %d; give it some time", e.URL, status)
		failure.retried = true
		failure.retryAfter = response.Header.Get("Retry-After")
	case status == http.StatusNotFound:
		failure = failForNow("model_failed", "%s has no model %.80q (status 404); check the model's endpoint and name, or install the model",
			e.URL, e.Model)
	default:
		failure = fail("model_failed", "%s refused the request (status %d); check the model's endpoint and name", e.URL, status)
		failure.aboutRequest = true
	}
	failure.Detail = said
	return failure
}

// readComplaint reads an error in OpenAI's and Anthropic's form, in Cloudflare's, as a bare string, or without a wrapper.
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
	if answer.Error == nil {
		answer.Error = body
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
