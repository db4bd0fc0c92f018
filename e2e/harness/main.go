package harness

import (
	"errors"
	"fmt"
	"os"
	"sync"
	"testing"
)

// Main is the body of a TestMain. It builds the product, runs the tests, and closes the worlds that they shared.
func Main(m *testing.M, shared ...*Shared) {
	if err := buildAndRun(m, shared); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func buildAndRun(m *testing.M, shared []*Shared) error {
	dir, err := os.MkdirTemp("", "binary-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if err := Build(dir); err != nil {
		return err
	}
	m.Run()
	for _, s := range shared {
		if s.world != nil {
			err = errors.Join(err, s.world.Close())
		}
	}
	return err
}

// Shared is a world for many tests. Its browser opens for the first that asks, and stays until [Main] ends.
type Shared struct {
	Family, Policy string

	once  sync.Once
	world *World
	err   error
}

// World fails the test if the browser did not open.
func (s *Shared) World(t testing.TB) *World {
	t.Helper()
	s.once.Do(func() {
		if s.world, s.err = NewWorld(s.Family); s.err == nil {
			s.err = s.world.Launch(s.Family, s.Policy)
		}
	})
	if s.err != nil {
		t.Fatal(s.err)
	}
	return s.world
}
