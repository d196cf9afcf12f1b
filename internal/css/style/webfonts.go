package style

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/font"
	"github.com/loopsim/loopsim/internal/css/grammar"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/values"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/dom/traversal"
	"github.com/loopsim/loopsim/internal/infra"
)

// A FontFaceRule is an @font-face rule. It stays the same value for as long as its text is unchanged.
//
// https://drafts.csswg.org/css-fonts-4/#font-face-rule
type FontFaceRule struct {
	Descriptors font.Descriptors
	// Base is the URL of its sheet.
	Base string
}

func (s *ruleSet) addFontFace(b *block, c ruleContext) {
	if b.fontFace == nil {
		b.fontFace = &FontFaceRule{font.ParseDescriptors(b.declarations), c.url}
	}
	if d := b.fontFace.Descriptors; c.selector == "" && d["font-family"] != "" && d["src"] != "" {
		s.fontFaces = append(s.fontFaces, b.fontFace)
	}
}

// ReadFontRules calls [Engine.FontRulesRead] without computing any style.
// BROWSERS: the rules of shadow trees do not count.
func (en *Engine) ReadFontRules() {
	if en.FontRulesRead != nil && (en.Started() || slices.ContainsFunc(SheetsOf(en.doc.Node), mayHaveFonts)) {
		en.start()
		en.FontRulesRead(en.rulesOf(en.doc.Node).fontFaces)
	}
}

// mayHaveFonts is a quick look at a sheet that may not have been parsed.
func mayHaveFonts(s *Sheet) bool {
	return s.rules != nil || strings.Contains(infra.Lower(s.text), "@font-face")
}

// shownTexts keeps track of what may need a face of the page's that has not been asked for. Layout would find that
// out too, but boxes are computed only when something measures them.
type shownTexts struct {
	version int         // that of the fonts when all was last looked at
	fresh   []*dom.Node // the elements and the texts that have changed since
}

func (en *Engine) noteFont(e *dom.Node, before, after *Computed) {
	if en.Fonts.HasOwnFaces() && before != after && (before == nil || !IsDisplayed(before) ||
		before.heritage != after.heritage && before.FontDescription() != after.FontDescription()) {
		en.texts.fresh = append(en.texts.fresh, e)
	}
}

func (en *Engine) noteText(c *dom.Change) {
	switch {
	case !en.Fonts.HasOwnFaces() || !c.Target.IsConnected():
	case c.Kind == dom.CharacterData:
		en.texts.fresh = append(en.texts.fresh, c.Target)
	case c.Kind == dom.ChildList:
		for _, added := range c.Added {
			if added.IsCharacterData() {
				en.texts.fresh = append(en.texts.fresh, added)
			}
		}
	}
}

// needFonts asks for the faces of the text that is displayed.
//
// https://drafts.csswg.org/css-fonts-4/#font-face-loading
func (en *Engine) needFonts() {
	fresh := en.texts.fresh
	isStale := en.texts.version != en.Fonts.Version()
	en.texts = shownTexts{version: en.Fonts.Version()}
	if isStale && en.Fonts.HasOwnFaces() {
		for e := range en.doc.ShadowIncluding() {
			needFontsOf(e)
			needFontsOf(PseudoElements(e)[Before])
			needFontsOf(PseudoElements(e)[After])
		}
		return
	}
	for _, n := range fresh {
		needFontsOf(n)
		for child := range traversal.FlatChildren(n) {
			if child.IsCharacterData() {
				needFontsOf(child)
			}
		}
	}
}

func needFontsOf(n *dom.Node) {
	if n == nil {
		return
	}
	if n.Type() == dom.TextNode {
		if s := styleAround(n); IsDisplayed(s) && strings.TrimSpace(n.Data()) != "" {
			s.Font().Need(n.Data())
		}
		return
	}
	s := Of(n)
	if !n.IsElement() || !IsDisplayed(s) {
		return
	}
	switch origin, selector := Origin(n); {
	case selector != "":
		for _, part := range s.Content.Parts {
			s.Font().Need(part.Text + origin.Attr(part.Attribute))
		}
	case n.Is("input") || n.Is("textarea"):
		s.Font().Need(elements.Value(n) + n.Attr("placeholder"))
	}
	// A line has the height of its first font, even with no text in it.
	if around := styleAround(n); around != nil && s.Display.In(keyword.Inline, keyword.InlineBlock) {
		around.Font()
		s.Font()
	}
}

func styleAround(n *dom.Node) *Computed {
	if parent := traversal.FlatParent(n); parent != nil && parent.IsElement() {
		return Of(parent)
	}
	return nil
}

// ParseFont returns the style that a value of the font shorthand and some other declarations give, or nil if the value
// is not valid. Relative sizes are of size.
//
// https://drafts.csswg.org/css-font-loading/#find-the-matching-font-faces
func ParseFont(text string, size float64, others ...Declaration) *Computed {
	text = strings.TrimSpace(text)
	value, _ := grammar.ParseValue(text)
	if !Supports("font", text) || value.IsSubstituted() || grammar.IsWideKeyword(infra.Lower(text)) {
		return nil
	}
	parent := &Computed{Values: initialValues(), heritage: &heritage{}, units: units{engine: &Engine{}}}
	parent.set("font-size", values.Pixels(size))
	return compute(cascade(nil, append(Declarations{{Property: "font", Value: text}}, others...)), parent)
}
