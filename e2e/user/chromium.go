package user

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

const (
	chromiumPortFile = "DevToolsActivePort"
	chromiumPrepare  = `rm -f "$profile/` + chromiumPortFile + `"`
)

var chromiumArgs = []string{
	"--remote-debugging-port=0",
	"--disable-blink-features=AutomationControlled", // Port 0 would set navigator.webdriver.
	"--no-proxy-server",
	"--host-resolver-rules=MAP *.localhost 127.0.0.1, MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
}

// chromium speaks CDP. It attaches to a tab at first use and enables no domain, so dialogs and idle
// workers behave as they would without it.
type chromium struct {
	*socket
	sessions sync.Map // of tab id to session id
}

type target struct{ TargetID, Type, URL string }

func (c *chromium) connect(profileDir string) error {
	address, err := os.ReadFile(filepath.Join(profileDir, chromiumPortFile))
	if err != nil {
		return err
	}
	port, path, _ := strings.Cut(strings.TrimSpace(string(address)), "\n")
	c.sessions.Clear()
	c.socket, err = dial("ws://127.0.0.1:" + port + path)
	return err
}

func (c *chromium) callIn(id, method string, params object, result any) error {
	session, ok := c.sessions.Load(id)
	if !ok {
		var attached struct{ SessionID string }
		if err := c.call("Target.attachToTarget", object{"targetId": id, "flatten": true}, &attached); err != nil {
			return err
		}
		session = attached.SessionID
		c.sessions.Store(id, session)
	}
	return c.send(request{Session: session.(string), Method: method, Params: params}, result)
}

func (c *chromium) targets(kind string) ([]target, error) {
	var found struct{ TargetInfos []target }
	err := c.call("Target.getTargets", object{}, &found)
	return slices.DeleteFunc(found.TargetInfos, func(t target) bool { return t.Type != kind }), err
}

func (c *chromium) extensionOrigin() (string, error) {
	var unpacked struct{ Extensions []struct{ ID string } }
	if err := c.call("Extensions.getExtensions", object{}, &unpacked); err != nil {
		return "", err
	}
	if len(unpacked.Extensions) != 1 {
		return "", fmt.Errorf("%d unpacked extensions are loaded", len(unpacked.Extensions))
	}
	return "chrome-extension://" + unpacked.Extensions[0].ID, nil
}

func (c *chromium) stopWorker(origin string) error {
	return poll(func() error {
		workers, err := c.targets("service_worker")
		if err != nil {
			return err
		}
		for _, worker := range workers {
			if strings.HasPrefix(worker.URL, origin) {
				return c.close(worker.TargetID)
			}
		}
		return errors.New("it is not running")
	})
}

func (c *chromium) tabs() ([]tab, error) {
	pages, err := c.targets("page")
	var tabs []tab
	for _, page := range pages {
		tabs = append(tabs, tab{id: page.TargetID, url: page.URL})
	}
	return tabs, err
}

func (c *chromium) open(url string) (string, error) {
	var created target
	err := c.call("Target.createTarget", object{"url": url}, &created)
	return created.TargetID, err
}

func (c *chromium) front(id string) error {
	return c.call("Target.activateTarget", object{"targetId": id}, nil)
}

func (c *chromium) close(id string) error {
	return c.call("Target.closeTarget", object{"targetId": id}, nil)
}

func (c *chromium) answerPrompt(string, string) error {
	return errors.New("this remote leaves dialogs alone in Chromium; run this test in Firefox only")
}

func (c *chromium) eval(id, js string) ([]byte, error) {
	var outcome struct {
		Result           struct{ Value json.RawMessage }
		ExceptionDetails *struct {
			Text      string
			Exception struct{ Description string }
		}
	}
	err := c.callIn(id, "Runtime.evaluate", object{"expression": js, "awaitPromise": true, "returnByValue": true}, &outcome)
	if thrown := outcome.ExceptionDetails; thrown != nil {
		return nil, fmt.Errorf("%s %s", thrown.Text, thrown.Exception.Description)
	}
	return outcome.Result.Value, err
}

func (c *chromium) click(id string, at point) error {
	for _, event := range []object{
		{"type": "mouseMoved"},
		{"type": "mousePressed", "button": "left", "clickCount": 1},
		{"type": "mouseReleased", "button": "left", "clickCount": 1},
	} {
		event["x"], event["y"] = at.X, at.Y
		if err := c.callIn(id, "Input.dispatchMouseEvent", event, nil); err != nil {
			return err
		}
	}
	return nil
}

func (c *chromium) press(id string, modifiers []key, k key) error {
	held := 0
	for _, modifier := range modifiers {
		held |= modifier.modifierBit
	}
	down := object{"type": "keyDown"}
	if held&^shiftBit == 0 {
		down["text"] = k.text
	}
	for _, event := range []object{down, {"type": "keyUp"}} {
		event["key"], event["windowsVirtualKeyCode"], event["modifiers"] = k.name, k.keyCode, held
		if err := c.callIn(id, "Input.dispatchKeyEvent", event, nil); err != nil {
			return err
		}
	}
	return nil
}

func (c *chromium) screenshot(id string) ([]byte, error) {
	var image struct{ Data []byte }
	err := c.callIn(id, "Page.captureScreenshot", object{}, &image)
	return image.Data, err
}

func (c *chromium) setViewport(id string, width, height int) error {
	return c.callIn(id, "Emulation.setDeviceMetricsOverride", object{"width": width, "height": height, "deviceScaleFactor": 0, "mobile": false}, nil)
}
