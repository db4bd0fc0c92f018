package cli

import (
	"fmt"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/spf13/cobra"

	"drawbridge/internal/setup"
)

var families = []string{"chromium", "firefox"}

// offer gives a flag its values for shell completion.
func offer(command *cobra.Command, flag string, values ...string) {
	// It fails only for a flag that does not exist.
	_ = command.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}

func completeClients(*cobra.Command, []string, string) (ids []string, _ cobra.ShellCompDirective) {
	env, _ := setup.SystemEnv()
	for _, known := range setup.Clients(env) {
		ids = append(ids, known.ID)
	}
	return ids, cobra.ShellCompDirectiveNoFileComp
}

func choicesOf(property *jsonschema.Schema) (choices []string) {
	if property.Items != nil {
		property = property.Items
	}
	for _, value := range property.Enum {
		choices = append(choices, fmt.Sprint(value))
	}
	return choices
}
