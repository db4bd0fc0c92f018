package page

import (
	"fmt"
	"net/url"
	"strings"

	"codeberg.org/readeck/go-readability/v2"
	"github.com/JohannesKaufmann/html-to-markdown/v2/converter"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/base"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/commonmark"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/strikethrough"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/table"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Markdown converts markup that has no secrets left in it. With article it keeps the main text, if it finds one.
func Markdown(markup, address string, article bool) (string, error) {
	root, err := html.Parse(strings.NewReader(markup))
	if err != nil {
		return "", fmt.Errorf("parse the page: %w", err)
	}
	showTextareas(root)
	if article {
		// An address that does not parse leaves links as they are.
		parsed, _ := url.Parse(address)
		if found, err := readability.FromDocument(root, parsed); err == nil && found.Node != nil {
			root = found.Node
		}
	}
	tables := table.NewTablePlugin(table.WithCellPaddingBehavior(table.CellPaddingBehaviorMinimal), table.WithNewlineBehavior(table.NewlineBehaviorPreserve))
	convert := converter.NewConverter(
		converter.WithEscapeMode(converter.EscapeModeDisabled),
		converter.WithPlugins(base.NewBasePlugin(), commonmark.NewCommonmarkPlugin(), strikethrough.NewStrikethroughPlugin(), tables),
	)
	text, err := convert.ConvertNode(root)
	return string(text), err
}

// showTextareas makes blocks of their text, which the converter would drop.
func showTextareas(root *html.Node) {
	for node := range root.Descendants() {
		if node.DataAtom == atom.Textarea && node.FirstChild != nil {
			node.Data, node.DataAtom = "pre", atom.Pre
		}
	}
}

// FieldText is the text in the markup of one field or editor.
func FieldText(markup string) string {
	root, err := html.Parse(strings.NewReader(markup))
	if err != nil {
		return ""
	}
	var text strings.Builder
	for node := range root.Descendants() {
		if node.Type == html.TextNode {
			text.WriteString(node.Data)
		}
	}
	return text.String()
}

// Tree outlines markup as one element a line, down to depth (0 is no limit).
func Tree(markup string, depth int) string {
	var tree strings.Builder
	tokens := html.NewTokenizer(strings.NewReader(markup))
	for level := 0; ; {
		switch tokens.Next() {
		case html.ErrorToken:
			return tree.String()
		case html.EndTagToken:
			level--
		case html.TextToken:
			if text := Shorten(string(tokens.Text()), 80); text != "" && (depth <= 0 || level <= depth) {
				fmt.Fprintf(&tree, ` "%s"`, text)
			}
		case html.StartTagToken:
			tag := tokens.Token()
			if depth <= 0 || level < depth {
				tree.WriteString("\n" + strings.Repeat(" ", level) + selectorOf(tag))
			}
			if !strings.Contains(" area base br col embed hr img input link meta source track wbr ", " "+tag.Data+" ") {
				level++
			}
		}
	}
}

func selectorOf(tag html.Token) string {
	selector := tag.Data
	for _, attribute := range tag.Attr {
		switch attribute.Key {
		case "id":
			selector += "#" + attribute.Val
		case "class":
			selector += strings.Join(append([]string{""}, strings.Fields(attribute.Val)...), ".")
		case "name", "type", "role", "data-testid":
			selector += fmt.Sprintf("[%s=%q]", attribute.Key, attribute.Val)
		}
	}
	return selector
}
