package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"drawbridge/internal/browsers"
	"drawbridge/internal/client"
	"drawbridge/internal/setup"
	"drawbridge/skill"
)

type setupFlags struct {
	clients          []string
	yes, skill       bool
	launch, everyday string
	headless, skip   bool
}

func setupCommand() *cobra.Command {
	var f setupFlags
	command := &cobra.Command{
		Use: "setup", Short: "Register with your MCP clients and connect a browser", Args: cobra.NoArgs,
		Example: "  drawbridge setup\n  drawbridge setup --client cursor --client codex --skill --yes\n  drawbridge setup --everyday chromium",
		RunE: withClient(func(command *cobra.Command, c *client.Client, _ []string) error {
			ask := newPrompter(command, f.yes)
			clients, err := f.chooseClients(ask)
			if err != nil {
				return err
			}
			// A client whose file cannot be read must not keep the user from the others, or from a browser.
			failed := f.register(ask, c, clients)
			return errors.Join(failed, f.connectBrowser(ask, c))
		}),
	}
	flags := command.Flags()
	flags.StringSliceVar(&f.clients, "client", nil, "a client to register with, or none (default: ask about those that are installed)")
	flags.BoolVarP(&f.yes, "yes", "y", false, "ask nothing")
	flags.BoolVar(&f.skill, "skill", false, "also install the Agent Skill that teaches the command line")
	flags.StringVar(&f.launch, "launch", "", "open a separate agent profile of this browser")
	flags.BoolVar(&f.headless, "headless", false, "open that profile without a window")
	flags.StringVar(&f.everyday, "everyday", "", "add the extension to your everyday browser: chromium or firefox")
	flags.BoolVar(&f.skip, "no-browser", false, "leave browsers alone")
	command.MarkFlagsMutuallyExclusive("launch", "everyday", "no-browser")
	offer(command, "launch", families...)
	offer(command, "everyday", families...)
	_ = command.RegisterFlagCompletionFunc("client", completeClients)
	return command
}

func (f setupFlags) chooseClients(ask prompter) (chosen []setup.Client, err error) {
	env, err := setup.SystemEnv()
	if err != nil {
		return nil, err
	}
	ids := f.clients
	if len(ids) == 0 {
		for _, known := range setup.Clients(env) {
			if known.Installed {
				ids = append(ids, known.ID)
			}
		}
		if len(ids) == 0 {
			ask.command.Printf("No MCP client was found. Any other can start it as: %s mcp\n", self())
			return nil, nil
		}
		answer, err := ask.line("Register with which clients, or none?", strings.Join(ids, ", "))
		if err != nil {
			return nil, err
		}
		// A whole name, such as "claude code", has a space too.
		for part := range strings.SplitSeq(answer, ",") {
			if _, err := setup.Find(env, part); err == nil {
				f.clients = append(f.clients, part)
			} else {
				f.clients = append(f.clients, strings.FieldsFunc(part, unicode.IsSpace)...)
			}
		}
	}
	for _, id := range f.clients {
		if id = strings.TrimSpace(id); id == "" || strings.EqualFold(id, "none") {
			continue
		}
		found, err := setup.Find(env, id)
		if err != nil {
			return nil, usage(err)
		}
		if !slices.ContainsFunc(chosen, func(other setup.Client) bool { return other.ID == found.ID }) {
			chosen = append(chosen, found)
		}
	}
	return chosen, nil
}

// self prefers the path on PATH, which a package manager keeps while the file behind it moves with each version.
func self() string {
	path, _ := os.Executable()
	running, _ := os.Stat(path)
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		candidate := filepath.Join(dir, filepath.Base(path))
		if info, err := os.Stat(candidate); err == nil && filepath.IsAbs(candidate) && os.SameFile(info, running) {
			return candidate
		}
	}
	return path
}

// serverFor is how a client must start that program to reach this client's daemon.
func serverFor(c *client.Client, program string) setup.Server {
	server := setup.Server{Command: program, Args: []string{"mcp"}, Env: map[string]string{}}
	for _, variable := range c.Home.Env() {
		if name, value, _ := strings.Cut(variable, "="); os.Getenv(name) != "" {
			server.Env[name] = value
		}
	}
	return server
}

func (f setupFlags) register(ask prompter, c *client.Client, clients []setup.Client) error {
	if !f.skill && slices.ContainsFunc(clients, func(other setup.Client) bool { return other.SkillPath != "" }) {
		answer, err := ask.choose("Also install the skill that teaches coding agents the command line?", "no", "yes")
		if f.skill = answer == "yes"; err != nil {
			return err
		}
	}
	var plan plan
	for _, chosen := range clients {
		plan.add(chosen.Name)(chosen.PlanAdd(serverFor(c, self())))
		if f.skill && chosen.SkillPath != "" {
			plan.add(chosen.Name)(chosen.PlanSkill(skill.File))
		}
	}
	return plan.apply(ask, true)
}

// plan collects changes to clients, to be shown together and then made.
type plan struct {
	names    []string
	changes  []setup.Change
	failures error
}

func (p *plan) add(name string) func(setup.Change, error) {
	return func(change setup.Change, err error) {
		if err != nil {
			p.failures = errors.Join(p.failures, fmt.Errorf("%s was left alone: %w", name, err))
			return
		}
		// Several clients share one folder of skills.
		if slices.ContainsFunc(p.changes, func(other setup.Change) bool { return other.Description == change.Description }) {
			return
		}
		p.names, p.changes = append(p.names, name), append(p.changes, change)
	}
}

func (p *plan) apply(ask prompter, showsUnneeded bool) error {
	for i, change := range p.changes {
		if change.Needed || showsUnneeded {
			ask.command.Printf("%s: %s\n", p.names[i], change.Description)
		}
	}
	if !slices.ContainsFunc(p.changes, func(change setup.Change) bool { return change.Needed }) {
		return p.failures
	}
	if answer, err := ask.choose("Make these changes?", "yes", "no"); err != nil || answer == "no" {
		return errors.Join(err, p.failures)
	}
	failures := p.failures
	for i, change := range p.changes {
		if err := change.Apply(ask.command.Context()); err != nil {
			failures = errors.Join(failures, fmt.Errorf("%s: %w", p.names[i], err))
		}
	}
	if failures == nil {
		ask.command.Println("Done. Restart a client that is open.")
	}
	return failures
}

// storedData is all that Drawbridge puts into its home, which may be a folder that holds other things too.
var storedData = []string{"cache", "token", "browsers", "agents", "files", "recipes", "settings.json", "pairing-code", "audit.db*", "runs.db*", "daemon.l*", "daemon.json", "start.lock"}

func uninstallCommand() *cobra.Command {
	var yes, deleteData bool
	command := &cobra.Command{
		Use: "uninstall", Short: "Undo setup, and on request delete stored data", Args: cobra.NoArgs,
		RunE: withClient(func(command *cobra.Command, c *client.Client, _ []string) error {
			env, err := setup.SystemEnv()
			if err != nil {
				return err
			}
			ask := newPrompter(command, yes)
			var plan plan
			for _, known := range setup.Clients(env) {
				plan.add(known.Name)(known.PlanRemove())
				if known.SkillPath != "" {
					plan.add(known.Name)(known.PlanRemoveSkill())
				}
			}
			failed := errors.Join(plan.apply(ask, false), c.StopDaemon(command.Context()))
			command.Println("The daemon is stopped. The program itself stays at " + self() + ".")
			command.Println("If you added the extension to your everyday browser, remove it there. That erases its vault, so back it up first.")
			if _, err := os.Stat(c.Home.Dir); err != nil {
				return failed
			}
			if !deleteData {
				answer, err := ask.choose("Delete the agent profiles with their vaults and sign-ins, the audit log, runs and recipes in "+c.Home.Dir+"?", "no", "yes")
				if answer != "yes" {
					command.Println("Your data stays in " + c.Home.Dir + ".")
					return errors.Join(failed, err)
				}
			}
			failed = errors.Join(failed, browsers.Store{Home: c.Home}.RemoveAll())
			entries, _ := os.ReadDir(c.Home.Dir)
			for _, entry := range entries {
				if slices.ContainsFunc(storedData, func(pattern string) bool { ours, _ := filepath.Match(pattern, entry.Name()); return ours }) {
					failed = errors.Join(failed, os.RemoveAll(c.Home.Path(entry.Name())))
				}
			}
			if downloads := c.Home.Path("downloads"); errors.Is(os.Remove(downloads), fs.ErrExist) {
				command.Println("What throwaway profiles downloaded stays in " + downloads + ".")
			}
			// This fails, as it should, if anything else is in the folder.
			_ = os.Remove(c.Home.Dir)
			if failed == nil {
				command.Println("Your data is deleted.")
			}
			return failed
		}),
	}
	command.Flags().BoolVarP(&yes, "yes", "y", false, "ask nothing; stored data stays")
	command.Flags().BoolVar(&deleteData, "delete-data", false, "also delete the stored data, without asking")
	return command
}
