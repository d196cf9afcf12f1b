package style

import (
	"maps"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/trace"
)

// cascade returns the declarations of the rules and the style attribute, weakest first.
//
// https://drafts.csswg.org/css-cascade-5/#cascade-sort
func cascade(rules []*rule, inline Declarations) (all []Sourced) {
	add := func(block Declarations, site trace.Site, important bool) {
		for _, d := range block {
			if d.Important == important {
				all = append(all, Sourced{d, site})
			}
		}
	}
	for _, important := range []bool{false, true} {
		if important {
			// Among important declarations the first layer wins.
			rules = slices.SortedStableFunc(slices.Values(rules), func(a, b *rule) int {
				return b.layer.rank - a.layer.rank
			})
		}
		for _, r := range rules {
			add(r.declarations(), r.site, important)
		}
		add(inline, trace.Site{}, important)
	}
	return all
}

// compute turns cascaded declarations into a style.
//
// https://drafts.csswg.org/css-cascade-5/#value-stages
func compute(declarations []Sourced, parent *Computed) *Computed {
	t := table()
	c := &Computed{
		values:    t.initial.values,
		variables: resolveVariables(declarations, parent.variables),
		units:     parent.units,
	}
	copy(c.values[:Display], parent.values[:Display])
	for _, name := range inheritedOthers {
		if value, ok := parent.others[name]; ok {
			c.set(name, value)
		}
	}

	specified := map[string]Sourced{}
	for _, d := range declarations {
		if strings.HasPrefix(d.Property, "--") {
			continue
		}
		value, ok := substitute(d.Value, c.variable)
		if !ok {
			value = "unset"
		}
		Expand(d.Property, strings.TrimSpace(value), func(name, value string) {
			specified[name] = Sourced{Declaration{Property: name, Value: value}, d.Site}
		})
	}
	// Other lengths depend on the font size, which depends on the parent's.
	if size, ok := specified["font-size"]; ok {
		length := newValue(parent.units.absolute(normalize("font-size", size.Value)))
		c.units.em = max(length.Or(parent.units.em, parent.units.em), 0)
		c.set("font-size", FormatNumber(c.units.em)+"px")
		delete(specified, "font-size")
	}
	for _, name := range slices.Sorted(maps.Keys(specified)) {
		d := specified[name]
		switch p, known := t.ids[name]; {
		case strings.HasPrefix(name, "@"):
			c.Unmodelled = append(c.Unmodelled, d)
		case d.Value == "inherit":
			c.set(name, parent.Text(name))
		case d.Value == "initial" && known:
			c.values[p] = t.initial.values[p]
		case !slices.Contains(wideKeywords, d.Value):
			c.set(name, normalize(name, c.units.absolute(d.Value)))
			if isUnmodelled(name, d.Value) {
				c.Unmodelled = append(c.Unmodelled, d)
			}
		}
	}
	if height := c.values[LineHeight]; height.relative {
		c.set("line-height", FormatNumber(height.Or(c.units.em, 0))+"px")
	}
	return c
}

// resolveVariables returns an element's custom properties. One that depends on itself has no value.
func resolveVariables(declarations []Sourced, inherited map[string]string) map[string]string {
	own := map[string]string{}
	for _, d := range declarations {
		if strings.HasPrefix(d.Property, "--") {
			own[d.Property] = d.Value
		}
	}
	if len(own) == 0 {
		return inherited
	}
	variables := maps.Collect(maps.All(inherited))
	var lookup func(string) (string, bool)
	lookup = func(name string) (string, bool) {
		if text, unresolved := own[name]; unresolved {
			delete(own, name)
			delete(variables, name)
			if value, ok := substitute(text, lookup); ok && value != "initial" {
				variables[name] = value
			}
		}
		value, ok := variables[name]
		return value, ok
	}
	for _, name := range slices.Sorted(maps.Keys(own)) {
		lookup(name)
	}
	return variables
}

// unmodelledProperties move or size boxes in ways that layout does not know.
var unmodelledProperties = strings.Fields(`float columns column-count column-width writing-mode zoom
	content-visibility grid grid-template grid-template-areas grid-area grid-row grid-row-start grid-row-end
	grid-column-start grid-column-end grid-auto-flow grid-auto-columns justify-self -webkit-line-clamp perspective
	offset-path`)

func isUnmodelled(name, value string) bool {
	switch name {
	case "position":
		return value == "sticky"
	case "display":
		return strings.Contains(value, "table") || value == "-webkit-box"
	case "direction":
		return value == "rtl"
	case "align-items", "align-self":
		return strings.Contains(value, "baseline")
	}
	return slices.Contains(unmodelledProperties, name) &&
		!slices.Contains([]string{"none", "auto", "normal", "visible", "row", "1"}, value)
}
