package clients

import (
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	h "drawbridge/e2e/harness"
)

// forward stands for ssh -L or a container's relay: another port, whose bytes reach the daemon unchanged.
func forward(t *testing.T, to string) (origin string) {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))(t)
	t.Cleanup(func() { _ = listener.Close() })
	pour := func(into, from net.Conn) {
		_, _ = io.Copy(into, from)
		_ = into.Close()
	}
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			far, err := net.Dial("tcp", to)
			if err != nil {
				_ = near.Close()
				continue
			}
			go pour(far, near)
			go pour(near, far)
		}
	}()
	return "http://" + listener.Addr().String()
}

// remoteCall runs a tool from the far side, and fails the test unless it succeeds.
type remoteCall func(tool string, args h.Args) (text string, image []byte)

// mustMoveBytes uploads a file that is on no disk, and takes a picture that is saved to none.
func mustMoveBytes(t *testing.T, call remoteCall) {
	site := h.NewSite(t)
	site.HandleFunc("POST /upload", func(w http.ResponseWriter, r *http.Request) {
		file, header, err := r.FormFile("file")
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		data, _ := io.ReadAll(file)
		w.Header().Set("Content-Type", "text/html")
		fmt.Fprintf(w, "<p>%s", receipt(header.Filename, data))
	})
	data := make([]byte, 300<<10)
	_, _ = rand.Read(data)

	call("navigate", h.Args{"url": site.Add(`<form method="post" action="/upload" enctype="multipart/form-data">
<input type="file" name="file" aria-label="File"><button>Attach</button></form>`)})
	call("file_upload", h.Args{"target": "input", "files": []h.Args{{"name": "scan.bin", "mimeType": "application/octet-stream", "data": data}}})
	text, _ := call("click", h.Args{"target": "button"})
	h.Contains(t, text, receipt("scan.bin", data))

	_, image := call("take_screenshot", h.Args{"type": "png"})
	mustBePicture(t, image)
	call("close", h.Args{})
}

// receipt has a short digest, because a long one would be taken for a secret and redacted.
func receipt(name string, data []byte) string {
	return fmt.Sprintf("Got %s with %d bytes, sum %.3x", name, len(data), sha256.Sum256(data))
}

func TestPlainHTTPThroughAForwardedPort(t *testing.T) {
	w := shared.World(t)
	origin := forward(t, w.Home.Address())
	post := func(authorization, tool string, args h.Args) (int, string) {
		request := must(http.NewRequest(http.MethodPost, origin+"/v1/tools/"+tool, strings.NewReader(encode(t, args))))(t)
		request.Header.Set("Authorization", authorization)
		request.Header.Set("Drawbridge-Agent", "remote")
		return h.Fetch(t, request)
	}
	mustMoveBytes(t, func(tool string, args h.Args) (string, []byte) {
		status, body := post(bearer(t, w), tool, args)
		if status != http.StatusOK {
			t.Fatalf("%s: %d %s", tool, status, body)
		}
		result := decode[struct {
			Text   string
			Images []struct{ Data []byte }
		}](t, body)
		if len(result.Images) == 0 {
			return result.Text, nil
		}
		return result.Text, result.Images[0].Data
	})

	if status, body := post("", "snapshot", h.Args{}); status != http.StatusUnauthorized {
		t.Errorf("a call without the token got %d %s", status, body)
	}
	// The path exists on the daemon's side, which is just what a remote agent must not reach.
	status, body := post(bearer(t, w), "file_upload", h.Args{"target": "input", "paths": []string{w.Dir + "/policy.json"}})
	if status != http.StatusBadRequest || !strings.Contains(body, "reads no paths") {
		t.Errorf("an upload by path got %d %s", status, body)
	}
}

func TestMCPThroughAForwardedPort(t *testing.T) {
	w := shared.World(t)
	transport := &mcp.StreamableClientTransport{
		Endpoint: forward(t, w.Home.Address()) + "/mcp", HTTPClient: &http.Client{Transport: authorizing(bearer(t, w))},
	}
	session := must(mcp.NewClient(&mcp.Implementation{Name: "remote", Version: "1"}, nil).Connect(t.Context(), transport, nil))(t)
	defer session.Close()
	mustMoveBytes(t, func(tool string, args h.Args) (text string, image []byte) {
		reply := must(session.CallTool(t.Context(), &mcp.CallToolParams{Name: "browser_" + tool, Arguments: args}))(t)
		for _, content := range reply.Content {
			if content, isImage := content.(*mcp.ImageContent); isImage {
				image = content.Data
			}
		}
		return textOf(t, reply), image
	})
}
