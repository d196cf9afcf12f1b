package style

import (
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/property"
	"github.com/loopsim/loopsim/internal/lazy"
)

const syntaxComponent = `\s*(?:(?:<(?:angle|color|custom-ident|image|integer|length|length-percentage|` +
	`number|percentage|resolution|string|time|transform-function|url)>|` +
	`-?[\pL_][\pL\w-]*)[+#]?|<transform-list>)\s*`

var (
	// https://drafts.css-houdini.org/css-properties-values-api/#syntax-strings
	validSyntax = lazy.Regexp(`^(?:\*|` + syntaxComponent + `(?:\|` + syntaxComponent + `)*)$`)
	// https://drafts.css-houdini.org/css-properties-values-api/#computationally-independent
	dependent = lazy.Regexp(`(?i)var\(|(?:^|[\s(,+-])[\d.]+(?:r?(?:em|ex|ch|cap|ic|lh)|cq\w+)\b`)
)

// Register gives a custom property a registration that outranks any @property rule. The sheets have then changed.
//
// https://drafts.css-houdini.org/css-properties-values-api/#register-a-custom-property
func (en *Engine) Register(name string, r Registration) error {
	r.Syntax = strings.TrimSpace(r.Syntax)
	r.Initial = strings.TrimSpace(r.Initial)
	switch _, known := en.scripted[name]; {
	case !property.IsCustom(name):
		return dom.Errorf("SyntaxError", "the name of a custom property must start with --")
	case known:
		return dom.Errorf("InvalidModificationError", "%s has been registered already", name)
	case !validSyntax().MatchString(r.Syntax):
		return dom.Errorf("SyntaxError", "%q is not a valid syntax", r.Syntax)
	case r.Syntax != "*" && (!r.accepts(r.Initial) || dependent().MatchString(r.Initial)):
		return dom.Errorf("SyntaxError", "%q is not a valid initial value", r.Initial)
	}
	if en.scripted == nil {
		en.scripted = map[string]Registration{}
	}
	en.scripted[name] = r
	en.root = nil
	return nil
}
