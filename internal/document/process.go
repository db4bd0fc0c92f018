package document

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"

	"drawbridge/internal/protocol"
)

// Command is the binary's hidden command that runs [Serve].
const Command = "read-document"

// longestRun stops a reading that is stuck within one page.
const longestRun = 3 * readingTime

// running bounds the memory of all readings together.
var running = make(chan struct{}, 2)

type answer struct {
	Document Document
	Failure  *protocol.Failure
}

// Read is [Parse] in a process of its own. So all its memory comes back, and no file can stop the daemon.
func Read(ctx context.Context, request Request) (Document, error) {
	select {
	case running <- struct{}{}:
		defer func() { <-running }()
	case <-ctx.Done():
		return Document{}, ctx.Err()
	}
	self, err := os.Executable()
	if err != nil {
		return Document{}, err
	}
	var input bytes.Buffer
	if err := gob.NewEncoder(&input).Encode(request); err != nil {
		return Document{}, err
	}
	reader := exec.CommandContext(ctx, self, Command)
	reader.Stdin = &input
	output, err := reader.Output()
	var got answer
	if err == nil {
		err = gob.NewDecoder(bytes.NewReader(output)).Decode(&got)
	}
	if errors.Is(ctx.Err(), context.Canceled) {
		return Document{}, protocol.Fail(protocol.CodeCancelled, "the call was cancelled.")
	}
	if err != nil {
		return Document{}, fmt.Errorf("the document reader failed on that file: %w", err)
	}
	if got.Failure != nil {
		return Document{}, got.Failure
	}
	return got.Document, nil
}

// Serve answers one [Read]. It keeps its own time, so that it also ends when the daemon has gone.
func Serve(in io.Reader, out io.Writer) error {
	var request Request
	if err := gob.NewDecoder(in).Decode(&request); err != nil {
		return err
	}
	answers := make(chan answer, 2)
	time.AfterFunc(longestRun, func() {
		answers <- answer{Failure: protocol.Fail(protocol.CodeTooLarge, "that file took more than %s to read. Pass another page.", longestRun)}
	})
	go func() {
		document, err := Parse(request)
		if err != nil {
			answers <- answer{Failure: protocol.AsFailure(err)}
			return
		}
		answers <- answer{Document: document}
	}()
	return gob.NewEncoder(out).Encode(<-answers)
}
