package style

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/grammar"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/property"
	"github.com/loopsim/loopsim/internal/css/values"
)

// early are the longhands that the units of others depend on, in the order in which they depend on each other.
var early = []string{"font-family", "font-size", "font-weight", "font-style", "line-height"}

// compute turns cascaded declarations into a style.
//
// https://drafts.csswg.org/css-cascade-5/#value-stages
func compute(declarations []cascaded, parent *Computed) *Computed {
	c := parent.inheriting()
	c.defineVariables(declarations, parent)
	c.usesVariables = slices.ContainsFunc(declarations, func(d cascaded) bool {
		return property.IsCustom(d.Property) || strings.Contains(d.Value, "var(")
	})
	s := specifier{declarations: declarations, style: c}
	c.Direction = s.directionOf(parent.Direction)
	specified := s.specify(inlineRank + 1)
	defer s.close()

	for _, name := range early {
		c.apply(specified[name], parent)
		delete(specified, name)
		if name == "font-size" {
			c.followFamily(parent)
		}
	}
	names := slices.AppendSeq(make([]string, 0, len(specified)), maps.Keys(specified))
	slices.Sort(names)
	c.own = make(map[string]string, len(names))
	for _, name := range names {
		c.apply(specified[name], parent)
	}
	c.computeRegistered()
	c.adjustDisplay(parent, specified["display"])
	c.adjustOverflow()
	return c
}

func (c *Computed) apply(d Sourced, parent *Computed) {
	if strings.HasPrefix(d.Property, "@") || strings.HasPrefix(d.Property, ":") {
		c.Unmodelled = append(c.Unmodelled, d)
		return
	}
	c.noteImages(d)
	p := property.Lookup(d.Property)
	text := d.Value
	switch {
	case p == nil:
	case text == "inherit" || p.Name == "color" && strings.EqualFold(text, "currentcolor"):
		if !c.set(p.Name, parent.computed(p)) {
			c.Unmodelled = append(c.Unmodelled, d)
		}
	case p.Name == "font-size" && (text == "initial" || !grammar.IsWideKeyword(text)):
		c.setFontSize(strings.ToLower(text), parent)
	case text == "initial" && p.Inherited:
		c.set(p.Name, p.Initial)
	case grammar.IsWideKeyword(text):
	case !c.set(p.Name, c.absolute(p.Name, text)) || p.Name == "transform" && strings.Contains(text, "perspective("):
		c.Unmodelled = append(c.Unmodelled, d)
	}
}

// absolute gives a value the form in which getComputedStyle shows it.
func (c *Computed) absolute(name, text string) string {
	p := property.Lookup(name)
	if p == nil {
		return text
	}
	if !p.TakesNames && !strings.ContainsAny(text, `"'[`) && !strings.Contains(strings.ToLower(text), "url(") {
		text = strings.ToLower(text)
	}
	text = inPixels(text, c.scale)
	switch {
	case strings.HasPrefix(name, "transition-") || strings.HasPrefix(name, "animation-"):
		return timingList(name, text)
	case isColourProperty(name):
		return computedColour(text)
	case name == "content" && strings.HasPrefix(text, "'") && len(values.Split(text, ' ')) == 1:
		return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\a `).Replace(values.Unquote(text)) + `"`
	case name == "grid-template-areas":
		return tidyAreas(text)
	case name == "display":
		return shortDisplay(text)
	case name == "font-weight":
		return c.weight(text)
	case name == "font-family":
		return familyList(text)
	case name == "line-height" && strings.Contains(text, "%"):
		return values.Pixels(values.Evaluate(text, c.Em()))
	case strings.HasSuffix(name, "-width") && isLine(name):
		return lineWidth(text)
	case strings.HasPrefix(name, "overflow-") && text == "overlay":
		return "auto"
	case name == "stroke-width" || strings.HasPrefix(name, "stroke-dash"):
		return strokeLengths(name, text)
	}
	return simplified(name, text)
}

// https://svgwg.org/svg2-draft/painting.html#StrokeDashing
func strokeLengths(name, text string) string {
	var lengths []string
	for _, group := range values.Split(text, ',') {
		for _, length := range values.Split(group, ' ') {
			if length = simplified(name, length); isBareNumber(length) {
				length += "px"
			}
			lengths = append(lengths, length)
		}
	}
	return strings.Join(lengths, ", ")
}

func simplified(name, text string) string {
	number, isNumber := values.Calculate(text, 1)
	switch {
	case !isNumber:
		return text
	case strings.HasSuffix(name, "opacity"):
		return values.FormatNumber(max(min(number, 1), 0))
	case text == "0" && isValid(name, "1px") && !isValid(name, "1"):
		return "0px"
	case name == "line-height" && isBareNumber(values.Simplify(text)):
		// With six digits, calc(1.25 / .875) of 14px would fall short of 20px, and be rounded down.
		return strconv.FormatFloat(number, 'f', -1, 32)
	case strings.HasSuffix(text, ")"):
		return values.Simplify(text)
	}
	digits, unit := values.CutUnit(text)
	return values.FormatNumber(values.Evaluate(digits, 0)) + unit
}

func isBareNumber(text string) bool {
	_, err := strconv.ParseFloat(text, 64)
	return err == nil
}

func isLine(name string) bool {
	return name == "outline-width" || strings.HasPrefix(name, "border-") && name != "border-image-width"
}

func lineWidth(text string) string {
	switch text {
	case "thin":
		return "1px"
	case "medium":
		return "3px"
	case "thick":
		return "5px"
	}
	return values.Pixels(snapBorder(values.Evaluate(text, 0)))
}

// shortDisplay returns the one keyword that stands for several, if there is one.
//
// https://drafts.csswg.org/css-display-3/#display-value-summary
func shortDisplay(text string) string {
	words := strings.Fields(text)
	slices.Sort(words)
	switch strings.Join(words, " ") {
	case "flow", "block flow":
		return "block"
	case "flow inline":
		return "inline"
	case "flow-root inline":
		return "inline-block"
	case "flex inline", "-webkit-inline-flex":
		return "inline-flex"
	case "-webkit-flex":
		return "flex"
	case "grid inline":
		return "inline-grid"
	case "inline table":
		return "inline-table"
	}
	return strings.Join(slices.DeleteFunc(words, func(word string) bool {
		return len(words) > 1 && (word == "block" || word == "flow")
	}), " ")
}

// https://drafts.csswg.org/css-display-3/#transformations
func (c *Computed) adjustDisplay(parent *Computed, d Sourced) {
	isRoot := parent == c.engine.root
	if c.IsOutOfFlow() && c.Float != keyword.None {
		c.set("float", "none")
	}
	if c.IsOutOfFlow() || c.Float != keyword.None || parent.blockifies || isRoot {
		block := blockified(c.Display, isRoot)
		c.WasInline = c.Display == keyword.Inline || strings.Contains(c.Display.String(), "inline-")
		if block != c.Display {
			c.set("display", block.String())
		}
	}
	// Only the use of the old flexible box that clamps lines is laid out as it should be.
	if c.Display.In(keyword.WebkitBox, keyword.WebkitInlineBox) && c.BoxOrient != keyword.Vertical {
		c.Unmodelled = append(c.Unmodelled, d)
	}
	c.blockifies = c.Display.In(keyword.Flex, keyword.InlineFlex, keyword.Grid, keyword.InlineGrid) ||
		c.Display == keyword.Contents && parent.blockifies
}

func blockified(display keyword.Keyword, isRoot bool) keyword.Keyword {
	switch display {
	case keyword.InlineFlex:
		return keyword.Flex
	case keyword.InlineGrid:
		return keyword.Grid
	case keyword.InlineTable:
		return keyword.Table
	case keyword.WebkitInlineBox:
		return keyword.WebkitBox
	case keyword.None, keyword.Flex, keyword.Grid, keyword.Table, keyword.FlowRoot, keyword.ListItem, keyword.WebkitBox:
		return display
	}
	if display == keyword.Contents && !isRoot {
		return display
	}
	return keyword.Block
}

// adjustOverflow makes a box that scrolls along one axis scroll along both.
//
// https://drafts.csswg.org/css-overflow-3/#overflow-control
func (c *Computed) adjustOverflow() {
	if !Scrolls(c.Overflow[geom.X]) && !Scrolls(c.Overflow[geom.Y]) {
		return
	}
	for axis, name := range []string{"overflow-x", "overflow-y"} {
		switch c.Overflow[axis] {
		case keyword.Visible:
			c.set(name, "auto")
		case keyword.Clip:
			c.set(name, "hidden")
		}
	}
}

// Scrolls reports whether a value of overflow makes a scroll container.
func Scrolls(overflow keyword.Keyword) bool {
	return overflow != keyword.Visible && overflow != keyword.Clip
}
