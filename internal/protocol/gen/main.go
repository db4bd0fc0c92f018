// Command gen writes the extension's protocol types to the file that its argument names.
package main

import (
	"log"
	"os"

	"drawbridge/internal/protocol"
)

func main() {
	if err := os.WriteFile(os.Args[1], []byte(protocol.TypeScript()), 0o644); err != nil {
		log.Fatal(err)
	}
}
