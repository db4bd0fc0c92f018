package user

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"drawbridge/extension"
)

const (
	firefoxPortFile = "WebDriverBiDiServer.json"
	// Firefox cannot map names by pattern, so every name leads to the loopback address.
	firefoxPrepare = `rm -f "$profile/` + firefoxPortFile + `"
cat >>"$profile/user.js" <<'END'
user_pref("network.dns.forceResolve", "127.0.0.1");
user_pref("network.proxy.type", 0);
user_pref("remote.prefs.recommended", false);
END`

	findExtensionOrigin = `"moz-extension://" + WebExtensionPolicy.getByID("` + extension.GeckoID + `").mozExtensionHostname`
)

var firefoxArgs = []string{"--remote-debugging-port=0", "--remote-allow-system-access"}

// firefox speaks WebDriver BiDi.
type firefox struct {
	*socket
}

type browsingContext struct{ Context, URL string }

func (f *firefox) connect(profileDir string) error {
	data, err := os.ReadFile(filepath.Join(profileDir, firefoxPortFile))
	if err != nil {
		return err
	}
	var server struct {
		Port int `json:"ws_port"`
	}
	if err := json.Unmarshal(data, &server); err != nil {
		return err
	}
	if f.socket, err = dial(fmt.Sprintf("ws://127.0.0.1:%d/session", server.Port)); err != nil {
		return err
	}
	prompts := object{"default": "ignore", "beforeUnload": "ignore", "file": "ignore"}
	err = f.call("session.new", object{"capabilities": object{"alwaysMatch": object{"unhandledPromptBehavior": prompts}}}, nil)
	if err != nil {
		f.socket.disconnect()
	}
	return err
}

func (f *firefox) disconnect() {
	// Firefox allows one session, which outlives its connection. The browser may have gone first.
	_ = f.call("session.end", object{}, nil)
	f.socket.disconnect()
}

func (f *firefox) contexts(scope string) ([]browsingContext, error) {
	var tree struct{ Contexts []browsingContext }
	err := f.call("browsingContext.getTree", object{"maxDepth": 0, "moz:scope": scope}, &tree)
	return tree.Contexts, err
}

// evalInBrowser runs js in the browser's own window, with its privileges.
func (f *firefox) evalInBrowser(js string) ([]byte, error) {
	windows, err := f.contexts("chrome")
	if err != nil {
		return nil, err
	}
	if len(windows) == 0 {
		return nil, errors.New("the browser has no window")
	}
	return f.eval(windows[0].Context, js)
}

func (f *firefox) extensionOrigin() (origin string, err error) {
	data, err := f.evalInBrowser(findExtensionOrigin)
	if err != nil {
		return "", err
	}
	err = json.Unmarshal(data, &origin)
	return origin, err
}

func (f *firefox) stopWorker(string) error {
	return errors.New("the extension has no worker in Firefox; run this test in Chromium only")
}

func (f *firefox) tabs() ([]tab, error) {
	contexts, err := f.contexts("content")
	var tabs []tab
	for _, c := range contexts {
		tabs = append(tabs, tab{id: c.Context, url: c.URL})
	}
	return tabs, err
}

func (f *firefox) open(url string) (string, error) {
	var created browsingContext
	if err := f.call("browsingContext.create", object{"type": "tab"}, &created); err != nil {
		return "", err
	}
	return created.Context, f.call("browsingContext.navigate", object{"context": created.Context, "url": url, "wait": "none"}, nil)
}

func (f *firefox) front(id string) error {
	return f.call("browsingContext.activate", object{"context": id}, nil)
}

func (f *firefox) close(id string) error {
	return f.call("browsingContext.close", object{"context": id}, nil)
}

func (f *firefox) answerPrompt(id, text string) error {
	return f.call("browsingContext.handleUserPrompt", object{"context": id, "accept": true, "userText": text}, nil)
}

func (f *firefox) eval(id, js string) ([]byte, error) {
	value, err := f.run(id, "script.evaluate", object{"expression": js, "resultOwnership": "root"})
	if err != nil {
		return nil, err
	}
	// BiDi has its own encoding of values, so the page turns this one into JSON.
	if handle, ok := value["handle"]; ok {
		value = object{"handle": handle}
	}
	value, err = f.run(id, "script.callFunction", object{"functionDeclaration": "v => JSON.stringify(v)", "arguments": []object{value}})
	text, _ := value["value"].(string) // There is none for undefined.
	return []byte(text), err
}

func (f *firefox) run(id, method string, params object) (object, error) {
	params["target"] = object{"context": id}
	params["awaitPromise"] = true
	var outcome struct {
		Result           object
		ExceptionDetails *struct{ Text string }
	}
	err := f.call(method, params, &outcome)
	if outcome.ExceptionDetails != nil {
		return nil, errors.New(outcome.ExceptionDetails.Text)
	}
	return outcome.Result, err
}

func (f *firefox) perform(id, device string, actions []object) error {
	source := object{"type": device, "id": device, "actions": actions}
	return f.call("input.performActions", object{"context": id, "actions": []object{source}}, nil)
}

func (f *firefox) click(id string, at point) error {
	return f.perform(id, "pointer", []object{
		{"type": "pointerMove", "x": at.X, "y": at.Y},
		{"type": "pointerDown", "button": 0},
		{"type": "pointerUp", "button": 0},
	})
}

func (f *firefox) press(id string, modifiers []key, k key) error {
	chord := slices.Concat(modifiers, []key{k})
	var actions []object
	for _, k := range chord {
		actions = append(actions, object{"type": "keyDown", "value": k.webDriver})
	}
	for _, k := range slices.Backward(chord) {
		actions = append(actions, object{"type": "keyUp", "value": k.webDriver})
	}
	return f.perform(id, "key", actions)
}

func (f *firefox) screenshot(id string) ([]byte, error) {
	var image struct{ Data []byte }
	err := f.call("browsingContext.captureScreenshot", object{"context": id}, &image)
	return image.Data, err
}

func (f *firefox) setViewport(id string, width, height int) error {
	var viewport object
	if width > 0 {
		viewport = object{"width": width, "height": height}
	}
	return f.call("browsingContext.setViewport", object{"context": id, "viewport": viewport}, nil)
}
