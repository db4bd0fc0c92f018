package main

import (
	"fmt"
	"maps"
	"slices"
)

// unit is what a figure counts.
type unit string

const (
	ms        unit = "ms"
	tokens    unit = "tokens"
	calls     unit = "calls"
	overText  unit = "tokens per 100 of `innerText`"
	rss       unit = "MB RSS"
	pss       unit = "MB PSS"
	perSecond unit = "calls a second"
)

// sample is one measurement of a piece of work.
type sample map[unit]float64

// figures are all that was measured of one contender, by work.
type figures struct {
	name     string
	samples  map[string][]sample
	failures map[string]error
	notes    []string
}

func newFigures(name string) *figures {
	return &figures{name: name, samples: map[string][]sample{}, failures: map[string]error{}}
}

// repeat takes samples up to the first failure, which voids the work's figures.
func (f *figures) repeat(work string, count int, take func(i int) (sample, error)) {
	for i := 0; i < count && f.failures[work] == nil; i++ {
		s, err := take(i)
		f.add(work, s, err)
	}
}

func (f *figures) add(work string, s sample, err error) {
	if f.failures[work] != nil {
		return
	}
	if err != nil {
		f.failures[work] = err
		delete(f.samples, work)
		return
	}
	f.samples[work] = append(f.samples[work], s)
}

func (f *figures) median(work string, u unit) float64 {
	var values []float64
	for _, s := range f.samples[work] {
		if value, ok := s[u]; ok {
			values = append(values, value)
		}
	}
	return median(values)
}

func (f *figures) cell(work string, u unit) string {
	if f.failures[work] != nil {
		return "failed"
	}
	return number(f.median(work, u))
}

// remarks are the contenders' notes and failures.
func remarks(all ...*figures) (lines []string) {
	for _, f := range all {
		for _, note := range f.notes {
			lines = append(lines, fmt.Sprintf("%s: %s.", f.name, note))
		}
		for _, work := range slices.Sorted(maps.Keys(f.failures)) {
			lines = append(lines, fmt.Sprintf("%s failed at \"%s\": %s", f.name, work, brief(f.failures[work])))
		}
	}
	return lines
}
