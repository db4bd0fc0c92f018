package recipe

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

const outline = "version: 1\ngoal: Go\nstart: /new\n"

func mustParse(t *testing.T, text string) Recipe {
	t.Helper()
	r, err := Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func wantEqual[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// The file was saved by version 1 and must never be written again.
func TestVersion1StillOpens(t *testing.T) {
	r, err := Library{Dir: "testdata"}.Load("saved-v1")
	wantEqual(t, err, nil)
	r, err = r.Fill("", nil)
	wantEqual(t, err, nil)
	wantEqual(t, r.Start, "https://git.example/user/settings/applications")
	wantEqual(t, r.Steps, []Step{
		{Do: "click", Role: "button", Name: "Generate New Token", IfNeeded: true},
		{Do: "type", Role: "textbox", Name: "Token Name", Text: "ci"},
		{Do: "check", Role: "radio", Name: "Read", Line: "repository"},
		{Do: "click", Role: "button", Name: "Generate Token"},
		{Do: "capture", Role: "secret", Name: "token", Label: "gitea-token"},
	})
}

func TestShippedRecipesFillInAndOnlyThoseWithStepsWereTriedLive(t *testing.T) {
	library := Library{Dir: t.TempDir()}
	infos, err := library.List()
	wantEqual(t, err, nil)
	for _, info := range infos {
		r, err := library.Load(info.Name)
		wantEqual(t, err, nil)
		site := ""
		if info.URL == "" {
			site = "git.example"
		}
		r, err = r.Fill(site, nil)
		if err != nil || info.TriedLive != (len(r.Steps) > 0) || len(r.Capture) != 1 || !strings.HasPrefix(r.Revoke, r.Origins[0]) {
			t.Errorf("%s gives %+v, %v", info.Name, r, err)
		}
	}
}

func TestCaseSpacingAndLineEndsMeanNothing(t *testing.T) {
	clean := outline + "origins: [https://a.test]\ninputs: {token-name: x}\ntriedLive: true\nsteps:\n" +
		"- {do: type, role: textbox, name: Name, text: '{{token-name}}'}\n- {do: ask_user, text: Look}\n"
	messy := "\uFEFF---\r\nVERSION : '1'\r\nGoal: ' Go '  \r\nStart: /new\r\nOrigins: A.test/\r\nInputs: {Token Name: x}\r\n" +
		"tried_live: Yes\r\nSteps:\r\n- {Do: TYPE, Role: TextBox, Name: ' Name', Text: '{{ Token_Name }}'}\r\n" +
		"- {do: Ask user, text: Look}\r\n---\r\n"
	want, err := mustParse(t, clean).Fill("b.test", nil)
	wantEqual(t, err, nil)
	got, err := mustParse(t, messy).Fill("b.test", nil)
	wantEqual(t, err, nil)
	wantEqual(t, got, want)
	wantEqual(t, mustParse(t, "```yaml\n"+clean+"```\n"), mustParse(t, clean))
}

func TestABadRecipeSaysWhatIsWrong(t *testing.T) {
	for text, want := range map[string]string{
		"":                                                           "one YAML document",
		outline + "---\n" + outline:                                  "one YAML document",
		"goal: Go":                                                   `"version: 1"`,
		"version: 2\nnovel: 1":                                       "upgrade drawbridge",
		"version: 1\nstart: /":                                       "no goal",
		"version: 1\ngoal: Go":                                       "no start",
		"version:\u00a01\ngoal: Go":                                  "no-break spaces",
		outline + "inputs:\n\ta: 1":                                  "not tabs",
		outline + "script: x":                                        `line 4: there is no key "script"`,
		outline + "Goal: Again":                                      "already defined",
		outline + "revoke: javascript:x":                             "revoke:",
		outline + "inputs: {a: 1, A: 2}":                             "declared twice",
		outline + "inputs: {a: &x 1, b: *x}":                         "aliases",
		outline + "steps: [{do: evaluate}]":                          `step 1: there is no action "evaluate"`,
		outline + "steps: [{do: click}]":                             "role of click must not be empty",
		outline + "steps: [{do: click, role: a, text: b}]":           "click takes no text",
		outline + "steps: [{do: check, role: a, checked: 2}]":        "true or false",
		outline + "steps: [{do: wait, text: {{a}}}]":                 "put quotes",
		outline + "steps: [{do: wait, text: '{{a}}'}]":               "{{a}} is not among the inputs",
		outline + "steps: [{do: wait, text: a, ifNeeded: on}]":       "must be followed",
		outline + "steps:\n- {do: wait, text: a}\n-\n- {do: finish}": "finishes by itself",
		outline + strings.Repeat("#", largestFile):                   "larger than",
	} {
		if _, err := Parse([]byte(text)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%.80q gives %v; want %q", text, err, want)
		}
	}
}

func TestTheUsersSiteSettlesTheAddresses(t *testing.T) {
	for _, c := range [][4]string{
		{"/new", "git.test/", "https://git.test/new", "https://git.test/old"},
		{"/new", "git.test/new/", "https://git.test/new", "https://git.test/old"},
		{"/new", "git.test/gitea", "https://git.test/gitea/new", "https://git.test/gitea/old"},
		{"https://a.test/new?x=1", "", "https://a.test/new?x=1", "https://a.test/old"},
		{"https://a.test/new", "b.test", "https://b.test/new", "https://b.test/old"},
		{"https://a.test/new", "b.test/other", "https://b.test/other", "https://b.test/old"},
	} {
		r, err := Recipe{Start: c[0], Revoke: "/old"}.Fill(c[1], nil)
		wantEqual(t, []any{r.Start, r.Revoke, err}, []any{c[2], c[3], nil})
	}
	_, err := mustParse(t, outline+"steps: [{do: navigate, url: https://b.test}]").Fill("a.test", nil)
	wantEqual(t, fmt.Sprint(err), "step 1: it is outside the run's origins, which are https://a.test")
}

func TestInputsAreFilledInOnceAndEscapedInAddresses(t *testing.T) {
	r := mustParse(t, outline+"inputs: {a: , b: 007}\nsteps:\n- {do: navigate, url: '/x?q={{a}}'}\n"+
		"- {do: type, role: textbox, text: '{{a}} {{b}} {{vault:a}}'}")
	r, err := r.Fill("a.test", map[string]string{"a": "{{b}} &"})
	wantEqual(t, err, nil)
	wantEqual(t, r.Steps[0].URL, "https://a.test/x?q=%7B%7Bb%7D%7D%20%26")
	wantEqual(t, r.Steps[1].Text, "{{b}} & 007 {{vault:a}}")
}

func TestALineIsMatchedByWholeWords(t *testing.T) {
	controls := []Control{
		{"e1", "button", "Delete", "ci old Delete"},
		{"e2", "button", "Delete", "city new Delete"},
		{"e3", "button", "Delete", "CI new Delete"},
		{"e4", "link", "Delete", "ci new"},
	}
	for i, want := range []string{"old", "city", "ci new delete"} {
		hint := LineHint(controls[i], controls)
		wantEqual(t, hint, want)
		wantEqual(t, Step{Role: "button", Name: "delete", Line: hint}.Find(controls), controls[i:i+1])
		wantEqual(t, Step{Role: "button", Name: "delete", LineDigest: Digest(hint)}.Find(controls), controls[i:i+1])
	}
	wantEqual(t, LineHint(controls[3], controls), "")
}

func TestTheUsersRecipeWinsAndABrokenOneHidesNoOther(t *testing.T) {
	library := Library{Dir: t.TempDir()}
	for file, text := range map[string]string{"Gitea-Token.YML": outline, "broken.yaml": "goal: ["} {
		wantEqual(t, os.WriteFile(filepath.Join(library.Dir, file), []byte(text), 0o600), nil)
	}
	infos, err := library.List()
	wantEqual(t, err, nil)
	goals := map[string]string{}
	for _, info := range infos {
		goals[info.Name], _, _ = strings.Cut(info.Goal, ":")
	}
	wantEqual(t, []string{goals["gitea-token"], goals["broken"]}, []string{"Go", "This recipe cannot be used"})
}

func FuzzParse(f *testing.F) {
	files, _ := filepath.Glob("*/*.yaml")
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		r, err := Parse(data)
		if err != nil {
			return
		}
		if filled, err := r.Fill("a.test", nil); err == nil && filled.Origins[0] != "https://a.test" {
			t.Errorf("the first origin is %s", filled.Origins[0])
		}
		again, err := Format(r)
		wantEqual(t, err, nil)
		if len(again) <= largestFile {
			wantEqual(t, mustParse(t, string(again)), r)
		}
	})
}
