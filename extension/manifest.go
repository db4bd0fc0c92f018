package extension

import (
	"encoding/json"
	"fmt"

	"drawbridge/internal/api"
)

// GeckoID names the add-on in Firefox, which ties its stored data to it.
const GeckoID = "bridge@drawbridge.invalid"

type object = map[string]any

var iconSizes = []int{16, 32, 48, 128}

// sharedData is what leaves the browser, in the terms of Firefox's store, which counts a program on the same machine
// as a recipient: pages, their addresses and the history, cookies and released secrets, and bookmarks.
var sharedData = []string{"websiteContent", "browsingActivity", "authenticationInfo", "bookmarksInfo"}

// manifest derives both families' manifests from one. docs/security.md explains each permission.
func manifest(family, background string) ([]byte, error) {
	icons := object{}
	for _, size := range iconSizes {
		icons[fmt.Sprint(size)] = fmt.Sprintf("icon-%d.png", size)
	}
	action := object{"default_popup": "popup.html", "default_title": "Drawbridge", "default_icon": icons}
	permissions := []string{"storage", "unlimitedStorage", "scripting", "webNavigation", "alarms", "idle", "notifications", "tabGroups", "downloads", "cookies"}
	const policy = "script-src 'self'; object-src 'none'; frame-ancestors 'none'"
	// Chromium reserves many Alt+Shift letters, and those of Firefox's menus open them. K is free in both.
	m := object{
		"name": "Drawbridge", "version": api.Release, "icons": icons,
		"description":          "Lets AI agents work in this browser while you keep authority over sites, actions and secrets.",
		"options_ui":           object{"page": "dashboard.html", "open_in_tab": true},
		"optional_permissions": []string{"history", "bookmarks"},
		"commands": object{
			"pause":  object{"description": "Pause all agents", "suggested_key": object{"default": "Alt+Shift+K"}},
			"review": object{"description": "Go to the requests that wait", "suggested_key": object{"default": "Alt+Shift+Y"}},
		},
	}
	if family == "firefox" {
		// Version 3 would end the background page after 30 s and force TLS on the loopback socket.
		m["manifest_version"] = 2
		m["background"] = object{"scripts": []string{background}}
		m["browser_action"] = action
		action["default_area"] = "navbar"
		m["permissions"] = append(permissions, "<all_urls>", "tabs", "webRequest", "webRequestBlocking", "clipboardRead", "clipboardWrite")
		m["content_security_policy"] = policy
		m["browser_specific_settings"] = object{"gecko_android": object{"strict_min_version": "142.0"}, "gecko": object{
			"id": GeckoID, "strict_min_version": "140.0", "data_collection_permissions": object{"required": sharedData},
		}}
	} else {
		m["manifest_version"] = 3
		m["minimum_chrome_version"] = "140"
		m["background"] = object{"service_worker": background}
		m["action"] = action
		m["permissions"] = append(permissions, "tabs", "debugger", "declarativeNetRequestWithHostAccess", "privacy", "offscreen", "clipboardRead", "clipboardWrite")
		m["host_permissions"] = []string{"<all_urls>"}
		m["content_security_policy"] = object{"extension_pages": policy}
	}
	return json.MarshalIndent(m, "", "  ")
}
