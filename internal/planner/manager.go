package planner

import (
	"context"

	"drawbridge/internal/protocol"
)

// Manager owns the runs of one home.
type Manager struct{}

var errUnavailable = protocol.Fail("failed", "this build cannot carry out runs")

// NewManager does no I/O.
func NewManager(dir string, open func(runID, browserName string, waiting func(reason string)) Browser) *Manager {
	return &Manager{}
}

// Start validates a request and carries it out in the background.
func (m *Manager) Start(request protocol.RunRequest, browserName, modelKey string) (protocol.Run, error) {
	return protocol.Run{}, errUnavailable
}

// Control cancels, resumes or saves a run.
func (m *Manager) Control(c protocol.RunControl, modelKey string) (protocol.Run, error) {
	return protocol.Run{}, errUnavailable
}

// List returns the runs and the recipes.
func (m *Manager) List() (protocol.Runs, error) { return protocol.Runs{}, errUnavailable }

// Watch reports each change of a run until it ends or pauses.
func (m *Manager) Watch(ctx context.Context, id string, each func(protocol.Run)) error {
	return errUnavailable
}

// Busy reports whether a run is under way.
func (m *Manager) Busy() bool { return false }

// Close pauses the runs that are under way.
func (m *Manager) Close() {}
