//go:build apps

package apps

import (
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// export has extract write a file, in which some column must hold just the wanted cells, in any order.
func (p *player) export(want []string, pairs ...any) {
	p.t.Helper()
	p.actions = append(p.actions, time.Now())
	result := p.must("extract", append(pairs, "filename", "export.csv")...)
	data, err := os.ReadFile(filepath.Join(p.world.Dir, "export.csv"))
	if err != nil {
		p.t.Fatal(err)
	}
	rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(string(data), "\uFEFF"))).ReadAll()
	if err != nil {
		p.t.Fatal(err)
	}
	for column := range rows[0] {
		var cells []string
		for _, row := range rows[1:] {
			cells = append(cells, row[column])
		}
		if slices.Sort(cells); slices.Equal(cells, slices.Sorted(slices.Values(want))) {
			return
		}
	}
	p.t.Errorf("no column has the %d wanted cells:\n%s\n%.3000s", len(want), result, data)
}

func series(format string, count int) (names []string) {
	for i := range count {
		names = append(names, fmt.Sprintf(format, i+1))
	}
	return names
}
