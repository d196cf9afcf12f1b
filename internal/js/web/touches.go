package web

import (
	"slices"
	"strconv"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/idl"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/sequences"
	"github.com/loopsim/loopsim/internal/web/user"
)

const touchAttributes = `identifier target screenX screenY clientX clientY pageX pageY radiusX radiusY rotationAngle
	force`

var touchHandlers = []string{"ontouchcancel", "ontouchend", "ontouchmove", "ontouchstart"}

// A touchList is the length of a TouchList, whose object has the items in its slots.
type touchList int

func (touchList) InterfaceName() string { return "TouchList" }

func (l touchList) Keys(value) []string { return indices(int(l)) }

func (touchList) Property(self value, key engine.Key) (value, engine.Flags, bool) {
	item, found := self.Object().Slot(strconv.Itoa(key.Index))
	return item, indexedFlags, found
}

// https://w3c.github.io/touch-events/
func declareTouches(s *webidl.Set) {
	declareRecord(s, "Touch", touchAttributes)
	extend(s, "Touch", func(c class[recordOf]) {
		c.ConstructWith(func(a call, prototype value) value {
			touch := c.r.attach(prototype, recordOf("Touch"))
			for name := range strings.FieldsSeq(touchAttributes) {
				touch.SetSlot(name, a.Arg(0).Get(name))
			}
			return touch.Value()
		})
	})
	declare(s, "TouchList", func(c class[touchList]) {
		c.Get("length", func(l touchList) any { return int(l) })
		c.Method("item", func(l touchList, a call) any {
			if item, _, found := l.Property(a.This, engine.Key{Index: a.Arg(0).Uint()}); found {
				return item
			}
			return nil
		})
	})
	declareEventInterface(s, "TouchEvent")

	// Pages look for these to tell a touch screen, so only that has them.
	extend(s, "Window", func(c class[global]) {
		defineTouchHandlers(c, func(global) dom.Target { return c.r.global })
	})
	extend(s, "Document HTMLElement SVGElement", func(c class[node]) {
		defineTouchHandlers(c, func(n node) dom.Target { return n })
	})
}

func defineTouchHandlers[T any](c class[T], owner func(T) dom.Target) {
	if c.r.Viewport.IsTouch() {
		for _, name := range touchHandlers {
			defineHandler(c, &idl.Member{Name: name, Flags: idl.EventHandler, Type: &idl.Type{Kind: idl.Any}}, owner)
		}
	}
}

// isUnlistedHandler reports whether a content attribute is an event handler, though elements may lack its property.
func isUnlistedHandler(name string) bool {
	return name == "onfocusin" || name == "onfocusout" || slices.Contains(touchHandlers, name)
}

func (r *Realm) maxTouchPoints() int {
	if r.Viewport.IsTouch() {
		return 5
	}
	return 0
}

func (r *Realm) newTouchList(touches []value) value {
	list := r.ToJS(touchList(len(touches)))
	for i, touch := range touches {
		list.Object().SetSlot(strconv.Itoa(i), touch)
	}
	return list
}

func (r *Realm) touchListOf(touches user.Touches) value {
	return r.newTouchList(sequences.Map(touches, func(t user.Touch) value {
		return r.record("Touch", dict{
			{"identifier", 0}, {"target", t.Target},
			{"screenX", t.Screen[0]}, {"screenY", t.Screen[1]},
			{"clientX", t.Client[0]}, {"clientY", t.Client[1]},
			{"pageX", t.Page[0]}, {"pageY", t.Page[1]},
			{"radiusX", 1}, {"radiusY", 1}, {"rotationAngle", 0}, {"force", 1},
		})
	}))
}
