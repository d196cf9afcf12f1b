package browser

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
)

// maxLines bounds what a page that logs without end makes Go keep.
const maxLines = 100_000

// A Line is a message of the console, or an uncaught exception.
type Line struct {
	Method string // "log", "warn" and so on, or "uncaught"
	Text   string
	// Parts is set if the message has an object, which each console prints in its own way. It has the texts that any
	// would show: the other arguments, and the object's first primitive values.
	Parts []string
}

// Console returns the lines of the page, its frames and its workers so far.
func (t *Tab) Console() []Line {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return slices.Clip(t.console)
}

func (t *Tab) hearConsole(s session) {
	keep := func(line Line) {
		t.mutex.Lock()
		defer t.mutex.Unlock()
		if len(t.console) < maxLines {
			t.console = append(t.console, line)
		}
	}
	on(s, "Runtime.consoleAPICalled", func(e struct {
		Type string
		Args []remoteObject
	}) {
		if method := strings.TrimSuffix(e.Type, "ing"); IsMessage(method) {
			keep(lineOf(method, e.Args))
		}
	})
	on(s, "Runtime.exceptionThrown", func(e struct{ ExceptionDetails exceptionDetails }) {
		thrown := e.ExceptionDetails.Exception
		line := lineOf("uncaught", []remoteObject{thrown})
		if thrown.Type == "" {
			line = Line{Method: "uncaught", Text: WithoutUncaught(e.ExceptionDetails.Text)}
		}
		keep(line)
	})
}

// IsMessage reports whether a method of the console prints just its arguments.
func IsMessage(method string) bool {
	return slices.Contains([]string{"log", "info", "debug", "warn", "error"}, method)
}

// WithoutUncaught drops the words that stand before an uncaught exception.
func WithoutUncaught(text string) string {
	return strings.TrimPrefix(strings.TrimPrefix(text, "Uncaught "), "(in promise) ")
}

// FirstLine returns a text up to its first newline.
func FirstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}

// https://console.spec.whatwg.org/#formatter
func lineOf(method string, args []remoteObject) Line {
	var text strings.Builder
	parts := []string{}
	isExact := true
	write := func(s string) {
		text.WriteString(s)
		parts = append(parts, s)
	}
	show := func(arg remoteObject) {
		shown, values, isPrimitive := arg.show()
		text.WriteString(shown)
		parts = append(parts, values...)
		isExact = isExact && isPrimitive
	}
	separator := ""
	if len(args) > 1 && args[0].Type == "string" {
		format, _, _ := args[0].show()
		args = args[1:]
		separator = " "
		for {
			before, after, found := strings.Cut(format, "%")
			write(before)
			if !found {
				break
			}
			format = after
			switch {
			case strings.HasPrefix(after, "%"):
				write("%")
				format = after[1:]
			case after != "" && len(args) > 0 && strings.ContainsAny(after[:1], "sdifoOc"):
				if after[0] != 'c' {
					show(args[0])
				}
				args, format = args[1:], after[1:]
			default:
				write("%")
			}
		}
	}
	for _, arg := range args {
		text.WriteString(separator)
		show(arg)
		separator = " "
	}
	if isExact {
		parts = nil
	}
	return Line{method, text.String(), parts}
}

// show returns a value as a text, and the parts of that which any console would print.
func (o remoteObject) show() (text string, parts []string, isPrimitive bool) {
	switch {
	case o.Type == "string":
		_ = json.Unmarshal(o.Value, &text)
		return text, []string{text}, true
	case o.Subtype == "error":
		text = FirstLine(o.Description)
		_, message, _ := strings.Cut(text, ": ")
		return text, []string{message}, false
	case o.ObjectID == "" || o.Type == "symbol":
		text = cmp.Or(o.Description, string(o.Value), o.Type)
		return text, []string{text}, true
	case o.Preview == nil || o.Description != "Object" && o.Subtype != "array":
		return FirstLine(o.Description), nil, false
	}
	var shown []string
	for _, p := range o.Preview.Properties {
		shown = append(shown, p.Name+": "+p.Value)
		// Chrome cuts a long string short, and consoles differ in what they escape.
		isPlain := p.Type == "string" && !strings.ContainsAny(p.Value, "…\\'\"\n\r\t")
		if isPlain || p.Type == "number" || p.Type == "boolean" {
			parts = append(parts, p.Value)
		}
	}
	return "{" + strings.Join(shown, ", ") + "}", parts, false
}
