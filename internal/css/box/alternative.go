package box

import (
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/dom/elements"
)

// showsAlternative reports whether an img element is laid out as an icon and its alternative text, as Chromium does
// with one that has no image. If it has a size and nothing to say, it stays a replaced element.
//
// https://html.spec.whatwg.org/multipage/rendering.html#images-3
func showsAlternative(e *dom.Node, s *style.Computed) bool {
	if !e.Is("img") {
		return false
	}
	hasText := e.Attr("alt") != ""
	hasSource := e.Attr("src") != "" || e.HasAttr("srcset") || e.Parent().Is("picture")
	hasSize := s.Size[X].Keyword == 0 && s.Size[Y].Keyword == 0
	return (elements.ShowsBrokenIcon(e) || hasText && !hasSource) && (!hasSize || hasText && !e.Document().Quirks)
}

// setStyle gives the box of an element its style. An alternative text that is inline has no size but its own.
func (b *Box) setStyle(s *style.Computed) {
	b.Style = s
	if b.kind == blockContainer && s.Display == keyword.Inline && b.Node.Is("img") {
		b.Style = s.With(style.ParseDeclarations("width: auto; height: auto; aspect-ratio: auto"))
	}
}

func (b *Box) alternative() []*Box {
	icon := b.anonymous(keyword.Block, nil)
	icon.Style = icon.Style.With(style.ParseDeclarations("float: inline-start; width: 16px; height: 16px"))
	return []*Box{icon, b.tree.anonymousText(b.Node.Attr("alt"), b.Style)}
}
