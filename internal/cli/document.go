package cli

import (
	"os"

	"github.com/spf13/cobra"

	"drawbridge/internal/document"
)

func documentCommand() *cobra.Command {
	return &cobra.Command{
		Use: document.Command, Hidden: true,
		RunE: func(*cobra.Command, []string) error { return document.Serve(os.Stdin, os.Stdout) },
	}
}
