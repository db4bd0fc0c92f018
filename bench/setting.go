package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"

	"drawbridge/e2e/harness"
	"drawbridge/internal/launch"
)

// setting prints the hardware, the versions and the method that all sections share.
func (b *bench) setting() {
	b.heading("Setting")
	rows := [][]string{
		{"Processor", fmt.Sprintf("%s, %d cores", procField("/proc/cpuinfo", "model name"), runtime.NumCPU())},
		{"Memory", number(megabytes("/proc/meminfo", "MemTotal")/1024) + " GB"},
		{"System", runtime.GOOS + "/" + runtime.GOARCH},
		{"Drawbridge", versionOf(harness.Binary)},
	}
	for _, family := range harness.Families {
		if executable, err := launch.Find(family); err == nil {
			rows = append(rows, []string{title(family), versionOf(executable.Path)})
		}
	}
	rows = append(rows, []string{"Node.js", versionOf("node")}, []string{"Gitea", versionOf("gitea")})
	for _, peer := range append(chromiumPeers(), firefoxPeer()) {
		rows = append(rows, []string{peer.name, packageVersion(peer.name)})
	}
	b.table([]string{"Part", "Version"}, rows)
	b.paragraph("Each figure is the median of %d unless its section says otherwise. Servers run over MCP stdio and take turns at each piece of work, "+
		"headless, with default settings. Time is the sum of the calls; the %d ms between two calls are not counted. "+
		"Tokens are those of the results' text, by `o200k_base`. Drawbridge has a throwaway profile and the policy `%s`, "+
		"with redaction and the audit log on.", b.repeats, modelPause.Milliseconds(), unattended)
}

func versionOf(program string) string {
	output, _ := exec.Command(program, "--version").Output()
	if version := regexp.MustCompile(`\d+\.\d+\S*`).Find(output); version != nil {
		return string(version)
	}
	return absent
}

func packageVersion(name string) string {
	manifest := struct{ Version string }{absent}
	if data, err := os.ReadFile(installed(name, "package.json")); err == nil {
		_ = json.Unmarshal(data, &manifest)
	}
	return manifest.Version
}

// installed is a path among the peers' packages.
func installed(path ...string) string {
	return filepath.Join(harness.Root(), "bench", "node_modules", filepath.Join(path...))
}

// procField reads one "name: value" line of a file under /proc.
func procField(file, name string) string {
	data, _ := os.ReadFile(file)
	for line := range strings.Lines(string(data)) {
		if key, value, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == name {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

func megabytes(file, name string) float64 {
	kilobytes, _ := strconv.ParseFloat(strings.TrimSuffix(procField(file, name), " kB"), 64)
	return kilobytes / 1024
}

func title(word string) string { return strings.ToUpper(word[:1]) + word[1:] }
