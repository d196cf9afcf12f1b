package style

import (
	"maps"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/loopsim/loopsim/internal/css/property"
	"github.com/loopsim/loopsim/trace"
)

// A Property is a longhand that affects boxes or time. Where there is one for
// each side, they follow each other: top, right, bottom, left.
type Property int

// The properties, in the order of the table below.
const (
	FontSize Property = iota
	LineHeight
	Visibility
	WhiteSpace
	Color
	PointerEvents
	Display // the first that is not inherited
	Position
	BoxSizing
	Width
	Height
	MinWidth
	MinHeight
	MaxWidth
	MaxHeight
	AspectRatio
	OverflowX
	OverflowY
	FlexDirection
	FlexWrap
	FlexGrow
	FlexShrink
	FlexBasis
	Order
	JustifyContent
	JustifyItems
	AlignContent
	AlignItems
	AlignSelf
	ColumnGap
	RowGap
	GridTemplateColumns
	GridTemplateRows
	GridAutoRows
	GridColumn
	Transform
	TransformOrigin
	Translate
	Rotate
	Scale
	Inset
	Margin      = Inset + 4
	Padding     = Margin + 4
	BorderWidth = Padding + 4
	BorderStyle = BorderWidth + 4

	propertyCount = BorderStyle + 4
)

const (
	modelled = `font-size:16px; line-height:normal; visibility:visible; white-space:normal; color:rgb(0, 0, 0);
		pointer-events:auto; display:inline; position:static; box-sizing:content-box; width:auto; height:auto;
		min-width:auto; min-height:auto; max-width:none; max-height:none; aspect-ratio:auto; overflow-x:visible;
		overflow-y:visible; flex-direction:row; flex-wrap:nowrap; flex-grow:0; flex-shrink:1; flex-basis:auto;
		order:0; justify-content:normal; justify-items:normal; align-content:normal; align-items:normal;
		align-self:auto; column-gap:normal; row-gap:normal; grid-template-columns:none; grid-template-rows:none;
		grid-auto-rows:auto; grid-column:auto; transform:none; transform-origin:50% 50%; translate:none; rotate:none;
		scale:none; top:auto; right:auto; bottom:auto; left:auto; margin-top:0px; margin-right:0px;
		margin-bottom:0px; margin-left:0px; padding-top:0px; padding-right:0px; padding-bottom:0px; padding-left:0px;
		border-top-width:3px; border-right-width:3px; border-bottom-width:3px; border-left-width:3px;
		border-top-style:none; border-right-style:none; border-bottom-style:none; border-left-style:none`
	// Other properties keep the text that wins the cascade. These are the initial values that scripts rely on.
	otherInitials = `opacity:1; z-index:auto; float:none; direction:ltr; background-color:rgba(0, 0, 0, 0);
		filter:none; perspective:none; contain:none; will-change:auto; container-type:normal; backdrop-filter:none;
		box-shadow:none; content:normal; border-top-color:currentcolor; border-right-color:currentcolor;
		border-bottom-color:currentcolor; border-left-color:currentcolor; border-top-left-radius:0px;
		border-top-right-radius:0px; border-bottom-right-radius:0px; border-bottom-left-radius:0px;
		outline-color:currentcolor; background-image:none; clip-path:none; vertical-align:baseline;
		color-scheme:normal;
		scroll-behavior:auto; font-family:"Times New Roman"; font-weight:400; font-style:normal;
		letter-spacing:normal; text-align:start; text-transform:none; text-shadow:none; cursor:auto;
		fill:rgb(0, 0, 0); stroke:none; stroke-width:1px; stroke-dashoffset:0px; transition-property:all;
		transition-duration:0s; transition-delay:0s; transition-timing-function:ease; animation-name:none;
		animation-duration:0s; animation-delay:0s; animation-timing-function:ease; animation-iteration-count:1;
		animation-direction:normal; animation-fill-mode:none; animation-play-state:running`
)

// IsInherited reports whether an element takes a longhand from its parent unless it sets it.
func IsInherited(name string) bool {
	p := property.Lookup(name)
	return p != nil && p.Inherited
}

type propertyTable struct {
	names   []string
	ids     map[string]Property
	others  map[string]string
	initial *Computed
}

var table = sync.OnceValue(func() *propertyTable {
	t := &propertyTable{ids: map[string]Property{}, others: map[string]string{}, initial: &Computed{}}
	for i, entry := range Split(modelled, ';') {
		name, value, _ := strings.Cut(entry, ":")
		t.names = append(t.names, name)
		t.ids[name] = Property(i)
		t.initial.values[i] = newValue(value)
	}
	for _, entry := range Split(otherInitials, ';') {
		name, value, _ := strings.Cut(entry, ":")
		t.others[name] = value
	}
	return t
})

// Computed is an element's computed style. It never changes, and elements share it.
type Computed struct {
	// Unmodelled lists the declarations that would move or size the box in a browser, and do not here.
	Unmodelled []Sourced

	values    [propertyCount]*Value
	others    map[string]string
	variables map[string]string
	units     units
}

// Sourced is a declaration with the place where it was written.
type Sourced struct {
	Declaration
	Site trace.Site // the zero value for a style attribute
}

// Get returns a property's value.
func (c *Computed) Get(p Property) *Value { return c.values[p] }

// Is reports whether a property is one of the keywords.
func (c *Computed) Is(p Property, keywords ...string) bool {
	return slices.Contains(keywords, c.values[p].Text)
}

// Text returns the value of any longhand or custom property.
func (c *Computed) Text(name string) string {
	if p, ok := table().ids[name]; ok {
		if p >= BorderWidth && p < BorderStyle {
			return FormatNumber(c.Border(int(p-BorderWidth))) + "px"
		}
		return c.values[p].Text
	}
	if value, ok := c.others[name]; ok {
		return value
	}
	if value, ok := c.variables[name]; ok {
		return value
	}
	return table().others[name]
}

// Resolved is like [Computed.Text], with the colour that currentcolor stands for.
func (c *Computed) Resolved(name string) string {
	if text := c.Text(name); !strings.EqualFold(text, "currentcolor") {
		return text
	}
	return c.values[Color].Text
}

// Differences returns the names of the longhands that differ between two styles, in order.
func (c *Computed) Differences(other *Computed) (names []string) {
	for p, value := range c.values {
		if name := table().names[p]; value != other.values[p] && c.Text(name) != other.Text(name) {
			names = append(names, name)
		}
	}
	for _, name := range slices.Concat(slices.Collect(maps.Keys(c.others)), slices.Collect(maps.Keys(other.others))) {
		if c.Text(name) != other.Text(name) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Longhands returns the names of the properties that always have a value.
func Longhands() []string {
	return slices.Sorted(slices.Values(slices.AppendSeq(slices.Clone(table().names), maps.Keys(table().others))))
}

// AffectsLayout reports whether a change to a property can move or size a box.
func AffectsLayout(name string) bool {
	if p, ok := table().ids[name]; ok {
		return p.affectsLayout()
	}
	return slices.ContainsFunc(LonghandsOf(name), func(longhand string) bool {
		p, ok := table().ids[longhand]
		return ok && p.affectsLayout()
	})
}

func (p Property) affectsLayout() bool {
	return p != Color && p != Visibility && p != PointerEvents && (p < Transform || p > Scale)
}

// LaysOutLike reports whether two styles need no new layout between them.
func (c *Computed) LaysOutLike(other *Computed) bool {
	for p, value := range c.values {
		if value.Text != other.values[p].Text && Property(p).affectsLayout() {
			return false
		}
	}
	return c.IsTransformed() == other.IsTransformed()
}

// IsTransformed reports whether any of the properties that transform a box is set.
func (c *Computed) IsTransformed() bool {
	return !c.Is(Transform, "none") || !c.Is(Translate, "none") || !c.Is(Rotate, "none") || !c.Is(Scale, "none")
}

// Border returns the width of the border on a side, counted clockwise from the top.
func (c *Computed) Border(side int) float64 {
	if c.Is(BorderStyle+Property(side), "none", "hidden") {
		return 0
	}
	width := c.values[BorderWidth+Property(side)].Or(0, 3)
	return max(math.Floor(width), min(math.Ceil(width), 1), 0)
}

// Font returns the font size and the height of a line, in px.
func (c *Computed) Font() (size, line float64) {
	size = c.units.em
	height := c.values[LineHeight]
	if isNumber(height.Text) {
		return size, size * height.number
	}
	const normal = 1.15 // for the default fonts of desktop browsers
	return size, height.Or(size, math.Round(size*normal))
}

// Resolve passes the computed longhands of a declaration to set, as they would be on an element with this style.
func (c *Computed) Resolve(d Declaration, set func(property, value string)) {
	if value, ok := substitute(d.Value, c.variable); ok {
		Expand(d.Property, value, func(name, value string) { set(name, normalize(name, c.units.absolute(value))) })
	}
}

// With returns the style with computed longhands replaced, as by animations.
func (c *Computed) With(overrides Declarations) *Computed {
	changed := *c
	changed.others = maps.Clone(c.others)
	for _, d := range overrides {
		changed.set(d.Property, d.Value)
	}
	changed.units.em = changed.values[FontSize].Or(0, c.units.em)
	return &changed
}

func (c *Computed) variable(name string) (string, bool) {
	value, ok := c.variables[name]
	return value, ok
}

func (c *Computed) set(name, value string) {
	if p, ok := table().ids[name]; ok {
		c.values[p] = newValue(value)
	} else if c.others == nil {
		c.others = map[string]string{name: value}
	} else {
		c.others[name] = value
	}
}

var sizeKeywords = map[string]string{
	"thin": "1px", "thick": "5px", "xx-small": "9px", "x-small": "10px", "small": "13px", "large": "18px",
	"x-large": "24px", "xx-large": "32px", "smaller": "83%", "larger": "120%",
}

// normalize gives a value the form in which getComputedStyle shows it.
func normalize(name, value string) string {
	switch {
	case strings.HasSuffix(name, "-duration") || strings.HasSuffix(name, "-delay"):
		times := Split(value, ',')
		for i, t := range times {
			times[i] = FormatNumber(Evaluate(t, 0)/1000) + "s"
		}
		return strings.Join(times, ", ")
	case isColourProperty(name):
		return computedColour(value)
	case name == "font-weight" && value == "normal":
		return "400"
	case name == "font-weight" && value == "bold":
		return "700"
	case value == "medium" && name == "font-size":
		return "16px"
	case sizeKeywords[value] != "" && (name == "font-size" || strings.HasPrefix(name, "border-")):
		return sizeKeywords[value]
	case value == "0" && takesLength(name):
		return "0px"
	case value != "" && isNumber(value):
		return FormatNumber(Evaluate(value, 0))
	}
	return value
}

func takesLength(name string) bool {
	size := strings.TrimPrefix(strings.TrimPrefix(name, "min-"), "max-")
	isSize := size == "width" || size == "height"
	return slices.Contains(sides, name) || name == "font-size" || isSize || strings.HasPrefix(name, "margin") ||
		strings.HasPrefix(name, "padding") || strings.HasSuffix(name, "-gap") || strings.HasSuffix(name, "-radius")
}
