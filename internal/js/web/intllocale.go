package web

import (
	"golang.org/x/text/language"

	"github.com/loopsim/loopsim/internal/js/webidl"
)

// A locale is only a parsed tag, so it can be of any language.
type locale struct{ language.Tag }

func (locale) InterfaceName() string { return "Locale" }

// https://tc39.es/ecma402/#locale-objects
func declareIntllocale(s *webidl.Set) {
	s.DeclareClass("Locale")
	declare(s, "Locale", func(c class[locale]) {
		c.Constructor(func(a call) locale {
			tag, err := language.Parse(a.Arg(0).String())
			c.checkRange(err)
			return locale{tag}
		})
		// A part that the tag leaves out prints as a placeholder.
		given := func(part, placeholder string) any {
			if part == placeholder {
				return webidl.Undefined
			}
			return part
		}
		c.Get("language", func(l locale) any {
			base, _, _ := l.Raw()
			return base.String()
		})
		c.Get("script", func(l locale) any {
			_, script, _ := l.Raw()
			return given(script.String(), "Zzzz")
		})
		c.Get("region", func(l locale) any {
			_, _, region := l.Raw()
			return given(region.String(), "ZZ")
		})
		c.Get("baseName", func(l locale) any {
			tag, _ := language.Compose(l.Raw())
			return tag.String()
		})
		c.Method("toString", func(l locale, _ call) any { return l.String() })
		c.Method("maximize", func(l locale, _ call) any {
			base, _ := l.Base()
			script, _ := l.Script()
			region, _ := l.Region()
			tag, _ := language.Compose(l.Tag, base, script, region)
			return locale{tag}
		})
	})
}
