package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"drawbridge/internal/api"
	"drawbridge/internal/audit"
	"drawbridge/internal/browsers"
	"drawbridge/internal/client"
	"drawbridge/internal/home"
	"drawbridge/internal/launch"
	"drawbridge/internal/setup"
)

// reconnectTime is how long browsers get to find a daemon that doctor has just started.
const reconnectTime = 2 * time.Second

// checkup prints one line for each link. It prints no secret, no page's address and not the user's folder.
type checkup struct {
	command *cobra.Command
	client  *client.Client
	failed  bool
}

func (c *checkup) say(verdict, link, format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	if user, err := os.UserHomeDir(); err == nil && len(user) > 1 {
		text = strings.ReplaceAll(text, user, "~")
	}
	c.failed = c.failed || verdict == "FAIL"
	c.command.Printf("%-5s %-10s %s\n", verdict, link, printable(text))
}

func doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use: "doctor", Short: "Check each link from client to browser, and say how to mend it", Args: cobra.NoArgs,
		RunE: withClient(func(command *cobra.Command, daemon *client.Client, _ []string) error {
			c := &checkup{command: command, client: daemon}
			c.say("ok", "program", "%s (build %s) on %s/%s, home %s", api.Release, home.Build(), runtime.GOOS, runtime.GOARCH, daemon.Home.Dir)
			c.clients()
			if status, runs := c.daemon(command.Context()); runs {
				c.files()
				c.browsers(status)
			}
			if c.failed {
				return exitCode(exitFailed)
			}
			return nil
		}),
	}
}

func (c *checkup) clients() {
	env, err := setup.SystemEnv()
	if err != nil {
		c.say("FAIL", "clients", "%v", err)
		return
	}
	running, _ := os.Stat(self())
	for _, known := range setup.Clients(env) {
		fix := "run drawbridge setup --client " + known.ID
		switch server, err := known.Registered(); {
		case err != nil:
			// A parser's message may quote the file, which holds other servers' keys.
			c.say("FAIL", "client", "%s: %s cannot be read or parsed; %s to see why", known.Name, known.ConfigPath, fix)
		case server == nil && known.Installed:
			c.say("note", "client", "%s does not have Drawbridge; %s", known.Name, fix)
		case server == nil:
		default:
			if info, err := os.Stat(server.Command); err != nil {
				c.say("FAIL", "client", "%s starts %s, which does not exist; %s", known.Name, server.Command, fix)
			} else if !os.SameFile(info, running) {
				c.say("note", "client", "%s starts another copy, %s; %s", known.Name, server.Command, fix)
			} else if change, _ := known.PlanAdd(serverFor(c.client, server.Command)); change.Needed {
				c.say("FAIL", "client", "%s starts this program with other arguments, or for another home or port; %s", known.Name, fix)
			} else {
				c.say("ok", "client", "%s starts this program", known.Name)
			}
		}
	}
}

func (c *checkup) daemon(ctx context.Context) (api.Status, bool) {
	_, err := c.client.Status(ctx)
	wasDown := errors.Is(err, client.ErrNoDaemon)
	var status api.Status
	if err = c.client.EnsureDaemon(ctx); err == nil {
		status, err = c.client.Status(ctx)
	}
	store := browsers.Store{Home: c.client.Home}
	for deadline := time.Now().Add(reconnectTime); err == nil && wasDown && len(status.Browsers) == 0 && store.Expected("") && time.Now().Before(deadline); {
		<-time.After(connectPoll)
		status, err = c.client.Status(ctx)
	}
	switch {
	case err != nil:
		c.say("FAIL", "daemon", "%v", err)
	case status.Build != home.Build():
		c.say("note", "daemon", "it is another build (%s), and in use; drawbridge daemon stop lets this one take over", status.Build)
	default:
		c.say("ok", "daemon", "it listens on %s and has proved itself", c.client.Home.Address())
	}
	return status, err == nil
}

func (c *checkup) files() {
	h := c.client.Home
	for path, forbidden := range map[string]os.FileMode{h.Dir: 0o022, h.Path("token"): 0o077} {
		if info, err := os.Stat(path); err == nil && runtime.GOOS != "windows" && info.Mode()&forbidden != 0 {
			c.say("FAIL", "files", "other users can reach %s; run chmod go-rwx on it", path)
		}
	}
	log, err := audit.OpenReadOnly(h.AuditPath())
	if err != nil {
		c.say("FAIL", "audit log", "%v", err)
		return
	}
	defer log.Close()
	c.say("ok", "audit log", "%d entries were written", log.Head().Seq)
}

func (c *checkup) browsers(status api.Status) {
	store := browsers.Store{Home: c.client.Home}
	pairings := store.All()
	if installed := launch.Installed(); len(pairings) == 0 && len(installed) == 0 {
		c.say("FAIL", "browser", "none is installed; install Chrome, Chromium, Edge, Brave, Firefox, LibreWolf or Zen")
	} else if len(pairings) == 0 {
		c.say("note", "browser", "none is paired; the first call opens a profile of %s, or run drawbridge setup", installed[0].Product)
	}
	for _, pairing := range pairings {
		at := slices.IndexFunc(status.Browsers, func(b api.BrowserStatus) bool { return b.Name == pairing.Name })
		switch {
		case at >= 0:
			c.extension(status.Browsers[at])
		case pairing.Kind == browsers.Everyday:
			c.say("FAIL", "extension", "%s is not connected; open that browser, see that the extension is on, and read its Pairing page, "+
				"or end the pairing with drawbridge pair --revoke %[1]s", pairing.Name)
		case store.Expected(pairing.Name):
			c.say("FAIL", "extension", "%s runs, but is not connected; run drawbridge daemon stop, and launch it again", pairing.Name)
		case !pairing.Headless && !store.FindDesktop():
			c.say("FAIL", "browser", "%s is closed, and there is no display to open it on; run drawbridge launch %[1]s from your desktop", pairing.Name)
		default:
			c.say("ok", "browser", "%s is closed, and opens on demand", pairing.Name)
		}
	}
}

func (c *checkup) extension(browser api.BrowserStatus) {
	c.say("ok", "extension", "%s is connected", browser.Name)
	if browser.Release != api.Release {
		c.say("note", "versions", "the extension in %s is %s; restart that browser, or install the extension again", browser.Name, browser.Release)
	}
	if browser.Paused {
		c.say("FAIL", "extension", "%s is paused; resume from its toolbar button", browser.Name)
	}
	for _, problem := range browser.Problems {
		c.say("FAIL", "permission", "%s: %s", browser.Name, problem)
	}
}
