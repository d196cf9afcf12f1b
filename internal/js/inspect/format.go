package inspect

import (
	"strings"

	"github.com/loopsim/loopsim/internal/js/engine"
)

// Format returns the line that console.log prints for its arguments.
//
// https://console.spec.whatwg.org/#formatter
func (p Printer) Format(args []engine.Value) string {
	var parts []string
	if len(args) > 1 && args[0].Kind() == engine.String {
		var line string
		line, args = p.substitute(args[0].String(), args[1:])
		parts = append(parts, line)
	}
	// Without a format, Node 10 quotes every string.
	quoted := p.Old && parts == nil && len(args) > 1
	for _, arg := range args {
		if quoted {
			parts = append(parts, p.Value(arg, p.MaxDepth()))
		} else {
			parts = append(parts, p.plain(arg, p.MaxDepth()))
		}
	}
	return strings.Join(parts, " ")
}

func (p Printer) plain(v engine.Value, depth int) string {
	if v.Kind() == engine.String {
		return v.String()
	}
	return p.Value(v, depth)
}

// substitute fills in the specifiers of a format, and returns the arguments that are left.
func (p Printer) substitute(format string, args []engine.Value) (string, []engine.Value) {
	var line strings.Builder
	for i := 0; i < len(format); i++ {
		switch specifier := format[min(i+1, len(format)-1)]; {
		case format[i] != '%' || i == len(format)-1:
			line.WriteByte(format[i])
		case specifier == '%':
			line.WriteByte('%')
			i++
		case len(args) > 0 && strings.IndexByte("sdifjoOc", specifier) >= 0:
			line.WriteString(p.convert(specifier, args[0]))
			args = args[1:]
			i++
		default:
			line.WriteByte('%')
		}
	}
	return line.String(), args
}

func asJSON(v engine.Value) (text string) {
	r := v.Context()
	thrown, threw := r.Try(func() { text = r.Builtin("JSON").Invoke("stringify", v).String() })
	if !threw {
		return text
	}
	if !isError(thrown) || !strings.Contains(errorHeading(thrown), "circular") {
		r.Throw(thrown)
	}
	return "[Circular]"
}

func (p Printer) convert(specifier byte, v engine.Value) string {
	r := v.Context()
	switch {
	case specifier == 'c':
		return ""
	case specifier == 's' && v.IsObject() && (p.Old || v.Get("toString").Site() != nil):
		return v.String()
	case specifier == 's':
		p.Colors = false
		return p.plain(v, 0)
	case specifier == 'j':
		return asJSON(v)
	case specifier == 'o' && p.Custom != nil: // a browser shows no more than for %O
		p.ShowHidden = true
		return p.Value(v, 4)
	case specifier == 'o' || specifier == 'O' || v.Kind() == engine.BigInt && specifier != 'f':
		return p.Value(v, p.MaxDepth())
	case v.Kind() == engine.Symbol:
		return "NaN"
	case specifier == 'd':
		return p.primitive(r.Number(v.Float()))
	case specifier == 'i':
		return r.Global().Invoke("parseInt", v).String()
	}
	return r.Global().Invoke("parseFloat", v).String()
}
