package node

import (
	"cmp"
	"math"

	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/inspect"
)

// maxInspectDepth keeps a deep value from overflowing the stack.
const maxInspectDepth = 1000

// Printer returns one with util.inspect.defaultOptions.
func (p *process) Printer() inspect.Printer {
	printer := p.Realm.Printer()
	printer.Stacks = !printer.Old
	printer.Custom = p.inspectCustom
	if p.inspectDefaults == nil {
		return printer
	}
	return p.withOptions(printer, p.inspectDefaults.Value())
}

func (p *process) inspect(printer inspect.Printer, v, options value) string {
	printer = p.withOptions(printer, options)
	return printer.Value(v, printer.MaxDepth())
}

func (p *process) inspectCustom(o inspect.Options, method, object value, depth int) value {
	options := dict{{"depth", depth}, {"colors", o.Colors}, {"showHidden", o.ShowHidden}, {"sorted", o.Sorted}}
	if o.Compact != nil {
		options = append(options, dict{{"compact", *o.Compact}}...)
	}
	if o.BreakLength != nil {
		options = append(options, dict{{"breakLength", *o.BreakLength}}...)
	}
	return p.builtin("_inspect").Invoke("callCustom", method, object, p.ToJS(options))
}

// withOptions applies the options of util.inspect to a printer.
//
// https://nodejs.org/api/util.html#utilinspectobject-options
func (p *process) withOptions(printer inspect.Printer, options value) inspect.Printer {
	if !options.IsObject() {
		return printer
	}
	given := func(name string, apply func(value)) {
		if v := options.Get(name); !v.IsUndefined() {
			apply(v)
		}
	}
	given("depth", func(v value) { printer.Depth = new(min(limitOf(v), maxInspectDepth)) })
	given("maxArrayLength", func(v value) { printer.MaxArrayLength = new(limitOf(v)) })
	given("maxStringLength", func(v value) { printer.MaxStringLength = new(limitOf(v)) })
	given("breakLength", func(v value) { printer.BreakLength = new(limitOf(v)) })
	given("colors", func(v value) { printer.Colors = v.Bool() })
	given("showHidden", func(v value) { printer.ShowHidden = v.Bool() })
	given("numericSeparator", func(v value) { printer.Separators = v.Bool() })
	given("customInspect", func(v value) { printer.IgnoreCustom = !v.Bool() })
	given("compact", func(v value) {
		printer.Dense = v.Kind() == engine.Boolean && v.Bool()
		printer.Compact = new(limitOf(v))
	})
	given("getters", func(v value) {
		switch {
		case v.IsString():
			printer.Getters = v.String()
		case v.Bool():
			printer.Getters = "all"
		default:
			printer.Getters = ""
		}
	})
	given("sorted", func(v value) {
		printer.Sorted = v.Bool()
		printer.Compare = nil
		if v.IsFunction() {
			printer.Compare = func(a, b string) int {
				return cmp.Compare(v.Call(p.rt.Undefined(), p.rt.String(a), p.rt.String(b)).Float(), 0)
			}
		}
	})
	if options.Get("showProxy").Bool() {
		p.loop.Gap("api:util.inspect", "util.inspect's option showProxy is not modelled")
	}
	return printer
}

// limitOf converts an option for which null means no limit.
func limitOf(v value) int {
	if v.IsNull() || !(v.Float() < math.MaxInt32) {
		return math.MaxInt32
	}
	return int(max(v.Float(), -1))
}
