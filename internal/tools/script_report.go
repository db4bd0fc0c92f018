package tools

import (
	"encoding/json"
	"fmt"
	"hash/maphash"
	"slices"
	"strings"

	"drawbridge/internal/api"
	"drawbridge/internal/page"
	"drawbridge/internal/protocol"
	"drawbridge/internal/rows"
)

const (
	logTokens = 800
	// mostSentShown bounds the list of changes. The audit log has them all.
	mostSentShown = 40
)

// scriptRecord is what a script has done.
type scriptRecord struct {
	calls, failed int
	logs, sent    []string
	// unsent has what results said of changes that did not go, which a script that succeeds may never look at.
	unsent []string
	// isInDoubt is set once a call has ended without its outcome.
	isInDoubt bool
	// writes counts the calls that gave a page input.
	writes        int
	files, images []protocol.File
	// lastInTab has a call for each tab that the script was in.
	lastInTab map[tabKey]*Call
	// refLines has the hashes of the lines in which a tool showed a ref.
	refLines map[uint64]bool
}

var lineSeed = maphash.MakeSeed()

func (r *scriptRecord) add(call scriptCall) {
	if r.calls++; r.lastInTab == nil {
		r.lastInTab, r.refLines = map[tabKey]*Call{}, map[uint64]bool{}
	}
	if tool, _ := Lookup(call.Tool); call.result.Code != "" {
		r.failed++
	} else if tool.Effect == Writes {
		r.writes++
	}
	r.sent = append(r.sent, call.result.Sent...)
	r.isInDoubt = r.isInDoubt || call.result.Code == protocol.CodeCancelled || call.result.Code == protocol.CodeOutcomeUnknown
	if call.result.Code == "" {
		r.unsent = append(r.unsent, call.step.unsent...)
	}
	r.files = append(r.files, call.result.Files...)
	r.images = append(r.images, call.result.Images...)
	r.images = slices.Delete(r.images, 0, max(len(r.images)-mostScriptImages, 0))
	if tab := call.step.entry.Tab; tab != nil {
		r.lastInTab[call.step.tabKey(*tab)] = call.step
	}
	for line := range strings.SplitSeq(call.result.Text, "\n") {
		if strings.Contains(line, "[e") && len(r.refLines) < mostRefs {
			r.refLines[maphash.String(lineSeed, line)] = true
		}
	}
}

// fenced treats a script's words as a page's, which they may be. Only a line that a tool gave keeps its refs.
func (r *scriptRecord) fenced(text string) string {
	lines := slices.DeleteFunc(strings.Split(text, "\n"), page.IsFence)
	for i, line := range lines {
		if !r.refLines[maphash.String(lineSeed, line)] {
			lines[i] = page.Defuse(line, nil)
		}
	}
	return page.Untrusted(strings.Join(lines, "\n"))
}

// valueText is a string as it is, and anything else as JSON.
func (s *scriptRun) valueText() string {
	var text string
	if strings.HasPrefix(s.value, `"`) && json.Unmarshal([]byte(s.value), &text) == nil {
		return text
	}
	return s.value
}

func (s *scriptRun) report(saved Saved) api.Result {
	for _, step := range s.record.lastInTab {
		step.loseSight()
	}
	var r report
	result := api.Result{Files: s.record.files, Images: s.record.images}
	switch text := s.valueText(); {
	case s.failure != nil:
		result.Code, r = s.failure.Code, report{s.failure.Text}
	case saved.Filename != "":
		result.Files = append(result.Files, s.valueFile(saved.Filename))
	case page.Tokens(text) > snapshotTokens:
		result.Code = protocol.CodeTooLarge
		r.add("%s: the script ran to its end, but its result has about %d tokens, and %d are allowed. Return less, or pass a filename. It starts:\n%s",
			result.Code, page.Tokens(text), snapshotTokens, page.Shrink(s.record.fenced(text), explanationTokens))
	case s.value != "":
		r.add("%s", s.record.fenced(text))
	default:
		r.add("The script returned nothing.")
	}
	if len(s.record.logs) > 0 {
		r.add("It logged:\n%s", page.Shrink(s.record.fenced(strings.Join(s.record.logs, "\n")), logTokens))
	}
	r.addDeeds(s.record, result.Code != "")
	s.give(func(d *api.Data) {
		d.Lines, d.Sent = s.record.logs, s.record.sent
		if saved.Filename == "" {
			d.Value = asJSON(s.value)
		}
	})
	result.Text = r.String()
	return result
}

// valueFile makes a table of a list, if the name asks for one.
func (s *scriptRun) valueFile(name string) protocol.File {
	if table, isList := rows.FromJSON([]byte(s.value)); isList && rows.IsCSV(name) {
		return table.File(name)
	}
	return protocol.File{Name: name, MimeType: "text/plain", Data: []byte(s.valueText())}
}

func (r *report) addDeeds(record scriptRecord, hasFailed bool) {
	if record.calls > 0 {
		r.add("It made %s, of which %d failed and %d acted on a page.", count(record.calls, "call"), record.failed, record.writes)
	}
	switch {
	case len(record.sent) == 0 && hasFailed && !record.isInDoubt:
		r.add("No change was seen to go to a server.")
	case len(record.sent) > 0 && hasFailed:
		r.add("These changes were already sent, so do not repeat them:")
	}
	shown := record.sent
	if left := len(shown) - mostSentShown; left > 0 {
		gap := []string{fmt.Sprintf("… %d more, which the audit log has …", left)}
		shown = slices.Concat(shown[:mostSentShown/2], gap, shown[mostSentShown/2+left:])
	}
	for _, line := range slices.Concat(shown, record.unsent[:min(len(record.unsent), mostSentShown)]) {
		r.add("%s", page.Defuse(line, nil))
	}
	if record.isInDoubt {
		r.add("A call was cut short, and may have sent a change besides. Take a snapshot, whose result tells that, before you go on.")
	}
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
