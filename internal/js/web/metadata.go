package web

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/internal/web/history"
)

// https://html.spec.whatwg.org/multipage/semantics.html#document-metadata
func declareMetadata(s *webidl.Set) {
	extend(s, "HTMLBaseElement", func(c class[node]) {
		reflectOnSetting(c, "href", func(e node) any {
			if url, err := fetch.Resolve(history.FallbackBaseURL(e.Document()), e.Attr("href")); err == nil {
				return url
			}
			return e.Attr("href")
		})
	})
	extend(s, "HTMLStyleElement SVGStyleElement", func(c class[node]) {
		c.Attribute("disabled", func(e node) any {
			sheet := style.SheetOf(e)
			return sheet != nil && sheet.Disabled
		}, func(e node, v value) {
			if sheet := style.SheetOf(e); sheet != nil && e.IsConnected() {
				sheet.Disabled = v.Bool()
				c.r.sheetsChanged()
			}
		})
	})
	extend(s, "HTMLStyleElement HTMLLinkElement SVGStyleElement", func(c class[node]) { c.Get("sheet", c.r.sheetOf) })
	extend(s, "Document ShadowRoot", func(c class[node]) {
		c.Same("styleSheets", func(root node) any { return &sheetList{c.r, root} }, nil)
	})
	extend(s, "StyleSheet", func(c class[styleSheet]) {
		c.Fixed(dict{{"type", "text/css"}})
		c.Stored("parentStyleSheet", func(_ styleSheet, o *engine.Object) any {
			if rule, imported := importingRule(o).(value); imported {
				return rule.Get("parentStyleSheet")
			}
			return nil
		}, nil)
		c.Get("title", func(s styleSheet) any { return webidl.Nullable(s.Title()) })
		c.Same("media", func(s styleSheet) any { return &mediaList{s.Sheet} }, func(s styleSheet, v value) {
			s.SetMedia(v.String())
			c.r.sheetsChanged()
		})
	})
	declare(s, "StyleSheetList", func(c class[*sheetList]) {
		c.Get("length", func(l *sheetList) any { return len(style.OwnedSheets(l.root)) })
		c.Method("item", func(l *sheetList, a call) any { return l.item(a.Arg(0).Uint()) })
	})
	declare(s, "MediaList", defineMediaList)
}

func (r *Realm) sheetsChanged() { r.window.View.SheetsChanged(r.window.Document.Node) }

// https://drafts.csswg.org/cssom/#the-stylesheetlist-interface
type sheetList struct {
	r    *Realm
	root node
}

func (*sheetList) InterfaceName() string { return "StyleSheetList" }
func (l *sheetList) heldNodes() []node   { return []node{l.root} }
func (l *sheetList) Keys(value) []string { return indices(len(style.OwnedSheets(l.root))) }

func (l *sheetList) item(index int) any {
	if sheets := style.OwnedSheets(l.root); index < len(sheets) {
		return l.r.sheetOf(sheets[index].Owner)
	}
	return nil
}

func (l *sheetList) Property(_ value, key engine.Key) (value, engine.Flags, bool) {
	if key.Index < 0 {
		return value{}, 0, false
	}
	sheet := l.item(key.Index)
	return l.r.ToJS(sheet), indexedFlags, sheet != nil
}

// A mediaList is that of a sheet or of a rule.
type mediaList struct {
	owner interface {
		Media() string
		SetMedia(list string)
	}
}

func (*mediaList) InterfaceName() string { return "MediaList" }
func (l *mediaList) queries() []string   { return style.MediaQueries(l.owner.Media()) }
func (l *mediaList) Keys(value) []string { return indices(len(l.queries())) }

func (l *mediaList) Property(self value, key engine.Key) (value, engine.Flags, bool) {
	if key.Index < 0 || key.Index >= len(l.queries()) {
		return value{}, 0, false
	}
	return self.Context().String(l.queries()[key.Index]), indexedFlags, true
}

// https://drafts.csswg.org/cssom/#the-medialist-interface
func defineMediaList(c class[*mediaList]) {
	set := func(l *mediaList, queries ...string) {
		l.owner.SetMedia(strings.Join(queries, ", "))
		c.r.sheetsChanged()
	}
	c.Attribute("mediaText",
		func(l *mediaList) any { return strings.Join(l.queries(), ", ") },
		func(l *mediaList, v value) { set(l, v.String()) },
	)
	c.Get("length", func(l *mediaList) any { return len(l.queries()) })
	c.Method("item", func(l *mediaList, a call) any {
		if index := a.Arg(0).Uint(); index < len(l.queries()) {
			return l.queries()[index]
		}
		return nil
	})
	c.Action("appendMedium", func(l *mediaList, a call) {
		given := style.MediaQueries(a.Arg(0).String())
		if len(given) == 1 && !slices.Contains(l.queries(), given[0]) {
			set(l, append(l.queries(), given[0])...)
		}
	})
	c.Action("deleteMedium", func(l *mediaList, a call) {
		given := style.MediaQueries(a.Arg(0).String())
		if len(given) != 1 {
			return
		}
		if !slices.Contains(l.queries(), given[0]) {
			c.r.throw("NotFoundError", "the list does not have "+given[0])
		}
		set(l, slices.DeleteFunc(l.queries(), func(query string) bool { return query == given[0] })...)
	})
}
