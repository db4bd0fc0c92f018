// Package skill holds the Agent Skill that teaches a coding agent the command line.
package skill

import _ "embed"

// File is SKILL.md.
//
//go:embed SKILL.md
var File []byte
