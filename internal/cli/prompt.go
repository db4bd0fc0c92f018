package cli

import (
	"bufio"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
)

// prompter asks on the terminal, or with --yes takes each question's default.
type prompter struct {
	command *cobra.Command
	in      *bufio.Reader
	yes     bool
}

func newPrompter(command *cobra.Command, yes bool) prompter {
	return prompter{command, bufio.NewReader(command.InOrStdin()), yes}
}

func (p prompter) line(question, fallback string) (string, error) {
	if p.yes {
		return fallback, nil
	}
	p.command.Printf("%s [%s] ", question, fallback)
	type typed struct {
		text string
		err  error
	}
	answer := make(chan typed, 1)
	go func() {
		text, err := p.in.ReadString('\n')
		answer <- typed{text, err}
	}()
	select {
	case <-p.command.Context().Done():
		return "", errors.New("interrupted")
	case got := <-answer:
		if got.err != nil && got.text == "" {
			return "", usage(errors.New("there is nobody to answer; in a script, pass --yes"))
		}
		if text := strings.ToLower(strings.Trim(got.text, "\uFEFF \t\r\n")); text != "" {
			return text, nil
		}
		return fallback, nil
	}
}

// choose asks until the answer is the start of one of choices, the first of which is the default.
func (p prompter) choose(question string, choices ...string) (string, error) {
	for {
		answer, err := p.line(fmt.Sprintf("%s (%s)", question, strings.Join(choices, "/")), choices[0])
		if err != nil {
			return "", err
		}
		for _, choice := range choices {
			if strings.HasPrefix(choice, answer) {
				return choice, nil
			}
		}
	}
}
