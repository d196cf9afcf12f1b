package report

import (
	"slices"
	"strconv"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/elements"
)

// telling are the attributes that decide what a user sees. Others, such as generated ids, often follow the order of
// tasks and do no harm.
var telling = []string{
	"class", "style", "hidden", "disabled", "open", "src", "href", "aria-selected", "aria-expanded", "aria-checked",
}

// Appearance describes the elements that a selector finds, with a line for each start tag and each piece of text.
func Appearance(document *dom.Document, selector dom.Selector) (lines []string) {
	for root := range selector.In(document.Node) {
		for n := range root.ShadowIncluding() {
			switch {
			case isUnseen(n) || isUnseen(n.Parent()):
			case n.IsElement():
				lines = append(lines, startTag(n))
			case n.Type() == dom.TextNode && strings.TrimSpace(n.TextContent()) != "":
				lines = append(lines, strings.Join(strings.Fields(n.TextContent()), " "))
			}
		}
	}
	return lines
}

func isUnseen(n *dom.Node) bool { return n.Is("script") || n.Is("style") || n.Is("link") }

func startTag(e *dom.Node) string {
	tag := "<" + e.Name().Local
	for _, name := range telling {
		value := e.Attr(name)
		if name == "class" {
			value = strings.Join(slices.Sorted(strings.FieldsSeq(value)), " ")
		}
		if value != "" || e.HasAttr(name) && name != "class" && name != "style" {
			tag += " " + name + "=" + strconv.Quote(value)
		}
	}
	if e.Is("input") || e.Is("textarea") || e.Is("select") {
		tag += " value=" + strconv.Quote(elements.Value(e))
	}
	if e.Is("input") && elements.Checked(e) {
		tag += " checked"
	}
	return tag + ">"
}

// Difference returns the start of what one appearance lacks of the usual, marked with -, and of what it adds, with +.
func Difference(usual, other []string) (marked []string) {
	const width = 120
	same := commonPrefix(usual, other)
	for same > 0 && strings.HasPrefix(usual[same-1], "<") && !startsWithTag(usual[same:], other[same:]) {
		same--
	}
	usual = usual[same:]
	other = other[same:]
	for len(usual) > 0 && len(other) > 0 && usual[len(usual)-1] == other[len(other)-1] {
		usual = usual[:len(usual)-1]
		other = other[:len(other)-1]
	}
	side := func(mark string, lines []string) {
		if len(lines) == 0 {
			return
		}
		text := []rune(strings.Join(lines[:min(len(lines), width)], ""))
		if len(text) > width {
			text = append(text[:width], []rune("...")...)
		}
		marked = append(marked, mark+string(text))
	}
	side("- ", usual)
	side("+ ", other)
	return marked
}

// startsWithTag reports whether neither of two stretches starts with text, which reads badly without its tag.
func startsWithTag(a, b []string) bool {
	return (len(a) == 0 || strings.HasPrefix(a[0], "<")) && (len(b) == 0 || strings.HasPrefix(b[0], "<"))
}
