package layout

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/box"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/css/svg"
	"github.com/loopsim/loopsim/internal/css/transform"
	"github.com/loopsim/loopsim/internal/css/values"
	"github.com/loopsim/loopsim/internal/dom/traversal"
)

// Resolved returns the value that getComputedStyle gives for a property of an element or of a pseudo-element's
// stand-in, and pays for what that forces.
//
// https://drafts.csswg.org/cssom/#resolved-values
func (v *View) Resolved(e *dom.Node, name string) string {
	origin, _ := style.Origin(e)
	v = v.showing(origin)
	if !origin.IsConnected() || origin.Document() != v.window.Document {
		return ""
	}
	v.Force(false)
	v.updateStyles()
	s := v.Styles.Compute(e)
	return style.Collapse(name, func(longhand string) string {
		longhand = style.Physical(longhand, s.Direction)
		if text := svg.Resolved(e, s, longhand); text != "" {
			return text
		}
		text := s.Resolved(longhand)
		switch {
		case dependsOnLayout(longhand, text, s):
			return cmp.Or(v.Measure(e).used(longhand), unusedTransform(longhand, text), text)
		case longhand == "display":
			return s.Unfolded().Resolved(longhand)
		case longhand == "transform":
			v.Force(true) // BROWSERS: Chromium lays out for it even if it is none
		case text == "auto" && strings.HasPrefix(longhand, "min-") && !v.isItem(e) && s.AspectRatio.Ratio == 0:
			return "0px"
		case text == "normal" && longhand == "content" && e != origin:
			return "none"
		}
		return text
	})
}

// isItem reports whether an element is displayed as a flex or grid item.
func (v *View) isItem(e *dom.Node) bool {
	parent := traversal.FlatParent(e)
	return style.IsDisplayed(style.Of(e)) && style.Of(parent) != nil && style.Of(parent).HasItems()
}

// sides are the names of the low and then the high side of each axis.
var sides = []string{"left", "right", "top", "bottom"}

func dependsOnLayout(name, text string, s *style.Computed) bool {
	switch kind, _, _ := strings.Cut(name, "-"); {
	case name == "width" || name == "height" || name == "transform-origin":
		return true
	case name == "grid-template-columns" || name == "grid-template-rows":
		return s.Display.In(keyword.Grid, keyword.InlineGrid)
	case kind == "margin" || kind == "padding" || slices.Contains(sides, name):
		return !strings.HasSuffix(text, "px")
	}
	return name == "transform" && text != "none"
}

// unusedTransform returns the transform of an element that has no box, and otherwise "".
func unusedTransform(name, text string) string {
	if name != "transform" {
		return ""
	}
	return transform.Parse(text).Matrix(geom.Vector{}).Function().String()
}

// used returns the value that layout has given a property, or "".
func (g Geometry) used(name string) string {
	b := g.box
	if b == nil {
		return ""
	}
	margin, _, padding := b.Edges()
	kind, sideName, _ := strings.Cut(name, "-")
	side := slices.Index(sides, cmp.Or(sideName, name))
	switch axis := slices.Index([]string{"width", "height"}, name); {
	case name == "transform":
		return transform.Parse(string(b.Style.Transform)).Matrix(b.BorderBox().Size()).Function().String()
	case name == "transform-origin":
		return values.Pixels(b.TransformOrigin()[geom.X]) + " " + values.Pixels(b.TransformOrigin()[geom.Y])
	case kind == "grid":
		return usedTracks(b, slices.Index([]string{"template-columns", "template-rows"}, sideName))
	case b.IsInline() && (kind != name || axis >= 0):
		return ""
	case axis >= 0 && b.Style.BoxSizing == keyword.BorderBox:
		return values.Pixels(b.BorderBox().Size()[axis])
	case axis >= 0:
		return values.Pixels(b.ContentBox().Size()[axis])
	case side < 0:
		return ""
	case kind == "margin":
		return values.Pixels(margin[side/2][side%2])
	case kind == "padding":
		return values.Pixels(padding[side/2][side%2])
	}
	return usedInset(b, side/2, side%2)
}

// https://drafts.csswg.org/css-grid-2/#resolved-track-list
func usedTracks(b *box.Box, axis int) string {
	sizes, names := b.Tracks(axis)
	var parts []string
	for i := 0; i <= len(sizes) && len(sizes) > 0; i++ {
		if len(names[i]) > 0 {
			parts = append(parts, "["+strings.Join(names[i], " ")+"]")
		}
		if i < len(sizes) {
			parts = append(parts, values.Pixels(sizes[i]))
		}
	}
	return cmp.Or(strings.Join(parts, " "), "none")
}

func usedInset(b *box.Box, axis, side int) string {
	insets := b.Style.Inset[axis]
	base := b.Container().ContentBox().Size()[axis]
	switch {
	case b.IsOutOfFlow():
		margin, _, _ := b.Edges()
		outer := b.BorderBox().Outset(margin).Moved(b.Position())
		area := b.Container().PaddingBox()
		distances := [2]float64{outer.Low()[axis] - area.Low()[axis], area.High()[axis] - outer.High()[axis]}
		return values.Pixels(distances[side])
	case !b.IsPositioned() || b.Style.Position == keyword.Sticky && insets[side].IsAuto():
		return ""
	case insets[side].IsAuto():
		return values.Pixels(-insets[1-side].Of(base))
	}
	return values.Pixels(insets[side].Of(base))
}
