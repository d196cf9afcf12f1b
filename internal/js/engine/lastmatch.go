package engine

import (
	"unsafe"

	"modernc.org/libc"
	lib "modernc.org/libquickjs"

	"github.com/loopsim/loopsim/internal/cost"
)

// A lastMatch is a context's latest successful match, for RegExp.$1 and its kin. Few scripts read those,
// so it is only enough to make the match again.
//
// https://github.com/tc39/proposal-regexp-legacy-features
type lastMatch struct {
	program, subject lib.TJSValue // strings, or zero before the first match
	start            int          // where the search began
	repeats          bool         // whether it went on to the last match in the subject
	input            *Ref         // what a script has assigned to RegExp.input since

	exec                      *cFunction
	nativeExec, nativeReplace uintptr
}

// The legacy properties, beyond the groups from 0 to 9.
const (
	inputProperty = 10 + iota
	lastParenProperty
	leftContextProperty
	rightContextProperty
)

var legacyProperties = []struct {
	name string
	part int32
}{
	{"input", inputProperty}, {"$_", inputProperty}, {"lastMatch", 0}, {"$&", 0},
	{"lastParen", lastParenProperty}, {"$+", lastParenProperty},
	{"leftContext", leftContextProperty}, {"$`", leftContextProperty},
	{"rightContext", rightContextProperty}, {"$'", rightContextProperty},
	{"$1", 1}, {"$2", 2}, {"$3", 3}, {"$4", 4}, {"$5", 5}, {"$6", 6}, {"$7", 7}, {"$8", 8}, {"$9", 9},
}

func (r *Context) recordMatches() {
	m := &r.lastMatch
	prototype := r.Builtin("RegExp").Get("prototype")
	r.builtin["exec"] = prototype.Get("exec").Ref()
	m.exec = r.Builtin("exec").native()
	m.nativeExec = m.exec.function
	m.exec.function = pointerTo(onExec)
	replace := prototype.GetKey(r.Symbol("replace")).native()
	m.nativeReplace = replace.function
	replace.function = pointerTo(onReplace)

	function := func(f any, length, part int32) Value {
		return r.own(lib.XJS_NewCFunction2(r.tls, r.ctx(), pointerTo(f), 0, length, lib.EJS_CFUNC_generic_magic, part))
	}
	ignore := function(onLegacySet, 1, 0)
	for _, property := range legacyProperties {
		set := ignore
		if property.part == inputProperty {
			set = function(onLegacySet, 1, inputProperty)
		}
		r.Builtin("RegExp").DefineAccessor(property.name, function(onLegacyGet, 0, property.part), set, Configurable)
	}
}

func callNative(f uintptr, tls *libc.TLS, ctx uintptr, this lib.TJSValue, argc int32, argv uintptr) lib.TJSValue {
	return (*(*plainFunction)(unsafe.Pointer(&f)))(tls, ctx, this, argc, argv)
}

// program returns the compiled form of a regular expression, which the engine keeps in a string.
func (v Value) program() lib.TJSValue {
	return tagged(lib.EJS_TAG_STRING, uint64(v.regExp().Fbytecode))
}

func (v Value) regExp() *lib.TJSRegExp {
	return (*lib.TJSRegExp)(unsafe.Pointer(&at[lib.TJSObject](pointer(v.raw)).Fu))
}

// characters returns where the text of a flat string is.
func characters(text lib.TJSValue) uintptr { return pointer(text) + unsafe.Sizeof(lib.TJSString{}) }

func (r *Context) noteMatch(program, subject lib.TJSValue, start int, repeats bool) {
	m := &r.lastMatch
	dup(program)
	dup(subject)
	r.free(m.program)
	r.free(m.subject)
	m.program = program
	m.subject = subject
	m.start = start
	m.repeats = repeats
	m.forgetInput()
}

func (m *lastMatch) forgetInput() {
	if m.input != nil {
		m.input.Release()
		m.input = nil
	}
}

func onExec(tls *libc.TLS, ctx uintptr, this lib.TJSValue, argc int32, argv uintptr) lib.TJSValue {
	r := contextAt(ctx)
	subject := Value{r, valueAt(argv, 0)}
	r.chargeFlattening(subject)
	scanned := Value{r, this}.reach(subject)
	before := r.matchSteps
	result := callNative(r.lastMatch.nativeExec, tls, ctx, this, argc, argv)
	r.chargeBacktracking(r.matchSteps-before, subject)
	if result.Ftag == lib.EJS_TAG_OBJECT {
		// The first properties of a result are its length, index and input.
		properties := at[lib.TJSObject](pointer(result)).Fprop
		index := Value{r, valueAt(properties, 1)}.Int()
		r.noteMatch(Value{r, this}.program(), valueAt(properties, 2), index, false)
		scanned.end = index + Value{r, Value{r, result}.denseElements()[0]}.length()
		r.Work(cost.Element, 1)
	}
	// A longer search polls, and is charged by that.
	r.Work(cost.Match, min(scanned.end-scanned.start, engineInterval))
	r.returning()
	return result
}

// chargeBacktracking adds to the steps that a pass over the subject does not explain. V8 scans quickly, but has no
// quick way to step back.
func (r *Context) chargeBacktracking(steps int, subject Value) {
	const stepsPerCharacter, surcharge = 4, 2
	r.Work(cost.Match, surcharge*(steps-stepsPerCharacter*subject.length()))
}

// reach returns the part of a subject that a regular expression would search, if it found nothing.
func (v Value) reach(subject Value) span {
	if v.class() != lib.EJS_CLASS_REGEXP {
		return span{}
	}
	flags := lib.Xlre_get_flags(v.r.tls, characters(v.program()))
	s := span{0, subject.length()}
	// Its first property is lastIndex.
	last := Value{v.r, valueAt(at[lib.TJSObject](pointer(v.raw)).Fprop, 0)}
	if flags&(lib.MLRE_FLAG_GLOBAL|lib.MLRE_FLAG_STICKY) != 0 && last.raw.Ftag == lib.EJS_TAG_INT {
		s.start = max(last.Int(), 0)
	}
	if flags&lib.MLRE_FLAG_STICKY != 0 || v.isAnchored() && flags&lib.MLRE_FLAG_MULTILINE == 0 {
		s.end = s.start + 1
	}
	return s
}

// isAnchored reports whether the pattern of a regular expression starts with ^.
func (v Value) isAnchored() bool {
	pattern := tagged(lib.EJS_TAG_STRING, uint64(v.regExp().Fpattern))
	return Value{v.r, pattern}.length() > 0 && *at[byte](characters(pattern)) == '^'
}

// onReplace keeps the engine's quick way to replace with a string, which it takes only if exec is its own.
func onReplace(tls *libc.TLS, ctx uintptr, this lib.TJSValue, argc int32, argv uintptr) (result lib.TJSValue) {
	r := contextAt(ctx)
	m := &r.lastMatch
	regExp := Value{r, this}
	subject := Value{r, valueAt(argv, 0)}
	replacement := Value{r, valueAt(argv, 1)}
	plain := regExp.class() == lib.EJS_CLASS_REGEXP && subject.Kind() == String && replacement.Kind() == String
	quick := plain && lib.Xlre_get_flags(tls, characters(regExp.program()))&lib.MLRE_FLAG_STICKY == 0
	if !quick {
		return callNative(m.nativeReplace, tls, ctx, this, argc, argv)
	}
	r.Work(cost.Match, subject.length())
	r.returning()
	exec := m.exec.function
	m.exec.function = m.nativeExec
	result = callNative(m.nativeReplace, tls, ctx, this, argc, argv)
	m.exec.function = exec
	if result.Ftag == lib.EJS_TAG_EXCEPTION {
		return result
	}
	flat := lib.XJS_ToString(tls, ctx, subject.raw)
	if flat.Ftag == lib.EJS_TAG_EXCEPTION {
		r.free(result)
		return flat
	}
	program := regExp.program()
	if !subject.Is(Value{r, result}) || r.search(program, flat, 0) != nil {
		r.noteMatch(program, flat, 0, lib.Xlre_get_flags(tls, characters(program))&lib.MLRE_FLAG_GLOBAL != 0)
	}
	r.free(flat)
	return result
}

// A span is a part of a string, in UTF-16 units. A group that took no part has an empty one.
type span struct{ start, end int }

// search returns the groups of the first match from start on, or nil.
func (r *Context) search(program, subject lib.TJSValue, start int) []span {
	code := characters(program)
	text := characters(subject)
	wide := int32(*at[uint32](pointer(subject)) >> 31)
	size := int(lib.Xlre_get_alloc_count(r.tls, code)) * int(unsafe.Sizeof(text))
	captures := r.tls.Alloc(size)
	defer r.tls.Free(size)
	if lib.Xlre_exec(r.tls, captures, code, text, int32(start), int32(Value{r, subject}.length()), wide, r.ctx()) != 1 {
		return nil
	}
	groups := make([]span, lib.Xlre_get_capture_count(r.tls, code))
	for i, ends := range unsafe.Slice(at[[2]uintptr](captures), len(groups)) {
		if ends[0] != 0 && ends[1] != 0 {
			groups[i] = span{int(ends[0]-text) >> wide, int(ends[1]-text) >> wide}
		}
	}
	return groups
}

// lastGroups makes the last match again.
func (r *Context) lastGroups() []span {
	m := &r.lastMatch
	groups := r.search(m.program, m.subject, m.start)
	length := Value{r, m.subject}.length()
	for from := 0; m.repeats && groups != nil; {
		// A search that starts inside a surrogate pair steps back, and may find the same match.
		from = max(groups[0].end, groups[0].start+1, from+1)
		if from > length {
			break
		}
		later := r.search(m.program, m.subject, from)
		if later == nil {
			break
		}
		groups = later
		m.start = groups[0].start
	}
	m.repeats = false
	return groups
}

func onLegacyGet(tls *libc.TLS, ctx uintptr, _ lib.TJSValue, _ int32, _ uintptr, part int32) lib.TJSValue {
	r := contextAt(ctx)
	m := &r.lastMatch
	if part == inputProperty && m.input != nil {
		return dup(m.input.raw)
	}
	var groups []span
	if m.subject.Ftag == lib.EJS_TAG_STRING {
		groups = r.lastGroups()
	}
	if groups == nil {
		return lib.XJS_AtomToString(tls, ctx, lib.EJS_ATOM_empty_string)
	}
	var s span
	length := Value{r, m.subject}.length()
	switch {
	case part == inputProperty:
		s = span{0, length}
	case part == leftContextProperty:
		s = span{0, groups[0].start}
	case part == rightContextProperty:
		s = span{groups[0].end, length}
	case part == lastParenProperty:
		if len(groups) > 1 {
			s = groups[len(groups)-1]
		}
	case int(part) < len(groups):
		s = groups[part]
	}
	return substring(tls, ctx, pointer(m.subject), int32(s.start), int32(s.end))
}

func onLegacySet(tls *libc.TLS, ctx uintptr, _ lib.TJSValue, _ int32, argv uintptr, part int32) lib.TJSValue {
	if part != inputProperty {
		return undefined
	}
	r := contextAt(ctx)
	input := lib.XJS_ToString(tls, ctx, valueAt(argv, 0))
	if input.Ftag == lib.EJS_TAG_EXCEPTION {
		return input
	}
	r.lastMatch.forgetInput()
	r.lastMatch.input = Value{r, input}.Ref()
	r.free(input)
	return undefined
}
