package clients

import (
	"net/http"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	h "drawbridge/e2e/harness"
)

func TestOverHTTPAnAgentIsASessionOrElseAName(t *testing.T) {
	w := shared.World(t)
	page := h.NewSite(t).Add(orderPage)
	connect := func(name, version string) *h.Agent {
		transport := &mcp.StreamableClientTransport{
			Endpoint: "http://" + w.Home.Address() + "/mcp", HTTPClient: &http.Client{Transport: authorizing(bearer(t, w))},
		}
		client := mcp.NewClient(&mcp.Implementation{Name: name, Version: "1"}, nil)
		session := must(client.Connect(t.Context(), transport, &mcp.ClientSessionOptions{ProtocolVersion: version}))(t)
		t.Cleanup(func() { _ = session.Close() })
		if got := session.InitializeResult().ProtocolVersion; got != version {
			t.Fatalf("asked for %s, and got %s", version, got)
		}
		return &h.Agent{T: t, Session: session}
	}
	tabsOf := func(name, version string) string { return connect(name, version).Must("tabs", "action", "list") }

	const withSessions = "2025-11-25"
	connect("older", withSessions).Must("navigate", "url", page)
	h.Contains(t, tabsOf("older", withSessions), "no tabs")

	connect("newer", newestVersion).Must("navigate", "url", page)
	h.Contains(t, tabsOf("newer", newestVersion), "Shop")
	h.Contains(t, tabsOf("another", newestVersion), "no tabs")
}
