// Package parser builds a document bit by bit, as a browser does, and knows where in the source its code is.
package parser

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/markup"
	"github.com/loopsim/loopsim/internal/infra"
)

// A Parser builds a document in source order and stops after each script, so
// that a script sees only what precedes it and observers see each insertion.
//
// Package html parses a whole document at once, so a Parser replays the tree
// that it made. After [Parser.Write] it parses again, and knows the nodes that
// it has already made by their places in the source.
type Parser struct {
	// Paused makes [Parser.Next] return after the node that it is inserting.
	Paused bool

	doc     *dom.Document
	factory Factory
	file    *sourceFile
	input

	steps   []*parseStep // what is left to replay
	planned extent       // how much of the source steps covers
	live    map[place]built
	shadows map[place]*dom.Node // the roots that templates have declared
	reached map[place]bool      // scripts that Next has returned

	// What keeps the source of each plan short:
	isPlain  bool          // nothing does, for tests
	rootTags int           // how many bytes at the end of the file have no tag for the root or the body; 0 until asked
	ahead    int           // how far after the insertion point the last plan has looked
	uncut    int           // the length of the source when it was last cut
	cutLater func() []span // finds the cuts in the last plan, if that is worth it
	parsed   int           // how many bytes all plans have read
}

// A built node has the data that the parser last gave it.
type built struct {
	node *dom.Node
	data string
}

type extent uint8

const (
	stale extent = iota
	toInsertionPoint
	toScript // one that is some way after the insertion point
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
		doc: doc, factory: factoryOf(doc), file: newSourceFile(source), input: input{rest: source},
		live: map[place]built{{-1, 0}: {node: doc.Node}}, shadows: map[place]*dom.Node{}, reached: map[place]bool{},
	}
	return p, p.plan(toEnd, len(source))
}

// Write inserts text at the insertion point: after the last script, and what was written since.
//
// https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html#document-write-steps
func (p *Parser) Write(text string) {
	p.read = append(p.read, text...)
	p.planned = stale
}

// Rewind moves the insertion point back to just after the last script, which is about to run.
func (p *Parser) Rewind() { p.moveTo(p.done) }

// Next builds the document up to the next script's end tag, and returns that
// script. It returns nil at the end of the source, or when it is paused.
func (p *Parser) Next() (*dom.Node, error) {
	for {
		if p.planned < toScript || p.planned == toScript && len(p.steps) == 0 {
			if err := p.planAhead(); err != nil {
				return nil, err
			}
		}
		if script := p.replay(true); script != nil || p.Paused || p.planned == toEnd {
			return script, nil
		}
	}
}

// NextWritten is like [Parser.Next], but stops at the insertion point. While
// the script that it returns runs, the insertion point is just after that
// script; call resume afterwards to move it back to the end of what was written.
func (p *Parser) NextWritten() (script *dom.Node, resume func(), err error) {
	after := len(p.rest)
	if p.planned != toInsertionPoint {
		err = p.plan(toInsertionPoint, 0)
	}
	if err == nil {
		script = p.replay(false)
	}
	if script == nil && p.cutLater != nil && p.planned == toInsertionPoint {
		p.cut(p.cutLater())
		p.cutLater = nil
		p.uncut = len(p.abridged(0))
	}
	return script, func() {
		p.moveTo(p.size() - after)
		p.planned = stale
	}, err
}

// replay takes the planned steps up to the end of a script, and returns that or nil.
func (p *Parser) replay(mayPause bool) *dom.Node {
	for len(p.steps) > 0 && (!mayPause || !p.Paused) {
		step := p.steps[0]
		p.steps = p.steps[1:]
		if !step.closes {
			p.insert(step)
		} else if !p.reached[step.place] {
			p.reached[step.place] = true
			p.moveTo(step.tag.end)
			p.done = step.tag.end
			return p.live[step.place].node
		}
	}
	return nil
}

func (p *Parser) insert(step *parseStep) {
	if known, exists := p.live[step.place]; exists {
		// Text grows as more is written.
		if known.node.IsCharacterData() && step.at >= p.done && known.data != step.parsed.Data {
			p.live[step.place] = built{known.node, step.parsed.Data}
			known.node.SetTextContent(step.parsed.Data)
		}
		return
	}
	parent := p.live[step.parent.place].node
	parent = cmp.Or(p.shadows[step.parent.place], parent.Content(), parent)
	n := p.create(parent.Document(), step)
	p.live[step.place] = built{n, step.parsed.Data}
	if root := parent.AttachDeclared(n); root != nil {
		p.shadows[step.place] = root
		return
	}
	p.associate(n, parent, step)
	// Misplaced content goes before its table, which is already there.
	var before *dom.Node
	if step.next != nil {
		before = p.live[step.next.place].node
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

// planAhead plans as far as a script that is a good place to stop, since that may write again. It looks twice as far
// each time that none has.
func (p *Parser) planAhead() error {
	if p.planned != toScript {
		p.ahead = 0
	}
	if p.rootTags == 0 {
		p.rootTags = lastRootTag(p.file.original)
	}
	p.file.update(p.size(), len(p.rest))
	for !p.isPlain && len(p.rest) < p.rootTags && len(p.rest) == p.file.intact {
		if p.ahead = pastScript(p.rest, 2*p.ahead); p.ahead == len(p.rest) {
			break
		}
		if err := p.plan(toScript, p.ahead); err != nil || isSettled(p.steps, len(p.read)+p.ahead) {
			return err
		}
	}
	return p.plan(toEnd, len(p.rest))
}

// plan parses the source up to so many bytes after the insertion point, and lists the steps that build its tree.
func (p *Parser) plan(to extent, ahead int) error {
	p.file.update(p.size(), len(p.rest))
	source := p.abridged(ahead)
	if len(p.cuts) > 0 && strings.Contains(infra.Lower(source), "<frameset") {
		p.cuts = nil // whether it replaces the body depends on all that is in that
		source = p.abridged(ahead)
	}
	p.parsed += len(source)
	marked, tags := markStartTags(source)
	p.restore(tags)
	tree, err := markup.Parse(marked, nil)
	if err != nil {
		return dom.Errorf("NotSupportedError", "the HTML is nested too deeply (%v)", err)
	}
	plan := planner{tags: tags, last: place{-1, 0}, partial: to == toInsertionPoint}
	plan.children(&parseStep{parsed: tree, place: plan.last}, false)
	p.cutLater = nil
	if to == toInsertionPoint && !p.isPlain && len(source) > p.uncut+p.uncut/4 {
		inTreeOrder := slices.Clone(plan.steps)
		p.cutLater = func() []span { return findCuts(source, tags, inTreeOrder) }
	}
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
				end := &parseStep{parsed: parsed, place: step.place, tag: step.tag, at: at, closes: true}
				pl.steps = append(pl.steps, end)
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
