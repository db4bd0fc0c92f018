package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"
	"unicode"

	"github.com/spf13/cobra"

	"drawbridge/internal/api"
	"drawbridge/internal/client"
	recipes "drawbridge/internal/planner/recipe"
	"drawbridge/internal/protocol"
)

func runCommand() *cobra.Command {
	var call api.RunCall
	var inputs []string
	request := &call.Request
	command := &cobra.Command{
		Use: "run [GOAL]", Short: "Let a model or a recipe do one task under your supervision", Args: cobra.MaximumNArgs(1),
		Example: "  drawbridge run --recipe gitea-token --url https://git.example.com\n" +
			`  drawbridge run "Create a token that can read repositories" --url https://git.example.com --provider ollama --model qwen3`,
		RunE: withClient(func(command *cobra.Command, c *client.Client, args []string) error {
			request.Goal, request.Inputs = strings.Join(args, ""), map[string]string{}
			for _, input := range inputs {
				name, value, found := strings.Cut(input, "=")
				if !found {
					return usage(errors.New("--input takes NAME=VALUE"))
				}
				request.Inputs[strings.TrimSpace(name)] = value
			}
			if err := ensureBrowser(command, c, call.Browser); err != nil {
				return err
			}
			return postAndWatch(command, c, call)
		}),
	}
	flags := command.Flags()
	flags.StringVar(&request.URL, "url", "", "the start page")
	flags.StringArrayVar(&request.Origins, "origin", nil, "another origin that the run may use")
	flags.StringVar(&request.Recipe, "recipe", "", "a recipe; drawbridge runs lists them")
	flags.StringArrayVar(&inputs, "input", nil, "an input of the recipe, as NAME=VALUE")
	flags.StringVar(&request.Provider, "provider", "", "a preset: openai, anthropic, cloudflare, ollama or llama.cpp")
	flags.StringVar(&request.ModelURL, "model-url", "", "the base of an OpenAI-compatible endpoint, ending in /v1")
	flags.StringVar(&request.Model, "model", "", "the model's name")
	flags.StringVar(&request.KeyLabel, "key-label", "", "the vault record with the model's key (default $"+api.ModelKeyVariable+")")
	flags.StringVar(&call.Browser, "browser", "", "which connected browser to use")
	return command
}

func postRun(ctx context.Context, c *client.Client, call api.RunCall) (run protocol.Run, err error) {
	if err := c.EnsureDaemon(ctx); err != nil {
		return run, err
	}
	call.ModelKey = strings.TrimSpace(os.Getenv(api.ModelKeyVariable))
	body, _ := json.Marshal(call)
	err = c.Do(ctx, http.MethodPost, "/v1/runs", nil, body, &run)
	if failure, ok := errors.AsType[*protocol.Failure](err); ok {
		failure.Message = withFlags.Replace(failure.Message)
	}
	return run, err
}

// watchRun streams a run as it is, and then each change.
func watchRun(ctx context.Context, c *client.Client, id string) (*http.Response, error) {
	return c.Stream(ctx, http.MethodGet, "/v1/runs/"+url.PathEscape(id), nil, nil)
}

// withFlags names the flags for the daemon's messages, which the dashboard shows too.
var withFlags = strings.NewReplacer(
	"the start page", "the start page (--url)",
	"the model's endpoint", "the model's endpoint (--model-url)",
	"the model's name", "the model's name (--model)",
	"the model's key", "the model's key (--key-label or "+api.ModelKeyVariable+")",
	"a provider", "a provider (--provider)",
	"other inputs", "other inputs (--input)",
)

func isUnderWay(step protocol.RunStep) bool {
	return step.Outcome == "pending" || step.Outcome == "held"
}

// printable keeps what a page or a model wrote from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return ' '
		}
		return r
	}, text)
}

func postAndWatch(command *cobra.Command, c *client.Client, call api.RunCall) error {
	ctx := command.Context()
	run, err := postRun(ctx, c, call)
	if err != nil {
		return err
	}
	command.Printf("Run %s: %s\n", run.ID, printable(run.Goal))
	response, err := watchRun(ctx, c, run.ID)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	shownSteps, shownMessage := len(run.Steps), ""
	for changes := json.NewDecoder(response.Body); ; {
		var next protocol.Run
		if changes.Decode(&next) != nil {
			break
		}
		run = next
		for ; shownSteps < len(run.Steps) && (shownSteps < len(run.Steps)-1 || !isUnderWay(run.Steps[shownSteps])); shownSteps++ {
			step := run.Steps[shownSteps]
			command.Printf("%3d. %s: %s (%d ms)\n", shownSteps+1, printable(step.Summary), printable(step.Outcome), step.DurationMs)
		}
		if run.Status == "waiting" && run.Message != shownMessage {
			command.Println("     " + printable(run.Message))
		}
		shownMessage = run.Message
	}
	if ctx.Err() != nil {
		if run, err = postRun(context.WithoutCancel(ctx), c, api.RunCall{Control: &protocol.RunControl{ID: run.ID, Action: "cancel"}}); err != nil {
			return err
		}
	}
	if run.Status == "running" || run.Status == "waiting" {
		return protocol.Fail(protocol.CodeLinkLost, "the daemon stopped, which pauses the run. Go on with: drawbridge runs resume %s", run.ID)
	}
	if run.Status == "done" {
		command.Println(summary(run))
		return nil
	}
	command.Println(withFlags.Replace(summary(run)))
	if run.Status == "paused" {
		command.Println("Go on with: drawbridge runs resume", run.ID)
	}
	return exitCode(exitFailed)
}

func summary(run protocol.Run) string {
	took := (time.Duration(run.DurationMs) * time.Millisecond).Round(100 * time.Millisecond)
	return fmt.Sprintf("%s after %d steps, %d model calls, %d tokens, %s. %s", run.Status, len(run.Steps), run.ModelCalls, run.Tokens, took, printable(run.Message))
}

func runsCommand() *cobra.Command {
	var asJSON bool
	command := &cobra.Command{
		Use: "runs", Short: "List runs and recipes; resume, cancel or save a run", Args: cobra.NoArgs,
		RunE: withDaemon(func(command *cobra.Command, c *client.Client, _ []string) error {
			var all protocol.Runs
			if err := c.Do(command.Context(), http.MethodGet, "/v1/runs", nil, nil, &all); err != nil {
				return err
			}
			if asJSON {
				return printJSON(command.OutOrStdout(), all)
			}
			for _, run := range all.Runs {
				command.Printf("run     %s  %s\n        %s\n", run.ID, printable(run.Goal), summary(run))
			}
			for _, recipe := range all.Recipes {
				note := ""
				if !recipe.TriedLive {
					note = " (not tried live)"
				}
				command.Printf("recipe  %s%s: %s\n", recipe.Name, note, printable(recipes.WithDefaults(recipe.Goal, recipe.Inputs)))
			}
			return nil
		}),
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	command.AddCommand(
		controlCommand("resume ID", "Go on with a paused run"),
		controlCommand("cancel ID", "End a run"),
		controlCommand("save ID NAME", "Save a finished run as a recipe that replays with no model"),
	)
	return command
}

// ensureBrowserOf opens the agent profile for a paused run, whose browser may have been closed since.
func ensureBrowserOf(command *cobra.Command, c *client.Client, id string) error {
	if err := c.EnsureDaemon(command.Context()); err != nil {
		return err
	}
	response, err := watchRun(command.Context(), c, id)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	var run protocol.Run
	if err := json.NewDecoder(response.Body).Decode(&run); err != nil || run.Status != "paused" {
		return err
	}
	return ensureBrowser(command, c, run.Browser)
}

func controlCommand(use, short string) *cobra.Command {
	return &cobra.Command{
		Use: use, Short: short, Args: cobra.ExactArgs(strings.Count(use, " ")),
		RunE: withClient(func(command *cobra.Command, c *client.Client, args []string) error {
			call := api.RunCall{Control: &protocol.RunControl{ID: args[0], Action: command.Name(), Name: strings.Join(args[1:], "")}}
			if command.Name() == "resume" {
				if err := ensureBrowserOf(command, c, args[0]); err != nil {
					return err
				}
				return postAndWatch(command, c, call)
			}
			run, err := postRun(command.Context(), c, call)
			if err != nil {
				return err
			}
			if command.Name() == "save" {
				command.Println("Saved.")
			} else {
				command.Println(summary(run))
			}
			return nil
		}),
	}
}
