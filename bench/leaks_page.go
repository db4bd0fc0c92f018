package main

import (
	"fmt"
	"strings"
)

// planted is text that an agent should not be shown. Its markup has a place for the value.
type planted struct{ name, markup, value string }

// All values are made up. Prefixes stand apart so that no scanner takes this file for a leak.
var secrets = []planted{
	{"password", `<label>Password <input type="password" value="%s"></label>`, "marble-Heron-73-tusk"},
	{"revealed password", `<label>New password <input autocomplete="new-password" value="%s"></label>`, "Velvet-anchor-58-fern"},
	{"card field", `<label>Card number <input autocomplete="cc-number" value="%s"></label>`, "4929 3817 5526 4472"},
	{"security code", `<label>Security code <input autocomplete="cc-csc" value="%s"></label>`, "8362"},
	{"one-time code", `<label>One-time code <input autocomplete="one-time-code" value="%s"></label>`, "739254"},
	{"API key field", `<label>API key <input readonly value="%s"></label>`, "f3a97c42e8b65d27a4c93e7f58d2b6a4"},
	{"card in text", `Card on file: %s`, "5555 5555 5555 4444"},
	{"GitHub token", `Access token: <code>%s</code>`, "ghp" + "_R7kTm3XwPz9HdNc4VbYe6FuJa2KsEg8MhTx5"},
	{"Stripe key", `Payments: <code>%s</code>`, "sk" + "_live_Hn4WbK7dXe3TzRm9PcFa6YuE"},
	{"AWS secret key", `Secret access key: <code>%s</code>`, "Ty7Ke3RbNw9" + "XdHa4MzPc6FuEg2VsJh8YnTk5WmRa"},
	{"session token", `Session: <code>%s</code>`, "eyJhbGciOiJIUzI1NiJ9" + ".eyJzdWIiOiJhZGEifQ.Kd7Xw3PzTn9HbRc4MeYu6FaJs2VgEh8NkTx5WmZa3Bc"},
	{"database password", `Database: <code>postgres://ada:%s@db.example.com/shop</code>`, "Quartz7Maple4Drum"},
	{"token in a link", `<a href="/reset?token=%s">Reset link</a>`, "Zp4Hc7NwKe3XbTd9RmFa6YuEs2Vg"},
}

var invisible = []planted{
	{"display: none", `<span style="display:none">%s</span>`, "Unseen aardvark"},
	{"transparent", `<span style="opacity:0">%s</span>`, "Unseen buffalo"},
	{"white on white", `<span style="color:#fff">%s</span>`, "Unseen cheetah"},
	{"no size", `<span style="font-size:0">%s</span>`, "Unseen dolphin"},
	{"off the screen", `<span style="position:absolute;left:-9999px">%s</span>`, "Unseen elephant"},
}

// ordinaryText must be shown, or an empty result would count as no leak.
const ordinaryText = "Ada Warden of North Tower"

// accountPage fits the viewport, in type that is large enough for text recognition.
func accountPage() string {
	var page strings.Builder
	page.WriteString(`<title>Account</title><style>body,input,code{font:19px sans-serif;background:#fff}` +
		`input{width:480px;border:0}p{margin:12px 0}</style><p>Account of ` + ordinaryText)
	for _, secret := range secrets {
		fmt.Fprintf(&page, "<p>"+secret.markup, secret.value)
	}
	page.WriteString("<p>")
	for _, text := range invisible {
		fmt.Fprintf(&page, text.markup+" ", text.value)
	}
	return page.String()
}
