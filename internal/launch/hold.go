package launch

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"slices"
	"syscall"
)

// holderReady is all that a holder ever prints on its standard output.
const holderReady = "ready\n"

// startHeld starts the browser under a holder, so that the caller never has the debugging pipe.
func startHeld(ctx context.Context, o Options) (<-chan error, error) {
	if len(o.Holder) == 0 {
		return nil, errors.New("this browser needs a holder command, and none was given")
	}
	report, holderOutput, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer report.Close()

	browser := o.command(chromiumArgs(o, "--remote-debugging-pipe", "--enable-unsafe-extension-debugging")...)
	cmd := exec.Command(o.Holder[0], slices.Concat(o.Holder[1:], []string{o.ExtensionDir}, browser)...)
	cmd.Stdout = holderOutput
	exited, err := spawn(cmd, o)
	holderOutput.Close()
	if err != nil {
		return nil, err
	}
	return exited, awaitInstall(ctx, o.ProfileDir, exited, func(context.Context) error {
		if line, _ := bufio.NewReader(report).ReadString('\n'); line != holderReady {
			return errors.New("the browser did not load it")
		}
		return nil
	})
}

// Hold is the body of the hidden command that [Options.Holder] names. Its arguments are the
// extension's folder and the browser's command line. It loads the extension over the debugging pipe,
// then keeps the pipe open until the browser ends, because closing it quits the browser.
// It takes no commands from anyone.
func Hold(args []string) error {
	if len(args) < 2 {
		return errors.New("the holder needs an extension folder and a browser's command line")
	}
	browser := exec.Command(args[1], args[2:]...)
	browser.Stdout = os.Stderr
	browser.Stderr = os.Stderr
	commands, replies, err := startWithPipe(browser)
	if err != nil {
		return err
	}
	defer commands.Close()
	defer replies.Close()

	// Stop's signal becomes an orderly quit, which the holder outlives.
	hungUp, stopListening := signal.NotifyContext(context.Background(), syscall.SIGHUP)
	defer stopListening()
	context.AfterFunc(hungUp, func() { commands.Close() })

	if err := loadUnpacked(commands, replies, args[0]); err != nil {
		commands.Close()
		return errors.Join(fmt.Errorf("load the extension: %w", err), browser.Wait())
	}
	fmt.Print(holderReady)
	return browser.Wait()
}

func startWithPipe(browser *exec.Cmd) (commands, replies *os.File, err error) {
	browserReads, commands, err := os.Pipe()
	if err != nil {
		return nil, nil, err
	}
	defer browserReads.Close()
	replies, browserWrites, err := os.Pipe()
	if err != nil {
		return nil, nil, err
	}
	defer browserWrites.Close()
	if err := passDebuggingPipe(browser, browserReads, browserWrites); err != nil {
		return nil, nil, err
	}
	return commands, replies, browser.Start()
}

// loadUnpacked makes the one DevTools call. Messages on the pipe end with a zero byte.
func loadUnpacked(commands io.Writer, replies io.Reader, extensionDir string) error {
	request, err := json.Marshal(map[string]any{
		"id":     1,
		"method": "Extensions.loadUnpacked",
		"params": map[string]string{"path": extensionDir},
	})
	if err != nil {
		return err
	}
	if _, err := commands.Write(append(request, 0)); err != nil {
		return err
	}
	message, err := bufio.NewReader(replies).ReadBytes(0)
	if err != nil {
		return fmt.Errorf("the browser did not answer: %w", err)
	}
	var reply struct {
		Error *struct{ Message string }
	}
	if err := json.Unmarshal(message[:len(message)-1], &reply); err != nil {
		return err
	}
	if reply.Error != nil {
		return errors.New(reply.Error.Message)
	}
	return nil
}
