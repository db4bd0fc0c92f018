package setup

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// commandTimeout ends a client that waits for an answer which it will never get.
const commandTimeout = time.Minute

// argv puts the client's program before args. It returns nil when there is no such command to run.
func (c Client) argv(args []string) []string {
	program := c.programPath()
	if args == nil || program == "" {
		return nil
	}
	// Windows runs a batch file through cmd.exe, which would read our arguments as shell text.
	if extension := strings.ToLower(filepath.Ext(program)); extension == ".cmd" || extension == ".bat" {
		return nil
	}
	if c.minVersion > 0 && c.majorVersion(program) < c.minVersion {
		return nil
	}
	return append([]string{program}, args...)
}

// majorVersion is 0 for a program that does not tell.
func (c Client) majorVersion(program string) int {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	output, err := c.run(ctx, []string{program, "--version"})
	match := regexp.MustCompile(`(\d{1,4})\.\d`).FindStringSubmatch(output)
	if err != nil || match == nil {
		return 0
	}
	major, _ := strconv.Atoi(match[1]) // The pattern allows only a short number.
	return major
}

func (c Client) run(ctx context.Context, argv []string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, commandTimeout)
	defer cancel()
	command := exec.CommandContext(ctx, argv[0], argv[1:]...)
	// In a project's folder a client would load that project's settings too.
	command.Dir = c.env.Home
	command.WaitDelay = time.Second
	output, err := command.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%s failed: %w: %.500s", shellWords(argv), err, strings.TrimSpace(string(output)))
	}
	return string(output), nil
}

// shellWords writes argv as it would be typed. It is for display: no shell ever runs it.
func shellWords(argv []string) string {
	var words []string
	for _, word := range argv {
		if word == "" || strings.ContainsAny(word, whitespace+"\"'`\\$&|;<>()[]{}*?!#~") {
			word = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}
