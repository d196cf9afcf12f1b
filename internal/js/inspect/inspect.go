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

// A shape is an object without its properties.
type shape struct {
	base        string // stands alone when there are no properties
	open, close string
	items       func(level int) []string
	isList      bool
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
	shown := len(keys)
	if in.ShowHidden {
		keys = append(keys, hiddenKeys(v)...)
	}
	hidden := slices.Clone(keys[shown:])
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

func (in *inspector) shapeOf(v engine.Value) shape {
	name := constructorName(v)
	s := shape{open: name + " {", close: "}"}
	switch kind := v.Kind(); {
	case kind == engine.Array || kind == engine.TypedArray:
		length := v.Get("length").Uint()
		s = shape{open: fmt.Sprintf("%s(%d) [", name, length), close: "]", isList: true}
		if name == "Array" {
			s.open = "["
		}
		if kind == engine.TypedArray {
			if tag := v.GetKey(v.Context().Symbol("toStringTag")); tag.IsString() && tag.String() != name {
				s.open += tag.String() + "] ["
			}
		}
		if length > 0 {
			s.items = func(level int) []string { return in.elements(v, length, level) }
		}
	case kind == engine.Map || kind == engine.Set:
		size := v.Get("size").Uint()
		s.open = fmt.Sprintf("%s(%d) {", name, size)
		if size > 0 {
			s.items = func(level int) []string { return in.members(v, level) }
		}
	case kind == engine.Promise:
		s.items = func(level int) []string {
			state, result := v.PromiseState()
			return []string{map[engine.State]string{
				engine.Pending:   "<pending>",
				engine.Fulfilled: in.value(result, level),
				engine.Rejected:  "<rejected> " + in.value(result, level),
			}[state]}
		}
	case kind == engine.Function || kind == engine.Date || kind == engine.RegExp || kind == engine.Boxed || isError(v):
		s.base = in.paint(kind, in.baseOf(v, name))
		s.open = "{"
	case in.Custom != nil && !in.Old && (kind == engine.ArrayBuffer || kind == engine.Other && hasContents(v)):
		s.items = func(int) []string { return in.contents(v) }
	case name == "":
		s.open = "[Object: null prototype] {"
		if tag := v.GetKey(v.Context().Symbol("toStringTag")); tag.Kind() == engine.String && tag.String() == "Module" {
			s.open = "[Module: null prototype] {"
		}
	default:
		if tag := v.GetKey(v.Context().Symbol("toStringTag")); tag.Kind() == engine.String && tag.String() != name {
			s.open = name + " [" + tag.String() + "] {"
		} else if name == "Object" {
			s.open = "{"
		}
	}
	return s
}

func (in *inspector) baseOf(v engine.Value, constructor string) string {
	switch v.Kind() {
	case engine.Function:
		return in.describeFunction(v, constructor)
	case engine.Date:
		if math.IsNaN(v.Unbox().Float()) {
			return "Invalid Date"
		}
		return v.Invoke("toISOString").String()
	case engine.RegExp:
		return v.String()
	case engine.Boxed:
		return "[" + constructor + ": " + primitive(v.Unbox()) + "]"
	default:
		if len(in.path) > 0 {
			return "[" + errorHeading(v) + "]"
		}
		return errorHeading(v)
	}
}

func (in *inspector) describeFunction(v engine.Value, kind string) string {
	var name string
	if own, _ := v.Own(v.Context().String("name")); own.Value.Kind() == engine.String {
		name = own.Value.String()
	}
	source := v.Context().Builtin("then").Get("toString").Call(v).String()
	if strings.HasPrefix(source, "class") && !in.Old {
		if parent := v.Prototype().Get("name"); parent.Bool() {
			return "[class " + cmp.Or(name, "(anonymous)") + " extends " + parent.String() + "]"
		}
		return "[class " + cmp.Or(name, "(anonymous)") + "]"
	}
	if name == "" && in.Old {
		return "[" + kind + "]"
	}
	if name == "" {
		return "[" + kind + " (anonymous)]"
	}
	return "[" + kind + ": " + name + "]"
}

func (in *inspector) elements(v engine.Value, length, level int) (items []string) {
	next := 0
	skipTo := func(index int) {
		if index > next {
			items = append(items, "<"+count(index-next, "empty item")+">")
		}
	}
	for _, key := range v.Keys(false) {
		if len(items) >= in.maxItems() {
			return append(items, "... "+count(length-next, "more item"))
		}
		if index, err := strconv.Atoi(key.String()); err == nil && index >= 0 {
			skipTo(index)
			items = append(items, in.property(v, key, level))
			next = index + 1
		}
	}
	skipTo(length)
	return items
}

func (in *inspector) members(v engine.Value, level int) (items []string) {
	v.Each(func(item engine.Value) {
		switch {
		case len(items) == in.maxItems():
			items = append(items, "... "+count(v.Get("size").Uint()-in.maxItems(), "more item"))
		case len(items) < in.maxItems() && v.Kind() == engine.Map:
			items = append(items, in.value(item.Index(0), level)+" => "+in.value(item.Index(1), level))
		case len(items) < in.maxItems():
			items = append(items, in.value(item, level))
		}
	})
	return items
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
