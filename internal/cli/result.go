package cli

import (
	"os"
	"regexp"
	"time"

	"github.com/spf13/cobra"

	"drawbridge/internal/api"
	"drawbridge/internal/client"
	"drawbridge/internal/tools"
)

const silenceLimit = 3 * time.Second

// sayWaiting is for a person. An agent that reads the output has no use for it.
func sayWaiting(command *cobra.Command) {
	if info, err := os.Stderr.Stat(); err == nil && info.Mode()&os.ModeCharDevice != 0 {
		command.PrintErrln("Waiting for the page, or for your answer in the browser.")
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
		if result = agent.Root.SaveFiles(result); result.Code == "" {
			command.Println(withCommandNames(result.Text))
		} else {
			command.PrintErrln(withCommandNames(result.Text))
		}
	}
	if result.Code != "" {
		return exitCode(exitCodeOf(result.Code))
	}
	return nil
}

// toolMention also matches what is quoted or a page's, so that those stay as they are.
var toolMention = regexp.MustCompile(`(?s)<page untrusted>.*?</page>|"(?:[^"\\\n]|\\.)*"|call browser_resume with id "(\w+)"|\b` + tools.Prefix + `\w+`)

// withCommandNames names a tool in our own advice as a shell would run it.
func withCommandNames(text string) string {
	return toolMention.ReplaceAllStringFunc(text, func(mention string) string {
		if id := toolMention.FindStringSubmatch(mention)[1]; id != "" {
			return "run `drawbridge resume " + id + "`"
		}
		if tool, err := tools.Lookup(mention); err == nil {
			return "drawbridge " + tool.Name
		}
		return mention
	})
}
