// Package browsers keeps a folder for each paired browser: its secret, its copy of the extension and, for a
// browser that we launch, its profile. It never talks to a browser.
package browsers

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"drawbridge/internal/home"
	"drawbridge/internal/launch"
	"drawbridge/internal/pattern"
)

// Kind says who starts a browser and how long its profile lasts.
type Kind string

// The kinds of browser.
const (
	Persistent Kind = "profile"
	Throwaway  Kind = "throwaway"
	Everyday   Kind = "everyday"
)

const formatVersion = 1

// Pairing is the file pairing.json.
type Pairing struct {
	Version int    `json:"version"`
	Name    string `json:"name"`
	Kind    Kind   `json:"kind"`
	Family  string `json:"family"`
	Secret  string `json:"secret"`
	// Executable and Headless are how the profile was last launched.
	Executable string `json:"executable,omitempty"`
	Headless   bool   `json:"headless,omitempty"`
	// Unpaired is set once the user has ended the pairing of a launched browser, so that no call opens it again.
	Unpaired bool `json:"unpaired,omitempty"`
	// Build is that of the binary that last wrote the extension for an everyday browser.
	Build string `json:"build,omitempty"`
}

// Store is the folder of all pairings.
type Store struct{ Home home.Home }

var validName = pattern.Lazy(`^[a-z0-9][a-z0-9-]*$`)

func (s Store) path(name string, more ...string) string {
	return s.Home.Path(append([]string{"browsers", name}, more...)...)
}

// ExtensionDir is the paired extension folder of a browser.
func (s Store) ExtensionDir(name string) string { return s.located(name, extensionPart) }

// Get reads a pairing. The name may come from anyone.
func (s Store) Get(name string) (p Pairing, err error) {
	if !validName().MatchString(name) {
		return p, os.ErrNotExist
	}
	file := s.path(name, "pairing.json")
	data, err := os.ReadFile(file)
	if err != nil {
		return p, err
	}
	if err := json.Unmarshal(data, &p); err != nil || p.Secret == "" {
		return Pairing{}, fmt.Errorf("%s %w; %s", file, errDamaged, s.howToPairAgain(name))
	}
	if p.Version > formatVersion {
		return p, fmt.Errorf("%s was written by a newer release; update drawbridge", file)
	}
	return p, nil
}

var errDamaged = errors.New("is damaged")

// isUnusable says whether Get found nothing that a new pairing could destroy.
func isUnusable(err error) bool { return errors.Is(err, os.ErrNotExist) || errors.Is(err, errDamaged) }

// howToPairAgain does not have the user delete a profile's pairing: without one, a call would open another browser.
func (s Store) howToPairAgain(name string) string {
	if exists(s.profileDir(name)) && !strings.Contains(name, throwawayMark) {
		return "run drawbridge launch " + name + ", which pairs that profile anew and keeps its sign-ins and vault"
	}
	return "run drawbridge pair --revoke " + name + ", and connect that browser again"
}

// All lists the pairings that can be read, by name.
func (s Store) All() (all []Pairing) {
	for _, name := range s.names() {
		if p, err := s.Get(name); err == nil {
			all = append(all, p)
		}
	}
	return all
}

// Unreadable says what is wrong with each pairing that All leaves out.
func (s Store) Unreadable() (problems []error) {
	for _, name := range s.names() {
		if _, err := s.Get(name); err != nil && !errors.Is(err, os.ErrNotExist) {
			problems = append(problems, err)
		}
	}
	return problems
}

// names lists the browsers' folders, paired or not.
func (s Store) names() (names []string) {
	entries, _ := os.ReadDir(s.Home.Path("browsers"))
	for _, entry := range entries {
		if entry.IsDir() {
			names = append(names, entry.Name())
		}
	}
	return names
}

// Put stores a pairing. Without a secret it keeps that of an earlier one of that name, or makes one.
func (s Store) Put(p Pairing) (Pairing, error) {
	earlier, err := s.Get(p.Name)
	if err != nil && !isUnusable(err) {
		return p, err
	}
	p.Secret = cmp.Or(p.Secret, earlier.Secret, home.NewSecret())
	p.Version = formatVersion
	data, err := json.Marshal(p)
	if err != nil {
		return p, err
	}
	return p, home.WritePrivate(s.path(p.Name, "pairing.json"), data)
}

// answersTo says whether a caller who names that browser, or none, may mean this one.
func (p Pairing) answersTo(name string) bool {
	return name == "" || name == p.Name || name == p.Family && p.Kind == Throwaway
}

// Expected says whether a browser that is not connected may be about to connect.
func (s Store) Expected(name string) bool {
	return slices.ContainsFunc(s.All(), func(p Pairing) bool {
		return p.answersTo(name) && (p.Kind == Everyday || s.HasExtension(p.Name))
	})
}

// OnlyUnpaired names a browser that the user unpaired, if no other could be meant.
func (s Store) OnlyUnpaired(name string) (unpaired string, found bool) {
	for _, p := range s.All() {
		if p.answersTo(name) && !p.Unpaired {
			return "", false
		} else if p.answersTo(name) {
			unpaired = p.Name
		}
	}
	return unpaired, unpaired != ""
}

func (s Store) profileDir(name string) string { return s.located(name, profilePart) }

// Running says whether a browser that we launch is open.
func (s Store) Running(name string) bool { return launch.Running(s.profileDir(name)) }

// HasExtension says whether it is open and has not lost the extension by restarting itself.
func (s Store) HasExtension(name string) bool {
	return s.Running(name) && !launch.LostExtension(s.profileDir(name))
}

// InUse says whether the user has this pairing for good. One that was ended, or never got a profile, does not count.
func (s Store) InUse(p Pairing) bool {
	return p.Kind == Everyday || p.Kind == Persistent && !p.Unpaired && exists(s.profileDir(p.Name))
}

// Close quits a browser that we launched, and removes it if it is a throwaway.
func (s Store) Close(name string) error {
	p, _ := s.Get(name) // A browser whose pairing is damaged or gone may still run.
	if !validName().MatchString(name) || p.Kind == Everyday {
		return nil
	}
	if err := launch.Stop(s.profileDir(name)); err != nil {
		return fmt.Errorf("close the browser %s: %w", name, err)
	}
	if p.Kind == Throwaway {
		return s.remove(name)
	}
	return nil
}

// CloseAll closes every browser that we launched.
func (s Store) CloseAll() error {
	all := s.names()
	results := make(chan error)
	for _, name := range all {
		go func() { results <- s.Close(name) }()
	}
	var err error
	for range all {
		err = errors.Join(err, <-results)
	}
	return err
}
