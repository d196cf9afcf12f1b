package style

import (
	"maps"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/css/grammar"
	"github.com/loopsim/loopsim/internal/css/property"
	"github.com/loopsim/loopsim/internal/css/values"
)

// variables are the custom properties of a style. A registered one that is in neither map has its initial value.
type variables struct {
	inherited map[string]string // shared with the parent, unless the style sets one
	local     map[string]string // those that are registered as not inherited
	typed     []string          // those that it sets, and that are registered with a grammar
	digest    digest            // of the inherited ones
}

// A Registration gives a custom property a grammar and an initial value.
//
// https://drafts.css-houdini.org/css-properties-values-api/#custom-property-registration
type Registration struct {
	Syntax, Initial string
	Inherits        bool
}

func (r Registration) accepts(text string) bool {
	return r.Syntax == "*" || property.Matches(r.Syntax, text)
}

// parseRegistration reads the descriptors of an @property rule.
func parseRegistration(descriptors string) (r Registration, valid bool) {
	given := map[string]string{}
	for _, descriptor := range values.Split(descriptors, ';') {
		name, text, _ := strings.Cut(descriptor, ":")
		given[strings.ToLower(strings.TrimSpace(name))] = strings.TrimSpace(text)
	}
	syntax := strings.TrimSpace(values.Unquote(given["syntax"]))
	r = Registration{syntax, given["initial-value"], given["inherits"] == "true"}
	return r, r.Syntax != "" && given["inherits"] != "" && r.accepts(r.Initial)
}

// Registered returns the registration of a custom property.
func (en *Engine) Registered(name string) (r Registration, found bool) {
	if r, found = en.scripted[name]; !found {
		r, found = en.registrations[name]
	}
	return r, found
}

func (c *Computed) variable(name string) (text string, ok bool) {
	r, registered := c.engine.Registered(name)
	if registered && !r.Inherits {
		text, ok = c.local[name]
	} else {
		text, ok = c.inherited[name]
	}
	if !ok && registered {
		return r.Initial, r.Initial != ""
	}
	return text, ok
}

// setVariable may change the map of inherited ones, which must be the style's own. Without ok it removes the value.
func (c *Computed) setVariable(name, text string, ok bool) {
	target := &c.inherited
	if r, registered := c.engine.Registered(name); registered && !r.Inherits {
		target = &c.local
	}
	if *target == nil {
		*target = map[string]string{}
	}
	if target == &c.inherited {
		c.redigest(name, text, ok)
	}
	(*target)[name] = text
	if !ok {
		delete(*target, name)
	}
}

func (v *variables) redigest(name, text string, ok bool) {
	if old, had := v.inherited[name]; had {
		v.digest -= digestOf(name, old)
	}
	if ok {
		v.digest += digestOf(name, text)
	}
}

// defineVariables sets an element's custom properties. One that depends on itself has no value.
func (c *Computed) defineVariables(declarations []cascaded, parent *Computed) {
	own := map[string]string{}
	for _, d := range declarations {
		if property.IsCustom(d.Property) {
			own[d.Property] = d.Value
		}
	}
	if len(own) == 0 {
		return
	}
	c.inherited = maps.Clone(c.inherited)
	var lookup func(string) (string, bool)
	lookup = func(name string) (string, bool) {
		if text, unresolved := own[name]; unresolved {
			delete(own, name)
			c.defineVariable(name, text, parent, lookup)
		}
		return c.variable(name)
	}
	for _, name := range slices.Sorted(maps.Keys(own)) {
		lookup(name)
	}
}

func (c *Computed) defineVariable(name, text string, parent *Computed, lookup func(string) (string, bool)) {
	r, registered := c.engine.Registered(name)
	c.setVariable(name, "", false)
	text, ok := substitute(text, lookup)
	if registered && r.Syntax != "*" && !grammar.IsWideKeyword(text) {
		if !ok || !r.accepts(text) {
			text = "unset"
		}
		c.typed = append(c.typed, name)
	}
	switch {
	case text == "initial":
	case !grammar.IsWideKeyword(text):
		c.setVariable(name, text, ok)
	case text == "inherit" || !registered || r.Inherits:
		text, ok = parent.variable(name)
		c.setVariable(name, text, ok)
	}
}

// computeRegistered makes the lengths of typed properties absolute, so that they are inherited that way.
func (c *Computed) computeRegistered() {
	for _, name := range c.typed {
		text, ok := c.variable(name)
		c.setVariable(name, values.Simplify(computedColour(inPixels(text, c.scale))), ok)
	}
}

// maxSubstituted bounds a value that custom properties double again and again.
const maxSubstituted = 1 << 16

// substitute replaces each var() and env(). It fails if one has neither a value nor a fallback.
//
// https://drafts.csswg.org/css-variables/#substitute-a-var
func substitute(text string, lookup func(name string) (string, bool)) (string, bool) {
	text, ok := replaceCalls(text, "var(", lookup)
	if !ok {
		return "", false
	}
	return replaceCalls(text, "env(", environment)
}

func replaceCalls(text, function string, lookup func(name string) (string, bool)) (string, bool) {
	var out strings.Builder
	for {
		before, rest, found := strings.Cut(text, function)
		if !found || out.Len() > maxSubstituted {
			return out.String() + text, !found
		}
		end := 0
		for depth := 1; depth > 0 && end < len(rest); end++ {
			depth += strings.Count(rest[end:end+1], "(") - strings.Count(rest[end:end+1], ")")
		}
		name, fallback, hasFallback := strings.Cut(strings.TrimSuffix(rest[:end], ")"), ",")
		replacement, ok := lookup(strings.TrimSpace(name))
		if !ok && hasFallback && strings.Count(fallback, "(") <= values.MaxNesting {
			replacement, ok = replaceCalls(strings.TrimSpace(fallback), function, lookup)
		}
		if !ok {
			return "", false
		}
		out.WriteString(before + replacement)
		text = rest[end:]
		// Minifiers leave out the space between two calls, which still gives two words.
		if text != "" && isWordByte(text[0]) {
			out.WriteByte(' ')
		}
	}
}
