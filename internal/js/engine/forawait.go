package engine

import (
	"bytes"
	"slices"
	"strings"

	lib "modernc.org/libquickjs"
)

// When a "for await" loop is left early, the engine calls the iterator's
// return() but does not await the result, so the code after the loop runs too
// soon. Nothing but an await in the same function can suspend it, so each loop
// is rewritten, on the lines that it has, to
//
//	{const LOOP = newLoop(); try { for await (x of LOOP.over(items)) { LOOP.entered = true; body } }
//	 catch (e) { if (LOOP.closing) try { await LOOP.result } catch {} LOOP.rethrow(e) }
//	 finally { if (LOOP.closing) LOOP.check(await LOOP.result) }}
//
// No script can tell. LOOP is a name that the text lacks. newLoop has no name at all: it is written as a number, and
// takes that constant's place once compiled. Each piece has LOOP in it, by which it is cut from the functions' source.
//
// https://tc39.es/ecma262/#sec-asynciteratorclose
const (
	newLoopConstant = 1.001001000111e-300
	loopName        = "$forAwaitOfLoopsim" // or with more dollar signs after it

	beforeLoop  = "{const LOOP=1.001001000111e-300();try{"
	beforeItems = " LOOP.over("
	afterItems  = ",LOOP)"
	beforeBody  = "{LOOP.entered=true;"
	afterLoop   = "}}catch(e){if(LOOP.closing)try{await LOOP.result}catch{}LOOP.rethrow(e)}" +
		"finally{if(LOOP.closing)LOOP.check(await LOOP.result)}}"
)

// A loopRewrite is what must be added to the "for await" loops of a script.
type loopRewrite struct {
	insertions []insertion
	undo       *strings.Replacer
}

func rewriteForAwait(text string) (rewrite loopRewrite) {
	if !mayHaveForAwait(text) {
		return rewrite
	}
	name := loopName
	for strings.Contains(text, name) {
		name += "$"
	}
	rewrite.insertions = forAwaitInsertions(scan(text))
	for i, in := range rewrite.insertions {
		rewrite.insertions[i].text = strings.ReplaceAll(in.text, "LOOP", name)
	}
	var pairs []string
	for _, piece := range []string{beforeLoop, beforeItems, afterItems, beforeBody, afterLoop} {
		pairs = append(pairs, strings.ReplaceAll(piece, "LOOP", name), "")
	}
	rewrite.undo = strings.NewReplacer(pairs...)
	return rewrite
}

// mayHaveForAwait is a quick test that spares most scripts the scanner.
func mayHaveForAwait(text string) bool {
	for {
		before, after, found := strings.Cut(text, "await")
		if !found {
			return false
		}
		before = strings.TrimSpace(before)
		next := strings.TrimSpace(after[:min(len(after), 80)])
		if strings.HasSuffix(before, "for") || strings.HasPrefix(next, "(") && endsInComment(before) {
			return true
		}
		text = after
	}
}

func endsInComment(text string) bool {
	lastLine := text[strings.LastIndexByte(text, '\n')+1:]
	code, _, commented := strings.Cut(lastLine, "//")
	return strings.HasSuffix(text, "*/") || commented && strings.HasSuffix(strings.TrimSpace(code), "for")
}

func forAwaitInsertions(t tokens) (all []insertion) {
	for i := range t {
		if t.text(i) != "for" || t.text(i+1) != "await" || t.text(i+2) != "(" {
			continue
		}
		endOfHead := t[i+2].closer
		of := t.skip(i + 3)
		if slices.Contains([]string{"var", "let", "const"}, t.text(i+3)) {
			of = t.skip(of) // the variable may itself be named "of"
		}
		for of < endOfHead && (t.text(of) != "of" || t.text(of-1) == ".") {
			of = t.skip(of)
		}
		end := t.endOfStatement(endOfHead + 1)
		if of+1 >= endOfHead || end > len(t) {
			continue // a syntax error, for the engine to report
		}
		start := i
		for t.isLabel(start - 2) {
			start -= 2
		}
		all = append(all,
			insertion{t[start].start, beforeLoop},
			insertion{t[of].end, beforeItems},
			insertion{t[endOfHead].start, afterItems},
			insertion{t[endOfHead].end, beforeBody},
			insertion{t[end-1].end, afterLoop},
		)
	}
	slices.SortStableFunc(all, func(a, b insertion) int { return a.offset - b.offset })
	return all
}

// finishForAwait gives a compiled function newLoop, and its source as it was written.
func (r *Context) finishForAwait(function compiled, rewrite loopRewrite) {
	if len(rewrite.insertions) == 0 {
		return
	}
	constants := function.constants()
	for i, constant := range constants {
		if constant.Ftag == lib.EJS_TAG_FLOAT64 && (Value{r, constant}).Float() == newLoopConstant {
			r.aside(func() { constants[i] = dup(r.loopMaker().raw) })
		}
	}
	source := bytesAt(function.Fdebug.Fsource, int(function.Fdebug.Fsource_len))
	if bytes.Contains(source, []byte(loopName)) {
		function.Fdebug.Fsource_len = int32(copy(source, rewrite.undo.Replace(string(source))))
	}
}

// loopMaker returns newLoop.
func (r *Context) loopMaker() Value {
	if _, made := r.builtin["newLoop"]; made {
		return r.Builtin("newLoop")
	}
	methods := r.NewObject(r.Null(), nil).Value()
	methods.Define("over", r.Nameless(r.watchIterable), 0)
	methods.Define("rethrow", r.Nameless(func(c Call) Value {
		c.This.Set("closing", r.Bool(false))
		r.Throw(c.Arg(0))
		return r.Undefined()
	}), 0)
	methods.Define("check", r.Nameless(func(c Call) Value { return r.iteratorResult(c.Arg(0)) }), 0)
	r.builtin["loopMethods"] = methods.Ref()
	r.builtin["newLoop"] = r.Nameless(func(Call) Value {
		return r.own(lib.XJS_NewObjectProto(r.tls, r.ctx(), r.Builtin("loopMethods").raw))
	}).Ref()
	return r.Builtin("newLoop")
}

func (r *Context) iteratorResult(result Value) Value {
	if !result.IsObject() {
		r.ThrowTypeError("Iterator result " + result.brief() + " is not an object")
	}
	return result
}

// watchIterable returns an async iterable like its argument, whose return() leaves what must be awaited in the loop.
func (r *Context) watchIterable(c Call) Value {
	watcher := r.NewObject(r.Null(), nil)
	iterator := r.asyncIterator(c.Arg(0))
	watcher.SetSlot("loop", c.This)
	watcher.SetSlot("iterator", iterator)
	watcher.SetSlot("next", iterator.Get("next"))
	slot := func(name string) Value {
		v, _ := watcher.Slot(name)
		return v
	}
	v := watcher.Value()
	v.DefineKey(r.Symbol("asyncIterator"), r.Nameless(func(c Call) Value { return c.This }), 0)
	v.Define("next", r.Nameless(func(Call) Value {
		slot("loop").Set("entered", r.Bool(false))
		return slot("next").Call(slot("iterator"))
	}), 0)
	v.DefineAccessor("return", r.Nameless(func(Call) Value {
		if r.hasEnded(slot("loop")) {
			return r.Undefined()
		}
		method := slot("iterator").Get("return")
		if method.IsNullish() {
			return method
		}
		watcher.SetSlot("return", method)
		return r.Nameless(func(Call) Value { return r.closeLoop(slot("loop"), slot("return").Call(slot("iterator"))) })
	}), r.Undefined(), 0)
	return v
}

// asyncIterator opens the items of a loop.
//
// https://tc39.es/ecma262/#sec-getiterator
func (r *Context) asyncIterator(items Value) Value {
	open := items.GetKey(r.Symbol("asyncIterator"))
	sync := open.IsNullish()
	if sync {
		open = items.GetKey(r.Symbol("iterator"))
	}
	if !open.IsFunction() {
		text := items.typed()
		if m := r.momentOf(r.frame()); m != nil {
			text = m.expression(m.stack.down(1))
		}
		r.ThrowTypeError(text + " is not async iterable")
	}
	iterator := open.Call(items)
	if !iterator.IsObject() {
		r.ThrowTypeError("Result of the Symbol.asyncIterator method is not an object")
	}
	if sync {
		return r.own(asyncFromSyncIterator(r.tls, r.ctx(), iterator.raw))
	}
	return iterator
}

// hasEnded reports whether a loop is being closed though its iterator has ended, which the language does not do.
// If its body was not entered, the only other cause is a binding that threw.
func (r *Context) hasEnded(loop Value) bool {
	m := r.momentOf(r.frame())
	if m == nil || loop.Get("entered").Bool() {
		return false
	}
	op := m.in.op()
	return op == lib.EOP_iterator_get_value_done || op == lib.EOP_iterator_close
}

// closeLoop sees to it that the result of return() is awaited, and returns what the engine should get.
func (r *Context) closeLoop(loop, result Value) Value {
	// Only for a return statement in an async generator does the engine call return() as a script would, and await it.
	m := r.momentOf(r.frame())
	if m != nil && m.in.op() == lib.EOP_call_method && m.in.next().op() == lib.EOP_iterator_check_object {
		return result
	}
	loop.Set("closing", r.Bool(true))
	loop.Set("result", result)
	return r.Object()
}
