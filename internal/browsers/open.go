package browsers

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/gofrs/flock"

	"drawbridge/extension"
	"drawbridge/internal/launch"
	"drawbridge/internal/protocol"
)

// HolderCommand is the hidden command that keeps a browser's pipe open.
const HolderCommand = "hold-browser"

const lockPoll = 10 * time.Millisecond

// Open starts the browser unless it runs already, and returns when connected does. A launch that fails leaves
// the pairing as it was before.
func (s Store) Open(ctx context.Context, plan Plan, connected func(context.Context) error) error {
	if !plan.headless && !s.FindDesktop() {
		return errors.New("there is no display to open a browser on; set DISPLAY or pass --headless")
	}
	if err := os.MkdirAll(s.path(plan.Name), 0o700); err != nil {
		return err
	}
	lock := flock.New(s.path(plan.Name, "launch.lock"))
	if _, err := lock.TryLockContext(ctx, lockPoll); err != nil {
		return err
	}
	defer lock.Close()
	earlier, err := s.Get(plan.Name)
	if isUnusable(err) {
		err = s.Close(plan.Name) // Without its pairing, a browser that runs could never connect.
	}
	if err != nil {
		return err
	}
	if s.HasExtension(plan.Name) {
		_ = lock.Close() // Others need not wait in turn.
		return connected(ctx)
	}
	exited, err := s.start(ctx, plan)
	if err == nil {
		err = s.await(ctx, plan, exited, connected)
	}
	if err == nil {
		return nil
	}
	// A lasting browser stays open if its caller only gave up, or if it refused: its dashboard is where that is mended.
	refused := protocol.AsFailure(err).Code == protocol.CodeBrowserRefused
	if (refused || ctx.Err() != nil) && !plan.throwaway && s.Running(plan.Name) {
		return err
	}
	_ = lock.Close() // Windows cannot remove a throwaway's folder while it is open.
	return errors.Join(err, s.undo(plan, earlier))
}

func (s Store) start(ctx context.Context, plan Plan) (exited <-chan error, err error) {
	pairing := Pairing{
		Name: plan.Name, Kind: Persistent, Family: plan.executable.Family,
		Executable: plan.executable.Path, Headless: plan.headless,
	}
	if plan.throwaway {
		pairing.Kind = Throwaway
	}
	if pairing, err = s.Put(pairing); err != nil {
		return nil, err
	}
	if err := s.place(plan.Name, plan.executable, profilePart, extensionPart); err != nil {
		return nil, err
	}
	if err := extension.Write(s.ExtensionDir(plan.Name), pairing.Family, s.install(pairing, plan.policy)); err != nil {
		return nil, err
	}
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	return launch.Start(ctx, launch.Options{
		Executable: plan.executable, ProfileDir: s.profileDir(plan.Name), ExtensionDir: s.ExtensionDir(plan.Name),
		Headless: plan.headless, Throwaway: plan.throwaway, Holder: []string{self, HolderCommand},
		DownloadDir: s.downloadDir(plan),
	})
}

func (s Store) await(ctx context.Context, plan Plan, exited <-chan error, connected func(context.Context) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	result := make(chan error, 1)
	go func() { result <- connected(ctx) }()
	select {
	case err := <-result:
		return err
	case cause := <-exited:
		// Ours hands over to a browser that was just restarting itself.
		if s.HasExtension(plan.Name) {
			return <-result
		}
		return fmt.Errorf("the browser quit before it connected: %w", cause)
	}
}

// undo closes a browser that did not connect, and puts back the earlier pairing, which is empty if there was none.
func (s Store) undo(plan Plan, earlier Pairing) error {
	if err := s.Close(plan.Name); err != nil || plan.throwaway {
		return err
	}
	if earlier.Name == "" {
		return os.RemoveAll(s.path(plan.Name, "pairing.json"))
	}
	_, err := s.Put(earlier)
	return err
}

func (s Store) install(p Pairing, policy string) protocol.Install {
	return protocol.Install{
		Port: s.Home.Port, Browser: p.Name, Secret: p.Secret,
		Throwaway: p.Kind == Throwaway, Launched: p.Kind != Everyday, Policy: policy,
	}
}
