package setup

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// PlanSkill installs content as the client's Agent Skills file for Drawbridge.
func (c Client) PlanSkill(content []byte) (Change, error) {
	if c.SkillPath == "" {
		return c.readsNoSkills(), nil
	}
	current, err := os.ReadFile(c.SkillPath)
	verb := "replace "
	switch {
	case errors.Is(err, fs.ErrNotExist):
		verb = "write "
	case err != nil:
		return Change{}, err
	case bytes.Equal(current, content):
		return Change{Description: "already installed as " + c.SkillPath}, nil
	}
	return Change{true, verb + c.SkillPath, func(context.Context) error { return writeFile(c.SkillPath, content) }}, nil
}

// PlanRemoveSkill deletes that file, and its folder if nothing else is in it.
func (c Client) PlanRemoveSkill() (Change, error) {
	if c.SkillPath == "" {
		return c.readsNoSkills(), nil
	}
	if _, err := os.Lstat(c.SkillPath); errors.Is(err, fs.ErrNotExist) {
		return Change{Description: "not installed as " + c.SkillPath}, nil
	} else if err != nil {
		return Change{}, err
	}
	return Change{true, "delete " + c.SkillPath, func(context.Context) error { return removeSkill(c.SkillPath) }}, nil
}

func (c Client) readsNoSkills() Change {
	return Change{Description: c.Name + " reads no skills from a folder"}
}

// removeSkill succeeds when the file has gone since the plan.
func removeSkill(path string) error {
	if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	folder := filepath.Dir(path)
	if rest, err := os.ReadDir(folder); err == nil && len(rest) == 0 {
		return os.Remove(folder)
	}
	return nil
}
