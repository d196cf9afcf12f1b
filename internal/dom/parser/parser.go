// Package parser builds a document bit by bit, as a browser does, and knows where in the source its code is.
package parser

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/markup"
)

// A Parser builds a document in source order and stops after each script, so
// that a script sees only what precedes it and observers see each insertion.
//
// Package html parses a whole document at once, so a Parser replays the tree
// that it made. After [Parser.Write] it parses again, and knows the nodes that
// it has already made by their places in the source.
type Parser struct {
	doc     *dom.Document
	factory Factory
	file    *sourceFile
	done    string          // the source up to the last script that was reached, with what was written
	written strings.Builder // what was written since
	rest    string          // the source after the insertion point

	steps   []*parseStep // what is left to replay
	planned extent       // how much of the source steps covers
	live    map[place]*dom.Node
	shadows map[place]*dom.Node // the roots that templates have declared
	reached map[place]bool      // scripts that Next has returned
}

type extent uint8

const (
	stale extent = iota
	toInsertionPoint
	toEnd
)

// A place names a parsed node in a way that stays the same when text is written after it.
type place struct{ tag, nodesSince int }

type parseStep struct {
	parsed       *html.Node
	place        place
	parent, next *parseStep
	tag          *startTag // nil for all but marked elements
	at           int       // the order in which to insert
	closes       bool      // a script's end tag, not an insertion
}

// New returns a parser that will build source into doc, which must be empty.
func New(doc *dom.Document, source string) (*Parser, error) {
	source = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(source)
	p := &Parser{
		doc: doc, factory: factoryOf(doc), file: newSourceFile(source), rest: source,
		live: map[place]*dom.Node{{-1, 0}: doc.Node}, shadows: map[place]*dom.Node{}, reached: map[place]bool{},
	}
	return p, p.plan(toEnd)
}

// Write inserts text at the insertion point: after the last script, and what was written since.
//
// https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html#document-write-steps
func (p *Parser) Write(text string) {
	p.written.WriteString(text)
	p.planned = stale
}

// Rewind moves the insertion point back to just after the last script, which is about to run.
func (p *Parser) Rewind() {
	if p.written.Len() > 0 {
		p.rest = p.written.String() + p.rest
		p.written.Reset()
	}
}

// Next builds the document up to the next script's end tag, and returns that
// script. It returns nil at the end of the source.
func (p *Parser) Next() (*dom.Node, error) { return p.replay(toEnd) }

// NextWritten is like [Parser.Next], but stops at the insertion point. While
// the script that it returns runs, the insertion point is just after that
// script; call resume afterwards to move it back to the end of what was written.
func (p *Parser) NextWritten() (script *dom.Node, resume func(), err error) {
	after := len(p.rest)
	script, err = p.replay(toInsertionPoint)
	return script, func() {
		p.written.WriteString(p.rest[:len(p.rest)-after])
		p.rest = p.rest[len(p.rest)-after:]
		p.planned = stale
	}, err
}

func (p *Parser) replay(to extent) (*dom.Node, error) {
	if p.planned != to {
		if err := p.plan(to); err != nil {
			return nil, err
		}
	}
	for len(p.steps) > 0 {
		step := p.steps[0]
		p.steps = p.steps[1:]
		if !step.closes {
			p.insert(step)
		} else if !p.reached[step.place] {
			p.reached[step.place] = true
			p.moveInsertionPoint(step.tag.end)
			return p.live[step.place], nil
		}
	}
	return nil, nil
}

func (p *Parser) moveInsertionPoint(offset int) {
	p.done = p.file.current[:offset]
	p.rest = p.file.current[offset:]
	p.written.Reset()
}

func (p *Parser) insert(step *parseStep) {
	if n := p.live[step.place]; n != nil {
		// Text grows as more is written, and a later <body> tag adds attributes.
		if n.IsCharacterData() && step.at >= len(p.done) && n.Data() != step.parsed.Data {
			n.SetTextContent(step.parsed.Data)
		}
		return
	}
	parent := p.live[step.parent.place]
	parent = cmp.Or(p.shadows[step.parent.place], parent.Content(), parent)
	n := p.create(parent.Document(), step)
	p.live[step.place] = n
	if root := parent.AttachDeclared(n); root != nil {
		p.shadows[step.place] = root
		return
	}
	p.associate(n, parent, step)
	// Misplaced content goes before its table, which is already there.
	var before *dom.Node
	if step.next != nil {
		before = p.live[step.next.place]
		if before != nil && before.Parent() != parent {
			before = nil
		}
	}
	p.factory.Scope(func() {
		_ = parent.InsertBefore(n, before) // fails only if a script has made the place impossible
	})
	if parent == p.doc.Node {
		isDoctype := func(n *dom.Node) bool { return n.Type() == dom.DoctypeNode }
		p.doc.Quirks = dom.Find(p.doc.Children(), isDoctype) == nil && p.doc.URL != "about:srcdoc"
	}
}

// plan parses the source up to an extent, and lists the steps that build its tree.
func (p *Parser) plan(to extent) error {
	source := p.done + p.written.String()
	p.file.update(source, p.rest)
	if to == toEnd {
		source = p.file.current
	}
	marked, tags := markStartTags(source)
	tree, err := markup.Parse(marked, nil)
	if err != nil {
		return dom.Errorf("NotSupportedError", "the HTML is nested too deeply (%v)", err)
	}
	plan := planner{tags: tags, last: place{-1, 0}, partial: to == toInsertionPoint}
	plan.children(&parseStep{parsed: tree, place: plan.last}, false)
	slices.SortStableFunc(plan.steps, func(a, b *parseStep) int { return cmp.Compare(a.at, b.at) })
	p.steps = plan.steps
	p.planned = to
	return nil
}

type planner struct {
	tags    []startTag
	partial bool
	steps   []*parseStep
	last    place
	at      int
}

func (pl *planner) children(parent *parseStep, inTemplate bool) {
	var siblings []*parseStep
	latest := 0
	for parsed := range parent.parsed.ChildNodes() {
		step := &parseStep{parsed: parsed, parent: parent, tag: unmark(parsed, pl.tags)}
		switch {
		case step.tag != nil:
			pl.last = place{step.tag.offset, 0}
			pl.at = max(step.tag.offset, parent.at)
		case pl.partial && parsed.Data == "body" && parsed.Type == html.ElementNode && parsed.FirstChild == nil:
			continue // implied only by the end of the input
		default:
			pl.last.nodesSince++
		}
		step.place = pl.last
		step.at = pl.at
		pl.steps = append(pl.steps, step)
		siblings = append(siblings, step)
		pl.children(step, inTemplate || isInertTemplate(parsed))
		if step.tag != nil && step.tag.end > 0 {
			pl.at = max(pl.at, step.tag.end)
			if !inTemplate {
				// A script inside an implied body is put off until that body's own tag, if one follows.
				at := max(pl.at-1, step.at)
				pl.steps = append(pl.steps, &parseStep{place: step.place, tag: step.tag, at: at, closes: true})
			}
		}
		// What follows a table also follows the content that was moved out of it.
		latest = max(latest, pl.at)
		pl.at = latest
	}
	var earlier *parseStep
	for _, step := range slices.Backward(siblings) {
		if earlier != nil && earlier.at < step.at {
			step.next = earlier
		} else {
			earlier = step
		}
	}
}
