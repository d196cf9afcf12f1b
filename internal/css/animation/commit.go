package animation

import (
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/infra"
)

// CommitStyles writes the values that the animation and those below it now give to its element's style attribute.
//
// https://drafts.csswg.org/web-animations-1/#commit-computed-styles
func (a *Animation) CommitStyles() error {
	if a.effect == nil || a.effect.element == nil {
		return nil
	}
	e := a.effect.element
	styled := []string{infra.HTMLNamespace, infra.SVGNamespace, infra.MathMLNamespace}
	if a.effect.pseudo != "" || !slices.Contains(styled, e.Name().Namespace) {
		return dom.Errorf("NoModificationAllowedError", "the target has no style attribute")
	}
	view := a.animator.of(e).view
	view.Force(false)
	view.Styles.Update()
	if !e.IsConnected() || !style.IsDisplayed(style.Of(e)) {
		return invalidState("the target is not rendered")
	}
	below, _ := slices.BinarySearchFunc(stackOf(e), a, compositeOrder)
	layers := layersOf(stackOf(e)[:below])
	if s := a.timing().sampleWithEnds(a.CurrentTime(), a.rate < 0); resolved(s.Progress) {
		layers = append(layers, layer{a.effect, s, true})
	}
	result := compose(style.Base(e), layers)
	inline := style.Inline(e)
	for _, t := range a.effect.tracksFor(result.Direction) {
		inline = inline.Set(style.Declaration{Property: t.property, Value: result.Text(t.property)})
	}
	if !slices.Equal(inline, style.Inline(e)) {
		style.SetInline(e, inline)
	}
	return nil
}
