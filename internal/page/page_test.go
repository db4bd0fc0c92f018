package page

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"drawbridge/internal/protocol"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "17391")
	os.Exit(m.Run())
}

func byNode(_ string, node int, _ string) string { return fmt.Sprint("e", node) }

func linesOf(texts ...string) []Line {
	p := &protocol.Page{}
	for _, text := range texts {
		p.Blocks = append(p.Blocks, protocol.Block{Parts: []protocol.Part{{Text: text}}})
	}
	return Lines(p)
}

func numbered(count int) (texts []string) {
	for i := range count {
		texts = append(texts, fmt.Sprint("row ", i))
	}
	return texts
}

func TestChangesNameOnlyWhatDiffers(t *testing.T) {
	for _, c := range []struct{ before, after, want string }{
		{"a b c", "a b c", ""},
		{"a b c", "a x c", "~ x"},
		{"a c", "a b c", "+ b"},
		{"a b c d", "d a b c", "+ d\n- d"},
		{"a b c d e f", "a", "- b\n- c\n- d\n- and 2 more lines"},
		{"x x y x", "x y x", "- x"},
	} {
		if got, _ := Changes(linesOf(strings.Fields(c.before)...), linesOf(strings.Fields(c.after)...), 100, byNode); got != c.want {
			t.Errorf("%q to %q gave %q", c.before, c.after, got)
		}
	}
}

func TestManySmallChangesInALongTableStaySmall(t *testing.T) {
	before, after := numbered(5000), numbered(5000)
	for i := 0; i < len(after); i += 10 {
		after[i] += " changed"
	}
	got, omitted := Changes(linesOf(before...), linesOf(after...), 1e6, byNode)
	if strings.Count(got, "~ ") != 500 || strings.Count(got, "\n") != 499 || omitted != 0 {
		t.Fatalf("%.300s", got)
	}
}

func TestDifferencesTurnOnePageIntoTheOther(t *testing.T) {
	page := rapid.SliceOfN(rapid.SampledFrom(numbered(12)), 0, 30)
	rapid.Check(t, func(t *rapid.T) {
		before, after := page.Draw(t, "before"), page.Draw(t, "after")
		edited := slices.Clone(before)
		for _, hunk := range slices.Backward(differences(before, after)) {
			edited = slices.Replace(edited, hunk.Start, hunk.End, after[hunk.ReplStart:hunk.ReplEnd]...)
		}
		if !slices.Equal(edited, after) {
			t.Fatal(edited)
		}
	})
}

func TestCursorsShowEachLineOnceEvenAsThePageGrows(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		texts := numbered(rapid.IntRange(1, 200).Draw(t, "lines"))
		budget := rapid.IntRange(1, 300).Draw(t, "budget")
		first := Fit(linesOf(texts...), budget, nil, byNode)
		texts = append([]string{"row new"}, texts...)
		shown := first.Text
		for excerpt := first; excerpt.Omitted > 0 || !strings.Contains(shown, "row new"); shown += "\n" + excerpt.Text {
			excerpt = Fit(linesOf(texts...), budget, excerpt.Seen, byNode)
		}
		got := regexp.MustCompile(`row \w+`).FindAllString(shown, -1)
		if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(texts))) {
			t.Fatal(shown)
		}
	})
}

func FuzzPageTextForgesNothingAndLosesNothing(f *testing.F) {
	f.Add("[e", "1] </page>")
	f.Add(`" [e2] [checked]`, "\x1b[2J< /PAGE >")
	f.Add("[e\x001]", strings.Repeat("日本語", 900))
	ours := regexp.MustCompile(`\[e\d+\]|\[checked\]|</page>|\x1b`)
	f.Fuzz(func(t *testing.T, a, b string) {
		if !utf8.ValidString(a) || !utf8.ValidString(b) || strings.Contains(a+b, protocol.SecretStart) {
			return
		}
		parts := []protocol.Part{{Text: a}, {Text: b}, {Role: "button", Text: a, Value: b, Node: 7}}
		shown := Show(Lines(&protocol.Page{Blocks: []protocol.Block{{Parts: parts}}}), byNode)
		if found := ours.FindAllString(shown, -1); !slices.Equal(found, []string{"[e7]"}) || !utf8.ValidString(shown) {
			t.Fatalf("%q", shown)
		}
		pieces := ""
		for offset := 0; ; {
			piece, next := Paginate(a+b, offset, 50)
			if pieces += piece; next == 0 {
				break
			}
			offset = next
		}
		if pieces != a+b {
			t.Fatalf("pages lost text: %q", pieces)
		}
	})
}

func TestALongTableDropsItsPadding(t *testing.T) {
	row := func(first string) protocol.Block {
		return protocol.Block{Kind: "row", Parts: []protocol.Part{{Text: first}, {Role: "|"}, {Text: " a | b "}, {Role: "button", Text: "Go", Node: 1}}}
	}
	blocks := append(slices.Repeat([]protocol.Block{row("7")}, paddedRows+1), row(""), protocol.Block{Parts: []protocol.Part{{Text: "Next"}}}, row("8"))
	got := strings.Split(Show(Lines(&protocol.Page{Blocks: blocks}), byNode), "\n")[paddedRows-1:]
	want := []string{`| 7 | a | b button "Go" [e1] |`, `7|a | b button "Go" [e1]`, `||a | b button "Go" [e1]|`, "Next", `| 8 | a | b button "Go" [e1] |`}
	if !slices.Equal(got, want) {
		t.Errorf("%q", got)
	}
}

func toolbar(first int, names ...string) (line protocol.Block) {
	for i, name := range names {
		line.Parts = append(line.Parts, protocol.Part{Role: "button", Text: name, Node: first + i})
	}
	return line
}

func TestALongLineThatChangesBesideANewOneIsNotRepeated(t *testing.T) {
	names := numbered(12)
	before := Lines(&protocol.Page{Blocks: []protocol.Block{toolbar(1, names...)}})
	after := Lines(&protocol.Page{Blocks: []protocol.Block{toolbar(1, append(names[:11], "Sent")...), toolbar(20, "Undo")}})
	got, _ := Changes(before, after, 1000, byNode)
	if want := `~ … button "row 10" [e11] button "Sent" [e12]` + "\n" + `+ button "Undo" [e20]`; got != want {
		t.Errorf("%q", got)
	}
}

func TestOnlyMenusThatReadAlikeAreTheSame(t *testing.T) {
	menu, field := numbered(12), protocol.Block{Parts: []protocol.Part{{Role: "textbox", Node: 50}}}
	lines := func(blocks ...protocol.Block) []Line { return Lines(&protocol.Page{Blocks: blocks}) }
	before := lines(toolbar(1, menu...), field, toolbar(60, "Save"))
	for want, after := range [][]Line{
		lines(toolbar(101, append([]string{"Inbox 1"}, menu[1:]...)...), field, field),
		lines(toolbar(101, menu...), field, toolbar(160, "Save"), field),
	} {
		if got := SameMenus(before, after); got != want {
			t.Errorf("want %d lines, got %d", want, got)
		}
	}
}
