package web

import (
	"strconv"
	"strings"

	"github.com/loopsim/loopsim/internal/dom/tokenlist"
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/internal/web/history"
)

// reflect defines attributes that show content attributes. Each is written as
// its name, then "=attribute" if that is not the name in lower case, then a
// mark for its type if it is not a string: "?" a boolean, "@" a URL, "!" a
// string that may be null, "#n" an integer whose default is n.
//
// https://html.spec.whatwg.org/multipage/common-dom-interfaces.html#reflecting-content-attributes-in-idl-attributes
func reflect(c class[node], attributes string) {
	for entry := range strings.FieldsSeq(attributes) {
		names := entry
		mark := ""
		if i := strings.IndexAny(entry, "?@!#"); i >= 0 {
			names = entry[:i]
			mark = entry[i:]
		}
		name, attribute, renamed := strings.Cut(names, "=")
		if !renamed {
			attribute = infra.Lower(name)
		}
		setText := func(e node, v value) { e.SetAttr(attribute, v.String()) }
		switch mark {
		case "":
			c.Attribute(name, func(e node) any { return e.Attr(attribute) }, setText)
		case "@":
			c.Attribute(name, func(e node) any { return urlAttribute(e, attribute) }, setText)
		case "!":
			c.Attribute(name, func(e node) any {
				if !e.HasAttr(attribute) {
					return nil
				}
				return e.Attr(attribute)
			}, func(e node, v value) {
				if v.IsNullish() {
					e.RemoveAttr(attribute)
				} else {
					setText(e, v)
				}
			})
		case "?":
			c.Attribute(name,
				func(e node) any { return e.HasAttr(attribute) },
				func(e node, v value) { setFlag(e, attribute, v.Bool()) },
			)
		default:
			otherwise, _ := strconv.Atoi(mark[1:])
			c.Attribute(name, func(e node) any {
				if n, err := strconv.Atoi(strings.TrimSuffix(strings.TrimSpace(e.Attr(attribute)), "px")); err == nil {
					return n
				}
				return otherwise
			}, func(e node, v value) { e.SetAttr(attribute, strconv.Itoa(v.Int())) })
		}
	}
}

func setFlag(e node, attribute string, present bool) {
	if present {
		e.SetAttr(attribute, "")
	} else {
		e.RemoveAttr(attribute)
	}
}

func urlAttribute(e node, attribute string) string {
	if url, err := fetch.Resolve(history.BaseURL(e.Document()), e.Attr(attribute)); err == nil && e.HasAttr(attribute) {
		return url
	}
	return e.Attr(attribute)
}

func reflectTokens(c class[node], name, attribute string) {
	c.Same(name, func(e node) any { return tokenList{tokenlist.List{Element: e, Attribute: attribute}} },
		func(e node, v value) { e.SetAttr(attribute, v.String()) })
}
