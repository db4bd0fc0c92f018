package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"drawbridge/internal/api"
	"drawbridge/internal/client"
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
			agent, _, err := who.agent(c)
			if err != nil {
				return err
			}
			body, err := json.Marshal(args)
			if err != nil {
				return err
			}
			result := agent.Call(command.Context(), api.Identity{Name: who.name}, tool.FullName(), body)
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
		flag := flags.VarPF(argumentFlag{args, name, property}, name, "", flagHelp(name, property))
		if property.Type == "boolean" {
			flag.NoOptDefVal = "true"
		}
	}
	flags.BoolVar(&asJSON, "json", false, "print the result as JSON")
	who.addTo(flags, `the agent, which keeps its tabs between calls (default "cli")`)
	return command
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
var toolMention = regexp.MustCompile(`(?s)<page untrusted>.*?</page>|"(?:[^"\\\n]|\\.)*"|\b` + tools.Prefix + `\w+`)

// withCommandNames names a tool in our own advice as a shell would run it.
func withCommandNames(text string) string {
	return toolMention.ReplaceAllStringFunc(text, func(mention string) string {
		if tool, err := tools.Lookup(mention); err == nil {
			return "drawbridge " + tool.Name
		}
		return mention
	})
}

var wordStart = regexp.MustCompile(`([a-z])([A-Z])`)

func dashed(name string) string {
	return strings.ToLower(wordStart.ReplaceAllString(strings.ReplaceAll(name, "_", "-"), "$1-$2"))
}

func usageLine(tool *tools.Tool, schema *jsonschema.Schema) string {
	line := tool.Name
	for _, name := range tool.Positional {
		word := strings.ToUpper(name)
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

// commonHelp describes the arguments that many tools share. In their schemas, each word would cost a model tokens.
var commonHelp = map[string]string{
	"tab":       "the tab's number (default the current one)",
	"target":    `a ref, role "name", text=... or a CSS selector`,
	"element":   "your own description of the target; it is not used",
	"filename":  "save the result to this file",
	"paths":     "files under the working folder or --root",
	"cursor":    "go on where an earlier result ended",
	"maxTokens": "the result's budget, 0 for none (default 5000)",
}

func flagHelp(name string, property *jsonschema.Schema) string {
	values := property.Enum
	if property.Items != nil {
		values = property.Items.Enum
	}
	if len(values) > 0 {
		return strings.TrimSpace(fmt.Sprint(property.Description, " one of ", values))
	}
	return cmp.Or(commonHelp[name], property.Description)
}

func isWordList(property *jsonschema.Schema) bool {
	return property.Items != nil && property.Items.Type == "string"
}

// arguments are a tool's JSON arguments as the command line gives them.
type arguments map[string]any

func (a arguments) set(name string, property *jsonschema.Schema, word string) error {
	var words []string
	switch {
	case property.Type == "string":
		a[name] = word
	case isWordList(property) && json.Unmarshal([]byte(word), &words) == nil && words != nil:
		a[name] = words
	case isWordList(property):
		words, _ = a[name].([]string)
		a[name] = append(words, word)
	default:
		word = strings.TrimPrefix(word, "\uFEFF")
		if !json.Valid([]byte(word)) {
			return fmt.Errorf("%s must be a JSON %s", name, property.Type)
		}
		a[name] = json.RawMessage(word)
	}
	return nil
}

// takePositional also reads a list or an object from standard input, where it is given as "-".
func (a arguments) takePositional(tool *tools.Tool, schema *jsonschema.Schema, words []string, in io.Reader) error {
	for i, word := range words {
		last := len(tool.Positional) - 1
		if last < 0 || i > last && !isWordList(schema.Properties[tool.Positional[last]]) {
			return fmt.Errorf("too many arguments; quote text that has spaces. Usage: drawbridge %s", usageLine(tool, schema))
		}
		name := tool.Positional[min(i, last)]
		property := schema.Properties[name]
		if word == "-" && property.Type != "string" && !isWordList(property) {
			data, err := io.ReadAll(io.LimitReader(in, api.MaxRequestBytes))
			if err != nil {
				return err
			}
			word = string(data)
		}
		if err := a.set(name, property, word); err != nil {
			return err
		}
	}
	return nil
}

type argumentFlag struct {
	args     arguments
	name     string
	property *jsonschema.Schema
}

func (f argumentFlag) Set(word string) error { return f.args.set(f.name, f.property, word) }
func (f argumentFlag) String() string        { return "" }
func (f argumentFlag) Type() string {
	return cmp.Or(map[string]string{"boolean": "bool", "integer": "int", "array": "list", "object": "json"}[f.property.Type], f.property.Type)
}
