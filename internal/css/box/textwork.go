package box

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/css/font"
	"github.com/loopsim/loopsim/internal/dom/elements"
)

// shaping is what Chromium would know of a text from earlier layouts. It passes from one box of a text to the next.
type shaping struct {
	owner  *Box       // the box that it was made for
	font   *font.Font // nil until it has been shaped
	edited int        // how many characters have to be shaped again
	label  string     // what a control last showed
}

// Edited takes note that some characters have been put into a text. Chromium keeps the shapes of the rest.
func (t *Tree) Edited(n *dom.Node, added int) {
	if b := t.known(n); b != nil {
		b.edited += max(added, 1)
	}
}

// follow compares a box's new children with those that it had. It needs layout if they differ.
func (b *Box) follow(old []*Box) {
	if len(old) == 1 && len(b.children) == 1 && old[0].IsText() && old[0].Node == nil {
		if text := b.children[0]; text.Node == nil && (text.text == old[0].text || b.isTypedIn()) {
			text.shaping = old[0].shaping
		}
	}
	isSame := func(a, b *Box) bool {
		return a == b || a.IsText() && b.IsText() && a.Node == b.Node && a.text == b.text
	}
	if (b.fragment != nil || b.container != nil || b.isPart()) && !slices.EqualFunc(old, b.children, isSame) {
		b.mark(needsChildren)
	}
}

// countShaping counts what is new in a text, and reports whether anything is.
func (b *Box) countShaping() bool {
	t := b.tree
	f := b.Style.Font()
	if b.font == f && b.edited == 0 {
		t.count(cost.VisitedBox, 1)
		return false
	}
	length := utf8.RuneCountInString(b.text)
	switch b.font {
	case nil:
		t.count(cost.BuiltBox, 1)
	case f:
		length = min(length, b.edited)
	}
	// A space is shaped together with the text beside it.
	isAlone := !b.parent.IsInline() && len(b.parent.children) == 1
	if !b.isBlank() && (!isAlone || !t.fonts.recalls(f, b.text)) {
		t.countText(f, length)
	}
	b.font = f
	b.edited = 0
	return true
}

func (t *Tree) countText(f *font.Font, length int) {
	t.count(cost.LayoutText, 1)
	t.count(cost.ShapedCharacter, length)
	if t.fonts.sizes[f] {
		return
	}
	if t.fonts.sizes == nil {
		t.fonts.files = map[*font.File]bool{}
	}
	if t.fonts.sizes == nil || len(t.fonts.sizes) == maxFonts {
		t.fonts.sizes = map[*font.Font]bool{}
	}
	t.fonts.sizes[f] = true
	t.count(cost.FontSize, 1)
	if file, isOwn := f.File(); !t.fonts.files[file] {
		t.fonts.files[file] = true
		t.count(cost.FontFace, 1)
		if isOwn {
			t.count(cost.FontByte, file.Size)
		}
	}
}

// A fontLedger is the fonts that have been used.
type fontLedger struct {
	sizes map[*font.Font]bool
	files map[*font.File]bool
	texts map[shortText]bool
}

type shortText struct {
	font *font.Font
	text string
}

// recalls is Chromium's NGShapeCache, which has the short texts that have been a block's only content.
func (l *fontLedger) recalls(f *font.Font, text string) bool {
	const maxLength, maxTexts = 30, 2048
	key := shortText{f, text}
	if known := l.texts[key]; known || len(text) > maxLength {
		return known
	}
	if l.texts == nil || len(l.texts) == maxTexts {
		l.texts = map[shortText]bool{}
	}
	l.texts[key] = true
	return false
}

// maxFonts bounds the ledger, since an animated size makes a new font each frame.
const maxFonts = 1024

// lineWork is what one layout of a box has done to its lines.
type lineWork struct{ paragraphs, made, pieces, reused int }

// unchanged stands for the place of the first change in a paragraph that has none.
const unchanged = math.MaxInt32

// reusableText returns how much of a paragraph's text is on lines that Chromium takes over from the last layout:
// those before the first change, if the box itself is as it was.
func (x *context) reusableText(p *paragraph) int32 {
	changedAt := p.changedAt
	p.changedAt = unchanged
	switch old := x.Box.fragment; {
	case old == nil || old.size[X] != x.fragment.size[X]:
		return 0
	case changedAt == unchanged && (len(x.runs) > 1 || x.kind == control):
		return unchanged // it has a block of its own in Chromium
	case changedAt == unchanged || x.need == needsAll:
		return 0
	}
	return changedAt
}

func (b *Box) isTextField() bool {
	return b.kind == control &&
		(b.Node.Is("textarea") || isInput(b.Node, "text", "search", "email", "url", "tel", "password", "number"))
}

// isTypedIn reports whether a field's text has changed as by one key. A script's new value replaces all of it.
func (b *Box) isTypedIn() bool {
	if !b.isTextField() || elements.Focused(b.tree.document) != b.Node {
		return false
	}
	growth := len(elements.Value(b.Node)) - len(b.label)
	return max(growth, -growth) <= utf8.UTFMax
}

// innerBoxes returns how many boxes Chromium has in a control's shadow tree.
func (b *Box) innerBoxes() int {
	switch e := b.Node; {
	case isInput(e, "checkbox", "radio"):
		return 0
	case isInput(e, "date", "time", "datetime-local", "month", "week"):
		return 12
	case isInput(e, "range", "number", "search", "file", "color") || e.Is("progress") || e.Is("meter"):
		return 3
	}
	return 1
}

// countControl counts the shadow tree of a control, and the text in it if that is new.
func (b *Box) countControl() {
	t, e := b.tree, b.Node
	if b.font == nil {
		t.count(cost.ControlPart, b.innerBoxes())
	}
	var label string
	if b.innerBoxes() > 0 && !isListBox(e) && !e.Is("progress") && !e.Is("meter") {
		label = elements.Value(e)
	}
	f := b.Style.Font()
	if b.font == f && b.label == label {
		return
	}
	lines := 1
	switch {
	case e.Is("textarea") && !b.isTypedIn():
		// Each line has a block, a text and a break.
		lines += strings.Count(label, "\n")
		t.count(cost.BuiltBox, 3*lines)
		t.count(cost.DestroyedBox, 3*strings.Count(b.label, "\n"))
		t.count(cost.LayoutText, lines-1)
		t.count(cost.LayoutParagraph, lines-1)
		t.count(cost.LayoutSibling, lines)
	case e.Is("textarea"):
		t.countText(f, 1)
	case e.Is("select"):
		for _, option := range elements.Options(e) {
			t.countText(f, len(elements.OptionText(option))) // it is as wide as the widest
		}
	case label != "":
		t.countText(f, utf8.RuneCountInString(label))
		t.count(cost.LayoutLine, 1)
	}
	t.count(cost.LayoutBox, lines)
	if b.fragment != nil {
		b.mark(needsChildren)
	}
	b.font = f
	b.label = label
}
