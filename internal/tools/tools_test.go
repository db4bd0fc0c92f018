package tools

import (
	"encoding/json"
	"os"
	"reflect"
	"strings"
	"testing"

	"drawbridge/internal/api"
	"drawbridge/internal/protocol"
)

func TestTheReferenceIsCurrent(t *testing.T) {
	if committed, _ := os.ReadFile("../../docs/tools.md"); string(committed) != Reference() {
		t.Fatal("docs/tools.md is out of date; run make generate")
	}
}

func TestTargetsAreReadAsAgentsWriteThem(t *testing.T) {
	for _, text := range []string{"e12", "[e12]", "ref=e12", "@e12", `button "Save" [e12]`, "E12"} {
		if ref, _ := parseTarget(text); ref != 12 {
			t.Errorf("%s is ref %d", text, ref)
		}
	}
	for text, want := range map[string]protocol.Target{
		`button "Say \"hi\""`:                     {Role: "button", Name: `Say "hi"`},
		`role=link[name='Home']`:                  {Role: "link", Name: "Home"},
		`getByRole('tab', { name: 'Files' })`:     {Role: "tab", Name: "Files"},
		`text=Sign in`:                            {Text: "Sign in"},
		`getByText("Sign in", { exact: true })`:   {Text: "Sign in"},
		`form#e12 > input[name="e1"]:not(.e2) em`: {Selector: `form#e12 > input[name="e1"]:not(.e2) em`},
	} {
		if _, got := parseTarget(text); got != want {
			t.Errorf("%s is %+v", text, got)
		}
	}
}

func TestAnAddressIsLoggedWithoutAnythingThatCouldBeSecret(t *testing.T) {
	for text, want := range map[string]string{
		"https://ada:pw@git.example/ada/the-long-name-of-a-repo?q=x&bare#frag": "https://git.example/ada/the-long-name-of-a-repo?q=[redacted]&[redacted]",
		" example.com/reset/Q7dA4nH2tE9bM3fG ":                                 "example.com/reset/[redacted]",
		"javascript:alert('secret')":                                           "[redacted]",
	} {
		if got := loggableURL(text); got != want {
			t.Errorf("%s is logged as %s", text, got)
		}
	}
}

func FuzzAnyArgumentsAreDecodedOrRefusedAndLogNoTypedText(f *testing.F) {
	f.Add(`{"target": "e1", "text": "x"}`, "e1")
	f.Add(`{"fields": [{"target": 1}], "tab": 1e99}`, `a "b\`)
	f.Fuzz(func(t *testing.T, args, target string) {
		parseTarget(target)
		for _, tool := range table {
			if err := tool.decode([]byte(args), reflect.New(tool.input).Interface()); err != nil && protocol.AsFailure(err).Code != "bad_arguments" {
				t.Fatalf("%s: %v", tool.Name, err)
			}
			loggableArgs(tool, []byte(args))
		}
		typed, _ := json.Marshal(map[string]string{"target": "e1", "text": "MARK" + args, "other": "MARK"})
		if tool, _ := Lookup("type"); strings.Contains(loggableArgs(tool, typed), "MARK") {
			t.Fatal("typed text was logged")
		}
	})
}

func TestEachResultHasTheDataThatItsToolDeclares(t *testing.T) {
	for _, tool := range table {
		for _, name := range tool.Returns {
			if name != anyData[0] && tool.ResultSchema().Properties[name] == nil {
				t.Errorf("%s declares %s, which is no field of api.Data", tool.Name, name)
			}
		}
	}
	tool, _ := Lookup("close")
	secret := protocol.SecretStart + "token d1 7" + protocol.SecretEnd
	for want, data := range map[string]api.Data{
		`{"tabs":[]}`: {Title: "undeclared"},
		`{"tabs":[{"number":0,"url":"","title":"[redacted]","window":0}]}`: {Tabs: []protocol.Tab{{Title: secret}}},
	} {
		if got, _ := json.Marshal(tool.declaredData(data)); string(got) != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
