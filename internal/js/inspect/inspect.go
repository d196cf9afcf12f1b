// Package inspect turns JavaScript values into text for the console, in the form that Node prints.
package inspect

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/lazy"
)

// DefaultDepth is how many levels below a value are shown.
const DefaultDepth = 2

// A Printer prints as today's Node does.
type Printer struct {
	// Old prints as Node 10 does instead.
	Old bool
	// Stacks prints an error with its stack and its causes, and not on one line as a page's console does.
	Stacks bool
	Options
}

// Value returns v as text, down to a depth.
func (p Printer) Value(v engine.Value, depth int) string {
	return (&inspector{Printer: p, depth: depth, circular: map[engine.ID]int{}}).value(v, 0)
}

// Value is [Printer.Value] for today's Node.
func Value(v engine.Value, depth int) string { return Printer{}.Value(v, depth) }

// Thrown returns the one-line form of an uncaught exception.
func Thrown(v engine.Value) string {
	if isError(v) {
		return errorHeading(v)
	}
	if v.Kind() == engine.String {
		return v.String()
	}
	return Value(v, 1)
}

type inspector struct {
	Printer
	depth    int
	path     []engine.ID
	circular map[engine.ID]int
	indent   int
	deepest  int // the level of the object that was opened last
}

func (in *inspector) value(v engine.Value, level int) string {
	for v.Kind() == engine.Proxy {
		v = v.ProxyTarget()
	}
	switch {
	case v.Kind() == engine.String:
		return in.text(v.String())
	case !v.IsObject():
		return in.paint(v.Kind(), in.primitive(v))
	case slices.Contains(in.path, v.ID()) && in.Old:
		return "[Circular]"
	case slices.Contains(in.path, v.ID()):
		in.circular[v.ID()] = cmp.Or(in.circular[v.ID()], len(in.circular)+1)
		return fmt.Sprintf("[Circular *%d]", in.circular[v.ID()])
	case v.Object() != nil:
		if node, ok := v.Object().Native.(*dom.Node); ok {
			return describeNode(node)
		}
	}
	return in.object(v, level)
}

func (in *inspector) text(s string) string {
	if len(s) > in.maxString() && !in.Old {
		if units := utf16.Encode([]rune(s)); len(units) > in.maxString() {
			kept := quote(string(utf16.Decode(units[:in.maxString()])))
			return in.paint(engine.String, kept) + "... " + count(len(units)-in.maxString(), "more character")
		}
	}
	if in.Old || in.Dense || len(s) <= 16 || utf8.RuneCountInString(s) <= in.lineWidth()-in.indent-4 {
		return in.paint(engine.String, quote(s))
	}
	var lines []string
	for line := range strings.Lines(s) {
		lines = append(lines, in.paint(engine.String, quote(line)))
	}
	return strings.Join(lines, " +\n"+strings.Repeat(" ", in.indent+2))
}

func primitive(v engine.Value) string {
	switch v.Kind() {
	case engine.String:
		return quote(v.String())
	case engine.BigInt:
		return v.String() + "n"
	case engine.Symbol:
		return v.Context().Builtin("Symbol").Get("prototype").Get("toString").Call(v).String()
	case engine.Number:
		if f := v.Float(); f == 0 && math.Signbit(f) {
			return "-0"
		}
	default:
	}
	return v.String()
}

func quote(s string) string {
	mark := "'"
	for _, candidate := range []string{"'", `"`, "`"} {
		if !strings.Contains(s, candidate) {
			mark = candidate
			break
		}
	}
	escapes := []string{`\`, `\\`, "\n", `\n`, "\t", `\t`, "\r", `\r`, "\b", `\b`, "\f", `\f`, mark, `\` + mark}
	for c := range byte(' ') {
		escapes = append(escapes, string(c), fmt.Sprintf(`\x%02X`, c))
	}
	return mark + strings.NewReplacer(escapes...).Replace(s) + mark
}

func (in *inspector) object(v engine.Value, level int) string {
	v = in.custom(v, level)
	if v.IsString() {
		return strings.ReplaceAll(v.String(), "\n", "\n"+strings.Repeat(" ", in.indent))
	}
	if !v.IsObject() {
		return in.value(v, level)
	}
	s := in.shapeOf(v)
	keys := v.Keys(true)
	var hidden []engine.Value
	if in.ShowHidden {
		hidden = hiddenKeys(v)
	} else if in.Stacks && isError(v) {
		keys, hidden = errorKeys(v, keys)
	}
	keys = append(keys, hidden...)
	if in.Old {
		s.open = oldOpening().ReplaceAllString(s.open, " ")
	}
	if s.isList || v.Kind() == engine.Boxed {
		keys = slices.DeleteFunc(keys, func(k engine.Value) bool {
			return k.Kind() == engine.String && isIndex(k.String())
		})
	}
	if len(keys) == 0 && s.items == nil {
		return cmp.Or(s.base, s.open+s.close)
	}
	if level > in.depth {
		return in.paint(engine.Function, "["+cmp.Or(constructorName(v), "Object: null prototype")+"]")
	}
	in.path = append(in.path, v.ID())
	in.deepest = level
	in.indent += 2
	var entries []string
	if s.items != nil {
		entries = s.items(level + 1)
	}
	for _, key := range keys {
		name := in.keyName(key)
		if len(hidden) > 0 && slices.ContainsFunc(hidden, key.Is) {
			name = "[" + strings.Trim(propertyName(key), "'") + "]"
		}
		entries = append(entries, name+": "+in.property(v, key, level+1))
	}
	if s.isList {
		in.sort(entries[len(entries)-len(keys):])
	} else {
		in.sort(entries)
	}
	in.indent -= 2
	in.path = in.path[:len(in.path)-1]
	if s.base != "" {
		s.open = s.base + " " + s.open
	}
	if n := in.circular[v.ID()]; n > 0 {
		s.open = fmt.Sprintf("<ref *%d> %s", n, s.open)
	}
	return in.layOut(entries, s, level)
}

func (in *inspector) property(v, key engine.Value, level int) string {
	switch p, _ := v.Own(key); {
	case p.Getter.IsFunction() && p.Setter.IsFunction():
		return in.accessor("Getter/Setter", "set", v, p.Getter, level)
	case p.Getter.IsFunction():
		return in.accessor("Getter", "get", v, p.Getter, level)
	case p.Setter.IsFunction():
		return in.paint(engine.Function, "[Setter]")
	default:
		return in.value(p.Value, level)
	}
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

func isIndex(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

// oldOpening is the size that Node 10 leaves out, as in "Map(2) {".
var oldOpening = lazy.Regexp(`\(\d+\) `)

var identifier = lazy.Regexp(`^[a-zA-Z_][a-zA-Z_0-9]*$`)

func propertyName(key engine.Value) string {
	if key.Kind() == engine.String && identifier().MatchString(key.String()) {
		return key.String()
	}
	return primitive(key)
}

// constructorName returns "" for an object with no prototype.
func constructorName(v engine.Value) string {
	key := v.Context().String("constructor")
	for p := v.Prototype(); p.IsObject(); p = p.Prototype() {
		if c, _ := p.Own(key); c.Value.IsFunction() && c.Value.Get("name").Bool() {
			return c.Value.Get("name").String()
		}
	}
	return ""
}

func isError(v engine.Value) bool {
	return v.Kind() == engine.Error || v.Kind() != engine.Proxy && v.InstanceOf(v.Context().Builtin("Error"))
}

func errorHeading(v engine.Value) string {
	return v.Context().Builtin("Error").Get("prototype").Get("toString").Call(v).String()
}

func describeNode(n *dom.Node) string {
	if !n.IsElement() {
		return strings.TrimSpace(n.NodeName() + " " + n.Data())
	}
	var tag strings.Builder
	for _, a := range n.Attrs() {
		fmt.Fprintf(&tag, " %s=%q", a.Name, a.Value)
	}
	return "<" + n.Name().String() + tag.String() + ">"
}
