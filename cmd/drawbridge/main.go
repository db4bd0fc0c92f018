// Command drawbridge lets an AI agent work in the browser that its user is signed in to.
package main

import (
	"os"

	"drawbridge/internal/cli"
)

func main() { os.Exit(cli.Main()) }
