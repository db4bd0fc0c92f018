package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

var browserProgram = regexp.MustCompile(`^(chrom|firefox)`)

// memory sums the processes and their descendants, up to the browser. RSS counts a shared page in every process
// that maps it; PSS divides it among them.
func memory(pids []int) sample {
	total := sample{rss: 0, pss: 0}
	seen := map[int]bool{}
	var visit func(pid int)
	visit = func(pid int) {
		program, err := os.Readlink(fmt.Sprintf("/proc/%d/exe", pid))
		if err != nil || seen[pid] || browserProgram.MatchString(filepath.Base(program)) {
			return
		}
		seen[pid] = true
		rollup := fmt.Sprintf("/proc/%d/smaps_rollup", pid)
		total[rss] += megabytes(rollup, "Rss")
		total[pss] += megabytes(rollup, "Pss")
		for _, child := range children(pid) {
			visit(child)
		}
	}
	for _, pid := range pids {
		visit(pid)
	}
	return total
}

func children(pid int) (pids []int) {
	files, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	for _, file := range files {
		data, _ := os.ReadFile(file)
		for word := range strings.FieldsSeq(string(data)) {
			if child, err := strconv.Atoi(word); err == nil {
				pids = append(pids, child)
			}
		}
	}
	return pids
}
