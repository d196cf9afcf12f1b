package style

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/values"
	"github.com/loopsim/loopsim/internal/dom/traversal"
	"github.com/loopsim/loopsim/internal/lazy"
)

// A containerQuery is the prelude of an @container rule.
//
// https://drafts.csswg.org/css-conditional-5/#container-rule
type containerQuery struct {
	name, condition string
	outer           *containerQuery // that of the rule around it
}

func parseContainerQuery(text string, outer *containerQuery) *containerQuery {
	q := &containerQuery{condition: text, outer: outer}
	name, rest, _ := strings.Cut(text, " ")
	if !strings.Contains(name, "(") && !strings.EqualFold(name, "not") {
		q.name = name
		q.condition = rest
	}
	return q
}

var (
	containerUnit  = lazy.Regexp(`\dcq`)
	blockFeature   = lazy.Regexp(`height|block-size|aspect-ratio|orientation`)
	logicalFeature = lazy.Regexp(`(inline|block)-size`)
)

// holds evaluates the query for an element, or for a pseudo-element if the element itself can be its container.
func (q *containerQuery) holds(e *dom.Node, isPseudo bool) bool {
	if q == nil {
		return true
	}
	if e.Shadow() != nil {
		e = e.Owner()
	}
	container := e
	if !isPseudo {
		container = traversal.FlatParent(e)
	}
	for container.IsElement() && !q.suits(Of(container)) {
		container = traversal.FlatParent(container)
	}
	return container.IsElement() && q.holdsIn(container) && q.outer.holds(e, isPseudo)
}

func (q *containerQuery) isOfStyle() bool {
	return strings.HasPrefix(strings.TrimPrefix(q.condition, "not "), "style(")
}

func (q *containerQuery) suits(s *Computed) bool {
	switch {
	case s == nil || q.name != "" && !slices.Contains(strings.Fields(string(s.ContainerName)), q.name):
		return false
	case q.isOfStyle() || q.condition == "":
		return true
	case blockFeature().MatchString(q.condition):
		return s.ContainerType.Has(keyword.Size)
	}
	return s.ContainerType.Has(keyword.Size, keyword.InlineSize)
}

func (q *containerQuery) holdsIn(container *dom.Node) bool {
	s := Of(container)
	if q.isOfStyle() {
		condition, negated := strings.CutPrefix(q.condition, "not ")
		_, declaration := values.Function(condition)
		name, wanted, hasValue := strings.Cut(declaration, ":")
		text := s.Text(strings.TrimSpace(name))
		return negated != (text != "" && (!hasValue || text == strings.TrimSpace(wanted)))
	}
	size := states.Of(container).size
	condition := logicalFeature().ReplaceAllStringFunc(inPixels(q.condition, s.scale), func(feature string) string {
		return Physical(feature, keyword.Ltr)
	})
	return q.condition == "" || size != nil && Viewport{Width: size[geom.X], Height: size[geom.Y]}.Matches(condition)
}

// noteContainer keeps an element among those whose size matters to styles.
func (en *Engine) noteContainer(e *dom.Node, s *state) {
	if !s.isContainer && s.base.ContainerType.Has(keyword.Size, keyword.InlineSize) {
		s.isContainer = true
		en.containers = append(en.containers, e)
	}
}

// HasContainers reports whether any style depends on layout.
func (en *Engine) HasContainers() bool { return en.reach.containers && len(en.containers) > 0 }

// ResizeContainers asks for the size of each query container, which is nil if it has no box.
// It reports whether any has changed, so that styles must be updated again.
func (en *Engine) ResizeContainers(sizeOf func(*dom.Node) *geom.Vector) (changed bool) {
	seen := map[*dom.Node]bool{}
	en.containers = slices.DeleteFunc(en.containers, func(e *dom.Node) bool {
		isGone := seen[e] || !states.Of(e).isContainer
		seen[e] = true
		return isGone
	})
	for _, e := range en.containers {
		s := states.Of(e)
		size := sizeOf(e)
		if size != nil && !s.base.ContainerType.Has(keyword.Size) {
			size[geom.Y] = 0 // it follows the content, and cannot be asked about
		}
		if (size == nil) != (s.size == nil) || size != nil && *size != *s.size {
			s.size = size
			en.invalidate(e, true)
			changed = true
		}
	}
	return changed
}

// contain makes the style's element the one that container units inside it refer to, if it is a query container.
func (c *Computed) contain(size geom.Vector) {
	if c.ContainerType.Has(keyword.Size) {
		c.containerInside = size
	} else if c.ContainerType.Has(keyword.InlineSize) {
		c.containerInside[geom.X] = size[geom.X]
	}
}
