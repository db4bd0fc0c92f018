package cli

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"drawbridge/internal/script"
)

func sandboxCommand() *cobra.Command {
	return &cobra.Command{
		Use: script.Command, Hidden: true, Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			messages, feed := io.Pipe()
			go func() {
				_, _ = io.Copy(feed, os.Stdin)
				// The daemon is gone, and the engine may be too busy to notice.
				os.Exit(0)
			}()
			return script.Serve(messages, os.Stdout)
		},
	}
}

// readCode reads a file as editors and shells save it, or standard input for "-".
func readCode(path string, in io.Reader) (string, error) {
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return "", fmt.Errorf("the script's file cannot be read: %.200w. To pass the code itself, use --code", err)
		}
		defer file.Close()
		in = file
	}
	text := transform.NewReader(in, unicode.BOMOverride(transform.Nop))
	data, err := io.ReadAll(io.LimitReader(text, script.MostCodeBytes+1))
	if rest, isForAShell := strings.CutPrefix(string(data), "#!"); isForAShell {
		return "//" + rest, err
	}
	return string(data), err
}
