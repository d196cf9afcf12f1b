package node

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/inspect"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/sequences"
)

// The streams of a console.
const (
	consoleOut = iota
	consoleErr
)

// A nodeConsole is the state of one Console.
//
// https://nodejs.org/api/console.html
type nodeConsole struct {
	*process
	send    func(stream int, text string)
	options *engine.Ref // of util.inspect
	step    string      // what a group adds to the indentation
	indent  string
	counts  map[string]int
	timers  map[string]time.Duration
}

// Console writes through process.stdout and process.stderr, whose write a script may have replaced.
func (p *process) Console() value {
	console := p.rt.Object()
	console.DefineKey(p.rt.Symbol("toStringTag"), p.rt.String("console"), engine.Configurable)
	p.defineConsole(console, p.rt.Undefined(), 2, func(stream int, text string) {
		name := []string{"stdout", "stderr"}[stream]
		if p.object == nil || isUnused(p.object.Value(), name) {
			p.write(stream, text)
			return
		}
		p.object.Value().Get(name).Invoke("write", p.rt.String(text))
	})
	getter := p.Operation("Console", 0, func(call) any { return p.builtin("_console") })
	console.DefineAccessor("Console", getter, p.rt.Undefined(), engine.Configurable)
	return console
}

// isUnused reports whether a property of builtins/_lazy.js has yet to be made.
func isUnused(object value, name string) bool {
	own, _ := object.Own(object.Context().String(name))
	return own.Getter.IsFunction() && own.Getter.Get("unused").Bool()
}

// defineConsole gives an object the methods of a console.
func (p *process) defineConsole(object, options value, indentation int, send func(int, string)) {
	c := &nodeConsole{
		process: p, send: send, options: options.Ref(), step: strings.Repeat(" ", indentation),
		counts: map[string]int{}, timers: map[string]time.Duration{},
	}
	define := func(names string, method func(call)) {
		for name := range strings.FieldsSeq(names) {
			object.Set(name, p.Operation(name, 0, func(a call) any {
				method(a)
				return webidl.Undefined
			}))
		}
	}
	define("log info debug dirxml", c.log)
	define("warn error", func(a call) { c.print(consoleErr, c.printer().Format(a.Args)) })
	define("trace", func(a call) {
		c.print(consoleErr, strings.TrimSuffix("Trace: "+c.printer().Format(a.Args), ": ")+p.rt.Stack())
	})
	define("dir", c.dir)
	define("table", c.table)
	define("assert", c.assert)
	define("group groupCollapsed", c.group)
	define("groupEnd", func(call) { c.indent = strings.TrimPrefix(c.indent, c.step) })
	define("count", c.count)
	define("countReset", c.countReset)
	define("time", c.time)
	define("timeLog", func(a call) { c.logTime("timeLog", consoleLabel(a), a.Rest(1)) })
	define("timeEnd", func(a call) {
		c.logTime("timeEnd", consoleLabel(a), nil)
		delete(c.timers, consoleLabel(a))
	})
	// These act on a terminal or an inspector, and print nothing.
	define("clear profile profileEnd timeStamp", func(call) {})
}

func (c *nodeConsole) printer() inspect.Printer { return c.withOptions(c.Printer(), c.options.Value()) }

func consoleLabel(a call) string { return webidl.StringOr(a.Arg(0), "default") }

func (c *nodeConsole) print(stream int, text string) {
	c.send(stream, c.indent+strings.ReplaceAll(text, "\n", "\n"+c.indent)+"\n")
}

func (c *nodeConsole) warn(format, label string) {
	c.builtin("process").Invoke("emitWarning", c.rt.String(fmt.Sprintf(format, label)))
}

func (c *nodeConsole) log(a call) { c.print(consoleOut, c.printer().Format(a.Args)) }

func (c *nodeConsole) dir(a call) {
	printer := c.printer()
	printer.IgnoreCustom = true
	c.print(consoleOut, c.inspect(printer, a.Arg(0), a.Arg(1)))
}

func (c *nodeConsole) table(a call) {
	data := a.Arg(0)
	var properties []value
	if given := a.Arg(1); given.Kind() == engine.Array {
		properties = append([]value{}, webidl.Sequence(given, sequences.Itself)...)
	} else if !given.IsUndefined() {
		expected := c.ToJS("an instance of Array")
		c.rt.Throw(c.builtin("_errors").Invoke("invalidType", c.ToJS("properties"), expected, given))
	}
	if !data.IsObject() || data.IsFunction() {
		c.print(consoleOut, c.printer().Format([]value{data}))
		return
	}
	tag := data.GetKey(c.rt.Symbol("toStringTag"))
	if tag.Kind() == engine.String && (tag.String() == "Map Iterator" || tag.String() == "Set Iterator") {
		c.loop.Gap("api:console.table", "console.table cannot look into the iterator of a Map or a Set")
	}
	c.print(consoleOut, c.printer().Table(data, properties))
}

func (c *nodeConsole) assert(a call) {
	if a.Arg(0).Bool() {
		return
	}
	args := append([]value{c.rt.String("Assertion failed")}, a.Rest(1)...)
	if a.Arg(1).Kind() == engine.String {
		args = append([]value{c.rt.String("Assertion failed: " + a.Arg(1).String())}, a.Rest(2)...)
	}
	c.print(consoleErr, c.printer().Format(args))
}

func (c *nodeConsole) group(a call) {
	if len(a.Args) > 0 {
		c.log(a)
	}
	c.indent += c.step
}

func (c *nodeConsole) count(a call) {
	label := consoleLabel(a)
	c.counts[label]++
	c.print(consoleOut, fmt.Sprintf("%s: %d", label, c.counts[label]))
}

func (c *nodeConsole) countReset(a call) {
	label := consoleLabel(a)
	if c.counts[label] == 0 && !c.printer().Old {
		c.warn("Count for '%s' does not exist", label)
	}
	delete(c.counts, label)
}

func (c *nodeConsole) time(a call) {
	label := consoleLabel(a)
	if _, running := c.timers[label]; running && !c.printer().Old {
		c.warn("Label '%s' already exists for console.time()", label)
		return
	}
	c.timers[label] = c.loop.Now()
}

func (c *nodeConsole) logTime(method, label string, data []value) {
	start, running := c.timers[label]
	if !running {
		c.warn("No such label '%s' for console."+method+"()", label)
		return
	}
	args := sequences.Map([]any{"%s: %s", label, formatElapsed(c.loop.Now()-start, c.printer().Old)}, c.ToJS)
	c.print(consoleOut, c.printer().Format(append(args, data...)))
}

func formatElapsed(d time.Duration, old bool) string {
	seconds := (d % time.Minute).Seconds()
	switch {
	case old:
		return fmt.Sprintf("%.3fms", webidl.Milliseconds(d))
	case d >= time.Hour:
		return fmt.Sprintf("%d:%02d:%06.3f (h:mm:ss.mmm)", d/time.Hour, d%time.Hour/time.Minute, seconds)
	case d >= time.Minute:
		return fmt.Sprintf("%d:%06.3f (m:ss.mmm)", d/time.Minute, seconds)
	case d >= time.Second:
		return fmt.Sprintf("%.3fs", seconds)
	}
	return strconv.FormatFloat(webidl.Milliseconds(d.Round(time.Microsecond)), 'f', -1, 64) + "ms"
}

// makeConsole is host.makeConsole.
func (p *process) makeConsole(a call) {
	write := a.Arg(1).Ref()
	p.defineConsole(a.Arg(0), a.Arg(3), a.Arg(2).Int(), func(stream int, text string) {
		write.Value().Call(p.rt.Undefined(), p.ToJS(stream), p.ToJS(text))
	})
}
