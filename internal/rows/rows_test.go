package rows

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"drawbridge/internal/protocol"
)

func add(g *Gatherer, texts ...string) {
	for _, text := range texts {
		g.Add([]protocol.Column{{Key: "k", Name: "name"}}, []protocol.Row{{Cells: []string{text}, Links: []string{""}}}, strings.Clone)
	}
}

func firstColumn(table Table) (texts []string) {
	for i := range table.Len {
		texts = append(texts, table.Row(i)[0])
	}
	return texts
}

func TestEachRowIsKeptOnceHoweverPagesComeAndEnd(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b"}), 1, 30).Draw(t, "rows")
		size := rapid.IntRange(1, 6).Draw(t, "size")
		manner := rapid.SampledFrom([]string{"replaces", "appends", "redraws with more"}).Draw(t, "manner")
		var g Gatherer
		var shown []string
		label := ""
		for start := 0; start < len(want); start += size {
			end := min(start+size, len(want))
			page := want[start:end]
			if shown = want[:end]; manner == "replaces" {
				shown, label = page, fmt.Sprint("Page from ", start)
			} else if manner == "redraws with more" {
				page = shown
			}
			if add(&g, page...); !g.ClosePage(label, manner == "appends" && start > 0) {
				t.Fatalf("the page from %d was taken for a repeat", start)
			}
		}
		// A next that does nothing any more.
		if add(&g, shown...); g.Len() != len(want) || g.ClosePage(label, false) {
			t.Fatal("the last page counts twice")
		}
		if got := firstColumn(g.Table(len(want) + 1)); !slices.Equal(got, want) {
			t.Fatal(got)
		}
	})
}

func TestFilesHoldAnyTextAndNoFormula(t *testing.T) {
	for text, want := range map[string]string{
		"=1+1": "'=1+1", " @SUM(A1)": "' @SUM(A1)", "-2+3": "'-2+3", "a;=b": "a;'=b", "a\n=b": "a\n'=b", "+49 30 1": "'+49 30 1",
		"-12.50": "-12.50", "+3 %": "+3 %", `a, "b"` + "\n<日本>": `a, "b"` + "\n<日本>",
	} {
		table := Table{[]string{text, "x"}, 1, func(int) []string { return []string{text, ""} }}
		cells, err := csv.NewReader(strings.NewReader(string(table.File("A.CSV").Data[3:]))).ReadAll()
		if err != nil || cells[0][0] != want || cells[1][0] != want {
			t.Errorf("%q became %q, %v", text, cells, err)
		}
		var objects []map[string]string
		if err := json.Unmarshal(table.File("a.json").Data, &objects); err != nil || objects[0][text] != text {
			t.Errorf("%q became %q, %v", text, objects, err)
		}
	}
}

func TestAScriptsListKeepsTheOrderOfItsKeys(t *testing.T) {
	for list, want := range map[string]string{
		`[{"z": 1, "a": "x"}, null, {"m": [1], "a": null}]`: "|z|a|m|\n|1|x||\n||||\n|||[1]|",
		`[["n"], [2]]`: "|n|\n|2|",
	} {
		if table, isTable := FromJSON([]byte(list)); !isTable || table.Markdown() != want {
			t.Errorf("%s became %q", list, table.Markdown())
		}
	}
}
