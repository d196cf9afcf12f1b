package markup

import (
	"slices"

	"golang.org/x/net/html"

	"github.com/loopsim/loopsim/internal/infra"
)

// openElements follows the parser's stack from an svg or math element on. In doubt it is empty, as it is in HTML.
type openElements []openElement

type openElement struct {
	name      string
	holdsHTML bool
}

// breakOut are the tags that end foreign content.
//
// https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-inforeign
var breakOut = infra.Fields(`b big blockquote body br center code dd div dl dt em embed h1 h2 h3 h4 h5 h6 head hr i img
	li listing menu meta nobr ol p pre ruby s small span strong strike sub sup table tt u ul var`)

func (s *openElements) isForeign() bool { return len(*s) > 0 && !(*s)[len(*s)-1].holdsHTML }

func (s *openElements) update(t Token) {
	isRoot := t.Name == "svg" || t.Name == "math"
	switch {
	case len(*s) == 0 && !isRoot:
	case t.Starts() && s.isForeign() && slices.Contains(breakOut, t.Name):
		*s = nil
	case t.Kind == html.StartTagToken:
		holdsHTML := !isRoot && (!s.isForeign() || slices.Contains(integrationPoints, t.Name))
		*s = append(*s, openElement{t.Name, holdsHTML})
	case t.Kind == html.EndTagToken:
		for closed := false; !closed && len(*s) > 0; *s = (*s)[:len(*s)-1] {
			closed = (*s)[len(*s)-1].name == t.Name
		}
	}
}
