package cli

import (
	"github.com/spf13/cobra"

	"drawbridge/internal/client"
	"drawbridge/internal/demo"
	"drawbridge/internal/launch"
)

func demoCommand() *cobra.Command {
	var options demo.Options
	command := &cobra.Command{
		Use: "demo", Short: "Watch an agent do a task on a small local site, with no model, key or network", Args: cobra.NoArgs,
		RunE: withClient(func(command *cobra.Command, _ *client.Client, _ []string) error {
			options.Headless = options.Headless || !launch.HasDisplay()
			return demo.Run(command.Context(), options, command.OutOrStdout())
		}),
	}
	command.Flags().StringVar(&options.Launch, "launch", "", launchHelp)
	command.Flags().BoolVar(&options.Headless, "headless", false, "open the browser without a window, as happens without a display")
	return command
}
