package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"drawbridge/internal/api"
	"drawbridge/internal/client"
	"drawbridge/internal/mask"
	"drawbridge/internal/pattern"
	"drawbridge/internal/protocol"
)

var assignment = pattern.Lazy(`^\s*([A-Za-z_]\w*)\s*=\s*(\S.*?)\s*$`)

func execCommand() *cobra.Command {
	var assignments []string
	var browser string
	command := &cobra.Command{
		Use: "exec --env NAME=LABEL -- COMMAND...", Short: "Run a program with a vault secret in its environment, after you approve it",
		Example: "  drawbridge exec --env GITEA_TOKEN=gitea-token -- ./sync.sh", Args: cobra.MinimumNArgs(1),
		RunE: withClient(func(command *cobra.Command, c *client.Client, argv []string) error {
			request := protocol.ReleaseArgs{Command: commandLine(argv)}
			var names []string
			for _, text := range assignments {
				parts := assignment().FindStringSubmatch(text)
				if parts == nil {
					return usage(errors.New("--env takes NAME=LABEL, with the label of a record in the vault"))
				}
				names, request.Labels = append(names, parts[1]), append(request.Labels, parts[2])
			}
			// Nobody should be asked to release a secret to a program that cannot run.
			if _, err := exec.LookPath(argv[0]); err != nil {
				return usage(err)
			}
			if err := ensureBrowser(command, c, browser); err != nil {
				return err
			}
			command.PrintErrln("Waiting for your approval in the browser.")
			body, _ := json.Marshal(request)
			var released protocol.Released
			err := c.Do(command.Context(), http.MethodPost, "/v1/secrets", http.Header{api.HeaderBrowser: {browser}}, body, &released)
			if command.Context().Err() != nil {
				return protocol.Fail(protocol.CodeCancelled, "the program was not started.")
			} else if err != nil {
				return err
			}
			program := exec.CommandContext(command.Context(), argv[0], argv[1:]...)
			program.Env = os.Environ()
			for i, value := range released.Revealed[:min(len(names), len(released.Revealed))] {
				program.Env = append(program.Env, names[i]+"="+value)
			}
			return runMasked(program, released.Revealed)
		}),
	}
	command.Flags().StringArrayVar(&assignments, "env", nil, "a variable and the label of its secret, as NAME=LABEL")
	command.Flags().StringVar(&browser, "browser", "", "which connected browser's vault")
	command.Flags().SetInterspersed(false)
	_ = command.MarkFlagRequired("env")
	return command
}

func commandLine(argv []string) string {
	words := make([]string, len(argv))
	for i, word := range argv {
		if words[i] = strconv.Quote(word); words[i] == `"`+word+`"` && word != "" && !strings.Contains(word, " ") {
			words[i] = word
		}
	}
	return strings.Join(words, " ")
}

func runMasked(program *exec.Cmd, secrets []string) error {
	out, errOut := mask.NewWriter(os.Stdout, secrets), mask.NewWriter(os.Stderr, secrets)
	program.Stdin, program.Stdout, program.Stderr = os.Stdin, out, errOut
	program.Cancel, program.WaitDelay = func() error { return program.Process.Signal(os.Interrupt) }, 5*time.Second
	err := errors.Join(program.Run(), out.Close(), errOut.Close())
	if exit, ended := errors.AsType[*exec.ExitError](err); ended {
		return exitCode(max(exit.ExitCode(), exitFailed))
	} else if err != nil {
		return fmt.Errorf("run %s: %w", program.Path, err)
	}
	return nil
}

// ensureBrowser starts the daemon and, as a tool would, the agent profile.
func ensureBrowser(command *cobra.Command, c *client.Client, browser string) error {
	agent := client.Agent{Client: c, Caps: "admin", Browser: browser}
	return agent.Call(command.Context(), api.Identity{}, "status", nil).Err()
}
