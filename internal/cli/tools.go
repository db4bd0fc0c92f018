package cli

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"drawbridge/internal/api"
	"drawbridge/internal/client"
	"drawbridge/internal/pattern"
	"drawbridge/internal/tools"
)

func hasCommand(root *cobra.Command, name string) bool {
	return slices.ContainsFunc(root.Commands(), func(c *cobra.Command) bool { return c.Name() == name })
}

// toolsNeededFor spares a call the schemas and flags of all other tools, which are a fifth of its start.
func toolsNeededFor(root *cobra.Command, args []string) []*tools.Tool {
	if len(args) > 0 {
		if hasCommand(root, args[0]) {
			return nil
		}
		if tool, err := tools.Lookup(args[0]); err == nil && tool.Name == args[0] {
			return []*tools.Tool{tool}
		}
	}
	return tools.All()
}

func addToolCommands(root *cobra.Command, needed []*tools.Tool) {
	for _, tool := range needed {
		// The user's own, wider views have the names of the admin tools.
		if hasCommand(root, tool.Name) {
			continue
		}
		if !root.ContainsGroup(tool.Group) {
			root.AddGroup(&cobra.Group{ID: tool.Group, Title: "Tools of the group " + tool.Group + ":"})
		}
		root.AddCommand(toolCommand(tool))
	}
}

func toolCommand(tool *tools.Tool) *cobra.Command {
	schema := tool.AgentSchema()
	args := arguments{}
	var who agentFlags
	var asJSON bool
	command := &cobra.Command{
		Use: usageLine(tool, schema), Short: tool.Description, GroupID: tool.Group,
		Example: strings.TrimRight("  drawbridge "+tool.Name+" "+tool.Example, " "),
		RunE: withClient(func(command *cobra.Command, c *client.Client, words []string) error {
			if err := args.takePositional(tool, schema, words, command.InOrStdin()); err != nil {
				return usage(err)
			}
			if err := args.requireAll(tool, schema); err != nil {
				return usage(err)
			}
			agent, _, err := who.agent(c)
			if err != nil {
				return err
			}
			agent.WantsData = asJSON
			body, err := json.Marshal(args)
			if err != nil {
				return err
			}
			identity := api.Identity{Name: who.name, CallID: rand.Text()}
			waiting, stopWaiting := context.WithCancel(command.Context())
			go sayProgress(waiting, command, agent, identity)
			result := agent.Call(command.Context(), identity, tool.FullName(), body)
			stopWaiting()
			return printResult(command, agent, result, asJSON)
		}),
	}
	if alias := dashed(tool.Name); alias != tool.Name {
		command.Aliases = []string{alias}
	}
	flags := command.Flags()
	flags.SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName { return pflag.NormalizedName(dashed(name)) })
	for _, name := range slices.Sorted(maps.Keys(schema.Properties)) {
		property := schema.Properties[name]
		flag := flags.VarPF(argumentFlag{args, name, property}, name, "", flagHelp(tool, name, property))
		if property.Type == "boolean" {
			flag.NoOptDefVal = "true"
		}
		if choices := choicesOf(property); choices != nil {
			offer(command, name, choices...)
			if slices.Index(tool.Positional, name) == 0 {
				command.ValidArgs = choices
			}
		}
	}
	flags.BoolVar(&asJSON, "json", false, "print the result as JSON, with its data")
	who.addTo(command, `the agent, which keeps its tabs between calls (default "cli")`)
	return command
}

var wordStart = pattern.Lazy(`([a-z])([A-Z])`)

func dashed(name string) string {
	return strings.ToLower(wordStart().ReplaceAllString(strings.ReplaceAll(name, "_", "-"), "$1-$2"))
}

func usageLine(tool *tools.Tool, schema *jsonschema.Schema) string {
	line := tool.Name
	for _, name := range tool.Positional {
		word := strings.ToUpper(name)
		if name == tool.FromFile {
			word = "FILE"
		}
		if isWordList(schema.Properties[name]) {
			word += "..."
		}
		if !slices.Contains(schema.Required, name) {
			word = "[" + word + "]"
		}
		line += " " + word
	}
	return line
}

func isWordList(property *jsonschema.Schema) bool {
	return property.Items != nil && property.Items.Type == "string"
}
