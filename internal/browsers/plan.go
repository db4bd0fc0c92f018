package browsers

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"drawbridge/internal/launch"
)

const (
	maxPolicyBytes = 1 << 20
	// throwawayMark is in the name of every throwaway browser.
	throwawayMark = "-temp-"
)

// Plan is a browser to open.
type Plan struct {
	Name       string
	executable launch.Executable
	headless   bool
	throwaway  bool
	policy     string
}

// Flags are the launch flags as the user gave them.
type Flags struct {
	Launch     string
	Headless   bool
	Temp       bool
	PolicyFile string
}

// Given says whether the user asked for a launch.
func (f Flags) Given() bool { return f != Flags{} }

// Throwaway says whether the profile goes away with its user.
func (p Plan) Throwaway() bool { return p.throwaway }

// NewPlan checks the flags and finds the browser. Without a name it takes the first that is installed.
func NewPlan(flags Flags) (plan Plan, err error) {
	plan = Plan{headless: flags.Headless, throwaway: flags.Temp}
	if flags.PolicyFile != "" {
		if !flags.Temp {
			return plan, errors.New("--policy needs --temp; a lasting profile takes its policy from the dashboard")
		}
		if plan.policy, err = readPolicy(flags.PolicyFile); err != nil {
			return plan, fmt.Errorf("read the policy: %w", err)
		}
	}
	if flags.Launch == "" {
		flags.Launch = "chromium"
		if installed := launch.Installed(); len(installed) > 0 {
			flags.Launch = installed[0].Path
		}
	}
	if plan.executable, err = launch.Find(flags.Launch); err != nil {
		return plan, err
	}
	plan.Name = plan.executable.Product
	if plan.throwaway {
		plan.Name += throwawayMark + strings.ToLower(rand.Text()[:6])
	}
	return plan, nil
}

func readPolicy(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(unicode.UTF8.NewDecoder())), maxPolicyBytes+1))
	if len(text) > maxPolicyBytes {
		return "", fmt.Errorf("%s is larger than 1 MB", path)
	}
	if err == nil && strings.TrimSpace(string(text)) == "" {
		return "", fmt.Errorf("%s is empty; write {} for the defaults", path)
	}
	return string(text), err
}

// PlanOf opens a lasting profile as it was last opened, or with the same make of browser if that program is gone.
func PlanOf(p Pairing) (Plan, error) {
	flags := Flags{Launch: p.Executable, Headless: p.Headless}
	if !exists(p.Executable) {
		flags.Launch = p.Name
	}
	plan, err := NewPlan(flags)
	if err == nil && !exists(p.Executable) && plan.Name != p.Name {
		err = fmt.Errorf("%s is gone; install it again, or launch another browser", p.Executable)
	}
	plan.Name = p.Name
	return plan, err
}

// DefaultPlan is the agent profile to open when no browser is connected and no flag asked for one. There is
// none when the user paired a browser that only they start.
func (s Store) DefaultPlan(wanted string) (plan Plan, found bool, err error) {
	var lasting []Pairing
	for _, p := range s.All() {
		switch {
		case wanted != "" && p.Name != wanted, p.Unpaired:
		// A throwaway browser that runs is about to connect again, and another would take its agents.
		case p.Kind == Everyday, p.Kind == Throwaway && s.Running(p.Name):
			return plan, false, nil
		case p.Kind == Persistent:
			lasting = append(lasting, p)
		}
	}
	switch damaged := s.Unreadable(); {
	case len(lasting) > 0:
		plan, err = PlanOf(lasting[0])
	case len(damaged) > 0:
		// It may be the browser that is meant, and another has neither its sign-ins nor its policy.
		err = damaged[0]
	case wanted != "":
		return plan, false, nil
	default:
		plan, err = NewPlan(Flags{})
	}
	return plan, err == nil, err
}
