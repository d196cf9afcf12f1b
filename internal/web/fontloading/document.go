package fontloading

import (
	"slices"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/internal/css/layout"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/internal/web/history"
	"github.com/loopsim/loopsim/internal/web/scripting"
)

// A document is what a set needs of a window.
type document struct {
	view   *layout.View
	loader *scripting.Loader
	rules  []*style.FontFaceRule
}

func (d *document) isLoaded() bool { return d.loader.Showing() }

// layOut brings the view up to date. Where the page has no faces, that would start none.
func (d *document) layOut() {
	d.view.Styles.ReadFontRules()
	if d.view.Styles.Fonts.HasOwnFaces() {
		d.view.Force(true)
	}
}

// OfDocument returns the set of a window's document, which follows its @font-face rules.
func OfDocument(g *agent.Global, n *fetch.Network, view *layout.View, loader *scripting.Loader) *Set {
	s := newSet(g, n, &view.Styles.Fonts, loader.FetchFont)
	s.document = &document{view: view, loader: loader}
	view.Styles.FontRulesRead = s.follow
	return s
}

// ReadRules brings the faces of rules up to date.
func (s *Set) ReadRules() {
	if s.document != nil {
		s.document.view.Styles.ReadFontRules()
	}
}

// follow gives each rule its face. No style has been computed from these rules yet.
//
// https://drafts.csswg.org/css-font-loading/#font-face-css-connection
func (s *Set) follow(rules []*style.FontFaceRule) {
	if slices.Equal(rules, s.document.rules) {
		return
	}
	s.document.rules = rules
	former := s.declared
	known := map[*style.FontFaceRule]*Face{}
	for _, f := range former {
		known[f.rule] = f
	}
	s.declared = nil
	kept := map[*Face]bool{}
	for _, rule := range rules {
		if known[rule] == nil {
			known[rule] = s.newFace(rule.Descriptors, s.baseOf(rule))
			known[rule].rule = rule
			s.admit(known[rule])
		}
		if f := known[rule]; !kept[f] {
			kept[f] = true
			s.declared = append(s.declared, f)
		}
	}
	for _, f := range former {
		if !kept[f] {
			f.rule = nil
			s.dismiss(f)
		}
	}
	s.publish()
}

func (s *Set) baseOf(rule *style.FontFaceRule) string {
	if rule.Base == s.global.Document.URL {
		return history.BaseURL(s.global.Document)
	}
	return rule.Base
}

// LoadNeeded starts the faces that the text needs, so that the load event waits for them.
// BROWSERS: the standard would let that event come before any style is computed.
func (s *Set) LoadNeeded() {
	s.ReadRules()
	if s.Fonts.HasOwnFaces() {
		s.document.view.StyleChange()
	}
}

// DocumentLoaded tells the set that the load event is over.
func (s *Set) DocumentLoaded() {
	if s.ready != nil {
		s.queueUpdate()
	}
}
