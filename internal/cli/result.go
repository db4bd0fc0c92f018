package cli

import (
	"cmp"
	"context"
	"os"
	"time"

	"github.com/spf13/cobra"

	"drawbridge/internal/api"
	"drawbridge/internal/client"
	"drawbridge/internal/page"
	"drawbridge/internal/pattern"
	"drawbridge/internal/tools"
)

const silenceLimit = 3 * time.Second

// sayProgress is for a person. An agent that reads the output has no use for it.
func sayProgress(ctx context.Context, command *cobra.Command, agent *client.Agent, who api.Identity) {
	if info, err := os.Stderr.Stat(); err != nil || info.Mode()&os.ModeCharDevice == 0 {
		return
	}
	for said := ""; ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(silenceLimit):
		}
		if news := cmp.Or(agent.Progress(ctx, who), "Waiting for the page, or for your answer in the browser"); news != said && ctx.Err() == nil {
			said = news
			command.PrintErrln(news + ".")
		}
	}
}

func printResult(command *cobra.Command, agent *client.Agent, result api.Result, asJSON bool) error {
	if asJSON {
		if err := printJSON(command.OutOrStdout(), result); err != nil {
			return err
		}
	} else {
		// A terminal shows no pictures.
		result.Files = result.Images
		name, _ := command.Flags().GetString("agent")
		reword := func(advice string) string { return withCommandNames(advice, name) }
		if result = agent.Root.SaveFiles(result); result.Code == "" {
			command.Println(page.Reword(result.Text, reword))
		} else {
			command.PrintErrln(page.Reword(result.Text, reword))
		}
	}
	if result.Code != "" {
		return exitCode(exitCodeOf(result.Code))
	}
	return nil
}

var (
	resumeAdvice = pattern.Lazy(`call browser_resume with id "(\w+)"`)
	// toolMention takes quotes and paths whole, so that a name within one is not taken for a tool.
	toolMention = pattern.Lazy(`"(?:[^"\\\n]|\\.)*"|[\w./-]*` + tools.Prefix + `\w+(?:\.\w+)?`)
)

// withCommandNames names a tool in our advice as a shell would run it.
func withCommandNames(advice, agent string) string {
	resume := "drawbridge resume $1"
	if agent != "" {
		// A name has no quote or dollar sign, or the daemon would have refused it.
		resume += " --agent '" + agent + "'"
	}
	advice = resumeAdvice().ReplaceAllString(advice, "run `"+resume+"`")
	return toolMention().ReplaceAllStringFunc(advice, func(mention string) string {
		if tool, err := tools.Lookup(mention); err == nil {
			return "drawbridge " + tool.Name
		}
		return mention
	})
}
