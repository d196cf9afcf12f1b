package web

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/naming"
	"github.com/loopsim/loopsim/internal/dom/tokenlist"
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/sequences"
)

type namedNodeMap struct {
	r       *Realm
	element node
}

func (namedNodeMap) InterfaceName() string { return "NamedNodeMap" }

func (m namedNodeMap) Keys(self value) []string {
	names := sequences.Map(m.element.Attrs(), func(a dom.Attr) string { return a.String() })
	names = slices.DeleteFunc(names, func(name string) bool { return naming.Fold(m.element, name) != name })
	return append(indices(len(m.element.Attrs())), namedKeys(self, names)...)
}

func (m namedNodeMap) Property(self value, key engine.Key) (value, engine.Flags, bool) {
	index := key.Index
	flags := indexedFlags
	if name := key.String(); index < 0 && visible(self, name) && naming.Fold(m.element, name) == name {
		index = naming.IndexAttr(m.element, name)
		flags = engine.Configurable
	}
	attr := m.element.AttrNode(index)
	return m.r.ToJS(attr), flags, attr != nil
}

type tokenList struct{ tokenlist.List }

func (tokenList) InterfaceName() string { return "DOMTokenList" }

func (l tokenList) Keys(value) []string { return indices(len(l.Tokens())) }

func (l tokenList) Property(self value, key engine.Key) (value, engine.Flags, bool) {
	if key.Index < 0 || key.Index >= len(l.Tokens()) {
		return value{}, 0, false
	}
	return self.Context().String(l.Tokens()[key.Index]), indexedFlags, true
}

// dataset shows an element's data-* attributes.
//
// https://html.spec.whatwg.org/multipage/dom.html#domstringmap
type dataset struct {
	r       *Realm
	element node
}

func (dataset) InterfaceName() string { return "DOMStringMap" }

func (d dataset) Keys(value) (keys []string) {
	for _, a := range d.element.Attrs() {
		if name, ok := strings.CutPrefix(a.String(), "data-"); ok && infra.Lower(name) == name {
			keys = append(keys, camelCase(name))
		}
	}
	return keys
}

func (d dataset) Property(_ value, key engine.Key) (value, engine.Flags, bool) {
	name := kebabCase(key.String())
	found := d.element.HasAttr("data-"+name) && camelCase(name) == key.String()
	return d.r.rt.String(d.element.Attr("data-" + name)), engine.Plain, found
}

func (d dataset) SetProperty(key engine.Key, v value) bool {
	name := key.String()
	text := v.String()
	if camelCase(name) != name {
		d.r.throw("SyntaxError", "a dataset name must not have a dash before a lower-case letter")
	}
	d.r.Check(naming.CheckAttribute("data-" + name))
	d.r.reacting(func() { d.element.SetAttr("data-"+kebabCase(name), text) })
	return true
}

func (d dataset) DeleteProperty(key engine.Key) {
	d.r.reacting(func() { d.element.RemoveAttr("data-" + kebabCase(key.String())) })
}

func camelCase(s string) string {
	var out []byte
	for i := 0; i < len(s); i++ {
		if s[i] == '-' && i+1 < len(s) && s[i+1] >= 'a' && s[i+1] <= 'z' {
			i++
			out = append(out, s[i]-'a'+'A')
		} else {
			out = append(out, s[i])
		}
	}
	return string(out)
}

func kebabCase(s string) string {
	if infra.Lower(s) == s {
		return s
	}
	var out []byte
	for _, b := range []byte(s) {
		if b >= 'A' && b <= 'Z' {
			out = append(out, '-')
			b += 'a' - 'A'
		}
		out = append(out, b)
	}
	return string(out)
}

// https://dom.spec.whatwg.org/#interface-namednodemap
func defineNamedNodeMap(c class[namedNodeMap]) {
	c.Get("length", func(m namedNodeMap) any { return len(m.element.Attrs()) })
	c.Method("item", func(m namedNodeMap, a call) any { return m.element.AttrNode(a.Arg(0).Uint()) })
	for _, by := range attributeLookups {
		c.Method("getNamedItem"+by.suffix, func(m namedNodeMap, a call) any {
			return m.element.AttrNode(by.index(m.element, a))
		})
		c.Method("setNamedItem"+by.suffix, func(m namedNodeMap, a call) any {
			return must(m.element.SetAttrNode(c.r.attr(a.Arg(0))))(c.r)
		})
		c.Method("removeNamedItem"+by.suffix, func(m namedNodeMap, a call) any {
			return c.r.removeAttrNode(m.element, m.element.AttrNode(by.index(m.element, a)))
		})
	}
}

// https://dom.spec.whatwg.org/#interface-domtokenlist
func defineTokenList(c class[tokenList]) {
	tokens := func(args ...value) []string {
		tokens := sequences.Map(args, value.String)
		c.r.Check(tokenlist.Check(tokens...))
		return tokens
	}
	without := func(l tokenList, unwanted []string) []string {
		return slices.DeleteFunc(l.Tokens(), func(t string) bool { return slices.Contains(unwanted, t) })
	}
	text := func(l tokenList) any { return l.Element.Attr(l.Attribute) }

	c.Get("length", func(l tokenList) any { return len(l.Tokens()) })
	c.Attribute("value", text, func(l tokenList, v value) { l.Element.SetAttr(l.Attribute, v.String()) })
	c.Method("item", func(l tokenList, a call) any {
		if i := a.Arg(0).Uint(); i < len(l.Tokens()) {
			return l.Tokens()[i]
		}
		return nil
	})
	c.Method("contains", func(l tokenList, a call) any { return slices.Contains(l.Tokens(), a.Arg(0).String()) })
	c.Action("add", func(l tokenList, a call) {
		added := tokens(a.Args...)
		l.Update(append(l.Tokens(), added...))
	})
	c.Action("remove", func(l tokenList, a call) { l.Update(without(l, tokens(a.Args...))) })
	c.Method("toggle", func(l tokenList, a call) any {
		token := tokens(a.Arg(0))
		present := slices.Contains(l.Tokens(), token[0])
		switch {
		case !a.Arg(1).IsUndefined() && a.Arg(1).Bool() == present:
			return present
		case present:
			l.Update(without(l, token))
		default:
			l.Update(append(l.Tokens(), token...))
		}
		return !present
	})
	c.Method("replace", func(l tokenList, a call) any {
		pair := tokens(a.Arg(0), a.Arg(1))
		all := l.Tokens()
		i := slices.Index(all, pair[0])
		if i >= 0 {
			all[i] = pair[1]
			l.Update(all)
		}
		return i >= 0
	})
	c.Method("supports", func(l tokenList, a call) any { return must(l.Supports(a.Arg(0).String()))(c.r) })
}
