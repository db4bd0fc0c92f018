package setup

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
)

// Client is an application that can run MCP servers.
type Client struct {
	ID   string
	Name string
	// ConfigPath is the user's configuration file, which need not exist.
	ConfigPath string
	// SkillPath is where the skill goes. It is empty for a client that reads none, and may be shared with others.
	SkillPath string
	// Installed reports that the client's program is on PATH, or that it has a folder of settings.
	Installed bool

	env     Env
	program string
	folder  string
	// configs lists the files that the client merges. A new entry goes in the first that exists, or else the first.
	configs []string
	skills  string
	layout  layout
	// add and remove give the arguments of the client's own commands. They are nil where it has none.
	add    func(Server) []string
	remove []string
	// minVersion is the first major version with those commands, where older ones are still in use.
	minVersion int
}

// Clients lists every known client, installed or not.
func Clients(env Env) []Client {
	clients := []Client{
		claudeCode(env), claudeDesktop(env), codex(env), cursor(env), vsCode(env),
		gemini(env), openCode(env), windsurf(env), zed(env),
	}
	for i := range clients {
		c := &clients[i]
		c.env = env
		c.ConfigPath = c.defaultConfig()
		c.Installed = c.programPath() != "" || exists(c.folder) || exists(c.ConfigPath)
		if c.skills != "" {
			c.SkillPath = filepath.Join(c.skills, serverName, "SKILL.md")
		}
	}
	return clients
}

// Find returns the client with this id or name, whatever its letter case, spaces and punctuation.
func Find(env Env, id string) (Client, error) {
	var ids []string
	for _, c := range Clients(env) {
		if fold(id) == fold(c.ID) || fold(id) == fold(c.Name) {
			return c, nil
		}
		ids = append(ids, c.ID)
	}
	return Client{}, fmt.Errorf("unknown client %q; use one of %s", id, strings.Join(ids, ", "))
}

func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

func (c Client) defaultConfig() string {
	return c.configs[max(0, slices.IndexFunc(c.configs, exists))]
}

// programPath is empty when the client's program is not on PATH.
func (c Client) programPath() string {
	path, err := c.env.LookPath(c.program)
	if err != nil {
		return ""
	}
	return path
}
