// Package cli is the command line. It parses and prints; the work is done elsewhere.
package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"drawbridge/internal/api"
	"drawbridge/internal/client"
	"drawbridge/internal/home"
	"drawbridge/internal/protocol"
)

// Exit codes.
const (
	exitFailed       = 1
	exitUsage        = 2
	exitNotConnected = 3
	exitRefused      = 4
	exitHeld         = 5
)

const userGroup = "user"

const overview = `Drawbridge lets an AI agent work in the browser that you are signed in to, while you keep
authority over sites, consequential actions and secrets.

Exit codes: 0 done, 1 failed, 2 bad usage, 3 no daemon or browser, 4 refused, 5 held.`

// exitCode ends the program with a code after the command has said all that there is to say.
type exitCode int

func (e exitCode) Error() string { return fmt.Sprint("exit code ", int(e)) }

// Main runs the command line and returns the exit code.
func Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	command, err := Root(os.Args[1:]...).ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	if code, said := errors.AsType[exitCode](err); said {
		return int(code)
	}
	failure, coded := errors.AsType[*protocol.Failure](err)
	if !coded {
		// What cobra finds wrong before a command runs has no code.
		failure = protocol.Fail(protocol.CodeBadArguments, "%v\nSee %s --help.", err, command.CommandPath())
	}
	if asJSON, _ := command.Flags().GetBool("json"); asJSON {
		_ = printJSON(os.Stdout, api.Failed(failure))
	} else {
		fmt.Fprintln(os.Stderr, failure)
	}
	return exitCodeOf(failure.Code)
}

// Root builds the commands that args could need, and without args all of them.
func Root(args ...string) *cobra.Command {
	root := &cobra.Command{
		Use: "drawbridge", Long: overview, Version: api.Release, SilenceErrors: true, SilenceUsage: true,
		Example: "  drawbridge setup\n  drawbridge navigate https://example.com\n  drawbridge click e12",
	}
	root.SetOut(os.Stdout)
	root.AddGroup(&cobra.Group{ID: userGroup, Title: "Commands:"})
	for _, command := range userCommands() {
		command.GroupID = userGroup
		root.AddCommand(command)
	}
	addToolCommands(root, toolsNeededFor(root, args))
	root.InitDefaultCompletionCmd(args...)
	for _, command := range root.Commands() {
		// Cobra would answer a mistyped subcommand with help and success.
		if command.HasSubCommands() && !command.Runnable() {
			command.Args, command.RunE = cobra.NoArgs, func(command *cobra.Command, _ []string) error { return command.Help() }
		}
	}
	return root
}

func userCommands() []*cobra.Command {
	return []*cobra.Command{
		mcpCommand(), launchCommand(), demoCommand(), setupCommand(), uninstallCommand(), pairCommand(), doctorCommand(),
		statusCommand(), pauseCommand(), auditCommand(), runCommand(), runsCommand(), execCommand(), daemonCommand(), holderCommand(),
		sandboxCommand(), documentCommand(),
	}
}

func exitCodeOf(code string) int {
	switch code {
	case "":
		return 0
	case protocol.CodeBadArguments, protocol.CodeUnknownTool:
		return exitUsage
	case protocol.CodeNoDaemon, protocol.CodePortTaken, protocol.CodeNotConnected, protocol.CodeLaunchFailed, protocol.CodeLinkLost, protocol.CodeVersionMismatch, protocol.CodeBrowserRefused, protocol.CodeChooseBrowser:
		return exitNotConnected
	case protocol.CodeHeld:
		return exitHeld
	}
	if protocol.IsRefusal(code) {
		return exitRefused
	}
	return exitFailed
}

func usage(err error) error {
	if _, coded := errors.AsType[*protocol.Failure](err); err == nil || coded {
		return err
	}
	return protocol.Fail(protocol.CodeBadArguments, "%v", err)
}

// withClient gives a command the client of the home that the environment names, and its errors a code.
func withClient(run func(*cobra.Command, *client.Client, []string) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, args []string) error {
		h, err := home.FromEnv()
		if err != nil {
			return usage(err)
		}
		err = run(command, client.New(h), args)
		if _, said := errors.AsType[exitCode](err); err == nil || said {
			return err
		}
		if errors.Is(err, client.ErrNoDaemon) {
			return protocol.Fail(protocol.CodeNoDaemon, "the daemon is not running. Any tool starts it, as does drawbridge daemon start.")
		}
		return protocol.AsFailure(err)
	}
}

// withDaemon is withClient for a command that needs the daemon to run.
func withDaemon(run func(*cobra.Command, *client.Client, []string) error) func(*cobra.Command, []string) error {
	return withClient(func(command *cobra.Command, c *client.Client, args []string) error {
		if err := c.EnsureDaemon(command.Context()); err != nil {
			return err
		}
		return run(command, c, args)
	})
}

func printJSON(out io.Writer, value any) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
