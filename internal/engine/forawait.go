package engine

import (
	"slices"
	"strings"
	"unicode/utf8"

	lib "modernc.org/libquickjs"

	"github.com/loopsim/loopsim/internal/lazy"
	"github.com/loopsim/loopsim/trace"
)

// When a "for await" loop is left early, the engine calls the iterator's
// return() but does not await the result, so the code after the loop runs too
// soon. Nothing but an await in the same function can suspend it, so each loop
// is rewritten, on the lines that it has, to
//
//	{const $loop = $forAwait(); try { for await (x of $loop.over(items)) body }
//	 catch (e) { if ($loop.closing) try { await $loop.closing } catch {} ...; throw e }
//	 finally { if ($loop.closing) await $loop.closing }}
//
// https://tc39.es/ecma262/#sec-asynciteratorclose
const (
	beforeLoop  = "{const $loop=$forAwait();try{"
	beforeItems = " $loop.over("
	afterItems  = ")"
	afterLoop   = "}catch(e){if($loop.closing)try{await $loop.closing}catch{}$loop.closing=null;throw e}" +
		"finally{if($loop.closing)await $loop.closing}}"
)

// mends remembers the text that was inserted, so that columns can be given as they are in the file.
type mends struct{ shifts map[sourceLine][]shift }

type sourceLine struct {
	url  string
	line int
}

type shift struct{ column, width int } // in the rewritten text

type insertion struct {
	offset int
	text   string
}

var mayHaveForAwait = lazy.Regexp(`^for\s+await\b`)

func (r *Runtime) mendForAwait(url, text string) string {
	if !hasForAwait(text) {
		return text
	}
	var out strings.Builder
	line, column, copied := 1, 1, 0
	for _, in := range forAwaitInsertions(scan(text)) {
		piece := text[copied:in.offset]
		if last := strings.LastIndexByte(piece, '\n'); last >= 0 {
			line, column = line+strings.Count(piece, "\n"), 1+utf8.RuneCountInString(piece[last+1:])
		} else {
			column += utf8.RuneCountInString(piece)
		}
		r.noteShift(url, line, shift{column, len(in.text)})
		out.WriteString(piece + in.text)
		column, copied = column+len(in.text), in.offset
	}
	return out.String() + text[copied:]
}

func (r *Runtime) noteShift(url string, line int, s shift) {
	if key := (sourceLine{url, line}); !slices.Contains(r.shifts[key], s) {
		r.shifts[key] = append(r.shifts[key], s)
	}
}

// hasForAwait is a quick test that spares most scripts the scanner.
func hasForAwait(text string) bool {
	for {
		i := strings.Index(text, "await")
		if i < 0 {
			return false
		}
		if before := strings.TrimRight(text[:i], " \t\r\n"); len(before) >= 3 && mayHaveForAwait().MatchString(text[len(before)-3:]) {
			return true
		}
		text = text[i+1:]
	}
}

func forAwaitInsertions(t tokens) (all []insertion) {
	for i := range t {
		if t.text(i) != "for" || t.text(i+1) != "await" || t.text(i+2) != "(" {
			continue
		}
		endOfHead := t[i+2].closer
		of := i + 4 // a variable may itself be named "of"
		for of < endOfHead && (t.text(of) != "of" || t.text(of+1) == "of") {
			of = t.skip(of)
		}
		if first := i + 3; t[min(first, len(t)-1)].closer > 0 {
			of = t.skip(first)
		}
		end := t.endOfStatement(endOfHead + 1)
		if of >= endOfHead || end > len(t) {
			continue // a syntax error, for the engine to report
		}
		start := i
		for t.isLabel(start - 2) {
			start -= 2
		}
		all = append(all, insertion{t[start].start, beforeLoop}, insertion{t[of].end, beforeItems},
			insertion{t[endOfHead].start, afterItems}, insertion{t[end-1].end, afterLoop})
	}
	slices.SortStableFunc(all, func(a, b insertion) int { return a.offset - b.offset })
	return all
}

// unmend turns a column of the rewritten text into that of the file.
func (r *Runtime) unmend(site *trace.Site) {
	column := site.Column
	for _, s := range r.shifts[sourceLine{site.URL, site.Line}] {
		site.Column -= min(max(column-s.column, 0), s.width)
	}
}

// mend is the inverse of unmend. The engine's own stacks have such columns.
func (r *Runtime) mend(site trace.Site) trace.Site {
	for _, s := range r.shifts[sourceLine{site.URL, site.Line}] {
		if site.Column >= s.column {
			site.Column += s.width
		}
	}
	return site
}

func (r *Runtime) installForAwait() {
	r.shifts = map[sourceLine][]shift{}
	over := r.Function("over", 1, r.watchIterable)
	r.builtin["over"] = dup(over.raw)
	r.Global().Define("$forAwait", r.Function("", 0, func(Call) Value {
		loop := r.Object()
		loop.Define("over", r.Builtin("over"), 0)
		return loop
	}), 0)
}

// watchIterable returns an iterable like its argument, whose return() leaves what must be awaited in this.closing.
func (r *Runtime) watchIterable(c Call) Value {
	loop, items, symbol := c.This, c.Arg(0), r.Symbol("asyncIterator")
	open := items.GetKey(symbol)
	sync := open.IsNullish()
	if sync {
		symbol = r.Symbol("iterator")
		open = items.GetKey(symbol)
	}
	if !open.IsFunction() {
		r.ThrowTypeError("the value is not async iterable")
	}
	iterator := open.Call(items)

	watcher := r.NewObject(r.Null(), nil)
	watcher.SetSlot("loop", loop)
	watcher.SetSlot("iterator", iterator)
	v := watcher.Value()
	v.DefineKey(symbol, r.Function("", 0, func(c Call) Value { return c.This }), 0)
	watcher.SetSlot("next", iterator.Get("next"))
	v.Define("next", r.Function("next", 0, func(Call) Value {
		iterator, _ := watcher.Slot("iterator")
		next, _ := watcher.Slot("next")
		result := next.Call(iterator)
		watcher.SetSlot("last", result)
		return result
	}), 0)
	v.Define("return", r.Function("return", 0, func(Call) Value {
		if last, _ := watcher.Slot("last"); last.saysDone() {
			return r.Object() // the engine also closes an iterator that has ended, which the language does not
		}
		loop, _ := watcher.Slot("loop")
		iterator, _ := watcher.Slot("iterator")
		result, method := r.Object(), iterator.Get("return")
		if !method.IsNullish() {
			result = method.Call(iterator)
		}
		switch promise := r.Builtin("Promise"); {
		case r.awaitsItself():
		case sync && !method.IsNullish():
			loop.Define("closing", r.Builtin("then").Call(promise.Invoke("resolve", result.Get("value"))), Plain)
		case sync || !method.IsNullish():
			loop.Define("closing", result, Plain)
		}
		return result
	}), 0)
	return v
}

// saysDone reports whether an iterator's result, or the promise of one, marks its end.
func (v Value) saysDone() bool {
	if v.Kind() == Promise {
		_, v = v.PromiseState()
	}
	return v.IsObject() && v.Get("done").Bool()
}

// awaitsItself reports whether return() is being called by a return statement in
// an async generator, the one case in which the engine awaits the result.
func (r *Runtime) awaitsItself() bool {
	for p := r.state().Fcurrent_stack_frame; p != 0; p = at[lib.TJSStackFrame](p).Fprev_frame {
		frame := at[lib.TJSStackFrame](p)
		if function := (Value{r, frame.Fcur_func}); function.bytecode() != 0 {
			call := at[[4]byte](frame.Fcur_pc - 3)
			return call[0] == lib.EOP_call_method && call[1] == 0 && call[2] == 0 &&
				function.class() == lib.EJS_CLASS_ASYNC_GENERATOR_FUNCTION && call[3] == lib.EOP_iterator_check_object
		}
	}
	return false
}
