package tools

import (
	"cmp"
	"encoding/json"
	"strings"

	"drawbridge/internal/api"
	"drawbridge/internal/pattern"
	"drawbridge/internal/protocol"
)

func (c *Call) listed(listing protocol.Listing, err error) (api.Result, error) {
	var r report
	if listing.Note != "" {
		r.add("%s", listing.Note)
	}
	lines := listing.Lines
	c.give(func(d *api.Data) { d.Lines = listing.Lines })
	if listing.Revealed != nil {
		c.give(func(d *api.Data) { d.Value, _ = json.Marshal(listing.Revealed) })
		lines = append(lines, "value: "+*listing.Revealed)
	}
	if len(lines) > 0 {
		r.addText(c, strings.Join(lines, "\n"), snapshotTokens)
	}
	return r.result(), err
}

type cookiesInput struct {
	Action    string  `json:"action" enum:"list,get,set,remove"`
	Name      string  `json:"name,omitempty"`
	Value     string  `json:"value,omitempty" secret:"true"`
	URL       string  `json:"url,omitempty" jsonschema:"Default the tab's site"`
	Domain    string  `json:"domain,omitempty"`
	Path      string  `json:"path,omitempty"`
	HTTPOnly  bool    `json:"httpOnly,omitempty"`
	Secure    bool    `json:"secure,omitempty"`
	SameSite  string  `json:"sameSite,omitempty" enum:"strict,lax,none"`
	Expires   float64 `json:"expires,omitempty" jsonschema:"Unix seconds"`
	Partition string  `json:"partition,omitempty" jsonschema:"The top-level site of a partitioned cookie"`
	Store     string  `json:"store,omitempty" jsonschema:"A Firefox container, such as firefox-container-1; default the tab's"`
	OnTab
}

var _ = define(Tool{
	Name: "cookies", Group: "storage", Effect: Writes, Returns: aListing, Positional: []string{"action", "name", "value"}, Example: "list",
	Description: "A site's cookies. list shows names and attributes; get returns one value, after approval.",
}, func(c *Call, in cookiesInput) (api.Result, error) {
	if in.Action == "get" && in.Name == "" {
		in.Action = "list"
	}
	return c.listed(send(c, protocol.Cookies, protocol.CookieArgs{
		Action: in.Action, URL: in.URL, Name: in.Name, Value: in.Value, Domain: in.Domain, Path: in.Path, HTTPOnly: in.HTTPOnly,
		Secure: in.Secure, SameSite: in.SameSite, Expires: in.Expires, Partition: in.Partition, Store: in.Store,
	}))
})

type storageInput struct {
	Action string `json:"action" enum:"list,get,set,remove"`
	Name   string `json:"name,omitempty"`
	Value  string `json:"value,omitempty" secret:"true"`
	Area   string `json:"area,omitempty" enum:"local,session"`
	OnTab
}

var _ = define(Tool{
	Name: "storage", Group: "storage", Effect: Writes, Returns: aListing, Positional: []string{"action", "name", "value"}, Example: "list --area session",
	Description: "The site's local or session storage. list shows names; get returns one value, after approval.",
}, func(c *Call, in storageInput) (api.Result, error) {
	if in.Action == "get" && in.Name == "" {
		in.Action = "list"
	}
	return c.listed(send(c, protocol.Storage, protocol.StorageArgs{Action: in.Action, Area: cmp.Or(in.Area, "local"), Name: in.Name, Value: in.Value}))
})

type clipboardInput struct {
	Action string `json:"action" enum:"read,write"`
	Text   string `json:"text,omitempty" secret:"true"`
	OnTab
}

var _ = define(Tool{
	Name: "clipboard", Group: "storage", Effect: Writes, Returns: aListing, Positional: []string{"action", "text"}, Example: "read",
	Description: "Read or write the user's clipboard, from a tab of an allowed site.",
}, func(c *Call, in clipboardInput) (api.Result, error) {
	return c.listed(send(c, protocol.Clipboard, protocol.ClipboardArgs{Action: in.Action, Text: in.Text}))
})

type loginsInput struct {
	Action string `json:"action" enum:"save,list,restore,delete"`
	Name   string `json:"name,omitempty"`
	OnTab
}

var _ = define(Tool{
	Name: "logins", Group: "storage", Effect: Writes, Returns: aListing, Positional: []string{"action", "name"}, Example: "save work",
	Description: "Save and restore the site's sign-in state by name. It stays in the browser.",
}, func(c *Call, in loginsInput) (api.Result, error) {
	return c.listed(send(c, protocol.Logins, protocol.LoginArgs{Action: in.Action, Name: in.Name}))
})

type bookmarksInput struct {
	Text  string `json:"text,omitempty" jsonschema:"Words in the address or title"`
	Days  int    `json:"days,omitempty"`
	Limit int    `json:"limit,omitempty"`
}

type historyInput struct {
	Action string `json:"action,omitempty" enum:"search,visits"`
	bookmarksInput
	URL string `json:"url,omitempty" jsonschema:"The page whose visits to list"`
}

var _ = define(Tool{
	Name: "history", Group: "history", Effect: Reads, Returns: aListing, Positional: []string{"action", "text"}, Example: "search invoice --days 7",
	Description: "Search the user's recent history, or list the visits of one page.",
}, func(c *Call, in historyInput) (api.Result, error) {
	if in.Action == "visits" && in.URL == "" {
		return api.Result{}, badArguments("visits needs a url.")
	}
	return c.listed(send(c, protocol.History, protocol.HistoryArgs{Text: in.Text, URL: in.URL, Days: in.Days, Limit: in.Limit}))
})

var _ = define(Tool{
	Name: "bookmarks", Group: "history", Effect: Reads, Returns: aListing, Positional: []string{"text"}, Example: "recipes",
	Description: "Search the bookmarks that the user added or used recently.",
}, func(c *Call, in bookmarksInput) (api.Result, error) {
	return c.listed(send(c, protocol.Bookmarks, protocol.HistoryArgs{Text: in.Text, Days: in.Days, Limit: in.Limit}))
})

// vaultReference takes all that is white space to the extension's JavaScript.
var vaultReference = pattern.Lazy(`(?i)\{\{[\s\v\p{Z}\x{FEFF}]*vault:`)

type vaultInput struct {
	Action    string `json:"action" enum:"list,capture"`
	Target    string `json:"target,omitempty" jsonschema:"The ref of a redacted secret"`
	Label     string `json:"label,omitempty"`
	RevokeURL string `json:"revokeUrl,omitempty" jsonschema:"Where the user can revoke it; default this page"`
	OnTab
}

var _ = define(Tool{
	Name: "vault", Group: "vault", Effect: Writes, Returns: aListing, Positional: []string{"action", "target", "label"}, Example: "capture e31 gitea-token",
	Description: "Store a redacted secret without seeing it, or list this site's labels. Type {{vault:LABEL}} to use one.",
}, func(c *Call, in vaultInput) (api.Result, error) {
	if in.Action == "list" {
		return c.listed(send(c, protocol.ListSecrets, protocol.None{}))
	}
	target, err := c.target(in.Target)
	if err != nil {
		return api.Result{}, err
	}
	return c.listed(send(c, protocol.CaptureSecret, protocol.CaptureArgs{Target: *target, Label: in.Label, RevokeURL: in.RevokeURL}))
})
