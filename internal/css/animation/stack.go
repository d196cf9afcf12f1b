package animation

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/css/property"
	"github.com/loopsim/loopsim/internal/css/style"
)

// A rank is a place in the composite order.
//
// https://drafts.csswg.org/web-animations-1/#the-effect-stack
type rank struct {
	class Kind // Scripted, once no style owns the animation
	order int
}

func (an *Animator) nextRank(class Kind) rank {
	an.count++
	return rank{class, an.count}
}

func (r rank) compare(other rank) int {
	return cmp.Or(cmp.Compare(r.class, other.class), cmp.Compare(r.order, other.order))
}

func compositeOrder(a, b *Animation) int { return a.compare(b.rank) }

// stacks hold each element's animations, in composite order.
var stacks dom.Key[[]*Animation]

func stackOf(e *dom.Node) []*Animation {
	if stack := stacks.Peek(e); stack != nil {
		return *stack
	}
	return nil
}

func (a *Animation) joinStack() {
	if a.listedOn != nil || a.effect == nil || a.effect.element == nil {
		return
	}
	a.listedOn = a.effect.subject()
	stack := stacks.Of(a.listedOn)
	i, _ := slices.BinarySearchFunc(*stack, a, compositeOrder)
	*stack = slices.Insert(*stack, i, a)
	if !a.hasPaid {
		a.hasPaid = true
		a.animator.window.Loop.Work(cost.Animation, 1)
	}
}

func (a *Animation) leaveStack() {
	if a.listedOn == nil {
		return
	}
	stack := stacks.Of(a.listedOn)
	i, _ := slices.BinarySearchFunc(*stack, a, compositeOrder)
	i += slices.Index((*stack)[i:], a) // those of several windows can have the same rank
	*stack = slices.Delete(*stack, i, i+1)
	a.listedOn = nil
}

// restyle tells the view that the animation has changed its element's style.
func (a *Animation) restyle() {
	if a.listedOn == nil || !a.effect.element.IsConnected() || a.effect.isOfViewTransition() {
		return
	}
	if an := a.animator.of(a.effect.element); an.styling != a.listedOn {
		an.view.Animated(a.effect.element, slices.ContainsFunc(a.properties(), style.AffectsLayout))
	}
}

// Of returns the relevant animations of an element or of its pseudo-element, or those of a whole subtree, in composite
// order.
//
// https://drafts.csswg.org/web-animations-1/#dom-animatable-getanimations
func (an *Animator) Of(root *dom.Node, pseudo string, subtree bool) (found []*Animation) {
	an.of(root).view.Force(false)
	switch {
	case pseudo != "":
		found = slices.Clone(stackOf(style.PseudoElement(root, pseudo)))
	case subtree:
		found = slices.Concat(stackOf(root), OfPseudoElements(root, ""))
		for e := range root.Descendants() {
			found = append(append(found, stackOf(e)...), OfPseudoElements(e, "")...)
		}
	default:
		found = slices.Clone(stackOf(root))
	}
	found = slices.DeleteFunc(found, func(a *Animation) bool { return !a.isRelevant() || !a.effect.hasTarget() })
	// Those that styles own stay in the order of their elements.
	slices.SortStableFunc(found, func(a, b *Animation) int {
		if a.class == b.class && a.class != Scripted {
			return 0
		}
		return compositeOrder(a, b)
	})
	return found
}

// A layer is an effect that has a value now.
type layer struct {
	effect *Effect
	Sample
	beatsImportant bool
}

func layersOf(stack []*Animation) (layers []layer) {
	for _, a := range stack {
		if s := a.sample(); resolved(s.Progress) && a.replaceState != "removed" {
			layers = append(layers, layer{a.effect, s, a.class == CSSTransition})
		}
	}
	return layers
}

// stageOf returns in which of three stages a longhand is animated. Values may refer to those of earlier stages.
func stageOf(name string) int {
	switch {
	case property.IsCustom(name):
		return 0
	case name == "color" || strings.HasPrefix(name, "font-"):
		return 1
	}
	return 2
}

// compose returns a style with the values of some effects, of which the later go on top.
//
// https://drafts.csswg.org/web-animations-1/#calculating-the-result-of-an-effect-stack
func compose(base *style.Computed, layers []layer) *style.Computed {
	s := base
	for stage := range 3 {
		var values style.Declarations
		for _, l := range layers {
			for _, t := range l.effect.tracksFor(base.Direction) {
				if stageOf(t.property) != stage || !l.beatsImportant && base.IsImportant(t.property) {
					continue
				}
				underlying := cmp.Or(values.Get(t.property).Value, s.Text(t.property))
				value := cmp.Or(l.effect.valueOf(t, l.Sample, s, underlying), "initial")
				values = values.With(style.Declaration{Property: t.property, Value: value})
			}
		}
		if values != nil {
			s = s.Animated(values)
		}
	}
	return s
}
