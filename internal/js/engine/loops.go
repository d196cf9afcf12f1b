package engine

import (
	"slices"
	"sort"
	"strings"

	"github.com/tdewolff/parse/v2/js"
	lib "modernc.org/libquickjs"

	"github.com/loopsim/loopsim/trace"
)

// OnlyWaits reports whether the running script is in the condition of a loop
// that has no body, and whose condition only reads the clock and compares.
func (r *Runtime) OnlyWaits() bool {
	site, frame := r.innermostSite()
	if site == nil {
		return false
	}
	code := codeOf(frame)
	record := recordOf(code)
	waits, known := record.waits[site]
	if !known {
		// Reading the tokens of a whole bundle takes long, and most who ask the time are in no such loop.
		if inLoopThatStoresNothing(compiledAt(code).code(), storedPC(frame)) {
			_, t, at := contextOfCode(code).tokensAt(site)
			waits = t.inWait(at)
		}
		if record.waits == nil {
			record.waits = map[*trace.Site]bool{}
		}
		record.waits[site] = waits
	}
	return waits
}

// inLoopThatStoresNothing may miss a store, but never sees one where there is none.
func inLoopThatStoresNothing(code []byte, pc int) bool {
	lastStore := -1
	for in := range instructionsOf(code) {
		if slices.Contains(stores, in.op()) {
			lastStore = in.pc
		}
		if start, jumps := in.target(); jumps && lastStore < start && start <= pc && pc <= in.pc {
			return true
		}
	}
	return false
}

// stores are the instructions that most loops assign with. Local 0 is left out: it can be a script's completion value.
var stores = []byte{
	lib.EOP_put_loc, lib.EOP_put_loc8, lib.EOP_put_loc1, lib.EOP_put_loc2, lib.EOP_put_loc3,
	lib.EOP_set_loc, lib.EOP_set_loc8, lib.EOP_set_loc1, lib.EOP_set_loc2, lib.EOP_set_loc3,
	lib.EOP_put_loc_check, lib.EOP_inc_loc, lib.EOP_post_inc, lib.EOP_post_dec, lib.EOP_put_field,
}

// tokensAt returns the script that contains a site, with the index of the token there.
func (r *Context) tokensAt(site *trace.Site) (source Source, t tokens, at int) {
	source, ok := r.sourceAt(site)
	if !ok {
		return source, nil, 0
	}
	if r.scanned[source] == nil {
		r.scanned[source] = scan(source.Text)
	}
	t = r.scanned[source]
	offset := source.offset(site)
	return source, t, sort.Search(len(t), func(i int) bool { return t[i].end > offset })
}

// loopAt corrects the place at which a script was interrupted. At the jump back
// to the top of a loop, the engine gives the place of the statement before it.
func (r *Context) loopAt(site *trace.Site) *trace.Site {
	source, t, at := r.tokensAt(site)
	for i := range t {
		word := t.text(i)
		isLoop := word == "do" || (word == "while" || word == "for") && t.isHead(i+1)
		if i > at && isLoop {
			return source.site(t[i].start)
		}
		leftBlock := i > at && word == "}"
		alreadyInside := isLoop && at < t.endOfStatement(i)
		if leftBlock || alreadyInside {
			break
		}
	}
	return site
}

func (t tokens) inWait(at int) bool {
	head := min(at, len(t)-1)
	for ; head >= 0 && (t[head].closer < at || !t.isHead(head)); head-- {
		if t.text(head) == "{" || t.text(head) == "}" {
			return false
		}
	}
	if head < 0 || t.text(head-1) != "while" && t.text(head-1) != "for" {
		return false
	}
	first := head + 1
	end := t[head].closer
	if t.text(head-1) == "for" {
		for first < end && t.text(first-1) != ";" {
			first++ // the initializer runs only once
		}
	}
	return first <= at && t.hasEmptyBody(head) && t.onlyCompares(first, end)
}

func (t tokens) hasEmptyBody(head int) bool {
	// In "do ... while ()", the body comes first.
	for i := range head {
		if t.text(i) == "do" && t.endOfStatement(i+1) == head-1 {
			return t.isEmptyStatement(i + 1)
		}
	}
	return t.isEmptyStatement(t[head].closer + 1)
}

func (t tokens) isEmptyStatement(i int) bool {
	return t.text(i) == ";" || t.text(i) == "{" && t[i].closer == i+1
}

var (
	pureOperators = strings.Fields("( ) . ; + - * / < > <= >= == === != !== && || ! new")
	clockCalls    = strings.Fields("now Date getTime")
)

func (t tokens) onlyCompares(first, end int) bool {
	for i := first; i < end; i++ {
		isCall := t.text(i) == "(" && t[i-1].endsValue
		isOperand := js.IsIdentifier(t[i].kind) || js.IsNumeric(t[i].kind) || t.text(i) == "this"
		if isCall && !slices.Contains(clockCalls, t.text(i-1)) {
			return false
		}
		if !isOperand && !slices.Contains(pureOperators, t.text(i)) {
			return false
		}
	}
	return true
}
