package script

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"
	"time"
)

// TestMain lets the test binary stand in for the product's as the sandbox.
func TestMain(m *testing.M) {
	if slices.Equal(os.Args[1:], []string{Command}) {
		_ = Serve(os.Stdin, os.Stdout)
		return
	}
	m.Run()
}

// play answers echo with its arguments and fail with a failure, and returns the script's last turn.
func play(t *testing.T, code string, computing time.Duration) Turn {
	t.Helper()
	process, turn, err := Start(t.Context(), Program{Code: code, Args: []string{"a"}, Tools: []string{"echo", "fail"}, Computing: computing})
	if err != nil {
		t.Fatal(err)
	}
	defer process.Close()
	for calls := turn.Calls; turn.Fault == nil && len(calls) > 0; calls = append(calls[1:], turn.Calls...) {
		result := calls[0].Args
		if calls[0].Tool == "fail" {
			result = []byte(`{"code": "not_found", "text": "not_found: nothing"}`)
		}
		turn = process.Reply(Reply{calls[0].ID, result})
	}
	return turn
}

func TestAScriptReturnsItsValue(t *testing.T) {
	for code, want := range map[string]string{
		`return (await Promise.all([1, 2].map((n) => browser.echo({n})))).map(({n}) => n)`:  `[1,2]`,
		`try { await browser.fail() } catch (error) { return [error.code, error.message] }`: `["not_found","not_found: nothing"]`,
		`return args // a comment`:       `["a"]`,
		`const args = "é😀"; return args`: `"é😀"`,
		`await browser.echo()`:           ``,
		`return [typeof fetch, typeof require, typeof process, typeof std, typeof os, typeof print, typeof document].join("")`: `"` +
			strings.Repeat("undefined", 7) + `"`,
		`return import("os").then(() => "loaded", () => "refused")`: `"refused"`,
	} {
		if turn := play(t, code, MostComputing); !turn.Returned || turn.Value != want {
			t.Errorf("%s gave %+v, %+v", code, turn, turn.Fault)
		}
	}
}

func TestAFaultNamesItsCauseAndLine(t *testing.T) {
	for _, c := range []struct {
		code string
		want Fault
	}{
		{"1;\r\nnothing()", Fault{Line: 2, Message: "ReferenceError"}},
		{"\n\nlet let", Fault{Line: 3, Message: "SyntaxError"}},
		{"await browser.echo();\nawait browser.fail()", Fault{Line: 2, Call: 2, Message: "not_found"}},
		{"throw {code: 'held'}", Fault{Message: `{"code":"held"}`}},
		{"const a = {}; a.a = a; return a", Fault{Message: "circular"}},
		{"function f() { f() }\nf()", Fault{Line: 1, Message: "stack overflow"}},
		{"JSON.parse('['.repeat(1e6))", Fault{Line: 1, Message: "stack overflow"}},
		{"\nfor (;;) try { await browser.echo() } catch {}", Fault{Line: 2, Limit: Calls}},
		{"\nnew ArrayBuffer(65 << 20)", Fault{Line: 2, Limit: Memory}},
	} {
		got := play(t, c.code, MostComputing).Fault
		if got == nil || got.Line != c.want.Line || got.Call != c.want.Call || got.Limit != c.want.Limit || !strings.Contains(got.Message, c.want.Message) {
			t.Errorf("%s gave %+v", c.code, got)
		}
	}
}

func TestNoScriptOutlastsItsLimits(t *testing.T) {
	for code, want := range map[string]Limit{
		`for (;;) try { for (;;); } catch {}`:                Computing,
		`await browser.echo(); for (;;) await null`:          Computing,
		`/(a+)+$/.test("a".repeat(60) + "b")`:                Computing,
		`"a".repeat(2e7).includes("a".repeat(1e7) + "b")`:    Computing,
		`const all = []; for (;;) all.push({n: all.length})`: Memory,
		`globalThis.all = []; for (;;) all.push([1, 2, 3])`:  Memory,
	} {
		computing := map[Limit]time.Duration{Computing: 100 * time.Millisecond, Memory: time.Minute}[want]
		if got := play(t, code, computing).Fault; got == nil || got.Limit != want {
			t.Errorf("%s gave %+v", code, got)
		}
	}
}

func FuzzAnyCodeEndsInTurnsAndLeavesTheEngineWhole(f *testing.F) {
	f.Add(`return await browser.echo({a: [1, "\ud800"]})`, `{"text": "x"}`)
	f.Add(`})()); Object.prototype.toJSON = () => 1; ((async () => {`, `{"code": "denied"}`)
	f.Add(`console.log(Symbol(), 1n, new Proxy({}, {})); throw await browser.echo(/a*?\1/v.exec("aa"))`, `null`)
	f.Fuzz(func(t *testing.T, code, result string) {
		var in, out bytes.Buffer
		messages := json.NewEncoder(&in)
		_ = messages.Encode(Program{Code: code, Tools: []string{"echo"}, Computing: 50 * time.Millisecond})
		_ = messages.Encode(Reply{1, []byte(result)})
		if err := Serve(&in, &out); err != nil || out.Len() == 0 {
			t.Fatal("no turn:", err)
		}
		for line := range bytes.Lines(out.Bytes()) {
			if err := json.Unmarshal(line, new(Turn)); err != nil {
				t.Fatal(err)
			}
		}
	})
}
