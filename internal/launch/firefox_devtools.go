package launch

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"time"
)

// installTemporaryAddon uses Firefox's remote debugging protocol once. The socket is unlinked as
// soon as we are connected, so that nobody can connect after us.
func installTemporaryAddon(ctx context.Context, socket, extensionDir string) error {
	conn, err := dialWhenListening(ctx, socket)
	if err != nil {
		return err
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { conn.Close() })()
	if err := os.Remove(socket); err != nil {
		return err
	}

	client := devtools{out: conn, in: bufio.NewReader(conn)}
	if _, err := client.replyFrom("root"); err != nil {
		return fmt.Errorf("read the greeting: %w", err)
	}
	root, err := client.call(devtoolsRequest{To: "root", Type: "getRoot"})
	if err != nil {
		return err
	}
	_, err = client.call(devtoolsRequest{To: root.AddonsActor, Type: "installTemporaryAddon", AddonPath: extensionDir})
	return err
}

func dialWhenListening(ctx context.Context, socket string) (net.Conn, error) {
	for {
		conn, err := net.Dial("unix", socket)
		if err == nil {
			return conn, nil
		}
		select {
		case <-ctx.Done():
			return nil, err
		case <-time.After(pollInterval):
		}
	}
}

// devtools exchanges packets of the form LENGTH:JSON.
type devtools struct {
	out io.Writer
	in  *bufio.Reader
}

type devtoolsRequest struct {
	To        string `json:"to"`
	Type      string `json:"type"`
	AddonPath string `json:"addonPath,omitempty"`
}

type devtoolsReply struct {
	From        string
	Type        string // set only on events
	Error       string
	Message     string
	AddonsActor string
}

func (d devtools) call(request devtoolsRequest) (devtoolsReply, error) {
	body, err := json.Marshal(request)
	if err != nil {
		return devtoolsReply{}, err
	}
	if _, err := fmt.Fprintf(d.out, "%d:%s", len(body), body); err != nil {
		return devtoolsReply{}, err
	}
	return d.replyFrom(request.To)
}

func (d devtools) replyFrom(actor string) (devtoolsReply, error) {
	for {
		var reply devtoolsReply
		var length uint32
		if _, err := fmt.Fscanf(d.in, "%d:", &length); err != nil {
			return reply, err
		}
		body := make([]byte, length)
		if _, err := io.ReadFull(d.in, body); err != nil {
			return reply, err
		}
		if err := json.Unmarshal(body, &reply); err != nil {
			return reply, err
		}
		if reply.Error != "" {
			return reply, fmt.Errorf("%s: %s", reply.Error, reply.Message)
		}
		if reply.From == actor && reply.Type == "" {
			return reply, nil
		}
	}
}
