package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"drawbridge/internal/tools"
)

const ownDescription = "your own description of the target; it is not used"

// argumentHelp describes arguments by their name, or by their tool and name. In a schema, each word would cost a
// model tokens.
var argumentHelp = map[string]string{
	"tab":          "the tab's number (default the current one)",
	"target":       `a ref, role "name", text=... or a CSS selector`,
	"element":      ownDescription,
	"startElement": ownDescription,
	"endElement":   ownDescription,
	"filename":     "save the result to this file",
	"paths":        "files under the working folder or --root",
	"cursor":       "go on where an earlier result ended",
	"maxTokens":    "the result's budget, 0 for none (default 5000, and 6000 for a batch)",
	"file":         "a download's name or path, or the name of a PDF in the page",
	"depth":        "leave out what is nested deeper than this",
	"days":         "look back this many days",
	"limit":        "list at most this many",

	"audit outcome":            "only this outcome: ok, an error's code or an answer",
	"audit site":               "only this host and those below it",
	"audit tool":               "only this tool",
	"click doubleClick":        "click twice in a row",
	"cookies domain":           "the cookie's domain",
	"cookies httpOnly":         "keep the cookie from the page's scripts",
	"cookies path":             "the cookie's path",
	"cookies secure":           "send the cookie over HTTPS only",
	"drag offsetX":             "pixels to the right of the end's middle",
	"drag offsetY":             "pixels below the end's middle",
	"find page":                "begin at this page of a PDF, or at this sheet",
	"find regex":               "search for this regular expression in place of a text",
	"handle_dialog promptText": "the answer to a prompt",
	"mouse endX":               "where a drag ends, from the left",
	"mouse endY":               "where a drag ends, from the top",
	"read page":                "only this page of a PDF, or this sheet; a scanned page comes as a picture",
	"read save":                "save the PDF or the download itself, under its own name or --filename",
	"scroll pixels":            "how far to scroll",
	"snapshot boxes":           "add each control's position and size",
	"tabs browser":             "the browser to work in, where several are connected",
	"tabs reason":              "why you ask for a tab, which the user is shown",
	"tabs url":                 "the address of a new tab",
	"take_screenshot fullPage": "take the whole page, not only what is in view",
	"wait_for textGone":        "wait until this text has gone",
}

func flagHelp(tool *tools.Tool, name string, property *jsonschema.Schema) string {
	help := cmp.Or(argumentHelp[tool.Name+" "+name], argumentHelp[name], property.Description)
	if choices := choicesOf(property); choices != nil {
		return strings.TrimSpace(fmt.Sprint(help, " one of ", choices))
	}
	if name == tool.FromFile {
		return "the " + name + " itself, in place of FILE"
	}
	if slices.Contains(tool.Positional, name) {
		return cmp.Or(help, "the same as "+strings.ToUpper(name))
	}
	return help
}
