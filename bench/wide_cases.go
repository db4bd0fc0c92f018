package main

import "drawbridge/e2e/harness"

// panel gives every tool something to work on, on any page. Each event leaves a new line in the status.
const panel = `<form id="bp" style="position:fixed;top:0;left:0;z-index:99999;background:#fff" onsubmit="return false">
<button id="bp-button" type="button" style="width:90px;height:40px">Ping</button>
<button id="bp-ask" type="button">Query</button> <span id="bp-hover">Hover spot</span>
<span id="bp-drag" draggable="true">Crate</span> <span id="bp-zone">Landing zone</span>
<input id="bp-text" aria-label="Memo"> <input id="bp-file" type="file" aria-label="Attachment">
<select id="bp-select" aria-label="Shade"><option>Light<option>Dark</select> <p id="bp-status">Panel ready</p>
</form><div style="height:2000px"></div><script>{
const part = name => document.getElementById("bp-" + name);
let count = 0;
const say = what => { part("status").textContent = "Saw " + what + " " + ++count };
part("button").onclick = () => say("click");
part("ask").onclick = () => say("answer " + confirm("Go on?"));
part("hover").onmouseenter = () => say("hover");
part("zone").ondragover = event => event.preventDefault();
part("zone").ondrop = event => { event.preventDefault(); say("drop") };
part("text").oninput = () => say("input");
part("select").onchange = () => say("choice");
part("file").onchange = ({ target }) => { say("file"); target.value = "" };
addEventListener("keydown", ({ key }) => key === "F8" && say("key"));
console.error("Panel logged");
fetch("/hit/panel");
}</script>`

const (
	uploadName = "note.txt"
	// otherPath is a small page to go back to or from.
	otherPath = "/hit/other"
)

// step is a call by a tool's short name.
type step struct {
	tool string
	args harness.Args
}

func do(tool string, pairs ...any) step { return step{tool, harness.ArgsOf(pairs...)} }

// toolCase times one call, whose result must hold want. The steps before it are not timed.
type toolCase struct {
	step
	want   string
	before []step
}

// needUser are the tools that cannot be timed without a person. The last two need a permission from the browser.
var needUser = []string{"ask_user", "resume", "history", "bookmarks"}

// pageCases work on the page at url, in order. The first opens it.
func pageCases(url, other string) []toolCase {
	const button, text, zone = "#bp-button", "#bp-text", "#bp-zone"
	leave := do("navigate", "url", other)
	return []toolCase{
		{step: do("navigate", "url", url), want: url, before: []step{leave}},
		{step: do("snapshot", "maxTokens", 0), want: "Panel ready"},
		{step: do("find", "text", "Panel ready"), want: "Panel ready"},
		{step: do("read", "maxTokens", 0), want: "Panel ready"},
		{step: do("html", "maxTokens", 0), want: "Panel ready"},
		{step: do("dom", "maxTokens", 0), want: "bp"},
		{step: do("forms", "maxTokens", 0), want: "Memo"},
		{step: do("query", "selector", button), want: "Ping"},
		{step: do("inspect", "target", button), want: "90"},
		{step: do("page_info"), want: url},
		{step: do("performance"), want: "/hit/panel"},
		{step: do("console_messages"), want: "Panel logged"},
		{step: do("network_requests"), want: "/hit/panel"},
		{step: do("network_request", "index", 1), want: "200"},
		{step: do("evaluate", "function", "() => 6 * 7"), want: "42"},
		{step: do("wait_for", "text", "Panel ready")},
		{step: do("take_screenshot")},
		{step: do("mouse", "action", "click", "x", 30, "y", 20), want: "Saw click"},
		{step: do("click", "target", button), want: "Saw click"},
		{step: do("hover", "target", "#bp-hover"), want: "Saw hover"},
		{step: do("type", "target", text, "text", "first"), want: "Saw input"},
		{step: do("fill_form", "fields", []harness.Args{{"target": text, "value": "second"}}), want: "Saw input"},
		{step: do("select_option", "target", "#bp-select", "values", []string{"Dark"}), want: "Saw choice"},
		{step: do("press_key", "key", "F8"), want: "Saw key"},
		{step: do("drag", "startTarget", "#bp-drag", "endTarget", zone), want: "Saw drop"},
		{step: do("drop", "target", zone, "data", harness.Args{"text/plain": "cargo"}), want: "Saw drop"},
		{step: do("file_upload", "target", "#bp-file", "paths", []string{uploadName}), want: "Saw file"},
		{step: do("handle_dialog", "accept", true), want: "Saw answer true", before: []step{do("click", "target", "#bp-ask")}},
		{step: do("batch", "steps", []harness.Args{{"tool": "browser_click", "args": harness.Args{"target": button}}}), want: "Saw click"},
		{step: do("scroll", "direction", "down")},
		{step: do("emulate_media", "colorScheme", "dark")},
		{step: do("resize", "width", 1200, "height", 640)},
		{step: do("pdf"), want: ".pdf"},
		{step: do("reload"), want: url},
		{step: do("navigate_back"), want: url, before: []step{leave}},
		{step: do("navigate_forward"), want: url, before: []step{do("navigate_back")}},
		{step: do("close")},
	}
}

// browserCases do not depend on a page's size.
func browserCases(url string) []toolCase {
	return []toolCase{
		{step: do("tabs", "action", "list"), want: url, before: []step{do("navigate", "url", url)}},
		{step: do("windows", "action", "list")},
		{step: do("downloads")},
		{step: do("status"), want: "chromium"},
		{step: do("audit"), want: "navigate"},
		{step: do("cookies", "action", "list")},
		{step: do("storage", "action", "list")},
		{step: do("logins", "action", "list")},
		{step: do("clipboard", "action", "write", "text", "cargo")},
		{step: do("vault", "action", "list")},
	}
}
