package mcpserver

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

func FuzzOnlyMessagesReachTheSDKAndTheNextOneStillDoes(f *testing.F) {
	const ping = `{"jsonrpc":"2.0","id":1,"method":"ping"}` + "\n"
	for _, seed := range []string{"\uFEFF" + ping, `{"id":{}}`, "[]\r\n\r\n{", `{"jsonrpc":"2.0","id":1e999,"method":""}`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, input string) {
		var passed, replies bytes.Buffer
		err := screen(bufio.NewReader(strings.NewReader(input+"\n"+ping)), &passed, &replies)
		if !errors.Is(err, io.EOF) || !strings.HasSuffix(passed.String(), ping) {
			t.Fatalf("%v after %q", err, &passed)
		}
		for line := range bytes.Lines(passed.Bytes()) {
			if _, err := jsonrpc.DecodeMessage(line); err != nil {
				t.Fatalf("passed %q", line)
			}
		}
		for line := range bytes.Lines(replies.Bytes()) {
			if !json.Valid(line) {
				t.Fatalf("answered %q", line)
			}
		}
	})
}
