package style

import (
	"iter"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/loopsim/loopsim/internal/css/font"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/property"
	"github.com/loopsim/loopsim/internal/css/values"
	"github.com/loopsim/loopsim/trace"
)

// Computed is an element's computed style. It never changes, and elements share it.
type Computed struct {
	property.Values
	// Unmodelled lists the declarations that would move or size the box in a browser, and do not here.
	Unmodelled []Sourced
	// Images are the files that it shows.
	Images []ImageRef
	// WasInline is set if the display was an inline one before it was blockified.
	WasInline bool

	// The text of each longhand that is not initial. A style has its parent's heritage until it sets a part of that.
	own      map[string]string
	heritage *heritage
	variables
	units
	source
	usesVariables bool // it sets or reads a custom property
	blockifies    bool // its children are the items of a flex or grid container

	font      *font.Font
	anonymous map[keyword.Keyword]*Computed
}

type heritage struct {
	of    *Computed
	texts map[string]string

	isDigested             bool
	dependent, independent digest
}

// Sourced is a declaration with the place where it was written.
type Sourced struct {
	Declaration
	Site trace.Site // the zero value for a style attribute
}

var initialValues = sync.OnceValue(property.Initial)

// inheriting returns the style of a child that sets nothing.
func (c *Computed) inheriting() *Computed {
	child := &Computed{Values: initialValues(), heritage: c.heritage, units: c.units, font: c.font}
	child.InheritedValues = c.InheritedValues
	child.inherited = c.inherited
	child.digest = c.digest
	child.container = c.containerInside
	return child
}

// Anonymous returns the style of a box that layout makes inside the element's.
func (c *Computed) Anonymous(display keyword.Keyword) *Computed {
	if c.anonymous == nil {
		c.anonymous = map[keyword.Keyword]*Computed{}
	}
	if c.anonymous[display] == nil {
		c.anonymous[display] = c.inheriting()
		c.anonymous[display].set("display", display.String())
	}
	return c.anonymous[display]
}

// set gives a longhand its computed value, and reports whether layout honours that.
func (c *Computed) set(name, text string) bool {
	p := property.Lookup(name)
	switch {
	case p == nil:
		return true
	case !p.Inherited && c.own == nil:
		c.own = map[string]string{name: text}
	case !p.Inherited:
		c.own[name] = text
	case text != c.computed(p):
		if c.heritage.of != c {
			c.heritage = &heritage{of: c, texts: maps.Clone(c.heritage.texts)}
		}
		if c.heritage.texts == nil {
			c.heritage.texts = map[string]string{}
		}
		c.heritage.texts[name] = text
		c.font = nil
	}
	return c.Set(p, text)
}

func (c *Computed) computed(p *property.Property) string {
	texts := c.own
	if p.Inherited {
		texts = c.heritage.texts
	}
	if text, ok := texts[p.Name]; ok {
		return text
	}
	return p.Initial
}

// Text returns the value of any longhand or custom property.
func (c *Computed) Text(name string) string {
	if property.IsCustom(name) {
		text, _ := c.variable(name)
		return text
	}
	name = Physical(name, c.Direction)
	p := property.Lookup(name)
	if p == nil {
		return ""
	}
	if line, isWidth := strings.CutSuffix(name, "-width"); isWidth && strings.HasPrefix(name, "border-") {
		if kind := c.Text(line + "-style"); kind == "none" || kind == "hidden" {
			return "0px"
		}
	}
	return c.computed(p)
}

// Own returns a longhand that is not inherited, if a declaration has set it.
func (c *Computed) Own(name string) (text string, isSet bool) {
	text, isSet = c.own[name]
	return text, isSet
}

// InheritsAllOf reports whether the style is known to set none of the longhands that it inherits from its parent's.
func (c *Computed) InheritsAllOf(parent *Computed) bool { return c.heritage == parent.heritage }

// Resolved is like [Computed.Text], with the colour that currentcolor stands for, and a line's height in px.
func (c *Computed) Resolved(name string) string {
	text := c.Text(name)
	switch {
	case name == "line-height" && c.LineHeight.IsFactor:
		return values.Pixels(c.LineHeight.Times(c.Em()))
	case strings.EqualFold(text, "currentcolor") && !property.IsCustom(name):
		return c.Text("color")
	}
	return text
}

// changed yields each longhand whose value differs between two styles, perhaps twice.
func (c *Computed) changed(other *Computed) iter.Seq[*property.Property] {
	all := [][2]map[string]string{{c.own, other.own}, {other.own, c.own}}
	if ours, theirs := c.heritage.texts, other.heritage.texts; c.heritage != other.heritage {
		all = append(all, [2]map[string]string{ours, theirs}, [2]map[string]string{theirs, ours})
	}
	return func(yield func(*property.Property) bool) {
		for _, pair := range all {
			for name, text := range pair[0] {
				if same, exists := pair[1][name]; exists && same == text {
					continue
				}
				if p := property.Lookup(name); c.computed(p) != other.computed(p) && !yield(p) {
					return
				}
			}
		}
	}
}

// Differences returns the names of the longhands that differ between two styles, in order.
func (c *Computed) Differences(other *Computed) (names []string) {
	for p := range c.changed(other) {
		if c.Text(p.Name) != other.Text(p.Name) {
			names = append(names, p.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// LaysOutLike reports whether two styles need no new layout between them.
func (c *Computed) LaysOutLike(other *Computed) bool {
	for p := range c.changed(other) {
		if p.Dirties == property.Layout {
			return false
		}
	}
	return c.ContainsFixed() == other.ContainsFixed() && slices.Equal(c.Unmodelled, other.Unmodelled) &&
		(c.Visibility == keyword.Collapse) == (other.Visibility == keyword.Collapse)
}

// HasItems reports whether the children are flex or grid items.
func (c *Computed) HasItems() bool { return c.blockifies }

// IsTransformed reports whether any of the transform properties is set.
func (c *Computed) IsTransformed() bool {
	return c.Transform != "none" || c.Translate != "none" || c.Rotate != "none" || c.Scale != "none"
}

// IsOutOfFlow reports whether the position is absolute or fixed.
func (c *Computed) IsOutOfFlow() bool {
	return c.Position == keyword.Absolute || c.Position == keyword.Fixed
}

// ContainsFixed reports whether a box with the style is the containing block of all that is inside it.
//
// https://drafts.csswg.org/css-position-3/#fixed-cb
func (c *Computed) ContainsFixed() bool {
	return c.IsTransformed() || c.Filter != "none" || c.BackdropFilter != "none" ||
		c.TransformStyle == keyword.Preserve3d || c.Contains(keyword.Layout) || c.Contains(keyword.Paint) ||
		c.WillChangeAny("transform", "translate", "rotate", "scale", "perspective", "filter", "contain")
}

// WillChangeAny reports whether will-change names any of some properties.
func (c *Computed) WillChangeAny(names ...string) bool {
	isNamed := func(name string) bool { return slices.Contains(names, name) }
	return c.WillChange != "auto" && slices.ContainsFunc(values.Split(string(c.WillChange), ','), isNamed)
}

// Contains reports whether the style asks for a kind of containment: layout, paint, size or inline-size.
//
// https://drafts.csswg.org/css-contain-2/#contain-property
func (c *Computed) Contains(kind keyword.Keyword) bool {
	if kind == keyword.Layout || kind == keyword.Paint {
		return c.ContentVisibility != keyword.Visible || c.Contain.Has(kind, keyword.Content, keyword.Strict)
	}
	return c.Contain.Has(kind, keyword.Size, keyword.Strict) || c.ContainerType.Has(kind, keyword.Size)
}

// Border returns the widths of the borders.
func (c *Computed) Border() (e geom.Edges) {
	for axis := range 2 {
		for side := range 2 {
			if line := c.BorderStyle[axis][side]; line != keyword.None && line != keyword.Hidden {
				e[axis][side] = snapBorder(c.BorderWidth[axis][side].Exact(0))
			}
		}
	}
	return e
}

// https://drafts.csswg.org/css-values-4/#snap-a-length-as-a-border-width
func snapBorder(width float64) float64 { return max(math.Floor(width), min(math.Ceil(width), 1), 0) }

// With returns the style with computed longhands replaced.
func (c *Computed) With(overrides Declarations) *Computed {
	changed := *c
	changed.own = maps.Clone(c.own)
	changed.anonymous = nil
	for _, d := range overrides {
		changed.set(d.Property, d.Value)
	}
	return &changed
}

// ShowsBox reports whether a style, which may be nil, gives an element a box of its own that is visible.
func ShowsBox(s *Computed) bool {
	return IsDisplayed(s) && s.Display != keyword.Contents && s.Visibility == keyword.Visible
}

// IsDisplayed reports whether there is a style, and its display is not none.
func IsDisplayed(s *Computed) bool { return s != nil && s.Display != keyword.None }
