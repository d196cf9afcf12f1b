package parser

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/loopsim/loopsim/internal/dom/markup"
	"github.com/loopsim/loopsim/internal/infra"
)

// Package html cannot go on from where it stopped, so each write has the source parsed again. This file keeps that
// short. It cuts out the markup that is built and has left no trace in the parser's state, and looks only as far ahead
// as the rest can matter.

// A context is what the tokens before a tag leave behind, besides open elements. If two siblings of one name have the
// same context, the parser is in the same state after either's start tag, with or without what lies between.
type context struct {
	traces          int // how many tokens so far may have had a lasting effect
	formatting      int // how many formatting elements have not been closed in good order
	tables, foreign int // that are open
}

// A tracker follows the context through tokens. In doubt it counts a trace.
type tracker struct {
	context
	nested    []string       // the open tags, from the outermost formatting element on
	unclosed  map[string]int // formatting elements, by name
	amongRows bool           // whether content would be moved out of a table
	inCode    bool           // whether the last token starts a script or a style
}

var (
	lasting    = infra.Fields("applet body form frame frameset head html marquee nobr object template")
	tableParts = infra.Fields("caption col colgroup table tbody td tfoot th thead tr")
	voids      = infra.Fields("area base br col embed hr img input link meta param source track wbr")
)

func (k *tracker) pass(t markup.Token) {
	isEnd := t.Kind == html.EndTagToken
	if slices.Contains(lasting, t.Name) || k.amongRows && !k.inCode && !staysInTable(t) {
		k.traces++
	}
	k.inCode = t.Starts() && (t.Name == "script" || t.Name == "style")
	if slices.Contains(tableParts, t.Name) {
		isCell := t.Name == "td" || t.Name == "th" || t.Name == "caption"
		leavesRows := isCell && t.Starts() || t.Name == "table" && isEnd
		k.amongRows = !leavesRows
	}
	switch t.Name {
	case "table":
		k.tables = t.DepthAfter(k.tables)
	case "svg", "math":
		k.foreign = t.DepthAfter(k.foreign)
	}
	if isEnd {
		k.close(t.Name)
	} else if t.Starts() && !slices.Contains(voids, t.Name) && (t.Kind == html.StartTagToken || !t.InForeignContent) {
		k.open(t.Name)
	}
}

// https://html.spec.whatwg.org/multipage/parsing.html#foster-parent
func staysInTable(t markup.Token) bool {
	return slices.Contains(tableParts, t.Name) || t.Name == "script" || t.Name == "style" ||
		t.Kind == html.CommentToken || strings.Trim(t.Raw, infra.Whitespace) == ""
}

// https://html.spec.whatwg.org/multipage/parsing.html#list-of-active-formatting-elements
func (k *tracker) open(name string) {
	isFormatting := slices.Contains(formatting, name)
	if isFormatting || len(k.nested) > 0 {
		k.nested = append(k.nested, name)
	}
	if !isFormatting {
		return
	}
	if k.unclosed[name] > 0 {
		k.traces++ // it may take the other off the list
	}
	k.unclosed[name]++
	k.formatting++
}

func (k *tracker) close(name string) {
	isFormatting := slices.Contains(formatting, name)
	last := len(k.nested) - 1
	if last < 0 || k.nested[last] != name {
		if isFormatting || last >= 0 {
			k.traces++
		}
		k.nested = k.nested[:0]
		return
	}
	k.nested = k.nested[:last]
	if isFormatting {
		k.unclosed[name]--
		k.formatting--
	}
}

// findCuts returns the spans of a source that can be left out, each from one element's start tag to a sibling's.
// tags are the source's, and steps are the whole of its plan.
func findCuts(source string, tags []startTag, steps []*parseStep) (cuts []span) {
	contexts := make(map[int]context, len(tags))
	k := tracker{unclosed: map[string]int{}}
	for t := range markup.Tokenize(source, 0) {
		if t.Starts() && isMarked(t, k.tables) {
			contexts[tags[len(contexts)].offset] = k.context
		}
		k.pass(t)
	}
	type kin struct {
		parent   *parseStep
		name     string
		disorder int
		context
	}
	runs := map[kin]span{} // from the first of a kin to the latest
	disorder := 0          // how often the order of the tree has left that of the source
	next := 0
	for _, step := range steps {
		if step.tag == nil || step.closes {
			continue
		}
		if step.tag.index != next {
			disorder++
		}
		next = step.tag.index + 1
		offset := step.tag.offset
		key := kin{step.parent, step.parsed.Data, disorder, contexts[offset]}
		run, exists := runs[key]
		if !exists {
			run = span{offset, offset}
		}
		runs[key] = span{run.from, offset}
		// The last table may yet have content put before it, whose place is counted from what precedes.
		if key.name != "table" {
			run.to = offset
		}
		if run.from < run.to && key.foreign == 0 && !slices.Contains(formatting, key.name) {
			cuts = append(cuts, run)
		}
	}
	return outermost(cuts)
}

// outermost picks spans that do not overlap, the longest at each start.
func outermost(spans []span) (picked []span) {
	slices.SortStableFunc(spans, func(a, b span) int { return a.from - b.from })
	for _, s := range spans {
		switch last := len(picked) - 1; {
		case last < 0 || s.from >= picked[last].to:
			picked = append(picked, s)
		case s.from == picked[last].from:
			picked[last].to = max(picked[last].to, s.to)
		}
	}
	return picked
}

// lastRootTag returns how far from the end of a source the last tag may be that can change the root or the body.
func lastRootTag(source string) (fromEnd int) {
	lower := infra.Lower(source)
	at := -1
	for _, tag := range []string{"<html", "<body", "<frameset"} {
		at = max(at, strings.LastIndex(lower, tag))
	}
	return len(source) - at
}

// pastScript returns the length of a source up to what looks like the first script's end tag from an offset on.
func pastScript(source string, from int) int {
	const endTag = "</script>"
	for ; from+len(endTag) <= len(source); from++ {
		if source[from] == '<' && strings.EqualFold(source[from:from+len(endTag)], endTag) {
			return from + len(endTag)
		}
	}
	return len(source)
}

// isSettled reports whether a plan ends with a script at an offset, in a place where no more markup can change it.
// Only open formatting elements and tables have the parser move what it has built, or add before that.
func isSettled(steps []*parseStep, end int) bool {
	if len(steps) < 2 || !steps[len(steps)-1].closes || steps[len(steps)-1].tag.end != end {
		return false
	}
	for n := steps[len(steps)-1].parsed; n.Type == html.ElementNode; n = n.Parent {
		isLast := n.NextSibling == nil
		if !isLast || n.Namespace != "" || n.Data == "table" || slices.Contains(formatting, n.Data) {
			return false
		}
	}
	return true
}
