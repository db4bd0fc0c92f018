// Command gen writes the tool reference to the file that its argument names.
package main

import (
	"log"
	"os"

	"drawbridge/internal/tools"
)

func main() {
	if err := os.WriteFile(os.Args[1], []byte(tools.Reference()), 0o644); err != nil {
		log.Fatal(err)
	}
}
