package cli

import (
	"testing"

	"github.com/spf13/pflag"

	"drawbridge/internal/tools"
)

func TestEveryFlagHasHelp(t *testing.T) {
	commands := userCommands()
	for _, tool := range tools.All() {
		commands = append(commands, toolCommand(tool))
	}
	for i := 0; i < len(commands); i++ {
		command := commands[i]
		commands = append(commands, command.Commands()...)
		command.Flags().VisitAll(func(flag *pflag.Flag) {
			if flag.Usage == "" && !flag.Hidden {
				t.Errorf("%s --%s has no help: give it a jsonschema tag, or a line in argumentHelp", command.Name(), flag.Name)
			}
		})
	}
}
