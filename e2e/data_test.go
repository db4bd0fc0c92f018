package e2e

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	h "drawbridge/e2e/harness"
	"drawbridge/internal/api"
)

func TestProgramsGetDataBesideTheText(t *testing.T) {
	inBoth(t, func(t *testing.T, s scene) {
		run := func(args ...string) (result api.Result) {
			t.Helper()
			output := s.World.MustRun(t, 0, append(args, "--json", "--agent", "data")...)
			h.Lacks(t, output, "hunter2", "\uFDD0")
			if err := json.Unmarshal([]byte(output), &result); err != nil {
				t.Fatal(err)
			}
			return result
		}
		defer run("close")
		url := s.site.Add(`<title>Order</title><p><input aria-label="Name" value="Ada"><p><input aria-label="Password" type="password" value="hunter2-x9">
<p><label><input type="checkbox" onchange="fetch('/hit/wrap', {method: 'PUT'}); console.error('wrapped')">Gift wrap</label>`)
		opened := run("navigate", url, "--max-tokens", "1")
		want := api.Control{Ref: opened.Controls[0].Ref, Role: "textbox", Name: "Name", Value: "Ada", States: []string{}, Line: "Name Ada"}
		if diff := cmp.Diff(want, opened.Controls[0]); diff != "" || opened.Title != "Order" || opened.URL != url {
			t.Fatalf("%s\n%+v", diff, opened)
		}
		clicked := run("click", opened.Controls[len(opened.Controls)-1].Ref)
		if len(clicked.Changes) != 1 || clicked.Changes[0].Kind != "changed" || !slices.Contains(clicked.Controls[0].States, "checked") ||
			!slices.Equal(clicked.Sent, []string{"Sent PUT /hit/wrap: 200"}) {
			t.Errorf("%+v", clicked)
		}
		if tabs := run("tabs", "list").Tabs; len(tabs) != 1 || tabs[0].URL != url {
			t.Errorf("%+v", tabs)
		}
		if requests := run("network_requests", "wrap").Requests; len(requests) != 1 || requests[0].Method != "PUT" {
			t.Errorf("%+v", requests)
		}
		h.Contains(t, string(run("batch", `[{"tool":"console_messages"}]`).Steps[0]), `"wrapped"`, `"level"`)
		_, body := call(t, s.World, "POST", "/v1/tools/snapshot", "{}", api.HeaderAgent, "data")
		h.Contains(t, body, `"controls":[{`)
		_, body = call(t, s.World, "POST", "/v1/tools/snapshot", "{}", api.HeaderAgent, "data", api.HeaderTextOnly, "true")
		h.Lacks(t, body, `"controls"`)
	})
}
