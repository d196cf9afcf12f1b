package style

import (
	"maps"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/css/property"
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

// specify returns the declaration that wins for each longhand. defaults are the rules of the browser's own sheet.
func specify(declarations []Sourced, defaults []*rule, variable func(string) (string, bool)) map[string]Sourced {
	specified := map[string]Sourced{}
	var reverted map[string]Sourced
	for _, d := range declarations {
		if strings.HasPrefix(d.Property, "--") {
			continue
		}
		value, ok := substitute(d.Value, variable)
		if !ok {
			value = "unset"
		}
		value = foldCase(d.Property, strings.TrimSpace(value))
		if value == "revert" && reverted == nil {
			reverted = specify(cascade(defaults, nil), nil, variable)
		}
		set := func(name, value string) {
			specified[name] = Sourced{Declaration{Property: name, Value: value}, d.Site}
			if original, ok := reverted[name]; ok && value == "revert" {
				specified[name] = original
			}
		}
		if d.Property != "all" {
			Expand(d.Property, value, set)
		} else if slices.Contains(wideKeywords, value) {
			resetAll(specified, value, set)
		}
	}
	return specified
}

// https://drafts.csswg.org/css-cascade-5/#all-shorthand
func resetAll(specified map[string]Sourced, keyword string, set func(name, value string)) {
	for _, name := range slices.AppendSeq(Longhands(), maps.Keys(specified)) {
		if name != "direction" && !strings.HasPrefix(name, "@") {
			set(name, keyword)
		}
	}
}

// foldCase puts a value in lower case if layout reads it and it can hold no name of the author's.
func foldCase(property, value string) string {
	lower := strings.ToLower(value)
	if lower != value && AffectsLayout(property) && !strings.HasPrefix(property, "grid") {
		return lower
	}
	return value
}

// compute turns cascaded declarations into a style.
//
// https://drafts.csswg.org/css-cascade-5/#value-stages
func compute(declarations []Sourced, defaults []*rule, parent *Computed) *Computed {
	t := table()
	c := &Computed{
		values:    t.initial.values,
		variables: resolveVariables(declarations, parent.variables),
		units:     parent.units,
	}
	copy(c.values[:Display], parent.values[:Display])
	for name, value := range parent.others {
		if IsInherited(name) {
			c.set(name, value)
		}
	}

	specified := specify(declarations, defaults, c.variable)
	// Other lengths depend on the font size, which depends on the parent's.
	if size, ok := specified["font-size"]; ok {
		if size.Value == "initial" {
			size.Value = "medium"
		}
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
		case d.Value == "inherit" || name == "color" && strings.EqualFold(d.Value, "currentcolor"):
			c.set(name, parent.Text(name))
		case d.Value == "initial" && known:
			c.values[p] = t.initial.values[p]
		case d.Value == "initial":
			delete(c.others, name)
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
	// Custom properties are inherited, so all of these keywords but one give the parent's value.
	maps.DeleteFunc(own, func(_, value string) bool {
		return value != "initial" && slices.Contains(wideKeywords, value)
	})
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

// isUnmodelled reports whether a declaration moves or sizes a box in a way that layout does not know.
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
	p := property.Lookup(name)
	return p != nil && p.Dirties == property.Layout && !p.Honoured &&
		!slices.Contains([]string{"none", "auto", "normal", "visible", "row", "1"}, value)
}
