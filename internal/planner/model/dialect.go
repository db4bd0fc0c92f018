package model

import (
	"encoding/json"
	"strings"
)

const (
	chatPath     = "/chat/completions"
	messagesPath = "/messages"

	// anthropicVersion is the one that anthropic-sdk-go v2 speaks, with a bearer key and system text in blocks.
	anthropicVersion = "2026-10-21"

	// replyTokens is what a prompt leaves of a 4k context. Hosted models count their reasoning, and need more.
	replyTokens     = 768
	reasoningTokens = 4096
)

type object = map[string]any

// dialect is how one family of endpoints is spoken to.
type dialect struct {
	path    string
	headers map[string]string
	write   func(Endpoint, Prompt) object
	read    func(body []byte) (Reply, bool)
}

func dialectOf(e Endpoint) dialect {
	if e.Provider == anthropic {
		return dialect{messagesPath, map[string]string{"anthropic-version": anthropicVersion}, writeMessages, readMessages}
	}
	return dialect{chatPath, nil, writeChat, readChat}
}

func writeChat(e Endpoint, prompt Prompt) object {
	body := object{"model": e.Model, "messages": append([]Message{{"system", prompt.System}}, prompt.Messages...)}
	if e.Provider == openAI {
		// Its reasoning models refuse both max_tokens and a temperature.
		body["max_completion_tokens"] = reasoningTokens
	} else {
		body["max_tokens"] = replyTokens
		body["temperature"] = 0
	}
	if prompt.Schema != nil {
		body["response_format"] = object{
			"type":        "json_schema",
			"json_schema": object{"name": prompt.SchemaName, "strict": true, "schema": prompt.Schema},
		}
	}
	return body
}

func readChat(body []byte) (Reply, bool) {
	var answer struct {
		Choices []struct {
			Message struct{ Content json.RawMessage }
		}
		Usage struct {
			Prompt     int `json:"prompt_tokens"`
			Completion int `json:"completion_tokens"`
			Total      int `json:"total_tokens"`
		}
	}
	if json.Unmarshal(body, &answer) != nil || len(answer.Choices) == 0 {
		return Reply{}, false
	}
	usage := answer.Usage
	return Reply{textOf(answer.Choices[0].Message.Content), max(usage.Total, usage.Prompt+usage.Completion)}, true
}

func writeMessages(e Endpoint, prompt Prompt) object {
	var messages []object
	for _, message := range prompt.Messages {
		messages = append(messages, object{"role": message.Role, "content": []block{{"text", message.Content}}})
	}
	body := object{
		"model":      e.Model,
		"max_tokens": reasoningTokens,
		"system":     []block{{"text", prompt.System}},
		"messages":   messages,
	}
	if prompt.Schema != nil {
		body["output_config"] = object{"format": object{"type": "json_schema", "schema": prompt.Schema}}
	}
	return body
}

func readMessages(body []byte) (Reply, bool) {
	var answer struct {
		Content json.RawMessage
		Usage   struct {
			Input      int `json:"input_tokens"`
			CacheRead  int `json:"cache_read_input_tokens"`
			CacheWrite int `json:"cache_creation_input_tokens"`
			Output     int `json:"output_tokens"`
		}
	}
	if json.Unmarshal(body, &answer) != nil || answer.Content == nil {
		return Reply{}, false
	}
	usage := answer.Usage
	return Reply{textOf(answer.Content), usage.Input + usage.CacheRead + usage.CacheWrite + usage.Output}, true
}

type block struct {
	Type string `json:"type"`
	Text string `json:"text"`
}

// textOf reads content that is a string, a list of blocks or, from Workers AI, the reply's own object.
func textOf(content json.RawMessage) string {
	var text string
	if json.Unmarshal(content, &text) == nil {
		return text
	}
	var blocks []block
	if json.Unmarshal(content, &blocks) != nil {
		return string(content)
	}
	var joined strings.Builder
	for _, b := range blocks {
		if b.Type == "text" {
			joined.WriteString(b.Text)
		}
	}
	return joined.String()
}
